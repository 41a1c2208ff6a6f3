"""Other people's solvers, each in a child process, since some cannot be interrupted.

A back end is a function of a ``Request`` and a ``Report``. It reports each better solution as the
mask of the open negatives, and each proved lower bound on the objective as an integer.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from instances.arrays import Array

Report = Callable[[Array | int], None]


class Request(NamedTuple):
    problem: Any
    negatives: int
    threads: int
    folder: str = ""
    """For scratch files. The parent removes it, even if it kills the child."""
