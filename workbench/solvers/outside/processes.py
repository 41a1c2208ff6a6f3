"""The parent's side of the child processes. One that ends its job is kept for the next."""

import atexit
import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from instances.arrays import Array
from instances.signals import Stop
from workbench.solvers import SolverError
from workbench.solvers.outside import Request

_LAUNCH = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[2]);"
    "from workbench.solvers.outside.child import serve; serve(sys.argv[1])"
)


class _Child:
    def __init__(self, solver: str) -> None:
        # In a session of its own, so that Ctrl-C reaches us and not the child.
        command = [sys.executable, "-P", "-c", _LAUNCH, solver, json.dumps([*map(str, sys.path)])]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self.messages: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.messages.put(pickle.load(pipe))
        self.messages.put(f"its process ended with status {self.process.wait()}")

    def send(self, request: Request) -> None:
        assert self.process.stdin is not None
        with suppress(BrokenPipeError):  # the listener reports the death
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()

    def kill(self) -> None:
        assert self.process.stdin is not None
        self.process.kill()
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        self.process.wait()


# By process too: after a fork, the children still belong to the parent.
_idle: defaultdict[tuple[int, str], list[_Child]] = defaultdict(list)


def start_early(solver: str) -> None:
    """Let a child import its library while we load ours."""
    _idle[os.getpid(), solver].append(_take(solver))


def _take(solver: str) -> _Child:
    with suppress(IndexError):
        while (child := _idle[os.getpid(), solver].pop()).process.poll() is not None:
            child.kill()
        return child
    return _Child(solver)


def ask(solver: str, request: Request, stop: Stop) -> Iterator[Array | int]:
    """Yield the back end's reports until it is done. On a stop or an error, kill it."""
    child = _take(solver)
    with tempfile.TemporaryDirectory(prefix="workbench-") as folder:
        try:
            child.send(request._replace(folder=folder))
            while (message := _next(child, stop)) is not None:
                if isinstance(message, str):
                    raise SolverError(f"{solver} failed: {message}")
                yield message
        except BaseException:
            child.kill()
            raise
    _idle[os.getpid(), solver].append(child)


def _next(child: _Child, stop: Stop) -> Any:
    while True:
        stop.check()
        with suppress(Empty):
            return child.messages.get(timeout=0.02)


@atexit.register
def _dismiss() -> None:
    for (parent, _), children in _idle.items():
        while children and parent == os.getpid():
            children.pop().kill()
