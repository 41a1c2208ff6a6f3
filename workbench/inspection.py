"""What kind of instance this is: its size, its reach, and the class of its cost."""

from dataclasses import dataclass
from fractions import Fraction

from instances.costs import Violation
from instances.costs.separable import Piecewise
from instances.instance import Instance
from workbench.decomposing import one_piece


@dataclass(frozen=True)
class Inspection:
    points: int
    positives: int
    positive_share: Fraction
    """The positives' part of the weight."""
    kind: str
    ties: str
    cost_class: str
    """``separable``, ``minimum of separable``, ``metric`` or ``general``."""
    pairs_in_reach: int
    """Affordable moves (x, y), staying put among them."""
    least_reach: int
    most_reach: int
    reflexive: bool
    """Whether everyone reaches their own point."""
    transitive: bool
    plays_as_separable: bool
    """Whether the reach sets are nested, so that one separable piece gives the same game."""
    violation: Violation | None
    """A metric axiom that fails, if any does."""

    @property
    def metric(self) -> bool:
        return self.violation is None

    @property
    def mean_reach(self) -> Fraction:
        return Fraction(self.pairs_in_reach, self.points)


def inspect(instance: Instance) -> Inspection:
    """Describe an instance. The metric axioms take O(n³) time for a matrix that keeps them."""
    cost, inclusive = instance.cost, instance.moves_at_ties
    counts, violation = cost.reach_counts(inclusive), cost.metric_violation()
    if isinstance(cost, Piecewise):
        cost_class = "separable" if cost.is_separable else "minimum of separable"
    else:
        cost_class = "metric" if violation is None else "general"
    return Inspection(
        len(instance),
        int(instance.positive.sum()),
        instance.share(instance.mass_of(instance.positive)),
        cost.kind,
        instance.ties,
        cost_class,
        int(counts.sum()),
        int(counts.min()),
        int(counts.max()),
        cost.is_reflexive(inclusive),
        cost.is_transitive(inclusive),
        one_piece(instance) is not None,
        violation,
    )
