"""Algorithm 1: the best threshold under one separable piece."""

from typing import Any

import numpy as np

from instances.arrays import Array
from instances.errors import InputError
from instances.game import play
from instances.instance import Instance
from reductions.pieces.base import Decomposition
from workbench.algorithms.learned import Evidence, Learned
from workbench.decomposing import one_piece, pieces_of


def algorithm1(
    instance: Instance, sample: Any = None, pieces: Decomposition | None = None
) -> Learned:
    """Return the threshold with the best accuracy on ``sample``, or on the whole population.

    A person's candidate is the highest c2 that they reach. The paper's closed interval would also
    offer one at a cost of exactly 2, which contradicts its tie rule. One sort does all the scoring.
    """
    pieces = single_piece(instance, pieces)
    evidence, (rank, reached) = Evidence(instance, sample), pieces.ranking(0)
    gain, lowest = best_threshold(reached[evidence.people], evidence.worth, len(instance))
    heights, accepted = pieces.levels(0).enter, np.zeros(len(instance), bool)
    if lowest < len(instance):
        accepted = heights >= heights[rank == lowest][0]
    return Learned("algorithm1", play(instance, accepted), evidence.score(gain), pieces)


def single_piece(
    instance: Instance, pieces: Decomposition | None = None, user: str = "Algorithm 1"
) -> Decomposition:
    """Return ``pieces``, or else the instance's one piece. An error names the ``user``."""
    if pieces is None:
        given = pieces_of(instance) if instance.decomposition is not None else None
        pieces = given if given is not None and len(given) == 1 else one_piece(instance)
    if pieces is None or len(pieces) != 1:
        raise InputError(f"{user} needs one piece, or a cost that plays as a separable one")
    return pieces


def best_threshold(reached: Array, worth: Array, size: int) -> tuple[int, int]:
    """Return the best gain, and the highest rank s from which to accept; ``size`` for nobody.

    Accepting the ranks from s up lets in those who reach more than s points.
    """
    by_reach = np.zeros(size + 2, worth.dtype)
    np.add.at(by_reach, reached, worth)
    gains = np.cumsum(by_reach[:0:-1])
    return int(gains.max()), size - int(gains.argmax())
