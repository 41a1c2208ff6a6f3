"""Long experiments: a bar on the terminal, and what to say when a search runs out of time."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from instances.errors import in_file
from workbench.learning.examiner import OnProgress
from workbench.solvers import SolverError


@contextmanager
def working_on(file: str | None) -> Iterator[OnProgress | None]:
    try:
        with in_file(file) if file else nullcontext(), _bar() as show:
            yield show
    except TimeoutError as error:
        raise SolverError(f"{error}; allow more with --time-limit") from None


@contextmanager
def _bar() -> Iterator[OnProgress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(leave=False, delay=0.5) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
