"""A table of costs, with P(x) and labels or P(y = 1 | x) in files of their own, joined by ID."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from instances.arrays import Array
from instances.costs.matrix import Matrix
from instances.errors import InputError, in_file, listing
from instances.importers.delimited import Layout, mentions
from instances.importers.labels import labels_in
from instances.importers.reading import notes_of, provenance, read_sheet
from instances.importers.scaling import scaled
from instances.importers.sheet import Column, Sheet, identifier
from instances.instance import Instance
from instances.numbers import Numbers
from instances.streams import Source


def import_matrix(
    path: Source,
    *,
    labels: Source | None = None,
    probabilities: Source | None = None,
    weights: Source | None = None,
    id: Column | None = None,
    label: Column | None = None,
    probability: Column | None = None,
    weight: Column | None = None,
    positive: Any = None,
    scale: Any = None,
    neighbours: Any = None,
    ties: str = "stay",
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Instance:
    """Read the cost of moving from each row's ID to each column's ID.

    The other files hold an ID and a value in each row; where they hold more, ``id``, ``label``,
    ``probability`` and ``weight`` say which column. With ``probabilities``, an ID becomes two
    points, ``ID+`` and ``ID-``, that divide its weight and have all its costs.
    """
    if (labels is None) == (probabilities is None):
        raise InputError("give either --labels or --probabilities")
    if weights is None and weight is not None:
        weights = labels or probabilities
    sheet = read_sheet(path, Layout(separator, True, decimal), mentions(), encoding)
    with in_file(path):
        names, values = _square(sheet)
        notes = notes_of(path, sheet)
        cost = scaled(Matrix(values), scale, neighbours, notes)

    def joined(source: Source, column: Column | None, option: str) -> tuple[Sheet, int, Array]:
        """Return a file's sheet, its column of values, and its row for each of the matrix's."""
        is_header = mentions(id, label, probability, weight)
        side = read_sheet(source, Layout(separator, header, decimal), is_header, encoding)
        with in_file(source):
            key = 0 if id is None else side.find(id)
            is_shared = source == weights and weight is not None and option != "--weight"
            taken = {key, side.find(weight)} if is_shared and weight is not None else {key}
            rows = _matched(side.row_of(key), names)
            notes.extend(note for note in notes_of(source, side) if note not in notes)
            return side, side.find_or_only(column, option, taken), rows

    masses = Numbers(np.ones(len(names)))
    if weights is not None:
        with in_file(weights):
            side, column, rows = joined(weights, weight, "--weight")
            masses = side.weights(column)[rows]
    record = provenance("matrix", notes, path, weights, labels or probabilities)
    if labels is not None:
        with in_file(labels):
            side, column, rows = joined(labels, label, "--label")
            side.notes.clear()
            signs = labels_in(side, column, positive)[rows]
            notes.extend(notes_of(labels, side))
        with in_file(path):
            return Instance(signs, cost, masses, names, ties, record)

    assert probabilities is not None
    with in_file(probabilities):
        side, column, rows = joined(probabilities, probability, "--probability")
        chances = side.weights(column)
        for row in np.flatnonzero(~chances.below(Fraction(1), inclusive=True))[:1]:
            raise side.error("a probability cannot be above 1", row, column)
    with in_file(path):
        people = _by_label(masses, chances[rows])
        homes, sides, parts = (list(column) for column in zip(*people, strict=True))
        twins = [names[home] + ("+" if sign > 0 else "-") for home, sign, _ in people]
        doubled = Matrix(values[np.ix_(homes, homes)], scale=cost.scale)
        return Instance(sides, doubled, parts, twins, ties, record)


def _by_label(masses: Numbers, chances: Numbers) -> list[tuple[int, int, Any]]:
    """Return (ID's index, label, weight) for each label that an ID can have."""
    return [
        (home, sign, masses.item(home) * part)
        for home in range(len(masses))
        for sign, part in ((1, chances.item(home)), (-1, 1 - chances.item(home)))
        if part
    ]


def _square(sheet: Sheet) -> tuple[list[str], Numbers]:
    """Return the columns' IDs, and the costs with the rows put in that order."""
    assert sheet.names is not None
    names = [identifier(name) for name in sheet.names[1:]]
    if len(names) != len(sheet) or not names:
        size = f"has {len(sheet):,} rows and {len(names):,} columns of costs"
        raise InputError(f"{size}; it must be square, with IDs in its first row and first column")
    if len(set(names)) < len(names):
        twice = next(name for index, name in enumerate(names) if name in names[:index])
        cause = f"two columns have the ID {listing([twice])}"
        raise InputError(f"{cause}; the first row and the first column must hold IDs", "header")
    rows = _matched(sheet.row_of(0), names)
    columns = [sheet.numbers(column, is_cost=True) for column in range(1, len(sheet.columns))]
    return names, Numbers.side_by_side(columns)[rows]


def _matched(rows: dict[str, int], names: Sequence[str]) -> Array:
    if missing := [name for name in names if name not in rows]:
        raise InputError(f"no row for {len(missing):,} of the matrix's IDs: {listing(missing, 3)}")
    if len(rows) > len(names):
        known = set(names)
        extra = [name for name in rows if name not in known]
        raise InputError(f"{len(extra):,} IDs are not in the matrix: {listing(extra, 3)}")
    return np.array([rows[name] for name in names])
