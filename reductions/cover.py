"""The cover problem, which is all of the game that the Jury's payoff depends on.

An *option* of a positive person is a point that they reach, seen as the set of negative people who
reach it too. The Jury *opens* some negatives, which means letting them in. A positive is served
if one of its options is wholly open, and

    gain = the weight of the served positives - the weight of the open negatives.

The weight classified correctly is the gain plus the weight of all negatives.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from instances.arrays import Array, starts_of


class Lists(NamedTuple):
    """Lists of indices, end to end: list i is ``items[starts[i]:starts[i + 1]]``. Both uint32."""

    starts: Array
    items: Array

    @classmethod
    def of(cls, counts: Array, items: Array) -> "Lists":
        return cls(starts_of(counts).astype(np.uint32), items.astype(np.uint32, copy=False))

    @property
    def lengths(self) -> Array:
        return np.diff(self.starts).astype(np.int64)

    @property
    def owners(self) -> Array:
        """For each item, the list that holds it."""
        return np.repeat(np.arange(len(self.starts) - 1), self.lengths)

    def hits(self, mask: Array) -> Array:
        """Return the mask of the lists that hold a masked item."""
        seen = np.zeros(len(self.items) + 1, np.uint32)
        np.cumsum(mask.take(self.items), out=seen[1:])
        at_starts = seen.take(self.starts)
        return np.asarray(at_starts[1:] != at_starts[:-1])

    def window(self, first: int, end: int, first_item: int) -> "Lists":
        """Return some consecutive lists, with their items counted from ``first_item``."""
        starts = self.starts[first : end + 1]
        return Lists(starts - starts[0], self.items[starts[0] : starts[-1]] - first_item)


class Grid(NamedTuple):
    """Weights times 2^shift, rounded down and up to int64s whose sum cannot overflow."""

    rewards_low: Array
    rewards_high: Array
    prices_low: Array
    prices_high: Array
    shift: int


@dataclass(frozen=True, eq=False)
class Cover:
    menus: Lists
    """The options of each positive. One entry here is called a *choice*."""
    options: Lists
    """The negatives of each option, in rising order."""
    rewards: Array
    """The weight of each positive, above 0: int64 if all weights' sum fits, else Python's."""
    prices: Array
    """The weight of each negative, likewise."""

    def served(self, opened: Array) -> Array:
        return self.menus.hits(~self.options.hits(~opened))

    def gain(self, opened: Array) -> int:
        """Return the exact gain from opening the masked negatives."""
        return int(self.rewards[self.served(opened)].sum()) - int(self.prices[opened].sum())

    @cached_property
    def total(self) -> int:
        return int(self.rewards.sum()) + int(self.prices.sum())

    @property
    def mean_weight(self) -> float:
        """In the units of the grid."""
        shift = self.grid.shift
        total = self.total << shift if shift >= 0 else self.total >> -shift
        return total / (len(self.rewards) + len(self.prices))

    @cached_property
    def grid(self) -> Grid:
        # A finer grid would lengthen proofs, and gain under a thousandth of a unit.
        shift = min(60 - self.total.bit_length(), 12 + len(self.prices).bit_length())
        if shift >= 0:
            rewards = self.rewards.astype(np.int64, copy=False) << shift
            prices = self.prices.astype(np.int64, copy=False) << shift
            return Grid(rewards, rewards, prices, prices, shift)
        return Grid(*rounded(self.rewards, -shift), *rounded(self.prices, -shift), shift)


def rounded(weights: Array, bits: int) -> tuple[Array, Array]:
    """Divide by 2^bits, rounding down and rounding up."""
    return (weights >> bits).astype(np.int64), (-(-weights >> bits)).astype(np.int64)
