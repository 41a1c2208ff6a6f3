"""The line on a terminal that shows the gap closing."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from workbench.cli.reports import printable
from workbench.result import Progress

_CLEAR = "\r\x1b[K"


@contextmanager
def status_line() -> Iterator[Callable[[str], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield _show
    finally:
        _show("")


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None] | None]:
    with status_line() as show:
        yield show and _show_gap


def _show(line: str) -> None:
    print(_CLEAR + printable(line), end="", file=sys.stderr, flush=True)


def _show_gap(progress: Progress) -> None:
    if progress.stage == "searching":
        low, high = float(progress.payoff), float(progress.upper_bound)
        line = f"{progress.seconds:6.1f} s  best {low:.3%}  bound {high:.3%}  gap {high - low:.3%}"
        line += "  (Ctrl-C stops)"
    else:
        line = "Compiling the solver. This happens once, and takes under half a minute."
        line *= progress.stage == "compiling"
    _show(line)
