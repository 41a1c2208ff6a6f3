"""What a solver run returns."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from instances.display import html_table
from instances.game import Outcome, Played
from instances.rationals import fraction_text


class Status(StrEnum):
    OPTIMAL = "optimal"
    FEASIBLE = "feasible"


class Progress(NamedTuple):
    """The state of a run: OPT lies from ``payoff`` to ``upper_bound``."""

    stage: str
    """``loading``, ``compiling`` (first run only) or ``searching``."""
    payoff: Fraction
    upper_bound: Fraction
    seconds: float


@dataclass(frozen=True, eq=False, repr=False)
class Result(Played):
    """A classifier with its exact payoff, and a proved bound on every other classifier's."""

    outcome: Outcome
    """The game, played under the classifier."""
    upper_bound: Fraction
    solver: str
    model: str | None
    seconds: float
    stopped_by: str | None
    """Why a gap is left: ``time limit``, ``interrupt`` or ``precision``."""
    target_payoff: Fraction | None
    """What publishing the target h earns after gaming; None if the run ended before it knew."""
    constant_payoff: Fraction
    """What the better of accepting everybody and accepting nobody earns."""
    nodes: int | None = None
    """How many nodes ``auto`` searched. Unlike seconds, this carries across machines."""
    conflicts: int | None = None
    """Likewise the conflicts of its SAT solver."""

    def __post_init__(self) -> None:
        if self.payoff > self.upper_bound:
            raise RuntimeError(f"{self.solver} claimed a bound that a classifier beats")

    def __repr__(self) -> str:
        bound = "" if self.status == Status.OPTIMAL else f", OPT ≤ {float(self.upper_bound):.2%}"
        return f"<Result: {self.status}, payoff {float(self.payoff):.2%}{bound}, by {self.solver}>"

    def _repr_html_(self) -> str:
        from workbench.summaries import result_rows

        return html_table("Result", result_rows(self))

    @property
    def status(self) -> Status:
        return Status.OPTIMAL if self.payoff == self.upper_bound else Status.FEASIBLE

    def to_json(self) -> dict[str, Any]:
        """Return the contents of a solution file."""
        target = self.target_payoff
        return {
            "status": str(self.status),
            "payoff": fraction_text(self.payoff),
            "upper_bound": fraction_text(self.upper_bound),
            "target_payoff": None if target is None else fraction_text(target),
            "constant_payoff": fraction_text(self.constant_payoff),
            "solver": self.solver,
            "model": self.model,
            "seconds": round(self.seconds, 6),
            "nodes": self.nodes,
            "conflicts": self.conflicts,
            "stopped_by": self.stopped_by,
            "accepted": list(self.accepted),
        }
