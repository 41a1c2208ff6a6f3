"""The commands that only draw."""

import sys
from argparse import Namespace

import workbench
from instances.errors import InputError, in_file
from workbench.cli import commands
from workbench.drawing.saving import picture_format


def plot(options: Namespace) -> None:
    target = _destination(options)
    instance, solution = commands.instance_for_solution(options), options.solution
    accepted = None if solution is None else workbench.load_solution(solution, instance)
    with in_file(options.file):
        picture = workbench.plot(instance, accepted)
    workbench.save_figure(picture, target)


def figure(options: Namespace) -> None:
    target = _destination(options)
    workbench.save_figure(workbench.plot_figure(options.number), target)


def _destination(options: Namespace) -> str:
    if options.output is None and sys.stdout.isatty():
        raise InputError("say where the picture goes, as in -o picture.png")
    picture_format(options.output or "-")
    return str(options.output or "-")
