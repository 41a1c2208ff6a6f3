"""The tables of the report."""

from fractions import Fraction

from instances.rationals import fraction_text
from workbench.benchmarking.reporting.censoring import censored_median
from workbench.benchmarking.reporting.growth import Series
from workbench.benchmarking.reporting.markup import Cell, Number, table
from workbench.benchmarking.results import Results, Run


def methods_table(results: Results) -> str:
    rows: list[list[Cell]] = []
    for (label, runs), counts in zip(
        results.by_label.items(), results.counts().values(), strict=True
    ):
        method, timed, middle = runs[0].method, [run for run in runs if run.is_timed], None
        if timed:
            found = censored_median([r.seconds for r in timed], [r.is_finished for r in timed])
            middle = Number(found.text(".3g"), found.value)
        gaps = [gap for gap in map(results.gap, runs) if gap is not None]
        mean_gap = sum(map(float, gaps)) / len(gaps) if gaps else None
        rows.append(
            [
                label,
                *map(_count, (len(runs), *map(counts.get, results.statuses))),
                middle,
                None
                if mean_gap is None
                else Number(_percent(mean_gap), mean_gap, f"of {len(gaps):,} runs"),
                f"{method.time_limit:g} s, {method.memory_limit:,} MB, {method.threads} thread"
                + "s" * (method.threads > 1),
                method.version,
            ]
        )
    heads = "Method", "Runs", *map(str.title, results.statuses), "Median s", "Mean gap"
    return table("methods", (*heads, "Limits", "Version"), rows)


def fits_table(series: Series) -> str:
    rows: list[list[Cell]] = []
    for name, curves in series.items():
        for label, (runs, fit) in curves.items():
            finished = sum(run.is_finished for run in runs)
            law = "too few sizes finished" if fit is None else str(fit)
            rows.append([name, label, _count(finished), _count(len(runs) - finished), law])
    return table("fits", ("Series", "Method", "Finished", "Timed out", "Growth of time"), rows)


def runs_table(results: Results) -> str:
    heads = "Instance", "Points", "Method", "Status", "Seconds", "Nodes", "Conflicts"
    rows = [_run_row(results, run) for run in results.runs]
    return table("runs", (*heads, "Payoff", "Bound", "OPT", "Gap", "Note"), rows)


def _run_row(results: Results, run: Run) -> list[Cell]:
    ending, optimum = run.ending, results.bounds[run.instance.hash].optimum
    seconds = f"{run.seconds:.4f}" if run.is_finished else f"> {run.seconds:g}"
    return [
        run.instance.name,
        _count(run.instance.points),
        results.labels[run.method],
        ending.status,
        Number(seconds, run.seconds) if run.is_timed else None,
        *map(_count, (ending.nodes, ending.conflicts)),
        *map(_share, (ending.payoff, ending.upper_bound, optimum, results.gap(run))),
        ending.note,
    ]


def _count(count: int | None) -> Cell:
    return None if count is None else Number(f"{count:,}", count)


def _percent(value: Fraction | float) -> str:
    """A gap that is not 0 never shows as 0."""
    return "0" if not value else f"{float(value):.2%}" if value >= 1e-4 else "< 0.01%"


def _share(value: Fraction | None) -> Cell:
    return None if value is None else Number(_percent(value), float(value), fraction_text(value))
