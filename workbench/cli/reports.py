"""Results as text for people, and as JSON for programs."""

import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from instances.game import Outcome
from instances.instance import Instance
from instances.rationals import fraction_text, nearest_float, to_json
from workbench.inspection import Inspection
from workbench.result import Result
from workbench.summaries import classifier_row, result_rows
from workbench.summaries import share as share

_MOVES_SHOWN = 20
_LONG_FRACTION = 24


def printable(text: str) -> str:
    """Keep users' names from steering the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def aligned(rows: Iterable[tuple[str, str]]) -> str:
    rows = list(rows)
    width = max(len(name) for name, _ in rows)
    return "".join(f"{name:{width}}  {printable(value)}\n" for name, value in rows)


def table(rows: list[list[str]]) -> str:
    """Set the first column flush left, and the others flush right."""
    rows = [[*map(printable, row)] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ([row[0].ljust(first), *map(str.rjust, row[1:], widths)] for row in rows)
    return "".join("  ".join(cells).rstrip() + "\n" for cells in lines)


def amount(value: Fraction | float) -> str:
    if not isinstance(value, Fraction):
        return "inf" if value == float("inf") else f"about {value:.6g}"
    text = min(fraction_text(value), str(to_json(value)), key=len)
    return text if len(text) <= _LONG_FRACTION else f"about {nearest_float(value):.6g}"


def json_value(value: Fraction | float, may_be_irrational: bool) -> str | float:
    """The type follows the kind of cost, not the value, so that programs can rely on it."""
    if may_be_irrational:
        return max(-sys.float_info.max, min(sys.float_info.max, nearest_float(value)))
    return fraction_text(value) if isinstance(value, Fraction) else "inf"


def result_text(result: Result) -> str:
    return aligned(result_rows(result))


def outcome_text(outcome: Outcome, all_moves: bool) -> str:
    instance, moves = outcome.instance, outcome.moves
    wrongly_in = int((outcome.let_in & ~instance.positive).sum())
    wrongly_out = len(outcome.misclassified) - wrongly_in
    rows = [
        ("Jury's payoff", share(outcome.payoff).lstrip()),
        ("Contestant's payoff", amount(outcome.contestant_payoff)),
        classifier_row(outcome),
        ("Misclassified", f"negatives let in: {wrongly_in:,}; positives kept out: {wrongly_out:,}"),
        ("Moves", f"{len(moves):,}"),
    ]
    for person, to, cost in moves if all_moves else moves[:_MOVES_SHOWN]:
        who = f"{instance.name(person)} ({instance.labels[person]:+d})"
        rows.append(("", f"{who} -> {instance.name(to)} at cost {amount(cost)}"))
    if not all_moves and len(moves) > _MOVES_SHOWN:
        rows.append(("", f"and {len(moves) - _MOVES_SHOWN:,} more; --all-moves lists them"))
    return aligned(rows)


def outcome_json(outcome: Outcome) -> dict[str, Any]:
    is_root = outcome.instance.cost.kind == "euclidean"
    return {
        "payoff": fraction_text(outcome.payoff),
        "contestant_payoff": json_value(outcome.contestant_payoff, is_root),
        "accepted": outcome.accepted,
        "gamma": outcome.gamma,
        "misclassified": outcome.misclassified,
        "moves": [
            {"from": person, "to": to, "cost": json_value(cost, is_root)}
            for person, to, cost in outcome.moves
        ],
    }


def inspection_text(instance: Instance, found: Inspection) -> str:
    weight = f"{float(found.positive_share):.2%} of the weight"
    each = f"{found.least_reach:,} to {found.most_reach:,} a person"
    each += f", {float(found.mean_reach):.1f} on average"
    order = ("reflexive", found.reflexive), ("transitive", found.transitive)
    is_disguised = found.plays_as_separable and found.cost_class != "separable"
    metric = "yes"
    if found.violation is not None:
        costs = (
            f"c({instance.name(x)}, {instance.name(y)}) = {amount(instance.cost(x, y))}"
            for x, y in found.violation.moves
        )
        metric = f"no, {found.violation.axiom} fails: {', '.join(costs)}"
    rows = [
        ("Points", f"{found.points:,}, of which {found.positives:,} are positive, with {weight}"),
        ("Cost", f"{found.kind}, at scale {amount(instance.cost.scale)}"),
        ("Class", found.cost_class + ", and plays as a separable cost" * is_disguised),
        ("Metric", metric),
        ("Ties", found.ties),
        ("Pairs in reach", f"{found.pairs_in_reach:,}: {each}"),
        ("Reach is", " and ".join(name if holds else f"not {name}" for name, holds in order)),
    ]
    return aligned(rows)


def inspection_json(instance: Instance, found: Inspection) -> dict[str, Any]:
    data = {**vars(found), "metric": found.metric}
    data["positive_share"] = fraction_text(found.positive_share)
    if found.violation is not None:
        moves = [
            {"from": x, "to": y, "cost": json_value(instance.cost(x, y), False)}
            for x, y in found.violation.moves
        ]
        data["violation"] = {"axiom": found.violation.axiom, "moves": moves}
    return data


def import_json(instance: Instance) -> dict[str, Any]:
    return {
        "points": len(instance),
        "positives": int(instance.positive.sum()),
        "kind": instance.cost.kind,
        "scale": fraction_text(instance.cost.scale),
        "notes": instance.provenance["notes"],
    }


def import_text(instance: Instance, path: str) -> str:
    people = f"{len(instance):,} points, {instance.positive.sum():,} positive"
    cost = f"{instance.cost.kind} cost at scale {amount(instance.cost.scale)}"
    return printable(f"Wrote {path}: {people}, {cost}.") + "\n"
