"""``compare``: the paper's algorithms beside the exact optimum, all under the true cost."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from instances import limits
from instances.display import html_table
from instances.errors import InputError
from instances.game import Outcome, best_constant, publish_target
from instances.instance import Instance
from reductions.pieces.base import Decomposition
from reductions.pieces.propositions import NetPieces
from reductions.pieces.rows import Rows
from workbench.algorithms.algorithm1 import algorithm1
from workbench.algorithms.algorithm2 import algorithm2
from workbench.algorithms.learned import Learned
from workbench.algorithms.printed import algorithm2_as_printed
from workbench.decomposing import check_metric, checked_epsilon, greedy_net, one_piece, pieces_of
from workbench.result import Progress, Result
from workbench.solving import solve


class Row(NamedTuple):
    payoff: Fraction | None
    """None if the row did not finish; ``note`` says why."""
    pieces: int | None
    seconds: float
    note: str = ""


class Net(NamedTuple):
    epsilon: float
    """As asked for, or else the net's radius."""
    row: Row


@dataclass(frozen=True)
class Comparison:
    optimum: Result
    method: str
    """Where Algorithm 2's pieces came from."""
    algorithms: dict[str, Row]
    nets: list[Net]
    """For a metric: the corrected Algorithm 2 on Proposition 3.2's compact pieces."""

    def _repr_html_(self) -> str:
        from workbench.summaries import comparison_rows

        return html_table("The algorithms beside OPT", comparison_rows(self), has_heads=True)

    @property
    def opt(self) -> Fraction | None:
        """None unless it was proved."""
        return self.optimum.payoff if self.optimum.status == "optimal" else None

    def gap(self, row: Row) -> Fraction | None:
        return None if self.opt is None or row.payoff is None else self.opt - row.payoff


def compare(
    instance: Instance,
    pieces: Decomposition | None = None,
    *,
    epsilons: Sequence[Any] | None = None,
    time_limit: float | None = 60,
    progress: Callable[[Progress], object] | None = None,
) -> Comparison:
    """Run everything on the whole population. ``time_limit`` is for each row, and for all nets.

    Nets have 1, 2, 4, ... points, or are greedy for the ``epsilons``; an empty list skips them.
    """
    radii = None if epsilons is None else [checked_epsilon(epsilon) for epsilon in epsilons]
    if radii:
        check_metric(instance)
    pieces = pieces or pieces_of(instance)
    optimum = solve(instance, time_limit=time_limit, progress=progress)
    if optimum.stopped_by == "interrupt":
        raise KeyboardInterrupt
    if len(pieces) > 1:
        import_module("workbench.engine.search")  # now, and not on a row's clock
    rows = {}
    if single := pieces if len(pieces) == 1 else one_piece(instance):
        rows["algorithm1"] = _row(partial(algorithm1, instance, None, single), 1)
    for name, learn in (
        ("algorithm2", algorithm2),
        ("algorithm2-as-printed", algorithm2_as_printed),
    ):
        rows[name] = _row(partial(learn, instance, None, pieces, time_limit), len(pieces))
    rows["target"] = _row(partial(publish_target, instance), None)
    rows["constant"] = _row(partial(best_constant, instance), None)
    has_nets = bool(radii) or (radii is None and _takes_nets(instance))
    return Comparison(
        optimum, pieces.method, rows, [*_nets(instance, radii, time_limit)] if has_nets else []
    )


def _takes_nets(instance: Instance) -> bool:
    is_small = len(instance) ** 2 <= limits.COMPARED_PAIRS
    return is_small and instance.cost.metric_violation() is None


def _row(run: Callable[[], Learned | Outcome], pieces: int | None) -> Row:
    start = time.perf_counter()
    try:
        done = run()
    except (TimeoutError, InputError) as error:
        note = "out of time" if isinstance(error, TimeoutError) else str(error)
        return Row(None, pieces, time.perf_counter() - start, note)
    notes = []
    if isinstance(done, Learned):
        notes = ["by the exact solver"] * done.by_solver + ["thresholds tied"] * done.tied
    return Row(done.payoff, pieces, time.perf_counter() - start, ", ".join(notes))


def _nets(instance: Instance, radii: list[Fraction] | None, limit: float | None) -> Iterator[Net]:
    rows, start = Rows(instance), time.perf_counter()
    nets = _doubling(rows) if radii is None else ((float(r), greedy_net(rows, r)) for r in radii)
    for epsilon, net in nets:
        left = None if limit is None else max(0.0, limit - (time.perf_counter() - start))
        row = _row(partial(algorithm2, instance, None, NetPieces(rows, net, True), left), len(net))
        yield Net(epsilon, row)
        if row.payoff is None and radii is None:
            return


def _doubling(rows: Rows) -> Iterator[tuple[float, list[int]]]:
    net = []
    for point, radius in rows.farthest_first():
        net.append(point)
        if radius == 0 or len(net).bit_count() == 1:
            yield radius, list(net)
        if radius == 0:
            return
