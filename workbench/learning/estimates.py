"""Measured values with their confidence intervals."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from instances.arrays import Array
from instances.rationals import fraction_text

_UPPER = 0.975  # intervals hold 95%, and leave as much out on either side


class Estimate(NamedTuple):
    value: Fraction | float
    """A fraction if it is exact, and then the interval is just that value."""
    low: float
    high: float

    @property
    def is_exact(self) -> bool:
        return isinstance(self.value, Fraction)

    @classmethod
    def exactly(cls, value: Fraction) -> "Estimate":
        return cls(value, float(value), float(value))

    @classmethod
    def of_rate(cls, successes: int, trials: int) -> "Estimate":
        """Clopper and Pearson's interval, which never covers less than it promises."""
        from scipy.special import betaincinv

        failures = trials - successes
        low = betaincinv(successes, failures + 1, 1 - _UPPER) if successes else 0
        high = betaincinv(successes + 1, failures, _UPPER) if failures else 1
        return cls(successes / trials, float(low), float(high))

    @classmethod
    def of_mean(cls, values: Sequence[float] | Array) -> "Estimate":
        """Student's interval for two or more values whose true mean lies from 0 to 1."""
        from scipy.special import stdtrit

        count = len(values)
        mean = math.fsum(values) / count
        margin = float(stdtrit(count - 1, _UPPER) * np.std(values, ddof=1)) / math.sqrt(count)
        return cls(mean, *(min(1.0, max(0.0, end)) for end in (mean - margin, mean + margin)))

    def to_json(self) -> dict[str, Any]:
        value = fraction_text(self.value) if isinstance(self.value, Fraction) else self.value
        return {"value": value, "low": self.low, "high": self.high}
