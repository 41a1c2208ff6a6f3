"""Telling whether a solver that was told to stop is still running."""

import threading

SOLVER_THREAD = "workbench solver"


def is_solver_running() -> bool:
    return any(thread.name == SOLVER_THREAD for thread in threading.enumerate())
