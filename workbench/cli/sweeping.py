"""The commands ``sweep``, ``results`` and ``report``, and the options of all that run many."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import workbench
from instances.errors import InputError
from instances.streams import write_text
from workbench.benchmarking.bounds import share_text
from workbench.benchmarking.running.tasks import DEFAULT_MEGABYTES, DEFAULT_SECONDS
from workbench.benchmarking.style import FIGURE_FORMATS
from workbench.cli import reports
from workbench.cli.options import CheckFailed, add_command

_RESULTS = "results.sqlite"


def register(group: Any) -> None:
    command = add_runner(group, "sweep", _sweep, "run solvers or algorithms on many instances")
    add = command.add_argument
    add(
        "sources",
        metavar="SOURCE",
        nargs="*",
        help="a set, a recipe, 'standard', a folder or a file",
    )
    add(
        "-o",
        "--output",
        default=_RESULTS,
        metavar="FILE",
        help=f"resumed if it exists; default: {_RESULTS}",
    )
    lists: dict[str, Any] = {"nargs": "+", "action": "extend"}
    about = "as for solve, cpsat:textbook, algorithm2, target, constant, ...; default: auto"
    add("--solvers", "--solver", **lists, metavar="NAME", help=about)
    add(
        "--time-limit",
        default=DEFAULT_SECONDS,
        metavar="SECONDS",
        help="for each run; default: %(default)s",
    )
    add("--threads", default=1, metavar="N", help="for each run; default: 1")
    add("--samples", **lists, metavar="M", help="the algorithms see M samples; default: everyone")
    add("--sample-seeds", **lists, metavar="N", help="of those samples; default: 0")
    add = command.add_argument_group("a grid, in place of a recipe file").add_argument
    add("--family", metavar="FAMILY", help="see generate")
    add("--grid", **lists, metavar="NAME=A,B", help="a parameter and its values")
    add("--seeds", **lists, metavar="N", help="such as 0..9, or 1,2,5; default: 0")

    table = add_command(group, "results", _results, "write a sweep's runs as CSV")
    page = add_command(group, "report", _report, "write a sweep's page, by default to report.html")
    for command in (table, page):
        command.add_argument(
            "file", metavar="RESULTS", nargs="?", default=_RESULTS, help=f"default: {_RESULTS}"
        )
    page.set_defaults(output="report.html")
    page.add_argument("--title", default="Sweep report", metavar="TEXT")
    page.add_argument("--figures", metavar="FOLDER", help="default: PAGE-figures, beside the page")
    add_figure_format(page)


def add_runner(
    group: Any, name: str, action: Callable[[Namespace], None], summary: str
) -> ArgumentParser:
    """Add a command that does many runs. Its ``-o`` is left to the caller."""

    @wraps(action)
    def checked(options: Namespace) -> None:
        try:
            action(options)
        except workbench.Contradiction as error:
            raise CheckFailed(str(error)) from None

    command: ArgumentParser = group.add_parser(name, help=summary, description=summary)
    command.set_defaults(command=checked)
    command.add_argument("--json", action="store_true", help="print the report as JSON")
    add = command.add_argument_group("where runs happen").add_argument
    add("--jobs", metavar="N", help="runs at a time; default: one for each core")
    add("--scheduler", metavar="ADDRESS", help="of a Dask cluster, such as tcp://127.0.0.1:8786")
    add(
        "--memory-limit",
        default=DEFAULT_MEGABYTES,
        metavar="MB",
        help="for each run; default: %(default)s",
    )
    return command


def add_figure_format(command: ArgumentParser) -> None:
    command.add_argument(
        "--figure-format", choices=FIGURE_FORMATS, default="svg", help="default: svg"
    )


def running(options: Namespace) -> dict[str, Any]:
    given = {name: getattr(options, name) for name in ("jobs", "scheduler", "memory_limit")}
    return {**given, "progress": sys.stderr.isatty()}


def say(options: Namespace, data: Any, text: str) -> None:
    """Print the report of a command whose ``-o`` holds something else."""
    sys.stdout.write(json.dumps(data) + "\n" if options.json else text)


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Set a table whose first column is names, and the rest numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "".join(reports.printable("  ".join(line).rstrip()) + "\n" for line in lines)


def split(words: list[str] | None) -> list[str] | None:
    return words and [part.strip() for word in words for part in word.split(",") if part.strip()]


def _sources(options: Namespace) -> list[Any]:
    if options.family is None:
        if options.grid or options.seeds or not options.sources:
            raise InputError(
                "give a set, a recipe or files, or --family for a grid (see workbench sweep --help)"
            )
        return list(options.sources)
    seeds = split(options.seeds) or 0
    return [*options.sources, workbench.grid(options.family, seeds, **axes(options))]


def axes(options: Namespace) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for axis in options.grid or ():
        name, equals, listed = axis.partition("=")
        if not equals or name in ("family", "seed", "seeds", *values):
            cause = f"expected each parameter once, as in points=10,20, found {axis!r}"
            raise InputError(cause, "--grid")
        values[name] = split([listed])
    return values


def _sweep(options: Namespace) -> None:
    results = workbench.sweep(
        _sources(options),
        options.output,
        split(options.solvers) or "auto",
        time_limit=options.time_limit,
        threads=options.threads,
        samples=split(options.samples),
        sample_seeds=split(options.sample_seeds) or 0,
        **running(options),
    )
    counts, seen = results.counts(), results.statuses
    rows = [[label, *(f"{tally[status]:,}" for status in seen)] for label, tally in counts.items()]
    new = len(results) - results.resumed
    head = f"{options.output}: {len(results):,} runs on {len(results.instances):,} instances"
    head += f"; {new:,} of the runs are new."
    data = {"runs": len(results), "new": new, "instances": len(results.instances), "counts": counts}
    say(options, data, reports.printable(head) + "\n" + columns([["", *seen], *rows]))
    warn_of_crashes(results)


def warn_of_crashes(results: workbench.Results) -> None:
    if crashes := [run for run in results.runs if run.ending.status == "crash"]:
        first = f"{crashes[0].method.name} on {crashes[0].instance.name}: {crashes[0].ending.note}"
        warning = f"{len(crashes):,} crashed, and the same command retries them; {first}"
        print(f"workbench: {reports.printable(warning)}", file=sys.stderr)


def _results(options: Namespace) -> None:
    results, path = workbench.load_results(options.file), options.output or "-"
    if options.json:
        write_text(path, json.dumps(results.rows(), default=share_text) + "\n")
    else:
        results.to_csv(path)
    _fail_on_contradictions(results)


def _report(options: Namespace) -> None:
    results = workbench.load_results(options.file)
    settings = {name: getattr(options, name) for name in ("title", "figures", "figure_format")}
    files = [*map(str, workbench.report(results, options.output, **settings))]
    if options.output != "-":
        text = reports.printable(f"Wrote {', '.join([options.output, *files])}.") + "\n"
        say(options, {"page": options.output, "figures": files}, text)
    _fail_on_contradictions(results)


def _fail_on_contradictions(results: workbench.Results) -> None:
    for contradiction in results.contradictions():
        raise CheckFailed(f"contradiction on {contradiction}")
