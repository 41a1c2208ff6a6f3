"""``supervise``: one run in a child process, held to its limits of time and memory.

A child that ends its run well is kept for the next, since starting one takes a
second. This module runs where the work is: in the sweep's own process, or in a Dask worker.
"""

import json
import os
import pickle
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any

from instances.errors import InputError
from instances.signals import Stopped
from workbench.benchmarking.running.tasks import Ending, Task, version_of

STARTED = "started"
GRACE = 10.0
"""Seconds past its limit at which a run that has not stopped by itself is killed."""
_LOADING = 900.0  # seconds for what comes before the clock: reading, and the first compile
_PROOF_GRACE = 600.0  # seconds, since the proof is written after the search
_TICK, _RELIST = 0.05, 0.5  # seconds between looks at memory, and for new processes
_LAUNCH = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]);"
    "from workbench.benchmarking.running.child import serve; serve(sys.argv[2])"
)


def _family_of(pid: int) -> list[Any]:
    """Return a process, and then its descendants."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def kill_descendants(pid: int) -> None:
    import psutil

    for process in _family_of(pid)[1:]:
        with suppress(psutil.Error):
            process.kill()


class _Child:
    def __init__(self, library: str) -> None:
        self.library, self.runs = library, 0
        self._scratch = tempfile.mkdtemp(prefix="workbench-")
        paths = json.dumps([*map(str, sys.path)])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _LAUNCH, paths, self._scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,  # so that Ctrl-C reaches us and not the child
        )
        self._family: list[Any] = []
        self._listed = 0.0
        self._messages: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._messages.put(pickle.load(pipe))
        self._messages.put(self._process.wait())

    def run(self, task: Task, sweep: str) -> Ending | None:
        """Return how the run ended, or None if the child had already left of its own accord."""
        assert self._process.stdin is not None
        with suppress(OSError):  # the listener reports the death
            pickle.dump(task, self._process.stdin)
            self._process.stdin.flush()
        allowed = task.method.time_limit + (_PROOF_GRACE if task.wants_proof else GRACE)
        start, clock, message = time.monotonic(), None, None
        while not isinstance(message, Ending):
            if sweep in _ended:
                raise Stopped
            try:
                message = self._messages.get(timeout=_TICK)
            except Empty:
                message = None
            now = time.monotonic()
            clock = now if clock is None and message == STARTED else clock
            seconds = None if clock is None else now - clock
            if isinstance(message, int):
                death = f"its process ended with status {message}"
                return None if self.runs and not message else Ending("crash", seconds, note=death)
            if (megabytes := self._megabytes()) > task.method.memory_limit:
                return Ending("memory", seconds, note=f"killed at {megabytes:,.0f} MB")
            deadline = (start + _LOADING if clock is None else clock) + allowed
            if now > deadline and not isinstance(message, Ending):
                self.kill()
                return Ending("timeout", seconds, note="killed, since it did not stop")
        return message

    def _megabytes(self) -> float:
        import psutil

        if time.monotonic() > self._listed + _RELIST:
            self._family, self._listed = _family_of(self._process.pid), time.monotonic()
        resident = 0
        for process in self._family:
            with suppress(psutil.Error):
                resident += process.memory_info().rss
        return resident / 2**20

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        assert self._process.stdin is not None
        if self.is_alive:
            kill_descendants(self._process.pid)
            self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)


_lock = Lock()
_idle: dict[str, list[_Child]] = {}
_ended: set[str] = set()


def supervise(task: Task, sweep: str) -> Ending:
    """Do one run of a sweep. Raise ``Stopped`` if the sweep is dismissed meanwhile."""
    with _lock:
        child = _idle[sweep].pop() if _idle.get(sweep) else None
    while True:
        if child is not None and (child.library != _library(task) or not child.is_alive):
            child.kill()
            child = None
        child = child or _new_child(task)
        try:
            ending = child.run(task, sweep)
        except BaseException:
            child.kill()
            raise
        # Memory that earlier runs left behind must not count against this one.
        if ending is not None and not (ending.status == "memory" and child.runs):
            break
        child.kill()
    child.runs += 1
    with _lock:
        if ending.status in ("memory", "crash") or sweep in _ended:
            child.kill()
        else:
            _idle.setdefault(sweep, []).append(child)
    return ending._replace(host=platform.node())


def _new_child(task: Task) -> _Child:
    if (own := version_of(task.method.solver)) != task.method.version:
        theirs = f"the worker on {platform.node()} has version {own}"
        raise InputError(f"{theirs}, but the sweep is for {task.method.version}")
    return _Child(_library(task))


def _library(task: Task) -> str:
    """A general solver brings a process of its own, which others should not have to carry."""
    return task.method.solver if task.method.model else "ours"


def dismiss(sweep: str) -> None:
    """End a sweep's children: the idle ones now, and the busy ones within a tick."""
    with _lock:
        _ended.add(sweep)
        children = _idle.pop(sweep, [])
    for child in children:
        child.kill()
