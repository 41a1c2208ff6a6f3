"""The commands ``set build``, ``set check`` and ``set known``."""

from argparse import Namespace
from typing import Any

import workbench
from workbench.cli import commands, reports
from workbench.cli.options import CheckFailed, add_command
from workbench.cli.sweeping import add_runner, running, say

_BASES = {
    "proof": "by a proof",
    "proof not replayed": "by a proof that was not replayed",
    "construction": "by construction",
    "recipe": "on the recipe's word",
    "solver": "on the solver's word",
}


def register(group: Any) -> None:
    summary = "build a benchmark set from a recipe, or check one"
    sets = group.add_parser("set", help=summary, description=summary)
    actions = sets.add_subparsers(title="actions", metavar="ACTION", required=True)
    add = add_runner(
        actions, "build", _build, "draw, solve and prove a recipe's instances"
    ).add_argument
    add("recipe", metavar="RECIPE", help="a TOML file, or 'standard'")
    add("-o", "--output", dest="folder", required=True, metavar="FOLDER", help="a new folder")
    add("--time-limit", metavar="SECONDS", help="for each instance; default: the recipe's")
    add("--no-proofs", action="store_true", help="solve, but write no proofs")
    add("--no-solve", action="store_true", help="list only what the recipe and the families know")
    check = add_runner(actions, "check", _check, "check a set's folder against its manifest")
    check.add_argument("-o", "--output", metavar="FILE", help="write the result to FILE")
    check.add_argument(
        "--no-proofs", action="store_true", help="hash the proofs, but do not replay them"
    )
    known = add_command(actions, "known", _known, "print a set's bounds as a table for its recipe")
    for command in (check, known):
        command.add_argument("folder", metavar="FOLDER")


def _build(options: Namespace) -> None:
    manifest = workbench.build_set(
        options.recipe,
        options.folder,
        time_limit=options.time_limit,
        solve=not options.no_solve,
        proofs=not options.no_proofs,
        **running(options),
    )
    count, grades = len(manifest.entries), manifest.grades()
    known = f"OPT is known for {count - grades['open']:,}"
    text = reports.printable(f"Wrote {options.folder}: {count:,} instances. {known}.") + "\n"
    say(options, {"instances": count, "grades": grades}, text)


def _check(options: Namespace) -> None:
    found = workbench.check_set(options.folder, proofs=not options.no_proofs, **running(options))
    bases = ", ".join(f"{count:,} {_BASES[basis]}" for basis, count in found.optima.items())
    rows = [
        ("Instances", f"{found.instances:,}" + ", all as the manifest says" * found.valid),
        ("OPT known", bases or "0"),
        ("Open", f"{found.open:,}"),
        *(("Problem", problem) for problem in found.problems),
    ]
    commands.report(
        options, lambda: {"valid": found.valid, **found._asdict()}, lambda: reports.aligned(rows)
    )
    if not found.valid:
        raise CheckFailed(f"{options.folder}: does not match its manifest")


def _known(options: Namespace) -> None:
    manifest = workbench.read_manifest(options.folder)
    commands.report(
        options, lambda: [entry.to_json() for entry in manifest.entries], manifest.known_table
    )
