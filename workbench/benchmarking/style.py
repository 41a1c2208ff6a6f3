"""The look that the benchmark figures share. Shapes and dashes repeat what colour says."""

from collections.abc import Sequence
from typing import Any

INK, FAINT = "#1a1a1a", "#8a8a8a"
_COLOURS = ("#0072b2", "#d55e00", "#009e73", INK, "#cc79a7", "#e69f00", "#56b4e9")  # Okabe and Ito
_MARKERS = "osDvPX*h"
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_LONGEST_NAME = 60


def look(series: int) -> dict[str, Any]:
    return {
        "color": _COLOURS[series % len(_COLOURS)],
        "marker": _MARKERS[series % len(_MARKERS)],
        "linestyle": _DASHES[series % len(_DASHES)],
        "markersize": 4.5,
    }


def panels(rows: int, columns: int, size: tuple[float, float], **sharing: Any) -> tuple[Any, Any]:
    """Return a figure of ``size`` inches, and its table of axes."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained")
    table = figure.subplots(rows, columns, squeeze=False, **sharing)
    for axes in table.flat:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e8e8e8", linewidth=0.6)
        axes.set_axisbelow(True)
    return figure, table


def plain(name: str, most: int = _LONGEST_NAME) -> str:
    """Keep a user's name from being read as mathematics, or from breaking the SVG."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return (name if len(name) <= most else name[: most - 1] + "…").replace("$", r"\$")


def legend(owner: Any, names: Sequence[str], **placing: Any) -> None:
    """Name the series 0, 1, ... on a figure or on axes."""
    from matplotlib.lines import Line2D

    handles = [Line2D([], [], **look(series)) for series in range(len(names))]
    box = owner.legend(handles, ["."] * len(names), frameon=False, handlelength=3, **placing)
    for text, name in zip(box.get_texts(), names, strict=True):
        text.set_text(plain(name))  # afterwards, or matplotlib may hide a name that starts with _
