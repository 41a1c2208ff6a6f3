"""The commands for learning and for pictures, and their options."""

from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

import workbench
from instances.importers.table import MISSING
from workbench.cli import experiments as run
from workbench.cli import guarantees, pictures
from workbench.cli.options import INSTANCE_HELP, add_command
from workbench.learning.targets import CLASSES


def register(group: Any, experiments: Any) -> None:
    summary = "learn from a sample, and set the payoff beside OPT"
    _learn(add_command(group, "learn", guarantees.learn, summary))
    summary = "draw an instance and a classifier's play, as SVG, PNG or PDF"
    _plot(add_command(group, "plot", pictures.plot, summary))
    for name, action, options, summary in (
        ("guarantee", guarantees.guarantee, _guarantee, "how often a learner comes near OPT"),
        ("rademacher", guarantees.rademacher, _rademacher, "a class's Rademacher complexity"),
        ("bound", guarantees.bound, _bound, "epsilon from m, or the least m for an epsilon"),
        ("curves", run.curves, _curves, "the gap to OPT against the number of samples"),
        ("svm", run.svm, _svm, "Algorithm 1 against an SVM under gaming: Figures 3 and 4"),
        ("figure", pictures.figure, _figure, "draw Figure 1 or 2, as SVG, PNG or PDF"),
    ):
        options(add_command(experiments, name, action, summary))


def _seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")


def _time_limit(command: ArgumentParser) -> None:
    summary = "for each search; default: 60"
    command.add_argument("--time-limit", type=float, default=60, metavar="SECONDS", help=summary)


def _on_a_class(command: ArgumentParser, without_file: str, trials: str) -> None:
    add = command.add_argument
    add("file", metavar="FILE", nargs="?", help=f"{INSTANCE_HELP}; default: {without_file}")
    summary = f"the class H: {', '.join(CLASSES)} or a file; default with a FILE: own"
    add("--targets", dest="labels", metavar="H", help=summary)  # so no output may replace it
    add("--trials", type=int, metavar="N", help=trials)
    _seed(command)
    _time_limit(command)


def _listed_or_sampled(command: ArgumentParser) -> None:
    _on_a_class(command, "four points and their singletons", "sample N draws, even if they are few")
    add = command.add_argument
    add("--exact", action="store_const", const=True, help="list every draw, even if they are many")
    add("--samples", type=int, default=2, metavar="M", help="default: 2")


def _learn(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help=INSTANCE_HELP)
    add("--algorithm", choices=workbench.LEARNERS, default="exact", help="default: exact")
    source = command.add_mutually_exclusive_group(required=True).add_argument
    source("--samples", type=int, metavar="M", help="draw M points from the distribution")
    summary = "take these points: a JSON list of indices, or a line for each"
    source("--sample-file", dest="path", metavar="FILE", help=summary)
    _seed(command)
    _time_limit(command)


def _guarantee(command: ArgumentParser) -> None:
    _listed_or_sampled(command)
    add = command.add_argument
    add("--algorithm", choices=workbench.LEARNERS, help="default: exact; without a FILE, naive")
    add("--epsilon", default="1/4", metavar="E", help="success is over OPT - E; default: 1/4")


def _rademacher(command: ArgumentParser) -> None:
    _listed_or_sampled(command)
    command.epilog = "--targets searched is the class that Algorithm 2 searches."


def _delta(command: ArgumentParser) -> None:
    summary = "the chance that the bound may fail; default: 0.05"
    command.add_argument("--delta", default="0.05", metavar="D", help=summary)


def _bound(command: ArgumentParser) -> None:
    command.add_argument("bound", choices=workbench.BOUNDS)
    _on_a_class(command, "none, so give the sizes", "for each complexity that is estimated")
    way = command.add_mutually_exclusive_group(required=True).add_argument
    way("--samples", type=int, metavar="M", help="give the epsilon for M samples")
    way("--epsilon", metavar="E", help="give the least number of samples for E")
    _delta(command)
    summary = "for theorem3.3; default: the instance's, or 1"
    command.add_argument("--pieces", type=int, metavar="K", help=summary)
    for size, value, what in (
        ("--class-size", "--complexity", "H"),
        ("--searched-size", "--searched-complexity", "the class searched, for remark3.4"),
    ):
        add = command.add_mutually_exclusive_group().add_argument
        add(size, type=int, metavar="N", help=f"the size of {what}; Massart's lemma bounds its R_m")
        add(value, metavar="R", help=f"R_m of {what}")


def _numbers_and_picture(command: ArgumentParser) -> None:
    command.add_argument("--plot", metavar="FILE", help="draw the results, as SVG, PNG or PDF")
    command.description = f"{command.description}. -o writes the numbers as CSV."


def _curves(command: ArgumentParser) -> None:
    _on_a_class(command, "a case for each of Theorems 1.7 to 1.10", "for each size; default: 40")
    add = command.add_argument
    summary = f"from {', '.join(workbench.LEARNERS)}; default: exact naive"
    add("--algorithms", "--algorithm", nargs="+", metavar="A", help=summary)
    add("--samples", nargs="+", metavar="M", help="default: 4, 16, ..., 262144")
    _delta(command)
    _numbers_and_picture(command)


def _svm(command: ArgumentParser) -> None:
    add = command.add_argument
    summary = "the spam table; another, with --label and --alpha; or an instance with a linear cost"
    add("path", metavar="FILE", nargs="?", help=f"{summary}. Default: made-up data")
    add("--repeats", type=int, default=20, metavar="N", help="splits and noises; default: 20")
    _seed(command)
    add("--test-share", default="0.3", metavar="P", help="of the rows, held out; default: 0.3")
    add("--feature-scale", default="1", metavar="S", help="each feature's deviation; default: 1")
    _numbers_and_picture(command)
    add("--figure", type=int, choices=(3, 4), help="draw just this one")
    add = command.add_argument_group("for a table, as in 'import table'").add_argument
    add("--label", metavar="COLUMN", help="the column of labels")
    add("--alpha", nargs="+", metavar="A", help="the cost of raising each standardised feature")
    add("--positive", nargs="+", metavar="VALUE", help="the labels that people want")
    for name in ("features", "drop", "one-hot"):
        add(f"--{name}", nargs="+", action="extend", metavar="COLUMN")
    for name in ("id", "separator", "decimal", "encoding"):
        add(f"--{name}")
    add("--missing", choices=MISSING)
    add("--header", action=BooleanOptionalAction)


def _plot(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help=INSTANCE_HELP)
    command.add_argument("solution", metavar="SOLUTION", nargs="?", help="a classifier to show")


def _figure(command: ArgumentParser) -> None:
    command.add_argument(
        "number", type=int, choices=(1, 2), help="1: a linear cost; 2: two of them"
    )
