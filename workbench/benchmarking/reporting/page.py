"""``report``: one page that needs no other file, and its figures as files for a paper."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from instances.errors import InputError, unknown
from instances.streams import Source, check_writable, write_text
from workbench.benchmarking.database import load_results
from workbench.benchmarking.folders import make_folders
from workbench.benchmarking.proved_plot import plot_proved
from workbench.benchmarking.reporting import markup, tables
from workbench.benchmarking.reporting.gaps import plot_gaps
from workbench.benchmarking.reporting.growth import MOST_PANELS, Series, growth, plot_growth
from workbench.benchmarking.results import Results
from workbench.benchmarking.style import FIGURE_FORMATS
from workbench.drawing.saving import rendered, save_figure

_PROVED = "How many instances each solver proves optimal, if each run may take so long."
_GROWTH = (
    "Each panel holds instances that differ only in size and seed, unless it says otherwise. A line"
    " is the likelier of a power law and an exponential, over any constant overhead, with ± two"
    " standard errors. Both are named if the runs cannot tell them apart. A time-out counts only as"
    " lasting past its limit. A fit describes these sizes, and no others."
)
_GAPS = (
    "The share of runs whose classifier comes within each gap of OPT, on the {known:,} of {count:,}"
    " instances whose OPT is known. A run that left no classifier is within none."
)


def report(
    results: Results | Source,
    path: Source,
    *,
    title: str = "Sweep report",
    figures: Source | None = None,
    figure_format: str = "svg",
) -> list[Path]:
    """Write the page to ``path``, and return the files of the figures.

    Those go to the folder ``figures``: for ``report.html``, by default ``report-figures``.
    """
    if figure_format not in FIGURE_FORMATS:
        raise unknown("format of figure", figure_format, FIGURE_FORMATS)
    check_writable(path)
    if not isinstance(results, Results):
        results = load_results(results)
    if not results.runs:
        raise InputError("there are no runs to report yet")
    series = growth(results)
    drawn = {
        "proved": _proved(results),
        "growth": plot_growth(series, list(results.by_label)),
        "gaps": plot_gaps(results),
    }
    is_stream = path == "-" or (os.path.exists(path) and not os.path.isfile(path))
    if figures is None and not is_stream:
        figures = os.path.splitext(path)[0] + "-figures"
    files = [] if figures is None else [Path(figures, f"{name}.{figure_format}") for name in drawn]
    for file, figure in zip(files, drawn.values(), strict=False):
        make_folders(file.parent)
        save_figure(figure, file)
    write_text(path, markup.page(title, _parts(results, series, drawn)))
    return files


def _proved(results: Results) -> Any:
    times = {
        label: [run.seconds for run in runs if run.is_finished]
        for label, runs in results.by_label.items()
        if runs[0].method.is_exact
    }
    limit = max(method.time_limit for method in results.labels)
    return plot_proved(times, limit, len(results.instances))


def _parts(results: Results, series: Series, drawn: dict[str, Any]) -> Iterator[str]:
    count, hosts = len(results.instances), len({run.ending.host for run in results.runs} - {""})
    known = sum(results.bounds[key].optimum is not None for key in results.instances)
    machines = "one machine" if hosts < 2 else f"{hosts} machines, whose times may not compare"
    yield markup.element("p", f"{len(results):,} runs on {count:,} instances, on {machines}.")
    if contradictions := results.contradictions():
        yield markup.alarm("These results contradict each other. Do not use them.", contradictions)
    yield tables.methods_table(results)
    more = f" The first {MOST_PANELS} series are drawn." * (len(series) > MOST_PANELS)
    sections = (
        ("proved", "Instances proved against time", _PROVED),
        ("growth", "Time against size", _GROWTH + more),
        ("gaps", "Gaps to OPT", _GAPS.format(known=known, count=count)),
    )
    for name, heading, text in sections:
        yield from (markup.element("h2", heading), markup.element("p", text))
        yield markup.picture(rendered(drawn[name], "svg"), heading)
        yield tables.fits_table(series) if name == "growth" else ""
    yield markup.element("h2", "Runs")
    yield markup.element("p", "Click a heading to sort. Point at a percentage for its exact value.")
    yield tables.runs_table(results)
