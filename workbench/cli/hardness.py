"""The commands ``reduce`` and ``decode``, and their reports."""

import math
from argparse import Namespace
from decimal import Decimal
from typing import Any

import workbench
from instances.errors import in_file
from instances.rationals import fraction_text
from workbench import CoverAnswer, CoverReduction, SatAnswer, SatReduction
from workbench.cli import commands, reports


def reduce_3sat(options: Namespace) -> None:
    settings = {name: getattr(options, name) for name in ("k", "eta", "embedding", "uniform")}
    reduction = workbench.reduce_3sat(options.file, **settings)
    _write(options, reduction, *_promise(reduction))


def reduce_cover(options: Namespace) -> None:
    settings = {"embedding": options.embedding, "format": getattr(options, "format", None)}
    reduction = workbench.reduce_cover(options.problem, options.file, **settings)
    sizes = {"sets": len(reduction.sets.costs), "elements": len(reduction.sets.elements)}
    _write(options, reduction, sizes, [(name.title(), f"{size:,}") for name, size in sizes.items()])


def _write(
    options: Namespace,
    reduction: SatReduction | CoverReduction,
    data: dict[str, Any],
    rows: list[tuple[str, str]],
) -> None:
    instance = reduction.instance
    notes = instance.provenance.get("notes", [])
    text = reports.aligned([("Points", f"{len(instance):,}, {instance.cost.kind} cost"), *rows])
    commands.write_instance(
        options, instance, {"points": len(instance), **data, "notes": notes}, text
    )


def _promise(reduction: SatReduction) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    values = {
        "baseline": reduction.baseline,
        "optimum_if_satisfiable": reduction.optimum_if_satisfiable,
        "gap": reduction.gap,
    }
    eta = reduction.exponent if reduction.eta is None else float(reduction.eta)
    power = math.exp(-eta * math.log(reduction.size))
    beside = (
        f"= |X|^-{eta:.3f}" if reduction.eta is None else f"> |X|^-{eta:g} = {Decimal(power):.3e}"
    )
    rows = [
        ("K", f"{reduction.k:,}"),
        ("|X|", f"{reduction.size:,}"),
        ("Baseline", reports.share(reduction.baseline).lstrip()),
        ("OPT if satisfiable", reports.share(reduction.optimum_if_satisfiable).lstrip()),
        (
            "Gap",
            f"{fraction_text(reduction.gap)}, about {Decimal(float(reduction.gap)):.3e} {beside}",
        ),
    ]
    data = {"K": reduction.k, "size": reduction.size, "eta": eta, "size_to_minus_eta": power}
    return data | {name: fraction_text(value) for name, value in values.items()}, rows


def decode(options: Namespace) -> None:
    instance = commands.instance_for_solution(options)
    with in_file(options.file):
        answer = workbench.decode(instance, options.solution)
    commands.report(options, answer._asdict, lambda: _answer_text(answer))


def _answer_text(answer: SatAnswer | CoverAnswer) -> str:
    if isinstance(answer, CoverAnswer):
        standing = "proved best" if answer.optimal else "not proved best"
        rows = [("Objective", f"{answer.objective}, {standing}")]
        return reports.aligned([*rows, ("Chosen", " ".join(map(str, answer.chosen)))])
    if answer.assignment is not None:
        return f"Satisfiable, by the assignment {' '.join(map(str, answer.assignment))}\n"
    if answer.satisfiable is None:
        return "Unknown: the classifier does not beat the baseline, and is not a proved optimum\n"
    return "Unsatisfiable: the proved optimum is the baseline\n"
