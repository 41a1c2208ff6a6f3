"""CSV, TSV and the like, as people save them: find the separator, the title and the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from instances.errors import InputError, quote
from instances.importers.decimals import with_decimal_points
from instances.importers.sheet import Sheet, folded, is_missing, is_text

_SEPARATORS = ("\t", ";", "|", ",")
_SPELLED = {"tab": "\t", "\\t": "\t", "space": " "}
_SAMPLE = 200  # rows that decide the layout


class Layout(NamedTuple):
    """How a file is laid out. What is None is worked out from the file."""

    separator: str | None = None
    header: bool | None = None
    decimal: str | None = None


class _Row(NamedTuple):
    line: int
    cells: list[str]


HeaderTest = Callable[[list[str]], bool | None]
"""What the caller can tell from the first row: a header, data, or None for no opinion."""


def mentions(*columns: object) -> HeaderTest:
    """A first row that holds a column's name, as the user gave it, is a header."""
    names = {folded(column) for column in columns if isinstance(column, str) and is_text(column)}
    return lambda cells: any(folded(cell) in names for cell in cells) or None


def parse(text: str, layout: Layout, is_header: HeaderTest) -> Sheet:
    separator = _SPELLED.get(layout.separator or "", layout.separator)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"a separator is one character, 'tab' or 'space', not {quote(separator)}")
    if hint := re.match(r'"?sep=([^"\r\n])"?(?=[\r\n])', text):  # as Excel reads it
        text, separator = text[hint.end() :], separator or hint[1]
    separator = separator or _separator(text)
    rows = list(_rows(text, separator))
    rows, notes = _without_remarks(rows, separator)
    width = _usual_width(rows)
    for line, cells in rows:
        if len(cells) != width:
            if len(cells) < width or any(cells[width:]):
                cause = f"has {len(cells)} cells, where most rows have {width}"
                raise InputError(cause, f"line {line}")
            del cells[width:]
    columns = [cells for cells in zip(*(row.cells for row in rows), strict=True) if any(cells)]
    first, lines = [cells[0] for cells in columns], [row.line for row in rows]
    header = layout.header if layout.header is not None else is_header(first)
    if header is None:
        header = _looks_like_header(columns, lines[0])
    if header:
        columns, lines = [cells[1:] for cells in columns], lines[1:]
    sheet = Sheet(first if header else None, columns, lines, notes=notes)
    may_hold_commas = "," in text and (separator != "," or '"' in text)
    is_plain = not (may_hold_commas or layout.decimal or "\N{MINUS SIGN}" in text)
    return sheet if is_plain else with_decimal_points(sheet, layout.decimal)


def _rows(text: str, separator: str) -> Iterator[_Row]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # A comment may hold a lone quote, which would swallow the lines after it.
    lines = (line.replace('"', "") if line[:2] in ("# ", "% ") else line for line in lines)
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                yield _Row(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{error}; is a quote left open?", f"line {start}") from None


def _separator(text: str) -> str:
    """Take the separator that cuts the most rows into equally many cells, else white space."""
    start = text[: 2**17] if "\n" in text[: 2**16] else text

    def agreement(separator: str) -> float:
        try:
            rows = list(islice(_rows(start, separator), _SAMPLE)) if separator in start else []
        except InputError:
            return 0
        widths = [len(row.cells) for row in rows if not _is_comment(row)]
        width = _most_common(widths)
        return widths.count(width) if width > 1 else 0

    best = max(_SEPARATORS, key=agreement)
    return best if agreement(best) else " "


def _most_common(widths: Sequence[int]) -> int:
    counts = Counter(reversed(widths))  # at a tie the later rows win, since titles come first
    return max(counts, key=counts.__getitem__, default=0)


def _usual_width(rows: Sequence[_Row]) -> int:
    return _most_common([len(row.cells) for row in rows[:_SAMPLE]])


def _is_comment(row: _Row) -> bool:
    return row.cells[0][:2] in ("#", "%", "# ", "% ")


def _without_remarks(rows: list[_Row], separator: str) -> tuple[list[_Row], list[str]]:
    """Leave out comments, and titles above the table. A header may look like a comment."""
    width = _usual_width([row for row in rows[: 10 * _SAMPLE] if not _is_comment(row)])
    table = []
    for index, row in enumerate(rows):
        if row.cells[0][:1] not in "#%" or not (_is_comment(row) or len(row.cells) != width):
            table.append(row)
        elif not table and separator != " " and len(row.cells) == width > 1:
            below = rows[index + 1 : index + 2]
            if below and not _is_comment(below[0]) and not _is_all_words(below[0]):
                table.append(_Row(row.line, [row.cells[0][2:].strip(), *row.cells[1:]]))
    if not table:
        raise InputError("holds no rows")
    titles = 0
    while titles < min(20, len(table) - 1) and _is_title(table[titles : titles + 20], width):
        titles += 1
    notes = [f"Line {row.line} was skipped as a title." for row in table[:titles]]
    return table[titles:], notes


def _is_all_words(row: _Row) -> bool:
    return all(map(is_text, row.cells[1:])) and (is_text(row.cells[0]) or not row.cells[0])


def _is_title(rows: Sequence[_Row], width: int) -> bool:
    """A title is text that does not fill the table's width, and that no data row could be."""
    cells, filled = rows[0].cells, sum(map(bool, rows[0].cells))
    if not is_text(cells[0]) or (len(cells) == width and (cells[-1] or 2 * filled > width)):
        return False
    below = [row for row in rows[1:] if len(row.cells) == width and any(row.cells[1:])]
    has_header = bool(below) and (_is_all_words(below[0]) or not below[0].cells[0])
    is_over_numbers = bool(below) and not is_text(below[-1].cells[0])
    return has_header or is_over_numbers or (filled == 1 and (width > 2 or " " in cells[0]))


def _looks_like_header(columns: Sequence[Sequence[str]], line: int) -> bool:
    """A header has words above numbers or, among words alone, stands out by never recurring."""
    tops = [cells[0] for cells in columns if _is_numeric(cells[1:_SAMPLE])]
    words, numbers = [*filter(is_text, tops)], [top for top in tops if top and not is_text(top)]
    counting = [str(number) for number in range(len(columns))]
    if (
        words
        and numbers
        and numbers not in (counting[: len(numbers)], counting[1:][: len(numbers)])
    ):
        cause = f"has the word {quote(words[0])} and the number {quote(numbers[0])} above numbers"
        raise InputError(f"{cause}; say --header or --no-header", f"line {line}")
    if words:
        return True
    classes = [cells for cells in columns if len(set(cells[1:])) <= max(2, len(cells) // 4)]
    stands_out = bool(classes) and all(cells[0] not in cells[1:] for cells in classes)
    if len(numbers) > 2 and numbers == counting[: len(numbers)] and stands_out:
        return True  # pandas numbers the columns that have no names
    return stands_out and not numbers and len(columns[0]) > 3


def _is_numeric(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_text, present)) < len(present)
