"""Learning curves: the gap to OPT against the number of samples, beside Theorem 3.3's bound."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from instances import rationals
from instances.errors import InputError
from instances.importers.sheet import several
from instances.instance import Instance
from workbench.decomposing import pieces_of
from workbench.learning.bounds import epsilon_bound, massart
from workbench.learning.checks import MOST_SAMPLES, MOST_TRIALS, real, whole
from workbench.learning.draws import draw, generator
from workbench.learning.estimates import Estimate
from workbench.learning.examiner import Examiner, OnProgress
from workbench.learning.learners import Jury, Learner
from workbench.learning.targets import target_class

SIZES = tuple(4**power for power in range(1, 10))


class CurvePoint(NamedTuple):
    algorithm: str
    samples: int
    gaps: tuple[Fraction, ...]
    """For each trial, the greatest gap to OPT of any target in the class."""
    mean: Estimate
    quantile: Fraction
    """The least gap that 1 - δ of the trials keep within: what the bound speaks of."""
    bound: float


@dataclass(frozen=True, repr=False)
class LearningCurve:
    title: str
    points: tuple[CurvePoint, ...]
    pieces: int
    """The k of the bound."""
    targets: int
    delta: float

    def __repr__(self) -> str:
        return f"<LearningCurve: {self.title or 'untitled'}, {len(self.points)} points>"

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "case": self.title,
                "algorithm": point.algorithm,
                "samples": point.samples,
                "trials": len(point.gaps),
                "mean_gap": point.mean.value,
                "low": point.mean.low,
                "high": point.mean.high,
                "quantile_gap": float(point.quantile),
                "bound": point.bound,
                "delta": self.delta,
                "pieces": self.pieces,
                "targets": self.targets,
            }
            for point in self.points
        ]


def learning_curve(
    instance: Instance,
    algorithms: Iterable[str | Learner] | Mapping[str, str | Learner] = ("exact", "naive"),
    targets: Any = "own",
    *,
    samples: int | Iterable[int] = SIZES,
    trials: int = 40,
    seed: int = 0,
    delta: Any = 0.05,
    title: str = "",
    time_limit: float | None = 60,
    progress: OnProgress | None = None,
) -> LearningCurve:
    """Run each learner on the same draws, of each size in ``samples``. A mapping names them.

    The bound takes R_m(H) from Massart's lemma, and k from pieces that give the true game.
    """
    sizes = sorted({whole(size, "samples", 1, MOST_SAMPLES) for size in several(samples)})
    trials, streams = whole(trials, "trials", 2, MOST_TRIALS), [generator(seed, m) for m in sizes]
    risk, juries = real(delta, "delta", 1, strict=True), _juries(instance, algorithms, time_limit)
    if not sizes or not juries:
        raise InputError("a curve needs at least one algorithm and one number of samples")
    table, pieces = target_class(instance, targets), count_exact_pieces(instance)
    examiner, complexity = Examiner(instance, table, time_limit), massart(len(table))
    place, points = math.ceil((1 - rationals.exact(delta)) * trials) - 1, []
    for step, (size, rng) in enumerate(zip(sizes, streams, strict=True)):
        gaps: dict[str, list[Fraction]] = {name: [] for name in juries}
        for trial in range(trials):
            sample = draw(instance, size, rng)
            for name, jury in juries.items():
                gaps[name].append(instance.share(int(examiner.shortfalls(jury, sample).max())))
            if progress is not None:
                progress(step * trials + trial + 1, len(sizes) * trials)
        bound = epsilon_bound("theorem3.3", size, delta=risk, pieces=pieces, complexity=complexity)
        for name, own in gaps.items():
            mean = Estimate.of_mean([*map(float, own)])
            points.append(CurvePoint(name, size, tuple(own), mean, sorted(own)[place], bound))
    points.sort(key=lambda point: list(juries).index(point.algorithm))
    return LearningCurve(title, tuple(points), pieces, len(table), risk)


def _juries(instance: Instance, algorithms: Any, time_limit: float | None) -> dict[str, Jury]:
    if isinstance(algorithms, Mapping):
        return {str(name): Jury.of(one, instance, time_limit) for name, one in algorithms.items()}
    many = [algorithms] if isinstance(algorithms, str) or callable(algorithms) else algorithms
    juries = [Jury.of(algorithm, instance, time_limit) for algorithm in dict.fromkeys(many)]
    if len({jury.name for jury in juries}) < len(juries):
        raise InputError("two learners have one name; give a mapping from names to learners")
    return {jury.name: jury for jury in juries}


def count_exact_pieces(instance: Instance) -> int:
    pieces = pieces_of(instance)
    return len(pieces_of(instance.replace(decomposition=None)) if pieces.crossings else pieces)
