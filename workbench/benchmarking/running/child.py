"""The process that does the runs. Tasks come on standard input, and pickled messages go out.

A message is ``STARTED`` once the run's clock is running, and then the ``Ending``.
"""

import json
import os
import pickle
import shutil
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NoReturn

import numpy as np

import workbench
from instances.costs.separable import Piecewise
from instances.errors import InputError
from instances.files import from_document
from instances.game import Outcome
from instances.instance import Instance
from workbench.benchmarking.running.replaying import replay
from workbench.benchmarking.running.supervising import STARTED, kill_descendants
from workbench.benchmarking.running.tasks import Ending, Method, Task
from workbench.learning.draws import draw_sample
from workbench.learning.learners import LEARNERS, Jury
from workbench.solvers import GENERAL_SOLVERS
from workbench.threads import is_solver_running

_IDLE_SECONDS = 300  # on a cluster, nobody may be left to dismiss us


def serve(scratch: str) -> NoReturn:
    tempfile.tempdir = scratch
    pipe = os.fdopen(os.dup(1), "wb")
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(silence, stream)

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    tasks: SimpleQueue[Task] = SimpleQueue()
    threading.Thread(target=_listen, args=(tasks, scratch), daemon=True).start()
    with suppress(Empty, OSError):
        while True:
            ending = _perform(tasks.get(timeout=_IDLE_SECONDS), lambda: send(STARTED))
            # A solver that is still winding up would take time from the next run.
            is_spent = is_solver_running()
            send(ending)
            if is_spent and ending.status == "timeout":
                break
    _leave(scratch)


def _listen(tasks: SimpleQueue[Task], scratch: str) -> None:
    """The pipe closes however the parent ends, and then so do we, even in the middle of a run."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        _leave(scratch)


def _leave(scratch: str) -> NoReturn:
    try:
        kill_descendants(os.getpid())
        shutil.rmtree(scratch, ignore_errors=True)
    finally:
        os._exit(0)


def _perform(task: Task, started: Callable[[], None]) -> Ending:
    try:
        instance = from_document(json.loads(zlib.decompress(task.packed)))
        if task.proof is not None:
            _proof_file().write_bytes(task.proof)
            return replay(instance, _proof_file())
        return (_solve if task.method.is_exact else _learn)(instance, task, started)
    except InputError as error:
        return Ending("refused", note=str(error))
    except MemoryError:
        return Ending("memory", note="the machine had no more")
    except Exception as error:
        return Ending("crash", note=f"{type(error).__name__}: {error}")


def _proof_file() -> Path:
    return Path(tempfile.gettempdir(), "run.proof.gz")


def _solve(instance: Instance, task: Task, started: Callable[[], None]) -> Ending:
    method, proof = task.method, _proof_file()
    if method.solver in GENERAL_SOLVERS or (
        method.solver == "auto" and not _is_separable(instance)
    ):
        _warm_up(method.solver)
    result = workbench.solve(
        instance,
        method.solver,
        method.time_limit,
        threads=method.threads,
        model=method.model,
        progress=lambda progress: started() if progress.stage == "searching" else None,
        proof=proof if task.wants_proof else None,
    )
    is_late = result.stopped_by == "time limit"
    if is_late and method.solver in GENERAL_SOLVERS:
        _warm_up.cache_clear()  # its process was killed
    return Ending(
        "timeout" if is_late else str(result.status),
        result.seconds,
        result.payoff,
        result.upper_bound,
        result.nodes,
        result.conflicts,
        _bits(result.outcome),
        "the weights are too long for this solver" * (result.stopped_by == "precision"),
        proof=proof.read_bytes() if task.wants_proof else None,
    )


@cache
def _warm_up(solver: str) -> None:
    """Keep late imports, and the start of a general solver's process, off the first run's clock."""
    games = [workbench.generate("network", points=40 if solver == "auto" else 6, labels="random")]
    games += [workbench.generate("3sat", clauses=8)] if solver == "auto" else []
    for game in games:
        workbench.solve(game, solver, threads=1, model=None if solver == "auto" else "textbook")


@cache
def _warm_up_learners() -> None:
    workbench.compare(workbench.generate("network", points=6), epsilons=[])


def _is_separable(instance: Instance) -> bool:
    """Then a sort does it all, and no compiled code is needed."""
    return isinstance(instance.cost, Piecewise) and instance.cost.is_separable


def _learn(instance: Instance, task: Task, started: Callable[[], None]) -> Ending:
    instance.cost.prepare()
    if task.method.solver in LEARNERS and not _is_separable(instance):
        _warm_up_learners()
    started()
    start = time.perf_counter()
    try:
        outcome = _algorithm(instance, task.method)
    except TimeoutError:
        return Ending("timeout", time.perf_counter() - start)
    seconds = time.perf_counter() - start
    if seconds > task.method.time_limit:  # not all of them watch the clock
        return Ending("timeout", seconds)
    return Ending("feasible", seconds, outcome.payoff, classifier=_bits(outcome))


def _algorithm(instance: Instance, method: Method) -> Outcome:
    if method.solver == "target":
        return workbench.publish_target(instance)
    if method.solver == "constant":
        return workbench.best_constant(instance)
    sample, counts = np.arange(len(instance)), instance.masses
    if method.samples is not None:
        sample = np.array(draw_sample(instance, method.samples, method.sample_seed or 0))
        counts = np.bincount(sample, minlength=len(instance))
    jury = Jury.of(method.solver, instance, method.time_limit)
    return jury.publish(instance.labels, sample, counts)


def _bits(outcome: Outcome) -> bytes:
    return np.packbits(outcome.classifier).tobytes()
