"""The game as a cover problem, and the way back to a classifier."""

from dataclasses import dataclass

import numpy as np

from instances.arrays import Array
from instances.instance import Instance
from instances.reach import Reach
from instances.signals import Stop
from reductions.cover import Cover, Lists
from reductions.lists import transpose


@dataclass(frozen=True, eq=False)
class GameCover:
    """``cover`` has an option for each point, and leaves out the people who weigh nothing."""

    cover: Cover
    baseline: int
    """The mass classified correctly at a gain of 0: that of all negatives."""
    wanted: Array
    """The mask of the points that some positive reaches."""
    positives: Array
    """The mask of the people who are the cover's positives, in their order; likewise negatives."""
    negatives: Array

    def classifier(self, opened: Array) -> Array:
        """Accept each wanted point that only open negatives reach. It earns at least the gain."""
        return np.asarray(self.wanted & ~self.cover.options.hits(~opened))


def game_to_cover(instance: Instance, stop: Stop | None = None) -> GameCover:
    reach = instance.cost.reach(instance.moves_at_ties, stop)
    weighty = instance.masses > 0
    positives, negatives = weighty & instance.positive, weighty & ~instance.positive
    menus, options = _rows(reach, positives), transpose(_rows(reach, negatives), len(instance))
    cover = Cover(menus, options, instance.masses[positives], instance.masses[negatives])
    wanted = np.zeros(len(instance), bool)
    wanted[menus.items] = True
    return GameCover(cover, instance.mass_of(negatives), wanted, positives, negatives)


def _rows(reach: Reach, people: Array) -> Lists:
    return Lists.of(reach.counts[people], reach.targets[np.repeat(people, reach.counts)])
