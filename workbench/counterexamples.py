"""Looking for a small instance on which a claim fails."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice, repeat
from typing import Any

from instances.errors import InputError, unknown
from instances.game import publish_target
from instances.instance import Instance
from instances.small import FAMILIES, Family, subset
from workbench.algorithms.algorithm1 import algorithm1
from workbench.algorithms.algorithm2 import algorithm2
from workbench.algorithms.printed import algorithm2_as_printed
from workbench.solving import solve

Claim = Callable[[Instance], Any]

ALGORITHMS: dict[str, Callable[[Instance], Any]] = {
    "algorithm1": algorithm1,
    "algorithm2": algorithm2,
    "algorithm2-as-printed": algorithm2_as_printed,
    "target": publish_target,
}


def find_counterexample(
    claim: str | Claim,
    family: str | Family | Iterable[Instance] = "two-pieces",
    *,
    seed: int = 0,
    tries: int = 1000,
) -> Instance | None:
    """Return an instance that fails ``claim`` and has no point to spare, or None.

    ``claim`` is a predicate, or the name of an algorithm that is claimed to reach OPT. ``family``
    is a name, a function of a ``random.Random``, or any instances.
    """
    holds = _reaches_opt(claim) if isinstance(claim, str) else claim
    if isinstance(family, str):
        if family not in FAMILIES:
            raise unknown("family", family, FAMILIES)
        family = FAMILIES[family]
    instances = map(family, repeat(random.Random(seed))) if callable(family) else family
    failing = next((one for one in islice(instances, max(0, tries)) if not holds(one)), None)
    return None if failing is None else shrink(failing, holds)


def shrink(instance: Instance, claim: Claim) -> Instance:
    """Remove points while the claim still fails, until no single one can go."""
    point = spared = 0
    while spared < len(instance) > 1:
        point, smaller = point % len(instance), None
        with suppress(InputError):  # someone may have lost their free move, or all their weight
            smaller = subset(instance, [other for other in range(len(instance)) if other != point])
        if smaller is not None and not claim(smaller):
            instance, spared = smaller, 0
        else:
            point, spared = point + 1, spared + 1
    return instance


def _reaches_opt(name: str) -> Claim:
    if name not in ALGORITHMS:
        raise unknown("algorithm", name, ALGORITHMS)

    def claim(instance: Instance) -> bool:
        optimum = solve(instance)
        if optimum.status != "optimal":
            raise KeyboardInterrupt  # with no time limit, nothing else stops a search
        return bool(ALGORITHMS[name](instance).payoff == optimum.payoff)

    return claim
