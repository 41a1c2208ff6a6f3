"""What is asked of a run, and what comes of it."""

import json
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from instances.errors import InputError, unknown
from instances.families.family import SEED, Parameter
from reductions.encodings import MODELS
from workbench.benchmarking.sets.recipes import TIME_LIMIT
from workbench.learning.checks import MOST_SAMPLES
from workbench.learning.learners import LEARNERS
from workbench.solvers import GENERAL_SOLVERS, SOLVERS

BASELINES = ("target", "constant")
STATUSES = ("optimal", "feasible", "timeout", "memory", "refused", "crash")
DEFAULT_SECONDS, DEFAULT_MEGABYTES = 60, 4096
_MEGABYTES = Parameter("memory_limit", None, "megabytes", 1, 10**8)
_THREADS = Parameter("threads", None, "for each run", 1, 1024)
_SAMPLES = Parameter("samples", None, "for a learner", 1, MOST_SAMPLES)


@dataclass(frozen=True)
class Method:
    """A solver or an algorithm, with everything else that tells its runs from others."""

    solver: str
    version: str
    time_limit: float
    memory_limit: int
    threads: int = 1
    model: str | None = None
    samples: int | None = None
    sample_seed: int | None = None

    @classmethod
    def named(
        cls,
        name: str,
        time_limit: Any,
        memory_limit: Any,
        threads: Any = 1,
        samples: Any = None,
        sample_seed: Any = 0,
    ) -> "Method":
        """Read a name such as ``auto``, ``cpsat:textbook`` or ``algorithm2``."""
        solver, _, model = str(name).lower().partition(":")
        if solver not in (names := [*SOLVERS, *LEARNERS, *BASELINES]):
            raise unknown("solver or algorithm", solver, names)
        if model and solver not in GENERAL_SOLVERS:
            raise InputError(f"{solver} takes no model; {', '.join(GENERAL_SOLVERS)} do")
        if model and model not in MODELS:
            raise unknown("model", model, MODELS)
        is_sampled = solver in LEARNERS and samples is not None
        return cls(
            solver,
            version_of(solver),
            float(TIME_LIMIT.read(time_limit)),
            _MEGABYTES.read(memory_limit),
            _THREADS.read(threads) if solver in SOLVERS else 1,
            (model or MODELS[0]) if solver in GENERAL_SOLVERS else None,
            _SAMPLES.read(samples) if is_sampled else None,
            SEED.read(sample_seed) if is_sampled else None,
        )

    @property
    def name(self) -> str:
        return f"{self.solver}:{self.model}" if self.model else self.solver

    @property
    def is_exact(self) -> bool:
        return self.solver not in (*LEARNERS, *BASELINES)

    @property
    def settings(self) -> str:
        """The part of a run's key that is neither solver nor version."""
        fields = asdict(self).items()
        kept = {k: v for k, v in fields if v is not None and k not in ("solver", "version")}
        return json.dumps(kept, sort_keys=True)


def version_of(solver: str) -> str:
    """Return our version, and that of the library behind a general solver."""
    from importlib.metadata import version

    from workbench import __version__

    library = "python-sat" if solver == "rc2" else "ortools"
    return (
        f"{__version__}, {library} {version(library)}" if solver in GENERAL_SOLVERS else __version__
    )


class Task(NamedTuple):
    method: Method
    packed: bytes
    """The instance's file, compressed, since a cluster's workers need not share our disk."""
    wants_proof: bool = False
    proof: bytes | None = None
    """If given, the task is to replay this, and not to solve."""


class Ending(NamedTuple):
    """How a run ended."""

    status: str
    seconds: float | None = None
    payoff: Fraction | None = None
    upper_bound: Fraction | None = None
    nodes: int | None = None
    conflicts: int | None = None
    classifier: bytes | None = None
    """A bit for each point."""
    note: str = ""
    host: str = ""
    proof: bytes | None = None

    @property
    def accepted(self) -> tuple[int, ...] | None:
        if self.classifier is None:
            return None
        return tuple(
            np.flatnonzero(np.unpackbits(np.frombuffer(self.classifier, np.uint8))).tolist()
        )
