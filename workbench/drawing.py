"""Pictures: the Theorem 4.1 construction, and what Algorithm 2 keeps on nets."""

import io
from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np

from instances.errors import InputError
from instances.game import evaluate
from instances.instance import Instance
from instances.streams import Source, suffix, write_bytes
from reductions.hardness.provenance import reduction_of
from reductions.hardness.sat_to_game import Layout, SatReduction
from workbench.comparing import Comparison

_MOST_POINTS = 200
_INK, _FAINT, _LET_IN = "#1a1a1a", "#c4c4c4", "#e69f00"


def plot(instance: Instance, accepted: Iterable[int] = ()) -> Any:
    """Draw an instance made by ``reduce_3sat``, with a classifier's play. Return the figure."""
    from matplotlib.figure import Figure

    reduction = reduction_of(instance) if instance.provenance.get("reduction") == "3sat" else None
    if not isinstance(reduction, SatReduction) or reduction.uniform or len(instance) > _MOST_POINTS:
        raise InputError(
            f"plot draws 'reduce 3sat' instances, weighted, of up to {_MOST_POINTS} points"
        )
    layout, outcome = reduction.layout, evaluate(instance, accepted)
    places = _places(layout)
    figure = Figure(figsize=(max(9, 0.2 * len(layout.q_pair)), 4.8), layout="constrained")
    axes = figure.subplots()
    for ends in reduction.game.edges:
        is_used = outcome.classifier[ends].any()
        color, width = (_INK, 1.6) if is_used else (_FAINT, 0.7)
        axes.plot(*places[ends].T, color=color, linewidth=width, zorder=1 + is_used)
    groups: tuple[tuple[str | None, Any, dict[str, Any]], ...] = (
        ("negative", ~instance.positive, {"marker": "o", "s": 70, "c": "white"}),
        ("positive", instance.positive, {"marker": "s", "s": 110, "c": "white"}),
        ("let in", outcome.let_in & ~instance.positive, {"marker": "o", "s": 70, "c": _LET_IN}),
        (None, outcome.let_in & instance.positive, {"marker": "s", "s": 110, "c": _LET_IN}),
        ("accepted", outcome.classifier, {"marker": "*", "s": 260, "c": _INK}),
    )
    for name, mask, style in groups:
        if mask.any():
            axes.scatter(*places[mask].T, label=name, edgecolors=_INK, zorder=3, **style)
    _write_names(axes, layout, places, reduction.k)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def plot_nets(comparison: Comparison) -> Any:
    """Draw Algorithm 2's gap to OPT, and its time, against the size of the net."""
    from matplotlib.figure import Figure

    rows = sorted(
        (net.row for net in comparison.nets if net.row.payoff is not None),
        key=lambda r: r.pieces or 0,
    )
    if not rows:
        raise InputError("there is nothing to plot: nets need a metric, and one that finished")
    best, sizes = comparison.optimum.payoff, [row.pieces or 0 for row in rows]
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    gap, clock = figure.subplots(1, 2, sharex=True)
    gaps = [float(100 * (best - (row.payoff or 0))) for row in rows]
    gap.plot(sizes, gaps, "o-", color=_INK, label="Algorithm 2")
    for name, title, style in (
        ("target", "publishing h", "--"),
        ("constant", "best constant", ":"),
    ):
        level = float(100 * (best - (comparison.algorithms[name].payoff or 0)))
        gap.axhline(level, linestyle=style, color="#666666", label=title)
    gap.set(ylabel=f"gap to {'the best found' if comparison.opt is None else 'OPT'} (% points)")
    gap.legend(frameon=False, ncols=3, loc="lower left", bbox_to_anchor=(0, 1), fontsize="small")
    clock.plot(sizes, [row.seconds for row in rows], "o-", color=_INK)
    clock.set(ylabel="seconds", yscale="log")
    for axes in (gap, clock):
        axes.set(xlabel="points in the net (pieces)", xscale="log")
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def save_figure(figure: Any, path: Source) -> None:
    """Write a figure atomically: as PNG or PDF by the file's ending, else as SVG."""
    kind, picture = suffix(path)[1:] if suffix(path) in (".png", ".pdf") else "svg", io.BytesIO()
    figure.savefig(picture, format=kind, dpi=130)
    write_bytes(path, picture.getvalue())


def _places(layout: Layout) -> Any:
    """Put R, the P's, the Q's and the L's on rows 0 to 3, with a space between groups."""

    def row(groups: Any, height: int) -> Any:
        offsets = np.arange(len(groups)) + 1.5 * groups + 1
        return np.column_stack(
            [offsets / (offsets.max(initial=0) + 1), np.full(len(groups), height)]
        )

    ps = np.column_stack([(np.arange(layout.pairs) + 0.5) / layout.pairs, np.ones(layout.pairs)])
    return np.vstack([[0.5, 0], row(layout.clause_of, 3), ps, row(layout.q_pair, 2)])


def _write_names(axes: Any, layout: Layout, places: Any, k: int) -> None:
    for (x, _), literal in zip(places[layout.first_l :], layout.literals, strict=False):
        axes.text(x, 3.14, f"{'¬' if literal < 0 else ''}$x_{{{abs(literal)}}}$", ha="center")
    for clause in np.unique(layout.clause_of):
        middle = places[layout.first_l + np.flatnonzero(layout.clause_of == clause), 0].mean()
        axes.text(middle, 3.4, f"clause {clause + 1}", ha="center")
    pairs = combinations(range(1, layout.m + 1), 2)
    for (x, _), (i, j) in zip(places[layout.first_p :], pairs, strict=False):
        axes.annotate(f"$P_{{{i},{j}}}$", (x, 1), (10, -8), textcoords="offset points")
    r, literal, p, q = layout.weights(k)
    rows = zip("RPQL", (r, p, q, literal), strict=True)
    axes.set_yticks(range(4), [f"{name}, weight {weight:,}" for name, weight in rows])
    axes.set(xticks=[], xlim=(-0.01, 1.01), ylim=(-0.2, 3.6), frame_on=False)
    axes.tick_params(length=0)
