"""An experiment's numbers as CSV."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

from instances.streams import Source, write_text


def save_rows(rows: Iterable[Mapping[str, Any]], path: Source) -> None:
    """Write what ``rows()`` returns, atomically. Text that looks like a formula gains a ``'``."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for number, row in enumerate(rows):
        for cells in [row, row.values()] if number == 0 else [row.values()]:
            writer.writerow(map(_inert, cells))
    write_text(path, text.getvalue())


def _inert(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    line = " ".join(cell.splitlines())
    return "'" + line if line.lstrip().startswith(("=", "+", "-", "@")) else line
