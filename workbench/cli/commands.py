"""What each command does with its options."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

import workbench
from instances.errors import InputError, in_file
from instances.streams import write_text
from workbench.cli import reports
from workbench.cli.progress import progress_line


def solve(options: Namespace) -> None:
    instance = _instance(options.file)
    settings = {"threads": options.threads, "model": options.model}
    with in_file(options.file), progress_line() as show:
        result = workbench.solve(
            instance, options.solver, options.time_limit, progress=show, **settings
        )
    solution = _as_json(result.to_json())
    if options.output is not None:
        write_text(options.output, solution)
    if options.output != "-":
        sys.stdout.write(solution if options.json else reports.result_text(result))


def evaluate(options: Namespace) -> None:
    if options.file == options.solution == "-":
        raise InputError("the instance and the solution cannot both come from standard input")
    instance = _instance(options.file)
    accepted = workbench.load_solution(options.solution, instance)
    with in_file(options.file):
        outcome = workbench.evaluate(instance, accepted)
        _report(
            options,
            lambda: reports.outcome_json(outcome),
            lambda: reports.outcome_text(outcome, options.all_moves),
        )


def inspect(options: Namespace) -> None:
    instance = _instance(options.file)
    with in_file(options.file):
        found = workbench.inspect(instance)
    _report(
        options,
        lambda: reports.inspection_json(instance, found),
        lambda: reports.inspection_text(instance, found),
    )


def example(options: Namespace) -> None:
    if options.name is None:
        _report(options, workbench.examples, lambda: reports.aligned(workbench.examples().items()))
    else:
        workbench.save(workbench.example(options.name), options.output or "-")


def import_data(options: Namespace) -> None:
    ours = ("command", "importer", "output", "json")
    given = {key: value for key, value in vars(options).items() if key not in ours}
    instance = options.importer(**{key: value for key, value in given.items() if value is not None})
    workbench.save(instance, options.output or "-")
    if options.output in (None, "-"):
        for note in instance.provenance["notes"]:
            print(reports.printable(note), file=sys.stderr)
    elif options.json:
        sys.stdout.write(_as_json(reports.import_json(instance)))
    else:
        sys.stdout.write(reports.import_text(instance, options.output))


def _instance(file: str) -> workbench.Instance:
    name = file.removeprefix("example:")
    return workbench.load(file) if name == file else workbench.example(name)


def _report(options: Namespace, data: Callable[[], Any], text: Callable[[], str]) -> None:
    write_text(options.output or "-", _as_json(data()) if options.json else text())


def _as_json(data: Any) -> str:
    return json.dumps(data) + "\n"
