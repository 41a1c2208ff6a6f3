"""Signals between long work, compiled or not, and the thread that watches it."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import TIMEOUT_MAX, Event, Timer

import numpy as np

cold_start = Event()
"""Set once this process has had to compile something that was not in numba's cache."""


class Stopped(Exception):
    """The work was abandoned on request."""


class Stop:
    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)  # an array, so that compiled loops can watch it

    def request(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Stopped


@contextmanager
def stop_after(seconds: float | None) -> Iterator[Stop]:
    stop = Stop()
    timer = Timer(TIMEOUT_MAX if seconds is None else min(seconds, TIMEOUT_MAX), stop.request)
    timer.daemon = True
    timer.start()
    try:
        yield stop
    finally:
        timer.cancel()
