"""``decompose``: a cost as a minimum of separable pieces, and the pieces that an instance has."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from instances import rationals
from instances.costs import check_keys
from instances.costs.separable import Piecewise, Ranking
from instances.errors import InputError, inside, quote, unknown
from instances.game import checked_points
from instances.instance import Instance
from instances.numbers import as_list
from instances.signals import stop_after
from reductions.hardness.sets_to_game import reduce_cover
from reductions.hardness.sources import SetSystem
from reductions.pieces.base import Decomposition, as_matrix, check_square
from reductions.pieces.fewest import fewest_pieces
from reductions.pieces.listed import ChainPieces, OwnPieces, single_chain
from reductions.pieces.propositions import NetPieces, PointPieces
from reductions.pieces.rows import Rows
from workbench.solving import check_time_limit, solve

METHODS = ("prop3.1", "prop3.1-compact", "prop3.2", "prop3.2-compact", "fewest")
NETS = ("greedy", "smallest")


def decompose(
    instance: Instance,
    method: str,
    epsilon: Any = None,
    *,
    net: str = "greedy",
    time_limit: float | None = 60,
) -> Decomposition:
    """Cut the cost into pieces. ``attached()`` then gives the instance that carries them.

    The ``prop3.2`` methods need a metric, and take a net with every point within ``epsilon``.
    ``time_limit`` is for ``fewest`` and for the ``smallest`` net.
    """
    check_time_limit(time_limit)
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if net not in NETS:
        raise unknown("net", net, NETS)
    if method.startswith("prop3.2") != (epsilon is not None):
        raise InputError("the prop3.2 methods, and no others, take an epsilon")
    if method == "fewest":
        with stop_after(time_limit) as stop:
            return fewest_pieces(instance, stop)
    if epsilon is None:
        return PointPieces(instance, method.endswith("compact"))
    check_metric(instance)
    rows, radius = Rows(instance), checked_epsilon(epsilon)
    points = (
        greedy_net(rows, radius) if net == "greedy" else _smallest_net(rows, radius, time_limit)
    )
    return NetPieces(rows, points, method.endswith("compact"), radius)


def pieces_of(instance: Instance) -> Decomposition:
    """Return the instance's decomposition; else the cost's own pieces; else exact ones."""
    if instance.decomposition is not None:
        with inside("decomposition"):
            return _from_recipe(instance, instance.decomposition)
    if isinstance(instance.cost, Piecewise):
        return OwnPieces(instance)
    return one_piece(instance) or PointPieces(instance, compact=True)


def one_piece(instance: Instance) -> Decomposition | None:
    """Return a single piece that gives the same game, if the cost plays as a separable one."""
    if isinstance(instance.cost, Piecewise) and instance.cost.is_separable:
        return OwnPieces(instance)
    chain = single_chain(instance.reach())
    return None if chain is None else ChainPieces(instance, [chain], 1)


def check_metric(instance: Instance) -> None:
    if violation := instance.cost.metric_violation():
        costs = (
            f"c({instance.name(x)}, {instance.name(y)}) = {quote(instance.cost(x, y))}"
            for x, y in violation.moves
        )
        raise InputError(f"is no metric, as {violation.axiom} fails: {', '.join(costs)}", "cost")


def checked_epsilon(epsilon: Any) -> Fraction:
    with inside("epsilon"):
        radius = rationals.exact(epsilon)
        if not isinstance(radius, Fraction) or radius < 0:
            raise InputError(f"must be a finite number from 0 up, found {quote(epsilon)}")
    return radius


def greedy_net(rows: Rows, epsilon: Fraction) -> list[int]:
    """Take the farthest point from the net until every point is within ``epsilon``."""
    check_square(rows.instance, "a net")
    net, covered = [], np.zeros(len(rows.instance), bool)
    for point, _ in rows.farthest_first():
        if not covered[point]:
            net.append(point)
            covered |= rows.within(point, epsilon)
        if covered.all():
            break
    return net


def _smallest_net(rows: Rows, epsilon: Fraction, time_limit: float | None) -> list[int]:
    """A net is a set cover, which is a game."""
    check_square(rows.instance, "a net")
    points = range(len(rows.instance))
    balls = (np.flatnonzero(rows.within(point, epsilon)) + 1 for point in points)
    system = SetSystem((1,) * len(points), tuple(tuple(ball.tolist()) for ball in balls))
    reduction = reduce_cover("set-cover", system)
    result = solve(reduction.instance, time_limit=time_limit)
    if result.status != "optimal":
        raise InputError(
            "the smallest net was not proved in time; allow more, or take the greedy one"
        )
    return [number - 1 for number in reduction.decode(result.accepted).chosen]


def _from_recipe(instance: Instance, recipe: Mapping[str, Any]) -> Decomposition:
    method = recipe.get("method")
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if method == "fewest":
        check_keys(recipe, ["method", "pieces", "lower_bound"], ["pieces"])
        with inside("pieces"):
            return _chains(instance, as_list(recipe["pieces"]), recipe.get("lower_bound", 1))
    if method.startswith("prop3.1"):
        return decompose(instance, method)
    check_keys(recipe, ["method", "epsilon", "net"], [])
    if "net" not in recipe:
        return decompose(instance, method, recipe.get("epsilon"))
    check_metric(instance)
    if not (net := checked_points(instance, recipe["net"], "net")):
        raise InputError("needs at least one point", "net")
    epsilon = checked_epsilon(recipe["epsilon"]) if "epsilon" in recipe else None
    return NetPieces(Rows(instance), net, method.endswith("compact"), epsilon)


def _chains(instance: Instance, pieces: list[Any], lower_bound: Any) -> ChainPieces:
    check_square(instance, "fewest")
    chains, size = [], len(instance)
    union = np.zeros((size, size), bool)
    for index, piece in enumerate(pieces):
        sides = [piece.get(key) if isinstance(piece, Mapping) else None for key in Ranking._fields]
        for side in sides:
            is_list = isinstance(side, list) and len(side) == size
            if not (is_list and all(type(level) is int and 0 <= level <= size for level in side)):  # type: ignore[union-attr]
                cause = f"needs 'rank' and 'reached', each {size} whole numbers from 0 to {size}"
                raise InputError(cause, f"[{index}]")
        chains.append(Ranking(*map(np.array, sides)))
        union |= chains[-1].rank < chains[-1].reached[:, None]
    if not np.array_equal(union, as_matrix(instance.reach())):
        raise InputError("they do not give this instance's reach; run decompose again")
    return ChainPieces(instance, chains, lower_bound)
