"""The commands ``verify`` and ``checker``."""

from argparse import Namespace
from typing import Any

import workbench
from instances.errors import InputError
from instances.rationals import fraction_text
from workbench.cli import commands, reports
from workbench.cli.options import INSTANCE_HELP, CheckFailed, add_command


def register(group: Any) -> None:
    add = add_command(group, "verify", verify, "check a proof, trusting no solver").add_argument
    add("file", metavar="FILE", help=INSTANCE_HELP)
    add("solution", metavar="PROOF", help="what solve --proof wrote")
    add_command(group, "checker", checker, "write the proof checker as one Python file")


def verify(options: Namespace) -> None:
    if options.file == options.solution == "-":
        raise InputError("the instance and the proof cannot both come from standard input")
    is_example = options.file.startswith("example:")
    instance = commands.read_instance(options.file) if is_example else options.file
    valid, payoff, bound, _, reason = workbench.verify(instance, options.solution)
    data = {"valid": valid, "payoff": None, "upper_bound": None, "reason": reason}
    if payoff is None or bound is None:
        commands.report(options, lambda: data, lambda: "")
        raise CheckFailed(f"{options.solution}: the proof is false: {reason}")
    data |= {"payoff": fraction_text(payoff), "upper_bound": fraction_text(bound)}
    claims = {"OPT": payoff} if payoff == bound else {"OPT at least": payoff, "OPT at most": bound}
    rows = [(title, reports.share(value)) for title, value in claims.items()]
    commands.report(options, lambda: data, lambda: reports.aligned([*rows, ("Proof", "valid")]))


def checker(options: Namespace) -> None:
    source = workbench.checker_source()
    commands.report(options, lambda: {"source": source}, lambda: source)
