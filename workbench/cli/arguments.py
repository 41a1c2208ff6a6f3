"""The commands and their options."""

import argparse
import re
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any, NoReturn

import workbench
from instances.errors import InputError
from instances.importers.features import COSTS
from instances.importers.table import MISSING
from instances.instance import TIES
from instances.small import FAMILIES
from reductions.hardness.embeddings import EMBEDDINGS
from reductions.hardness.sets_to_game import PROBLEMS
from reductions.hardness.sources import SET_FORMATS
from workbench.cli import (
    benchmarks,
    commands,
    completion,
    hardness,
    learning,
    proofs,
    racing,
    theory,
)
from workbench.cli.options import INSTANCE_HELP, add_command
from workbench.counterexamples import ALGORITHMS
from workbench.decomposing import METHODS, NETS


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # as newer Pythons read --alpha -1,2

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parser() -> ArgumentParser:
    top = _Parser(prog="workbench")
    top.add_argument("--version", action="version", version=workbench.__version__)
    group = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _solve(add_command(group, "solve", theory.solve, "find OPT and a classifier that earns it"))

    proofs.register(group)

    evaluate = add_command(group, "evaluate", commands.evaluate, "play the game for a classifier")
    evaluate.add_argument("file", metavar="FILE", help=INSTANCE_HELP)
    evaluate.add_argument("solution", metavar="SOLUTION", help='any JSON with a list "accepted"')
    evaluate.add_argument("--all-moves", action="store_true", help="list every move, not just 20")

    inspect = add_command(group, "inspect", commands.inspect, "show size, reach and class of cost")
    inspect.add_argument("file", metavar="FILE", help=INSTANCE_HELP)

    example = add_command(
        group, "example", commands.example, "list the named instances, or write one"
    )
    example.add_argument("name", metavar="NAME", nargs="?", help="the instance to write")

    summary = "turn a table, a network or a cost matrix into an instance"
    importing = group.add_parser("import", help=summary, description=summary)
    kinds = importing.add_subparsers(title="kinds", metavar="KIND", required=True)
    _table(_importer(kinds, "table", workbench.import_table, "a labelled CSV, TSV or ARFF file"))
    _graph(_importer(kinds, "graph", workbench.import_graph, "an edge list, GML or GraphML"))
    _matrix(_importer(kinds, "matrix", workbench.import_matrix, "costs from row ID to column ID"))
    _theory(group)
    _hardness(group)
    summary = "run one of the paper's experiments, or a study of hardness"
    experiment = group.add_parser("experiment", help=summary, description=summary)
    experiments = experiment.add_subparsers(title="experiments", metavar="NAME", required=True)
    learning.register(group, experiments)
    benchmarks.register(group, experiments)
    racing.register(group)
    completion.register(group, top)
    return top


def _solve(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help=INSTANCE_HELP)
    add("--solver", choices=list(workbench.SOLVERS), default="auto", help="default: auto")
    add("--model", choices=workbench.MODELS, help="for cpsat, highs, scip, rc2; default: strong")
    add(
        "--time-limit", type=float, metavar="SECONDS", help="then give the best so far, and a bound"
    )
    add("--proof", metavar="FILE", help="write a proof for verify, such as NAME.proof.gz")
    add("--all", action="store_true", help="count and list the distinct optimal outcomes")
    add("--most", type=int, default=100, metavar="N", help="list at most N of them; default: 100")
    add("--threads", type=int, metavar="N", help="use at most N; default: 2 for auto, else 1")


def _theory(group: Any) -> None:
    compare = add_command(group, "compare", theory.compare, "set the paper's algorithms beside OPT")
    cut = add_command(group, "decompose", theory.decompose, "cut the cost into separable pieces")
    for command in (compare, cut):
        add = command.add_argument
        add("file", metavar="FILE", help=INSTANCE_HELP)
        add("--method", choices=METHODS, required=command is cut, help="how to make the pieces")
        add("--epsilon", metavar="E", help="for prop3.2: every point is within E of the net")
        add("--net", choices=NETS, default="greedy", help="default: greedy")
        add(
            "--time-limit",
            type=float,
            default=60,
            metavar="SECONDS",
            help="per search; default: 60",
        )
    add = compare.add_argument
    add(
        "--nets", nargs="+", metavar="E", help="nets for these epsilons, not of 1, 2, 4, ... points"
    )
    add("--no-nets", action="store_true", help="leave out the nets")
    add("--plot", metavar="FILE", help="draw the nets' gap and time, as SVG, PNG or PDF")

    summary = "find a minimal instance on which an algorithm misses OPT"
    add = add_command(group, "counterexample", theory.counterexample, summary).add_argument
    add("algorithm", choices=list(ALGORITHMS))
    add("--family", choices=list(FAMILIES), default="two-pieces", help="default: two-pieces")
    add("--seed", type=int, default=0, metavar="N", help="default: 0")
    add("--tries", type=int, default=1000, metavar="N", help="default: 1000")


def _hardness(group: Any) -> None:
    summary = "turn a formula, a set system or a graph into an instance"
    reducing = group.add_parser("reduce", help=summary, description=summary)
    problems = reducing.add_subparsers(title="problems", metavar="PROBLEM", required=True)
    files = {"3sat": "a DIMACS CNF file", "set-cover": "an OR-Library or Steiner triple file"}
    for problem in ("3sat", *PROBLEMS):
        action = hardness.reduce_3sat if problem == "3sat" else hardness.reduce_cover
        command = add_command(
            problems, problem, action, files.get(problem, "a DIMACS or PACE graph")
        )
        command.set_defaults(problem=problem)
        add = command.add_argument
        add("file", metavar="FILE")
        add("--embedding", choices=list(EMBEDDINGS), default="sparse", help="default: sparse")
        if problem == "set-cover":
            add("--format", choices=SET_FORMATS, help="default: the one that fits")
        if problem == "3sat":
            add("-K", "--K", "--k", dest="k", type=int, help="default: the least that leaves a gap")
            add("--eta", help="take the least K whose gap exceeds |X|^-ETA")
            add("--uniform", action="store_true", help="copies of the points, in place of weights")

    decode = add_command(group, "decode", hardness.decode, "read the source problem's answer back")
    decode.add_argument("file", metavar="FILE", help="an instance made by reduce")
    decode.add_argument("solution", metavar="SOLUTION", help="a solution of it, or a proof")


def _importer(group: Any, name: str, function: Callable[..., Any], summary: str) -> ArgumentParser:
    """The options of an importer are the keyword arguments of its function."""
    command = add_command(group, name, commands.import_data, summary)
    command.set_defaults(importer=function)
    command.epilog = "A COLUMN is a name, or a position from 0; -1 is the last."
    command.add_argument("path", metavar="FILE", help=summary)
    add = command.add_argument
    add("--positive", nargs="+", metavar="VALUE", help="the labels to accept, unless 0/1 or yes/no")
    add("--scale", metavar="S", help="multiply every cost by S; default: 1")
    add("--ties", choices=TIES, help="what a person does at a cost of exactly 2; default: stay")
    add = command.add_argument_group("layout of text files, if it is not worked out").add_argument
    add("--separator", metavar="CHAR", help="one character, 'tab' or 'space'")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row is names")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="default: utf-8")
    return command


def _neighbours(command: ArgumentParser) -> None:
    summary = "choose a scale at which a point reaches about N others"
    command.add_argument("--neighbours", "--neighbors", metavar="N", help=summary)


def _table(command: ArgumentParser) -> None:
    _neighbours(command)
    add = command.add_argument
    columns: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "COLUMN"}
    add("--label", required=True, metavar="COLUMN", help="the column of labels")
    add("--features", **columns, help="default: every column with no other use")
    add("--drop", **columns, help="columns that are not features")
    add("--one-hot", **columns, help="turn each value of these columns into a 0/1 feature")
    add("--weight", metavar="COLUMN", help="the column of weights; default: all 1")
    add("--id", metavar="COLUMN", help="the column of names")
    add("--missing", choices=MISSING, help="drop the rows with missing values, or fill them in")
    add("--standardise", "--standardize", action="store_true", help="to mean 0 and deviation 1")
    add("--cost", choices=COSTS, help="default: euclidean")
    add("--alpha", nargs="+", metavar="A", help="for the linear cost: a number for each feature")


def _graph(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--labels", metavar="FILE", help="a table of nodes and labels, joined by name")
    add("--label", metavar="NAME", help="the label's column there, or else a node attribute")
    add("--weight", metavar="NAME", help="likewise the weight's; default: all 1")
    add("--id", metavar="COLUMN", help="the column of node names in the label file")
    add("--source", metavar="COLUMN", help="the edge list's column where an edge starts")
    add("--target", metavar="COLUMN", help="the edge list's column where an edge ends")
    add("--length", metavar="NAME", help="the column or attribute of edge lengths; default: all 1")
    way = command.add_mutually_exclusive_group().add_argument
    way("--directed", action="store_const", const=True, help="an edge list's edges go one way")
    way("--undirected", action="store_const", const=False, dest="directed", help="all go both ways")


def _matrix(command: ArgumentParser) -> None:
    _neighbours(command)
    add = command.add_argument
    add("--labels", metavar="FILE", help="IDs and their labels")
    add("--probabilities", metavar="FILE", help="IDs and P(y = 1 | x), in place of labels")
    add("--weights", metavar="FILE", help="IDs and P(x); default: all equal")
    add("--id", metavar="COLUMN", help="the IDs in those files; default: the first column")
    for name in ("label", "probability", "weight"):
        add(f"--{name}", metavar="COLUMN", help=f"the {name}, where its file has more columns")
