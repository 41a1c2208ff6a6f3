"""A cost given move by move, as a full table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from instances.arrays import Array
from instances.costs import axioms
from instances.costs.base import Cost, Value, Violation
from instances.errors import InputError
from instances.numbers import Numbers, Scaled
from instances.reach import Block


@dataclass(frozen=True, eq=False, repr=False)
class Listed(Cost):
    """A cost whose values are looked up, and so may be infinite."""

    def look_up(self, xs: Array, ys: Array) -> Numbers:
        raise NotImplementedError

    def keys(self, xs: Array, ys: Array) -> Scaled:
        return self.look_up(xs, ys).scaled()

    def between(self, xs: Array, ys: Array) -> list[Value]:
        infinite = self.is_infinite(xs, ys)
        values = super().between(xs, ys)
        return [math.inf if far else value for far, value in zip(infinite, values, strict=True)]

    def is_infinite(self, xs: Array, ys: Array) -> Array:
        return self.look_up(xs, ys).infinite()

    def affordable(self, xs: Array, ys: Array, inclusive: bool) -> Array:
        return self.look_up(xs, ys).below(self._key_limit, inclusive)

    def is_free(self, xs: Array, ys: Array) -> Array:
        return self.look_up(xs, ys).below(Fraction(0), inclusive=True)


@dataclass(frozen=True, eq=False, repr=False)
class Matrix(Listed):
    """c(x, y) = ``values[x][y]``, which need not be symmetric."""

    kind = "matrix"
    values: Any

    def __post_init__(self) -> None:
        super().__post_init__()
        self._read("values", 2, is_cost=True)
        rows, columns = self.values.floats.shape
        if rows != columns:
            raise InputError(f"must be square, but is {rows} by {columns}", "values")

    @property
    def size(self) -> int:
        return len(self.values)

    def look_up(self, xs: Array, ys: Array) -> Numbers:
        values: Numbers = self.values
        return values[xs, ys]

    def to_json(self) -> dict[str, Any]:
        return {"values": self.values.to_json()}

    def stranded(self) -> Array:
        return np.asarray(~self.values.below(Fraction(0), inclusive=True).any(axis=1))

    def _reach_blocks(self, inclusive: bool) -> Iterator[Block]:
        for people in self._row_batches():
            yield Block.from_rows(self.values[people].below(self._key_limit, inclusive))

    def rough_rows(self, people: Array) -> Array:
        return np.array(self.values.floats[people])

    def metric_violation(self) -> Violation | None:
        return axioms.any_violation(self)
