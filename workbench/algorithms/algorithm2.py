"""Algorithm 2, corrected so that it minimises the empirical error under a minimum of pieces.

The classifier is still an intersection of thresholds. A piece's candidates are -∞ and, for each
sample, the lowest threshold that keeps that sample out; accepting nobody is one more. A vector is
scored by what really happens: one cheap piece is enough to get in, to a point that is accepted.
"""

from typing import Any

import numpy as np

from instances.arrays import Array, gather
from instances.game import play
from instances.instance import Instance
from instances.signals import Stop
from reductions.cover import Cover, Lists
from reductions.pieces.base import Decomposition
from workbench.algorithms import sweep
from workbench.algorithms.learned import Evidence, Learned, best_negatives
from workbench.decomposing import pieces_of
from workbench.solving import within_time


def algorithm2(
    instance: Instance,
    sample: Any = None,
    pieces: Decomposition | None = None,
    time_limit: float | None = 60,
) -> Learned:
    """Learn from ``sample``, or from the whole population. Raise ``TimeoutError`` at the limit."""
    pieces, evidence = pieces or pieces_of(instance), Evidence(instance, sample)
    with within_time(time_limit) as stop:
        swept = _by_sweep(pieces, evidence, stop)
        gain, accepted = swept or _by_solver(pieces, evidence, stop)
    outcome = play(instance, accepted & (gain > 0))
    return Learned("algorithm2", outcome, evidence.score(max(gain, 0)), pieces, swept is None)


def _by_sweep(pieces: Decomposition, evidence: Evidence, stop: Stop) -> tuple[int, Array] | None:
    """Count those kept out: their reach ends, in every piece, below the lowest accepted point."""
    if len(pieces) > sweep.MOST_PIECES:
        return None
    needs, levels, sizes = [], [], []
    for rank, reached in map(pieces.ranking, range(len(pieces))):
        cuts = np.unique(np.append(reached[evidence.people], 0))
        needs.append(np.searchsorted(cuts, reached[evidence.people]))
        levels.append(np.searchsorted(cuts, rank, side="right") - 1)
        sizes.append(len(cuts))
    if not sweep.is_affordable(sizes, evidence.worth):
        return None
    _, distinct = np.unique(np.ravel_multi_index(levels, sizes), return_index=True)
    found = sweep.Sweep(np.array(needs), -evidence.worth, np.array(levels)[:, distinct], stop)
    accepted = (found.vector <= np.array(levels).T).all(axis=1)
    return int(evidence.worth.sum()) + found.best, np.asarray(accepted)


def _by_solver(pieces: Decomposition, evidence: Evidence, stop: Stop) -> tuple[int, Array]:
    """The best classifier of all is among the candidates: accept what no one kept out can reach."""
    from reductions.lists import transpose

    reach, worth = pieces.reach(stop), evidence.worth
    people = evidence.people

    def rows(mask: Array) -> Lists:
        positions, counts = gather(reach.starts, people[mask])
        return Lists.of(counts, reach.targets[positions])

    hopeful, negative = (worth > 0) & (reach.counts[people] > 0), worth < 0
    cover = Cover(
        rows(hopeful), transpose(rows(negative), len(reach)), worth[hopeful], -worth[negative]
    )
    opened = best_negatives(cover, stop)
    return cover.gain(opened), np.asarray(~cover.options.hits(~opened))
