"""The contract of every solver.

A solver is a module with ``prepare(job)``, which loads its code and returns its search. The search
takes the job, reports classifiers and bounds to it, and ends soon after ``job.stop`` is requested.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from instances.arrays import Array
from instances.instance import Instance
from instances.signals import Stop
from workbench.proofs.argument import Draft

GENERAL_SOLVERS = ("cpsat", "highs", "scip", "rc2")
SOLVERS = {
    "auto": "workbench.solvers.auto",
    **dict.fromkeys(GENERAL_SOLVERS, "workbench.solvers.general"),
    "brute-force": "workbench.solvers.brute_force",
}


class SolverError(RuntimeError):
    """A general solver failed or died."""


@dataclass
class Job:
    """One run. ``earned`` and ``bound`` are masses classified correctly, around the optimum."""

    instance: Instance
    solver: str
    model: str | None
    threads: int
    earned: int
    bound: int
    stop: Stop = field(default_factory=Stop)
    classifier: Callable[[], Array] | None = None
    """Builds the mask of the solver's best classifier. It is called once, at the end."""
    draft: Draft | None = None
    """Takes the steps of a proof, if one is wanted."""
    nodes: int | None = None
    conflicts: int | None = None
    _best: int = -1

    def found(self, earns: int, classifier: Callable[[], Array]) -> None:
        """Report a classifier that earns at least this much."""
        if earns > self._best:
            self._best, self.classifier, self.earned = earns, classifier, max(self.earned, earns)

    def proved(self, bound: int) -> None:
        """Report that no classifier earns more."""
        self.bound = min(self.bound, bound)


Search = Callable[[Job], None]
