"""A job's instances, read before any run so that bad input shows at once, and kept on disk."""

import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from instances.errors import InputError
from workbench.benchmarking.results import Subject
from workbench.benchmarking.running.dispatching import progress_bar
from workbench.benchmarking.sources import Loaded, loaders


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self.subjects: dict[str, Subject] = {}
        """By hash, so that an instance that is given twice counts once."""
        self._spans: dict[str, tuple[int, int]] = {}
        self._file = file

    def add(self, loaded: Loaded) -> None:
        subject = loaded.subject
        if subject.hash not in self._spans:
            start = self._file.seek(0, 2)
            self._spans[subject.hash] = start, self._file.write(zlib.compress(loaded.contents, 1))
        first = self.subjects.get(subject.hash, subject)
        self.subjects[subject.hash] = first._replace(known=first.known.meet(subject.known))

    def packed(self, subject: Subject) -> bytes:
        start, length = self._spans[subject.hash]
        self._file.seek(start)
        return self._file.read(length)

    def contents(self, subject: Subject) -> bytes:
        return zlib.decompress(self.packed(subject))


@contextmanager
def spooled(source: Any, progress: bool) -> Iterator[Spool]:
    if not (functions := list(loaders(source))):
        raise InputError("there are no instances")
    with tempfile.TemporaryFile() as file:  # which has no name, so a kill leaves nothing behind
        spool = Spool(file)
        with progress_bar(progress, "reading", len(functions)) as bar:
            for function in functions:
                spool.add(function())
                bar.update()
        yield spool
