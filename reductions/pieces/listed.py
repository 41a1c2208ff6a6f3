"""Decompositions that hold their few pieces: a cost's own, and those that only keep its reach."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

import numpy as np

from instances.arrays import Array
from instances.costs.separable import Levels, Piecewise, Ranking
from instances.instance import Instance
from instances.rationals import Exact, nearest_float
from instances.reach import Reach
from reductions.pieces.base import Decomposition, check_square, costs_from

_STEP = 4  # between two levels of a chain: a move costs 0 or at least this


class OwnPieces(Decomposition):
    """The pieces of a separable, linear or minimum cost."""

    method = "own"

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        assert isinstance(instance.cost, Piecewise)
        self._cost = instance.cost

    def __len__(self) -> int:
        return len(self._cost.levels)

    def levels(self, index: int) -> Levels:
        return self._cost.levels[index]

    def ranking(self, index: int) -> Ranking:
        return self._cost.rankings(self.instance.moves_at_ties)[index]


class ChainPieces(Decomposition):
    """Pieces whose reach adds up to the true reach, so that they give the same game.

    In each, x reaches y if ``rank[y] < reached[x]``, at no cost. No fewer than ``lower_bound``
    pieces can give this game, and where that is their number it is the separability dimension.
    """

    method = "fewest"

    def __init__(self, instance: Instance, chains: Sequence[Ranking], lower_bound: int) -> None:
        super().__init__(instance)
        self.chains, self.lower_bound = tuple(chains), lower_bound

    def __len__(self) -> int:
        return len(self.chains)

    def levels(self, index: int) -> Levels:
        rank, reached = self.chains[index]
        return Levels(_STEP * (reached - 1), _STEP * rank, 1)

    @cached_property
    def max_error(self) -> Exact:
        check_square(self.instance, "the error")
        cost, points = self.instance.cost, np.arange(len(self.instance))
        tables = (self.levels(index).keys(points[:, None], points) for index in range(len(self)))
        ours = reduce(np.minimum, tables)
        if cost.kind == "euclidean":
            return float(np.abs(ours - cost.rough_rows(points) * nearest_float(cost.scale)).max())
        values, unit, infinite = costs_from(self.instance, points)
        errors = np.abs(ours.astype(object) * unit - values)
        return math.inf if infinite.any() else Fraction(errors.max(), unit)

    def recipe(self) -> dict[str, Any]:
        pieces = [{"rank": c.rank.tolist(), "reached": c.reached.tolist()} for c in self.chains]
        return {"method": self.method, "lower_bound": self.lower_bound, "pieces": pieces}


def chain_of(nested: Array) -> Ranking:
    """Rank the points of a relation whose rows are nested: the more reach a point, the lower."""
    _, rank = np.unique(-nested.sum(axis=0), return_inverse=True)
    return Ranking(rank, np.where(nested, rank + 1, 0).max(axis=1))


def single_chain(reach: Reach) -> Ranking | None:
    """Return the one piece that has this reach, if its sets are nested. Time O(pairs)."""
    popularity = np.bincount(reach.targets, minlength=len(reach))
    _, rank, sizes = np.unique(-popularity, return_inverse=True, return_counts=True)
    reached = np.maximum.reduceat(rank.astype(np.int32)[reach.targets], reach.starts[:-1]) + 1
    is_nested = (np.cumsum(sizes)[reached - 1] == reach.counts).all()
    return Ranking(rank, reached.astype(np.int64)) if is_nested else None
