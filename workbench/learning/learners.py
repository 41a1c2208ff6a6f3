"""Learners: the built-in ones by name, and what any learner is shown and may return."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from instances.arrays import Array
from instances.errors import InputError, inside, quote, unknown
from instances.game import Outcome, evaluate, play
from instances.instance import Instance
from workbench.algorithms.algorithm1 import algorithm1, best_threshold, single_piece
from workbench.algorithms.algorithm2 import algorithm2
from workbench.algorithms.printed import algorithm2_as_printed
from workbench.decomposing import pieces_of
from workbench.result import Result
from workbench.solving import check_time_limit, solve

Learner = Callable[[Instance, Array], Any]
"""Takes the game as the Jury knows it, and the points drawn, in order. In that game a point weighs
as often as it was drawn, and one that was not drawn is labelled -1. Returns the indices of the
points to accept, a boolean mask, or anything with ``accepted``."""

_Rule = Callable[[Instance], Any]


def optimum(instance: Instance, time_limit: float | None) -> Result:
    """Like ``solve``, but Ctrl-C ends the whole experiment, and not just this step."""
    result = solve(instance, time_limit=time_limit)
    if result.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return result


def proved_optimum(instance: Instance, time_limit: float | None) -> Outcome:
    result = optimum(instance, time_limit)
    if result.status != "optimal":
        raise TimeoutError(f"an optimum was not proved in {time_limit} seconds")
    return result.outcome


def _algorithm1(instance: Instance, limit: float | None) -> _Rule:
    piece = single_piece(instance)
    return lambda seen: algorithm1(seen, None, piece)


def _algorithm2(instance: Instance, limit: float | None) -> _Rule:
    pieces = pieces_of(instance)
    return lambda seen: algorithm2(seen, None, pieces, limit)


def _as_printed(instance: Instance, limit: float | None) -> _Rule:
    pieces = pieces_of(instance)
    return lambda seen: algorithm2_as_printed(seen, None, pieces, limit)


def _exact(instance: Instance, limit: float | None) -> _Rule:
    return lambda seen: proved_optimum(seen, limit)


def _naive(instance: Instance, limit: float | None) -> _Rule:
    return lambda seen: seen.positive


def _naive_threshold(instance: Instance, limit: float | None) -> _Rule:
    heights = single_piece(instance, user="naive-threshold").levels(0).enter
    _, rank = np.unique(heights, return_inverse=True)
    return lambda seen: rank >= best_threshold(rank + 1, seen.labels * seen.masses, len(seen))[1]


_BUILT_IN = {
    "algorithm1": _algorithm1,
    "algorithm2": _algorithm2,
    "algorithm2-as-printed": _as_printed,
    "exact": _exact,
    "naive": _naive,
    "naive-threshold": _naive_threshold,
}
LEARNERS = tuple(_BUILT_IN)


@dataclass(frozen=True)
class Jury:
    """A learner made ready for one cost, so that its pieces are found only once."""

    name: str
    instance: Instance
    learner: Learner
    may_use_order: bool

    @classmethod
    def of(cls, algorithm: str | Learner, instance: Instance, time_limit: float | None) -> "Jury":
        check_time_limit(time_limit)
        if callable(algorithm):
            return cls(getattr(algorithm, "__name__", "learner"), instance, algorithm, True)
        if not isinstance(algorithm, str) or algorithm not in _BUILT_IN:
            raise unknown("algorithm", algorithm, LEARNERS)
        rule = _BUILT_IN[algorithm](instance, time_limit)
        return cls(algorithm, instance, lambda seen, _: rule(seen), False)

    def publish(self, target: Array, sample: Array, counts: Array) -> Outcome:
        """Show the learner a sample of ``target``, and play its classifier under the true cost."""
        labels = np.where(counts > 0, target, -1)
        seen = self.instance.replace(labels=labels, weights=counts, provenance=None)
        answer = self.learner(seen, sample)
        with inside(self.name):
            return _played(self.instance, answer)


def _played(instance: Instance, answer: Any) -> Outcome:
    outcome = getattr(answer, "outcome", answer)
    answer = outcome.classifier if isinstance(outcome, Outcome) else answer
    answer = getattr(answer, "accepted", answer)
    if isinstance(answer, str) or not np.iterable(answer):
        raise InputError(f"must return the points to accept, not {quote(answer)}")
    cells = np.asarray(answer) if hasattr(answer, "__array__") else list(answer)
    if not len(cells) or not isinstance(cells[0], bool | np.bool_):
        return evaluate(instance, cells)
    if len(cells) != len(instance):
        raise InputError(f"returned a mask of {len(cells)} points, but there are {len(instance)}")
    return play(instance, np.asarray(cells, bool))
