"""The command ``experiment hardness``."""

from argparse import Namespace
from typing import Any

import workbench
from workbench.benchmarking.reporting.cells import MEASURES, Cell
from workbench.benchmarking.reporting.study_plots import size_curves
from workbench.benchmarking.studies import STUDIES
from workbench.cli import reports, sweeping


def register(experiments: Any) -> None:
    command = sweeping.add_runner(
        experiments, "hardness", _hardness, "find where the problem turns hard"
    )
    add = command.add_argument
    about = "; ".join(f"{name}: {design.about}" for name, design in STUDIES.items())
    add("study", metavar="STUDY", nargs="?", choices=list(STUDIES), help=f"{about}; default: all")
    add(
        "-o",
        "--output",
        dest="folder",
        default="hardness",
        metavar="FOLDER",
        help="resumed if it exists; default: hardness",
    )
    add("--grid", nargs="+", action="extend", metavar="NAME=A,B", help="other values for an axis")
    add("--seeds", metavar="N", help="how many instances for each cell")
    add("--time-limit", metavar="SECONDS", help="for each run")
    add("--solver", default="auto", metavar="NAME", help="as for sweep; default: auto")
    sweeping.add_figure_format(command)


def _hardness(options: Namespace) -> None:
    if options.grid and options.study is None:
        raise workbench.InputError("name the study that it is for", "--grid")
    names = ("seeds", "time_limit", "solver", "figure_format")
    settings = {name: getattr(options, name) for name in names} | sweeping.running(options)
    studies = [
        workbench.study_hardness(name, options.folder, axes=sweeping.axes(options), **settings)
        for name in ([options.study] if options.study else STUDIES)
    ]
    data = {study.name: [cell.row() for cell in study.cells] for study in studies}
    sweeping.say(options, data, "\n".join(map(_text, studies)))
    for study in studies:
        sweeping.warn_of_crashes(study.results)


def _text(study: workbench.Study) -> str:
    axes = ["points"] if study.name == "size" else [*STUDIES[study.name].axes]
    extra = ["satisfiable"] * (study.name == "ratio")
    rows = [["", *axes, *extra, "finished", *MEASURES], *(_row(cell, axes) for cell in study.cells)]
    text = sweeping.columns(rows) + "Medians; where runs were cut off, ≥ marks a lower bound.\n"
    if study.name == "size":
        fits = size_curves(study.cells).items()
        text += reports.aligned(
            (name, str(fit or "too few sizes finished")) for name, (_, fit) in fits
        )
    return text + reports.printable(f"Wrote {study.figure} and {study.table}.") + "\n"


def _row(cell: Cell, axes: list[str]) -> list[str]:
    shares = [] if cell.satisfiable is None else [f"{cell.satisfiable:.0%}"]
    finished = f"{sum(run.is_finished for run in cell.runs)} of {len(cell.runs)}"
    medians = zip(map(cell.median, MEASURES), (".4f", ",.0f", ",.0f"), strict=True)
    texts = ("" if median is None else median.text(form) for median, form in medians)
    return [cell.curve, *(str(cell.parameters[axis]) for axis in axes), *shares, finished, *texts]
