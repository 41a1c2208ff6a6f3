"""The command ``completion``."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

from workbench.cli import commands
from workbench.cli.options import add_command

_PATHS = {"FILE", "SOLUTION", "PROOF", "ANSWER", "RECIPE", "FOLDER", "RESULTS", "SOURCE"}


def register(group: Any, top: ArgumentParser) -> None:
    summary = "write a script that completes these commands in a shell"
    command = add_command(group, "completion", partial(_write, top), summary)
    command.add_argument("shell", choices=["bash", "zsh", "tcsh"])


def _write(top: ArgumentParser, options: Namespace) -> None:
    import shtab

    parsers = [top]
    for parser in parsers:
        for action in parser._actions:
            if isinstance(action.choices, dict):
                parsers += action.choices.values()
            elif action.metavar in _PATHS:
                action.complete = shtab.FILE  # type: ignore[attr-defined]
    script = shtab.complete(top, options.shell)
    commands.report(options, lambda: {"script": script}, lambda: script)
