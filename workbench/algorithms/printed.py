"""Algorithm 2 exactly as printed, which can miss OPT even when it sees the whole population.

It scores a vector s as if a person got in when b1(x) > s_b - 2 for *every* piece. The paper does
not say which of the best vectors to return; we take the highest thresholds, first piece first.

Here a threshold is its place in the piece's candidates, from the top: 0 is ∞. A person's *need* is
the first place at which the piece's test lets them through.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from instances import limits
from instances.arrays import Array
from instances.errors import InputError
from instances.game import play
from instances.instance import Instance
from instances.signals import Stop
from reductions.cover import Cover, Lists
from reductions.pieces.base import Decomposition
from workbench.algorithms import sweep
from workbench.algorithms.learned import Evidence, Learned, best_negatives
from workbench.decomposing import pieces_of
from workbench.solving import within_time


def algorithm2_as_printed(
    instance: Instance,
    sample: Any = None,
    pieces: Decomposition | None = None,
    time_limit: float | None = 60,
) -> Learned:
    """Learn from ``sample``, or from the whole population. Raise ``TimeoutError`` at the limit."""
    pieces, evidence = pieces or pieces_of(instance), Evidence(instance, sample)
    name, accepted = "algorithm2-as-printed", np.zeros(len(instance), bool)
    with within_time(time_limit) as stop:
        rows, sizes, can_pass = [], [], np.ones(len(evidence.people), bool)
        for index in range(len(pieces)):
            stop.check()
            candidates, need = _candidates(pieces, index, evidence.people)
            rows.append(need.astype(np.int32))
            sizes.append(len(candidates) + 1)
            can_pass &= need < sizes[-1]
            if not can_pass.any() and max(sizes) > 1:  # then every vector ties
                return Learned(name, play(instance, accepted), evidence.score(0), pieces, tied=True)
        box = _Box(np.array(rows)[:, can_pass], evidence.worth[can_pass], np.array(sizes) - 1, stop)
        by_solver = not sweep.is_affordable(sizes, evidence.worth)
        vector, tied = box.by_solver() if by_solver else box.by_sweep()
        accepted |= vector.all()
        for index, place in enumerate(vector.tolist() if vector.all() else []):
            candidates, _ = _candidates(pieces, index, evidence.people)
            accepted &= pieces.levels(index).enter >= candidates[-place]
    score = evidence.score(box.gain(vector))
    return Learned(name, play(instance, accepted), score, pieces, by_solver, tied)


def _candidates(pieces: Decomposition, index: int, people: Array) -> tuple[Array, Array]:
    """Return the finite candidates, max(b2(X) ∩ [b1(x), b1(x) + 2]), rising, and the needs."""
    levels = pieces.levels(index)
    heights = np.sort(levels.enter)
    up_to, under = (levels.ranking(Fraction(2), closed).reached[people] for closed in (True, False))
    places = np.unique(up_to[(up_to > 0) & (heights[up_to - 1] >= levels.leave[people])] - 1)
    return heights[places], len(places) + 1 - np.searchsorted(places, under)


class _Box:
    def __init__(self, needs: Array, worth: Array, last: Array, stop: Stop) -> None:
        self._needs, self._worth, self._last, self._stop = needs, worth, last, stop

    def gain(self, vector: Array) -> int:
        return int(self._worth[(vector >= self._needs.T).all(axis=1)].sum())

    def by_sweep(self) -> tuple[Array, bool]:
        found = sweep.Sweep(self._needs, self._worth, None, self._stop)
        vector = np.array(found.vector)
        return vector, found.tied or self._has_equal_neighbour(vector)

    def _has_equal_neighbour(self, vector: Array) -> bool:
        steps = (
            vector + (np.arange(len(vector)) == b) for b in np.flatnonzero(vector < self._last)
        )
        return any(self.gain(step) == self.gain(vector) for step in steps)

    def by_solver(self) -> tuple[Array, bool]:
        """Find the best gain, then push each threshold in turn as high as that gain allows."""
        low, high = np.zeros_like(self._last), self._last.copy()
        vector = self._best(low, high)
        best = self.gain(vector)
        if best == 0:
            vector = low.copy()
        for piece in range(len(vector)):
            while vector[piece]:
                high[piece] = vector[piece] - 1
                if self.gain(higher := self._best(low, high)) < best:
                    break
                vector = higher
            high[piece] = vector[piece]
        floors = (
            np.where(np.arange(len(vector)) == piece, vector + 1, 0)
            for piece in np.flatnonzero(vector < self._last)
        )
        rivals = (self.gain(self._best(floor, self._last)) == best for floor in floors)
        return vector, self._has_equal_neighbour(vector) or any(rivals)

    def _best(self, low: Array, high: Array) -> Array:
        """Return a best vector between these two.

        One piece is enough to turn a person away, so this is a cover problem with the roles
        swapped: a threshold turns a negative away, at the price of the positives who go too.
        """
        from reductions.lists import transpose

        passes = (high >= self._needs.T).all(axis=1)
        positive = passes & (self._worth > 0)
        negative = passes & (self._worth < 0) & (low < self._needs.T).any(axis=1)
        bad, good = self._needs[:, negative], self._needs[:, positive]
        piece, person = np.nonzero(low[:, None] < bad)
        span = int(self._last.max()) + 1
        codes, option = np.unique(piece * span + bad[piece, person], return_inverse=True)
        if len(codes) * good.shape[1] > limits.PAIRS_IN_REACH:
            raise InputError(f"its search would pass {limits.PAIRS_IN_REACH:,} pairs, the limit")
        losses = good[codes // span] >= (codes % span)[:, None]
        options = Lists.of(losses.sum(axis=1), np.nonzero(losses)[1])
        order = np.argsort(option, kind="stable")
        menus = transpose(
            Lists.of(np.bincount(option, minlength=len(codes)), person[order]), bad.shape[1]
        )
        cover = Cover(menus, options, -self._worth[negative], self._worth[positive])
        kept = good[:, ~best_negatives(cover, self._stop)]
        return np.asarray(np.maximum(low, kept.max(axis=1, initial=0)))
