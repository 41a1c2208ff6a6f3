"""The commands ``decompose``, ``compare`` and ``counterexample``, and ``solve --all``."""

import math
from argparse import Namespace
from fractions import Fraction
from typing import Any

import workbench
from instances.errors import InputError, in_file
from instances.importers.sheet import several
from instances.rationals import fraction_text
from reductions.pieces.listed import ChainPieces
from workbench.cli import commands, reports
from workbench.cli.options import CheckFailed
from workbench.cli.progress import progress_line
from workbench.comparing import Comparison, Row
from workbench.summaries import comparison_rows


def decompose(options: Namespace) -> None:
    instance = commands.read_instance(options.file)
    with in_file(options.file):
        settings = {"net": options.net, "time_limit": options.time_limit}
        pieces = workbench.decompose(instance, options.method, options.epsilon, **settings)
        error, crossings = pieces.max_error, pieces.crossings
    is_root = instance.cost.kind == "euclidean" and error != math.inf
    data = {
        "method": pieces.method,
        "pieces": len(pieces),
        "max_error": reports.json_value(error, is_root),
    }
    moves = (f"{instance.name(x)} -> {instance.name(y)}" for x, y in crossings[:3])
    rows = [
        ("Pieces", f"{len(pieces):,}, by {pieces.method}"),
        ("Greatest error", reports.amount(error)),
        (
            "Pairs that cross 2",
            f"{len(crossings):,}" + f", such as {', '.join(moves)}" * bool(crossings),
        ),
    ]
    if isinstance(pieces, ChainPieces):
        data |= {"lower_bound": pieces.lower_bound, "upper_bound": len(pieces)}
        span = f"from {pieces.lower_bound} to " * (pieces.lower_bound < len(pieces))
        rows.append(("Separability dimension", f"{span}{len(pieces)}"))
    data["crossings"] = crossings
    commands.write_instance(options, pieces.attached(), data, reports.aligned(rows), notes=False)


def compare(options: Namespace) -> None:
    instance = commands.read_instance(options.file)
    epsilons = [] if options.no_nets else several(options.nets) or None
    with in_file(options.file), progress_line() as show:
        pieces, limit = None, options.time_limit
        if options.method is not None:
            pieces = workbench.decompose(
                instance, options.method, options.epsilon, net=options.net, time_limit=limit
            )
        elif options.epsilon is not None:
            epsilons = [*(epsilons or []), *several(options.epsilon)]
        found = workbench.compare(
            instance, pieces, epsilons=epsilons, time_limit=limit, progress=show
        )
    commands.report(options, lambda: _comparison_json(found), lambda: _comparison_text(found))
    if options.plot is not None:
        workbench.save_figure(workbench.plot_nets(found), options.plot)


def _text(value: Fraction | None) -> str | None:
    return None if value is None else fraction_text(value)


def _comparison_json(found: Comparison) -> dict[str, Any]:
    def cells(row: Row) -> dict[str, Any]:
        exact = {"payoff": _text(row.payoff), "gap": _text(found.gap(row))}
        return row._asdict() | exact | {"seconds": round(row.seconds, 6)}

    return {
        "opt": _text(found.opt),
        "opt_bounds": [_text(found.optimum.payoff), _text(found.optimum.upper_bound)],
        "method": found.method,
        "algorithms": {name: cells(row) for name, row in found.algorithms.items()},
        "nets": [{"epsilon": "inf" if e == math.inf else e, **cells(row)} for e, row in found.nets],
    }


def _comparison_text(found: Comparison) -> str:
    lines = comparison_rows(found)
    width = max(len(cells[5]) for cells in lines)  # the fractions stand flush left
    return reports.table([[*cells[:5], cells[5].ljust(width)] for cells in lines])


def counterexample(options: Namespace) -> None:
    settings = {"seed": options.seed, "tries": options.tries}
    found = workbench.find_counterexample(options.algorithm, options.family, **settings)
    if found is None:
        raise CheckFailed(f"{options.algorithm} reached OPT on all {options.tries:,} instances")
    text = f"{options.algorithm} misses OPT on these {len(found)} points, of which none can go.\n"
    commands.write_instance(options, found, {"points": len(found)}, text)


def solve(options: Namespace) -> None:
    if not options.all:
        commands.solve(options)
        return
    if (options.solver, options.model) != ("auto", None):
        raise InputError("--all takes the solver auto")
    if options.proof is not None:
        raise InputError("--all writes no proof; solve once more without it")
    instance = commands.read_instance(options.file)
    with in_file(options.file):
        optima = workbench.all_optima(instance, options.most, options.time_limit)

    def names(people: tuple[int, ...] | None) -> str:
        return "not known" if people is None else " ".join(map(instance.name, people)) or "nobody"

    rows = [("Optimal outcomes", "at least " * (not optima.complete) + fraction_text(optima.count))]
    rows += [("Accepted in all", names(optima.always)), ("Accepted in none", names(optima.never))]
    always = set(optima.always or ())
    for number, gamma in enumerate(optima.gammas if optima.count > 1 else [], 1):
        rows.append((f"  also in {number}", names(tuple(x for x in gamma if x not in always))))
    data = {key: value for key, value in vars(optima).items() if key != "result"}
    text = reports.result_text(optima.result) + "\n" + reports.aligned(rows)
    commands.write_solution(options, optima.result.to_json() | {"optima": data}, text)
