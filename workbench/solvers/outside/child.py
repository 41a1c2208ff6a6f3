"""The child's side: requests come on standard input, and pickled messages go out.

A message is a report, None at the end of a job, or the text of an error.
"""

import os
import pickle
import sys
from importlib import import_module
from queue import SimpleQueue
from threading import Lock, Thread

from workbench.solvers.outside import Request

_BACK_ENDS = {"cpsat": "cpsat", "highs": "mathopt", "scip": "mathopt", "rc2": "rc2"}


def serve(solver: str) -> None:
    pipe, lock = os.fdopen(os.dup(1), "wb"), Lock()
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # solvers print even when told not to
        os.dup2(silence, stream)

    def send(message: object) -> None:
        with lock:
            pickle.dump(message, pipe)
            pipe.flush()

    requests: SimpleQueue[Request] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        back_end = getattr(import_module(f"{__package__}.{_BACK_ENDS[solver]}"), solver)
        while True:
            back_end(requests.get(), send)
            send(None)
    except Exception as error:
        send(f"{type(error).__name__}: {error}")
    finally:
        os._exit(1)


def _listen(requests: SimpleQueue[Request]) -> None:
    """The pipe closes however the parent ends, and then so do we, even in the middle of a solve."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
