"""The experiments ``curves`` and ``svm``: a summary, all numbers as CSV, and a picture."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

import workbench
from instances.errors import InputError, quote
from instances.importers.sheet import several
from instances.instance import Instance
from instances.streams import suffix
from workbench.cli import commands
from workbench.cli.guarantees import instance_and_class
from workbench.cli.patience import working_on
from workbench.cli.reports import printable
from workbench.drawing.saving import picture_format
from workbench.learning.curves import LearningCurve
from workbench.learning.svm import SIN_THETA, Setting, SvmExperiment

_TABLE_OPTIONS = (
    *("label", "alpha", "positive", "features", "drop", "one_hot", "id", "missing"),
    *("separator", "header", "decimal", "encoding"),
)


def curves(options: Namespace) -> None:
    _check_picture(options)
    settings = {key: getattr(options, key) for key in ("trials", "seed", "delta", "time_limit")}
    if options.samples is not None:
        sizes = several(options.samples)
        settings["samples"] = [int(m) if m.isdecimal() and len(m) < 20 else m for m in sizes]
    settings |= {"algorithms": several(options.algorithms) or None}
    settings = {key: value for key, value in settings.items() if value is not None}
    if options.file is None and (options.algorithms or options.labels):
        raise InputError(
            "--algorithms and --targets need a FILE; the built-in cases have their own"
        )
    with working_on(options.file) as show:
        if options.file is None:
            found = workbench.theorem_curves(progress=show, **settings)
        else:
            instance, targets = instance_and_class(options)
            settings |= {"targets": targets, "title": os.path.basename(options.file)}
            found = [workbench.learning_curve(instance, progress=show, **settings)]
    rows = [row for curve in found for row in curve.rows()]
    text = "\n".join(map(_curve_text, found))
    _deliver(options, rows, text, lambda: workbench.plot_curves(found))


def _curve_text(curve: LearningCurve) -> str:
    lines = [["m", *dict.fromkeys(point.algorithm for point in curve.points), "Bound"]]
    for size, bound in {point.samples: point.bound for point in curve.points}.items():
        gaps = (point.mean.value for point in curve.points if point.samples == size)
        lines.append([f"{size:,}", *(f"{gap:.2%}" for gap in gaps), f"{bound:.0%}"])
    return f"{printable(curve.title)}: mean gap to OPT\n{_columns(lines)}"


def svm(options: Namespace) -> None:
    _check_picture(options)
    if options.figure is not None and options.plot is None:
        raise InputError("--figure says what --plot FILE draws, so give that too")
    keys = "repeats", "seed", "test_share", "feature_scale"
    instance, settings = _table(options), {key: getattr(options, key) for key in keys}
    for note in () if instance is None else instance.provenance.get("notes", ()):
        print(printable(str(note)), file=sys.stderr)
    with working_on(options.path) as show:
        found = workbench.svm_experiment(instance, progress=show, **settings)
    text = "Made-up data: " * (instance is None) + _svm_text(found)
    _deliver(options, found.rows(), text, lambda: workbench.plot_svm(found, options.figure))


def _table(options: Namespace) -> Instance | None:
    given = {key: value for key in _TABLE_OPTIONS if (value := getattr(options, key)) is not None}
    path = options.path
    if path is None or suffix(path) == ".json" or path.startswith("example:"):
        if given:
            raise InputError(f"--{next(iter(given)).replace('_', '-')} needs a table as FILE")
        return None if path is None else commands.read_instance(path)
    if given.keys() >= {"label", "alpha"}:
        return workbench.import_table(path, cost="linear", **given)
    advice = "a table other than the spam file needs both --label and --alpha"
    if given.keys() & {"label", "alpha", "features"}:
        raise InputError(advice, file=path)
    try:
        return workbench.import_spam(path, **given)
    except InputError as error:
        if error.cause.startswith(("unknown column", "there is no column")):
            error.cause = f"{error.cause.partition(';')[0]}; {advice}"
        raise


def _svm_text(found: SvmExperiment) -> str:
    lines = [["epsilon", "t", "sin theta", "SVM", "Algorithm 1"]]
    points: list[tuple[str, float, float, float]]
    points = [("true-alpha", epsilon, t, 0) for epsilon, t in ((0, 0), (0, 2), (0.02, 2))]
    points += [("figure3-gaming", e, t, SIN_THETA) for e in (0.1, 0.3) for t in (0.25, 1, 3)]
    points += [("figure3-angle", epsilon, 1, 0.8) for epsilon in (0.1, 0.3)]
    for point in points:
        means = (found.mean(Setting(*point, gamma)) for gamma in (None, 0))
        cells = (f"{mean.value:.1%} ± {50 * (mean.high - mean.low):.1f}" for mean in means)
        lines.append([*(f"{number:g}" for number in point[1:]), *cells])
    sizes = f"{found.train_rows:,} rows to learn from, {found.test_rows:,} held out"
    return (
        f"{sizes}, {found.features} features.\n"
        f"Accuracy after gaming: the mean of {found.repeats} repeats, with its 95% interval.\n"
    ) + _columns(lines)


def _columns(lines: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "".join("  ".join(map(str.rjust, cells, widths)) + "\n" for cells in lines)


def _check_picture(options: Namespace) -> None:
    if options.plot is not None:
        picture_format(options.plot)
        if os.path.realpath(options.plot) in map(os.path.realpath, ("-", options.output or "-")):
            raise InputError("--plot needs a file of its own")
    if suffix(options.output or "") in (".png", ".svg", ".pdf"):
        raise InputError(f"-o writes CSV; for a picture, say --plot {quote(options.output)}")


def _deliver(options: Namespace, rows: list[Any], text: str, draw: Callable[[], Any]) -> None:
    if options.output is not None:
        workbench.save_rows(rows, options.output)
    if options.plot is not None:
        workbench.save_figure(draw(), options.plot)
    if options.output is None and options.plot is None:
        text += "For all the numbers add -o FILE.csv, and for the picture --plot FILE.png.\n"
    if options.output != "-":
        sys.stdout.write(json.dumps({"rows": rows}) + "\n" if options.json else text)
