"""What all the searches of one run share: the stop signal, memory, and a second thread."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from instances.signals import Stop

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_WORTH_A_THREAD = 2_000  # smaller jobs end before the other thread has woken


class Workspace:
    def __init__(self, stop: Stop, threads: int = 1) -> None:
        self.stop = stop
        self.free_bytes = 2**28
        """Memory left for branches that wait."""
        self.nodes = self.conflicts = 0
        self._jobs: SimpleQueue[Any] = SimpleQueue()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        # Queues, since an executor's futures take a good part of a node's time.
        self._helper = Thread(target=self._serve, daemon=True) if threads > 1 else None

    def side_by_side(
        self, function: Callable[[Item], Answer], items: list[Item], size: int
    ) -> list[Answer]:
        """Apply ``function`` to the items. The answers do not depend on the number of threads."""
        if self._helper is None or len(items) != 2 or size < _WORTH_A_THREAD:
            return [function(item) for item in items]
        if not self._helper.is_alive():
            self._helper.start()
        self._jobs.put((function, items[1]))
        answers = [function(items[0]), self._answers.get()]
        if isinstance(answers[1], Exception):
            raise answers[1]
        return answers

    def close(self) -> None:
        if self._helper is not None and self._helper.is_alive():
            self._jobs.put(None)
            self._helper.join()

    def _serve(self) -> None:
        for function, item in iter(self._jobs.get, None):
            try:
                self._answers.put(function(item))
            except Exception as error:
                self._answers.put(error)
