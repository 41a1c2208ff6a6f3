"""Checks of the numbers that steer an experiment."""

import math
from numbers import Integral
from typing import Any

from instances import rationals
from instances.errors import InputError, inside, quote

MOST_SAMPLES = 10_000_000  # that are really drawn
MOST_TRIALS = 1_000_000


def whole(value: Any, name: str, least: int, most: int | None = None) -> int:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not is_whole or int(value) < least or (most is not None and int(value) > most):
        span = f"from {least:,} " + ("up" if most is None else f"to {most:,}")
        raise InputError(f"must be a whole number {span}, found {quote(value)}", name)
    return int(value)


def real(value: Any, name: str, most: float = math.inf, *, strict: bool = False) -> float:
    """Read a finite number from 0 to ``most``; with ``strict``, one between them."""
    with inside(name):
        number = rationals.nearest_float(rationals.exact(value))
        if not (0 < number < most if strict else 0 <= number <= most) or math.isinf(number):
            low = "above 0" if strict else "from 0"
            high = f" and below {most:g}" if strict else f" to {most:g}"
            span = low + (high if most < math.inf else " up" * (not strict))
            raise InputError(f"must be a finite number {span}, found {quote(value)}")
    return number
