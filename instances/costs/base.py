"""What every kind of cost offers, with the methods that most kinds can share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

import numpy as np

from instances import rationals
from instances.arrays import Array, gather, is_below, starts_of, times
from instances.errors import InputError, inside, quote
from instances.numbers import Numbers, Scaled
from instances.reach import BLOCK, Block, Reach
from instances.signals import Stop

Value = Fraction | float
"""A cost: a fraction wherever it is rational, else a float."""


class Violation(NamedTuple):
    """A metric axiom that fails, with the moves (x, y) whose costs show it."""

    axiom: str
    moves: tuple[tuple[int, int], ...]


@dataclass(frozen=True, eq=False, repr=False)
class Cost(ABC):
    """A cost c(x, y) on the points 0, 1, ..., size - 1. Its fields are those of the file format."""

    kind: ClassVar[str]
    scale: Any = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        with inside("scale"):
            self._set(scale=rationals.positive(self.scale))

    def __repr__(self) -> str:
        return f"<{self.kind} cost on {self.size} points>"

    def __call__(self, x: int, y: int) -> Value:
        points = range(self.size)
        return self.between(np.array([points[x]]), np.array([points[y]]))[0]

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def keys(self, xs: Array, ys: Array) -> Scaled:
        """Return exact numbers that order the moves as their costs do: the costs before scaling."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Return the fields, other than kind and scale, as the instance file holds them."""

    def document(self) -> dict[str, Any]:
        return {"kind": self.kind, "scale": rationals.to_json(self.scale), **self.to_json()}

    def prepare(self) -> None:  # noqa: B027
        """Load or compile the code that finds reach, so that a timed run need not."""

    def between(self, xs: Array, ys: Array) -> list[Value]:
        """Return the cost of each move."""
        keys, unit = self.keys(xs, ys)
        values = {key: self._value(Fraction(key, unit)) for key in set(keys.tolist())}
        return [values[key] for key in keys.tolist()]

    def affordable(self, xs: Array, ys: Array, inclusive: bool) -> Array:
        """Tell exactly which moves cost less than 2, or at most 2 if ``inclusive``."""
        keys, unit = self.keys(xs, ys)
        return is_below(keys, self._key_limit * unit, inclusive)

    def rational(self, xs: Array, ys: Array, inclusive: bool) -> Scaled:
        """Return the finite costs over one denominator, each on its true side of 2."""
        keys, unit = self.keys(xs, ys)
        return Scaled(times(keys, self.scale.numerator), unit * self.scale.denominator)

    def is_infinite(self, xs: Array, ys: Array) -> Array:
        return np.zeros(len(xs), bool)

    def is_free(self, xs: Array, ys: Array) -> Array:
        return np.asarray(self.keys(xs, ys).values == 0)

    def stranded(self) -> Array:
        """Return the mask of the people who have no free move."""
        return np.zeros(self.size, bool)

    @abstractmethod
    def _reach_blocks(self, inclusive: bool) -> Iterator[Block]: ...

    def reach(self, inclusive: bool, stop: Stop | None = None) -> Reach:
        """List every affordable move, once."""
        known = self.__dict__.setdefault("_reach", {})
        if inclusive not in known:
            known[inclusive] = Reach.collect(self._reach_blocks(inclusive), stop or Stop())
        reach: Reach = known[inclusive]
        return reach

    def reach_counts(self, inclusive: bool) -> Array:
        return self.reach(inclusive).counts

    def lets_in(self, accepted: Array, inclusive: bool, stop: Stop | None = None) -> Array:
        """Return Γ: the mask of the people who can afford one of the masked points."""
        return self.reach(inclusive, stop).meets(accepted)

    def cheapest(self, people: Array, allowed: Array, inclusive: bool) -> Array:
        """Return each person's cheapest masked point, the first of equals. One must be in reach."""
        reach, chosen = self.reach(inclusive), []
        batches = 1 + 4 * int(reach.counts[people].sum()) // BLOCK
        for batch in filter(len, np.array_split(people, batches)):
            positions, counts = gather(reach.starts, batch)
            ys = reach.targets[positions].astype(np.int64)
            counts, ys = Block(counts, ys).only(allowed[ys])
            keys, starts = self.keys(np.repeat(batch, counts), ys).values, starts_of(counts)[:-1]
            least = keys == np.repeat(np.minimum.reduceat(keys, starts), counts)
            chosen.append(np.minimum.reduceat(np.where(least, ys, self.size), starts))
        return np.concatenate([people[:0], *chosen])

    def is_reflexive(self, inclusive: bool) -> bool:
        points = np.arange(self.size)
        dear = points[~self.is_free(points, points)]
        return not len(dear) or bool(self.affordable(dear, dear, inclusive).all())

    def is_transitive(self, inclusive: bool) -> bool:
        return self.reach(inclusive).is_transitive()

    def rough_rows(self, people: Array) -> Array:
        """Return float costs, before scaling, from some people to every point."""
        raise InputError(
            f"--neighbours does not apply to the {quote(self.kind)} cost; give --scale"
        )

    def metric_violation(self) -> Violation | None:
        """Return a witness that the cost is no metric, or None if it is one."""
        return None

    @property
    def _key_limit(self) -> Fraction:
        """The key of a move that costs exactly 2."""
        return Fraction(2 / self.scale)

    def _value(self, key: Fraction) -> Value:
        return Fraction(key * self.scale)

    def _set(self, **fields: Any) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def _read(self, name: str, dimensions: int = 1, *, is_cost: bool = False) -> None:
        with inside(name):
            self._set(**{name: Numbers.of(getattr(self, name), dimensions, is_cost=is_cost)})

    def _read_switch(self, name: str) -> None:
        value = getattr(self, name)
        if not isinstance(value, bool | np.bool_):
            raise InputError(f"expected true or false, found {quote(value)}", name)
        self._set(**{name: bool(value)})

    def _row_batches(self) -> Iterator[Array]:
        """Split the people so that a batch against all points is about one block."""
        step = max(1, BLOCK // self.size)
        for first in range(0, self.size, step):
            yield np.arange(first, min(first + step, self.size))
