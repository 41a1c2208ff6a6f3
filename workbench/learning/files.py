"""Users' samples and classes of targets, from JSON or from a table."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from instances.arrays import Array
from instances.errors import InputError, in_file, quote
from instances.game import checked_points
from instances.importers.delimited import Layout, parse
from instances.importers.labels import to_labels
from instances.importers.sheet import Sheet, folded, identifier
from instances.instance import Instance
from instances.streams import Source, read_json, read_text, suffix
from workbench.learning.targets import target_class

_HEADERS = ("index", "name", "point", "sample", "id", "node")


def load_sample(path: Source, instance: Instance) -> list[int]:
    """Read JSON with a list of indices, bare or as ``sample``; or a line for each point drawn.

    A line holds an index or a name. Where that is in doubt, a first line ``index`` or ``name``
    settles it.
    """
    with in_file(path):
        if _is_json(path):
            points = checked_points(instance, _json_list(path, "sample"), "sample")
        else:
            text = read_text(path)
            is_column = len(text.strip().splitlines()) > 1 and not {*",;|"} & {*text}
            layout = Layout("\t" if is_column else None)  # a name may hold spaces
            points = _points(parse(text, layout), instance)
        if not points:
            raise InputError("the sample is empty")
        return points


def load_targets(path: Source, instance: Instance) -> Array:
    """Read JSON with a list of targets, bare or as ``targets``; or a table with a row for each.

    The columns are the points in order, unless a header holds their names or indices.
    """
    with in_file(path):
        if _is_json(path):
            return target_class(instance, _json_list(path, "targets"))
        return target_class(instance, _rows(parse(read_text(path), Layout()), instance))


def _is_json(path: Source) -> bool:
    return path == "-" or suffix(path) == ".json"


def _json_list(path: Source, key: str) -> list[Any]:
    document = read_json(path)
    values = document.get(key) if isinstance(document, Mapping) else document
    if not isinstance(values, list):
        raise InputError(f"expected a JSON list, or an object with a list {quote(key)}")
    return values


def _spellings(instance: Instance) -> dict[str, dict[str, int]]:
    """The point that each index and each name stands for. A name that repeats stands for none."""
    names: dict[str, int] = {}
    for point, name in enumerate(map(identifier, instance.points or ())):
        names[name] = -1 if name in names else point
    indices = {str(point): point for point in range(len(instance))}
    return {"index": indices, "name": {name: at for name, at in names.items() if at >= 0}}


def _points(sheet: Sheet, instance: Instance) -> list[int]:
    if len(sheet.columns) > 1 and len(sheet) > 1:
        cause = f"has {len(sheet.columns)} columns; a sample is one column, or one row, of points"
        raise InputError(cause, f"line {sheet.rows[0]}")
    cells = [identifier(cell) for column in sheet.columns for cell in column]
    lines, ways = list(sheet.rows) * len(sheet.columns), _spellings(instance)
    if (header := folded(cells[0])) in _HEADERS and cells[0] not in ways["name"]:
        cells, lines = cells[1:], lines[1:]
        ways = {header: ways[header]} if header in ways else ways
    readings = [[known.get(cell, -1) for cell in cells] for known in ways.values()]
    whole = [points for points in readings if -1 not in points]
    if not whole:
        at = min(readings, key=lambda points: points.count(-1)).index(-1)
        cause = f"{quote(cells[at])} is not one point's {' or '.join(ways)}"
        raise InputError(f"{cause}; indices run from 0 to {len(instance) - 1}", f"line {lines[at]}")
    if whole[0] != whole[-1]:
        raise InputError("these could be indices or names; add a first line 'index' or 'name'")
    return whole[0]


def _rows(sheet: Sheet, instance: Instance) -> Array:
    if (width := len(sheet.columns)) != len(instance):
        cause = f"has {width} columns, but a target needs one for each of {len(instance)} points"
        raise InputError(cause, f"line {sheet.rows[0]}")
    top, ways = [identifier(column[0]) for column in sheet.columns], _spellings(instance)
    headers = [known for known in reversed(ways.values()) if known.keys() == set(top)]
    if headers and set(top) <= {"0", "1", "-1"}:
        raise InputError("could be a header or a target; write -1 for 0", f"line {sheet.rows[0]}")
    first = int(bool(headers))
    cells = [cell for row in list(zip(*sheet.columns, strict=True))[first:] for cell in row]

    def complain(cause: str, at: int) -> InputError:
        cause = cause.replace("say which to accept with --positive", "write 1 and -1")
        return sheet.error(cause, first + at // width, at % width)

    table = to_labels(cells, None, complain, []).reshape(-1, width)
    return table[:, np.argsort([headers[0][name] for name in top])] if headers else table
