"""The corrected Algorithm 2 for linear pieces on all of R^d. With one piece it is Algorithm 1.

A piece's *height* of x is ⟨alpha, x⟩, and a person can climb anything less than the *budget*. A
candidate picks a *cut* for each piece, the height of a sample, and accepts the points that are a
budget above every cut. Those at or below every cut are kept out. Where the alphas are dependent,
the thresholds may push each other up, so that more are kept out.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from instances.arrays import Array
from instances.errors import InputError
from instances.halfspaces import rounding_error
from instances.signals import Stop
from workbench.algorithms import sweep
from workbench.algorithms.box import Box

MOST_DEPENDENT_PIECES = 12
_BATCH = 2**20  # pairs of a candidate and a sample that are held at once


class Thresholds(NamedTuple):
    given: Array
    """The classifier accepts y if each of its heights is at least this."""
    attained: Array
    """For each piece, the least height of an accepted point; infinite if there is none."""


def fit_thresholds(
    points: Array, positive: Array, alphas: Array, budget: float, stop: Stop
) -> Thresholds:
    """Return thresholds that no classifier beats on these samples, after gaming."""
    heights, errors = alphas @ points.T, rounding_error(points, alphas.T, budget).T
    ladders = [_Ladder.of(*piece, budget) for piece in zip(heights, errors, strict=True)]
    worth, dependence = np.where(positive, -1, 1), _Dependence(alphas)  # of keeping one out
    if dependence.circuits:
        gain, given = _Branching(
            heights - errors + np.maximum(budget, 4 * errors), worth, dependence
        ).search(
            [np.unique(ladder.thresholds[ladder.rungs[~positive]]) for ladder in ladders], stop
        )
    else:
        gain, given = _independent(ladders, worth, stop)
    if gain <= 0:
        return Thresholds(*np.full((2, len(alphas)), -np.inf))
    return Thresholds(given, dependence.attained(given[None])[0])


def lets_in(points: Array, alphas: Array, attained: Array, budget: float) -> Array:
    """Return Γ: those for whom the climb to an accepted point is under budget in some piece."""
    errors = rounding_error(points, alphas.T, attained)
    return np.asarray((attained - points @ alphas.T + errors < budget).any(axis=1))


class _Ladder(NamedTuple):
    """One piece's distinct heights, rising. Those within rounding error of each other are one."""

    rungs: Array
    """For each sample, which of them is its own."""
    thresholds: Array
    """For each, the lowest threshold that keeps it out."""

    @classmethod
    def of(cls, heights: Array, errors: Array, budget: float) -> "_Ladder":
        order = np.argsort(heights)
        heights, errors = heights[order], errors[order]
        is_top = np.append(np.diff(heights) > 8 * (errors[1:] + errors[:-1]), True)
        rungs = np.empty_like(order)
        rungs[order] = np.cumsum(is_top) - is_top
        # With no budget the boundary itself is accepted, so it has to clear the sample.
        return cls(rungs, (heights + np.maximum(budget, 4 * errors))[is_top])


def _independent(ladders: list[_Ladder], worth: Array, stop: Stop) -> tuple[int, Array]:
    """A cut that is no negative's height can be lowered at no loss, so only theirs are tried."""
    if len(ladders) == 1:
        gains = np.bincount(ladders[0].rungs, worth).cumsum()
        return int(gains.max()), ladders[0].thresholds[[gains.argmax()]]
    cuts = [np.unique(ladder.rungs[worth > 0]) for ladder in ladders]
    needs = np.array([*map(np.searchsorted, cuts, (ladder.rungs for ladder in ladders))])
    sizes = np.array([*map(len, cuts)])
    can_be_out = (sizes > needs.T).all(axis=1)
    box = Box(needs[:, can_be_out], worth[can_be_out], sizes - 1, stop)
    if sweep.is_affordable(sizes.tolist(), worth):
        vector, _ = box.by_sweep()
    else:
        vector = box.best_between(np.zeros_like(sizes), sizes - 1)
    chosen = zip(ladders, cuts, vector, strict=True)
    return box.gain(vector), np.array([ladder.thresholds[own[at]] for ladder, own, at in chosen])


class _Dependence:
    """The minimal relations Σ c_b·alpha_b = 0 that bear on what thresholds accept.

    By duality, one with a single negative c_b raises that piece's least accepted height, and one
    with none can leave nothing accepted.
    """

    def __init__(self, alphas: Array) -> None:
        self.circuits: list[Array] = []
        lengths = np.linalg.norm(alphas, axis=1)
        units, count = alphas / lengths[:, None], len(alphas)
        if (rank := np.linalg.matrix_rank(units)) == count:
            return
        if count > MOST_DEPENDENT_PIECES:
            cause = f"are linearly dependent, and then the limit is {MOST_DEPENDENT_PIECES} of them"
            raise InputError(cause, "alphas")
        for size in range(2, rank + 2):
            for members in map(list, combinations(range(count), size)):
                relation = np.linalg.svd(units[members])[0][:, -1]
                is_minimal = np.abs(relation).min() > 1e-12
                if is_minimal and np.linalg.matrix_rank(units[members]) == size - 1:
                    circuit = np.zeros(count)
                    circuit[members] = relation / lengths[members]
                    self.circuits += [c for c in (circuit, -circuit) if (c < 0).sum() <= 1]

    def attained(self, given: Array) -> Array:
        """For each row of finite thresholds, the least accepted height in each piece."""
        attained = given.copy()
        for circuit in self.circuits:
            pressure = given @ np.maximum(circuit, 0)
            if circuit[piece := circuit.argmin()] < 0:
                attained[:, piece] = np.maximum(attained[:, piece], pressure / -circuit[piece])
            else:
                attained[pressure > rounding_error(given, circuit, 0)] = np.inf
        return attained


class _Branching:
    """Higher thresholds keep more people out, so two corners bound all candidates between them."""

    def __init__(self, ceilings: Array, worth: Array, dependence: _Dependence) -> None:
        self._ceilings, self._is_negative, self._dependence = ceilings, worth > 0, dependence

    def search(self, candidates: list[Array], stop: Stop) -> tuple[int, Array]:
        def thresholds(vectors: Array) -> Array:
            return np.column_stack([*map(np.take, candidates, vectors.T)])

        last = np.array([[len(own) - 1 for own in candidates]])
        boxes, best, winner = [(np.zeros_like(last), last)], 0, last
        batch = 1 + _BATCH // len(self._is_negative)
        while boxes:
            stop.check()
            low, high = boxes.pop()
            if len(low) > batch:
                boxes.append((low[batch:], high[batch:]))
                low, high = low[:batch], high[:batch]
            corners = np.concatenate([low, high])
            rightly, wrongly = self._kept_out(thresholds(corners))
            if (rightly - wrongly).max() > best:
                top = int((rightly - wrongly).argmax())
                best, winner = int(rightly[top] - wrongly[top]), corners[[top]]
            hopes = rightly[len(low) :] - wrongly[: len(low)]
            hopeful = np.argsort(-hopes, kind="stable")[: (hopes > best).sum()]
            if len(hopeful):
                boxes.append(_halves(low[hopeful], high[hopeful]))
        return best, thresholds(winner)[0]

    def _kept_out(self, given: Array) -> tuple[Array, Array]:
        """Count the negatives and the positives who are kept out, for each row of thresholds."""
        out = np.ones((len(given), len(self._is_negative)), bool)
        for least, ceiling in zip(self._dependence.attained(given).T, self._ceilings, strict=True):
            out &= ceiling <= least[:, None]
        negatives = np.count_nonzero(out & self._is_negative, axis=1)
        return negatives, np.count_nonzero(out, axis=1) - negatives


def _halves(low: Array, high: Array) -> tuple[Array, Array]:
    """Split each box across its longest side."""
    rows, side = np.arange(len(low)), (high - low).argmax(axis=1)
    middle = (low[rows, side] + high[rows, side]) // 2
    low, high = np.repeat(low, 2, axis=0), np.repeat(high, 2, axis=0)
    high[2 * rows, side], low[2 * rows + 1, side] = middle, middle + 1
    return low, high
