"""What the commands share: their common options, and the way to say no."""

from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

INSTANCE_HELP = "an instance file, or example:NAME"


class CheckFailed(Exception):
    """A check said no, or a search found nothing. The exit status is 1."""


def add_command(group: Any, name: str, action: Callable[..., None], summary: str) -> ArgumentParser:
    command: ArgumentParser = group.add_parser(name, help=summary, description=summary)
    command.set_defaults(command=action)
    command.add_argument("-o", "--output", metavar="FILE", help="write the result to FILE")
    command.add_argument("--json", action="store_true", help="print the report as JSON")
    return command
