"""The commands ``export`` and ``read-answer``."""

from argparse import Namespace
from typing import Any

import workbench
from instances.errors import in_file
from instances.rationals import fraction_text
from workbench.cli import commands, reports
from workbench.cli.options import INSTANCE_HELP, add_command
from workbench.cli.sweeping import say


def register(group: Any) -> None:
    out = add_command(group, "export", _export, "write a model for a MaxSAT, PB or MIP solver")
    back = add_command(group, "read-answer", _read, "play an outside solver's answer to an export")
    for command in (out, back):
        add = command.add_argument
        add("file", metavar="FILE", help=INSTANCE_HELP)
        about = "as exported" if command is back else "default: the output's ending"
        formats = workbench.EXPORT_FORMATS
        add("--format", type=str.lower, choices=formats, required=command is back, help=about)
        add("--model", choices=workbench.MODELS, default="strong", help="default: strong")
    back.add_argument("solution", metavar="ANSWER", help="the solver's output or solution file")


def _export(options: Namespace) -> None:
    instance, path = commands.read_instance(options.file), options.output or "-"
    with in_file(options.file):
        workbench.export(instance, path, options.format, options.model)
    if path != "-":
        total = fraction_text(instance.total_mass)
        text = reports.printable(
            f"Wrote {path}: {options.model} model, OPT = 1 - minimum / {total}."
        )
        data = {"model": options.model, "total_weight": total}
        say(options, data, text + "\n")


def _read(options: Namespace) -> None:
    instance = commands.instance_for_solution(options)
    with in_file(options.file):
        answer = workbench.read_answer(instance, options.solution, options.format, options.model)
    claim = "the solver says so, which is not checked" if answer.claims_optimal else "not claimed"
    rows = [
        ("Jury's payoff", reports.share(answer.payoff).lstrip()),
        ("Objective", f"{fraction_text(answer.objective)} of {fraction_text(instance.total_mass)}"),
        ("Optimal", claim),
    ]
    commands.write_solution(options, answer.to_json(), reports.aligned(rows))
