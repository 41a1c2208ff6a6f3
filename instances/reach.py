"""Who can afford which move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from instances import limits
from instances.arrays import Array, frozen, starts_of
from instances.errors import InputError
from instances.signals import Stop

BLOCK = 2**20
"""About how many pairs are handled between two looks at the clock."""

BUFFER = 2**17
"""Room for the pairs of one compiled call. A fresh buffer of megabytes costs milliseconds."""


class Block(NamedTuple):
    """The reach of some consecutive people: how many points each reaches, and which."""

    counts: Array
    targets: Array

    @classmethod
    def from_rows(cls, within: Array) -> "Block":
        return cls(within.sum(axis=1), np.nonzero(within)[1])

    def people(self, first: int) -> Array:
        return np.repeat(np.arange(first, first + len(self.counts)), self.counts)

    def only(self, keep: Array) -> "Block":
        return Block(np.diff(starts_of(keep)[starts_of(self.counts)]), self.targets[keep])


@dataclass(frozen=True, eq=False)
class Reach:
    """Person x reaches ``targets[starts[x]:starts[x + 1]]``, in no set order."""

    starts: Array
    targets: Array

    @classmethod
    def collect(cls, blocks: Iterable[Block], stop: Stop) -> "Reach":
        counts, targets, pairs = [], [], 0
        for block in blocks:
            stop.check()
            pairs += len(block.targets)
            if pairs > limits.PAIRS_IN_REACH:
                cause = f"over {limits.PAIRS_IN_REACH:,} pairs are in reach, which is the limit"
                raise InputError(f"{cause}; a larger scale gives fewer", "cost")
            counts.append(block.counts)
            targets.append(block.targets.astype(np.uint32))
        return cls(frozen(starts_of(np.concatenate(counts))), frozen(np.concatenate(targets)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, person: int) -> list[int]:
        person = range(len(self))[person]
        return sorted(self.targets[self.starts[person] : self.starts[person + 1]].tolist())

    @property
    def counts(self) -> Array:
        return np.diff(self.starts)

    def is_transitive(self) -> bool:
        """Tell whether everyone reaches all that their targets reach.

        People are checked in rising order of reach. So a target that reaches less is known to be
        closed, and vouches for the points that it reaches; so does an earlier one that is equal.
        """
        counts, is_done = self.counts, np.zeros(len(self), bool)
        owner, vouched = np.full(len(self), -1), np.full(len(self), -1)
        for person in np.argsort(counts, kind="stable").tolist():
            own = self.targets[self.starts[person] : self.starts[person + 1]]
            owner[own] = person
            waiting = own[np.argsort(-2 * counts[own] - is_done[own], kind="stable")]
            while len(waiting):
                onward = self.targets[self.starts[waiting[0]] : self.starts[waiting[0] + 1]]
                if (owner[onward] != person).any():
                    return False
                if is_done[waiting[0]]:
                    vouched[onward] = person
                waiting = waiting[1:][vouched[waiting[1:]] != person]
            is_done[person] = True
        return True

    def meets(self, points: Array) -> Array:
        """Return the mask of the people who reach a masked point. Each must reach some point."""
        return np.logical_or.reduceat(points[self.targets], self.starts[:-1])
