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
    instance = read_instance(options.file)
    settings = {"threads": options.threads, "model": options.model, "proof": options.proof}
    if options.proof == "-" and options.output in (None, "-"):
        raise InputError("the proof takes standard output, so the solution needs -o FILE")
    with in_file(options.file), progress_line() as show:
        result = workbench.solve(
            instance, options.solver, options.time_limit, progress=show, **settings
        )
    write_solution(options, result.to_json(), reports.result_text(result))


def write_solution(options: Namespace, solution: Any, text: str) -> None:
    if options.output is not None:
        write_text(options.output, _as_json(solution))
    if "-" not in (options.output, vars(options).get("proof")):
        sys.stdout.write(_as_json(solution) if options.json else text)


def evaluate(options: Namespace) -> None:
    instance = instance_for_solution(options)
    accepted = workbench.load_solution(options.solution, instance)
    with in_file(options.file):
        outcome = workbench.evaluate(instance, accepted)
        report(
            options,
            lambda: reports.outcome_json(outcome),
            lambda: reports.outcome_text(outcome, options.all_moves),
        )


def inspect(options: Namespace) -> None:
    instance = read_instance(options.file)
    with in_file(options.file):
        found = workbench.inspect(instance)
    report(
        options,
        lambda: reports.inspection_json(instance, found),
        lambda: reports.inspection_text(instance, found),
    )


def example(options: Namespace) -> None:
    if options.name is None:
        report(options, workbench.examples, lambda: reports.aligned(workbench.examples().items()))
    else:
        workbench.save(workbench.example(options.name), options.output or "-")


def import_data(options: Namespace) -> None:
    ours = ("command", "importer", "output", "json")
    given = {key: value for key, value in vars(options).items() if key not in ours}
    instance = options.importer(**{key: value for key, value in given.items() if value is not None})
    text = reports.import_text(instance, options.output or "the instance")
    write_instance(options, instance, reports.import_json(instance), text)


def write_instance(
    options: Namespace, instance: workbench.Instance, data: Any, text: str, notes: bool = True
) -> None:
    """Save a new instance. If that takes standard output, only a terminal gets the whole report."""
    if options.json and options.output is None:  # the report was asked for, and needs the stream
        sys.stdout.write(_as_json(data))
        return
    workbench.save(instance, options.output or "-")
    remarks = instance.provenance.get("notes", []) if notes else []
    lines = "".join(reports.printable(note) + "\n" for note in remarks)
    if options.output in (None, "-"):
        sys.stderr.write(text + lines if sys.stderr.isatty() else lines)
    else:
        sys.stdout.write(_as_json(data) if options.json else text + lines)


def instance_for_solution(options: Namespace) -> workbench.Instance:
    if options.file == options.solution == "-":
        raise InputError("the instance and the solution cannot both come from standard input")
    return read_instance(options.file)


def read_instance(file: str) -> workbench.Instance:
    name = file.removeprefix("example:")
    return workbench.load(file) if name == file else workbench.example(name)


def report(options: Namespace, data: Callable[[], Any], text: Callable[[], str]) -> None:
    write_text(options.output or "-", _as_json(data()) if options.json else text())


def _as_json(data: Any) -> str:
    return json.dumps(data) + "\n"
