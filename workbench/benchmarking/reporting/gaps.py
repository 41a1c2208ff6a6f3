"""How far each method's classifier falls short of OPT."""

from typing import Any

import numpy as np

from workbench.benchmarking import style
from workbench.benchmarking.results import Results
from workbench.drawing.style import line_style


def plot_gaps(results: Results) -> Any:
    """Draw the share of runs within each gap, among the instances whose OPT is known.

    A run that left no classifier is within no gap, so that its curve ends below 100%.
    """
    figure, ((axes,),) = style.panels(1, 1, (8, 4))
    known = {
        label: [
            results.gap(run)
            for run in runs
            if results.bounds[run.instance.hash].optimum is not None
        ]
        for label, runs in results.by_label.items()
    }
    points = {k: sorted(float(100 * g) for g in gaps if g is not None) for k, gaps in known.items()}
    widest = 1.05 * max([0.1, *(gaps[-1] for gaps in points.values() if gaps)])
    for series, (label, gaps) in enumerate(points.items()):
        if gaps:
            xs = np.unique([0, *gaps, widest])
            shares = 100 * np.searchsorted(gaps, xs, side="right") / len(known[label])
            marked = list(range(0, len(xs), max(1, len(xs) // 12)))
            axes.step(
                xs, shares, where="post", markevery=marked, clip_on=False, **line_style(series)
            )
    if not any(points.values()):
        style.remark(axes, "No classifier has a known OPT to be compared with")
    axes.set(xlim=(0, widest), ylim=(0, 103))
    axes.set(xlabel="gap to OPT (percentage points)", ylabel="instances within the gap (%)")
    style.legend(figure, list(points), loc="outside right upper")
    return figure
