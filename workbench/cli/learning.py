"""The commands for learning and for pictures."""

from argparse import Namespace
from typing import Any

import workbench
from instances.errors import in_file
from workbench.cli import commands
from workbench.cli.options import add_command


def register(group: Any, experiments: Any) -> None:
    command = add_command(group, "plot", plot, "draw a small 3sat instance as SVG, PNG or PDF")
    command.add_argument("file", metavar="FILE", help="an instance made by reduce 3sat")
    command.add_argument("solution", metavar="SOLUTION", nargs="?", help="a classifier to show")


def plot(options: Namespace) -> None:
    instance = commands.instance_for_solution(options)
    accepted = (
        [] if options.solution is None else workbench.load_solution(options.solution, instance)
    )
    with in_file(options.file):
        figure = workbench.plot(instance, accepted)
    workbench.save_figure(figure, options.output or "-")
