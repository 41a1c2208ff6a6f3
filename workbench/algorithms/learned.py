"""What the algorithms take and return."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from instances.arrays import Array
from instances.errors import InputError
from instances.game import Outcome, Played, checked_points
from instances.instance import Instance
from instances.rationals import Exact
from instances.signals import Stop
from reductions.cover import Cover
from reductions.pieces.base import Decomposition, Piece


@dataclass(frozen=True, eq=False, repr=False)
class Learned(Played):
    algorithm: str
    outcome: Outcome
    """The game under the true cost, on the whole population."""
    score: Fraction
    """The accuracy that the algorithm expects: on its sample, by its pieces and its own rule."""
    pieces: Decomposition
    by_solver: bool = False
    """Whether there were too many threshold vectors, so that the exact solver searched them."""
    tied: bool = False
    """For the printed Algorithm 2: whether another vector had the same score."""

    def __repr__(self) -> str:
        return f"<Learned: {self.algorithm}, payoff {float(self.payoff):.2%}>"

    @property
    def thresholds(self) -> list[Exact]:
        """The classifier accepts y if b2(y) is at least this, for every piece."""
        return [threshold_of(piece, self.accepted) for piece in self.pieces]


def threshold_of(piece: Piece, accepted: Any) -> Exact:
    """The key lemma: under one piece, a classifier lets in the same people as [b2(y) ≥ this]."""
    return min((piece.b2[point] for point in accepted), default=float("inf"))


class Evidence:
    """The people whom an algorithm sees: all, by their weights, or a sample of indices."""

    def __init__(self, instance: Instance, sample: Any) -> None:
        masses = instance.masses
        if sample is not None:
            masses = np.bincount(
                checked_points(instance, sample, "sample"), minlength=len(instance)
            )
            if not masses.any():
                raise InputError("is empty", "sample")
        self.people = np.flatnonzero(masses)
        self.worth = np.where(instance.positive, masses, -masses)[self.people]
        """What letting each of them in adds to the mass classified correctly."""

    def score(self, gain: int) -> Fraction:
        """Return the accuracy when those who are let in are worth ``gain``."""
        return Fraction(gain - int(self.worth[self.worth < 0].sum()), int(np.abs(self.worth).sum()))


def best_negatives(cover: Cover, stop: Stop) -> Array:
    """Solve a cover problem to the end, or raise ``Stopped``."""
    from workbench.engine.search import Search
    from workbench.engine.workspace import Workspace

    search = Search(cover, Workspace(stop))
    for _ in search.steps():
        stop.check()
    return search.opened()
