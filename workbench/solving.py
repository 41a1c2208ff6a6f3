"""``solve``: one way in to every solver.

The solver runs in a thread of its own and reports to a ``Job``. The calling thread keeps the time
and hears Ctrl-C, so it can answer at once, whatever the solver is doing.
"""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from numbers import Integral, Real
from threading import Event, Thread

from instances import limits
from instances.errors import InputError, quote, unknown
from instances.game import Outcome, best_constant, play, publish_target
from instances.instance import Instance
from instances.signals import Stop, Stopped, cold_start, stop_after
from instances.streams import Source, check_writable
from reductions.encodings import MODELS
from workbench.proofs.writing import drafting, save_proof
from workbench.result import Progress, Result
from workbench.solvers import GENERAL_SOLVERS, SOLVERS, Job
from workbench.threads import SOLVER_THREAD

_TICK, _GRACE = 0.1, 0.3  # seconds between reports, and for the solver to wind up


def solve(
    instance: Instance,
    solver: str = "auto",
    time_limit: float | None = None,
    *,
    threads: int | None = None,
    model: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    proof: Source | None = None,
) -> Result:
    """Find OPT and a classifier that earns it.

    At ``time_limit`` seconds, or on Ctrl-C, return the best classifier so far and a true upper
    bound. The clock starts once the solver's code is loaded. ``model`` is ``strong`` (the default)
    or ``textbook``, for the general solvers. ``progress`` is called about ten times a second.
    ``proof`` names a file for a proof of the result, which ``verify`` checks.

    >>> game = Instance([1, -1, 1], {"kind": "euclidean", "coordinates": [[0], [1], [5]]})
    >>> result = solve(game)
    >>> result.status == "optimal", result.payoff, result.accepted
    (True, Fraction(2, 3), (2,))
    """
    _check(instance, solver, time_limit, threads, model)
    if solver in GENERAL_SOLVERS:
        model = model or MODELS[0]
    # The general solvers repeat their answers most surely on one thread.
    threads = threads or (min(2, os.cpu_count() or 1) if solver == "auto" else 1)
    constant = best_constant(instance)
    job = Job(instance, solver, model, int(threads), constant.correct_mass, instance.total_mass)
    limit = math.inf if time_limit is None else float(time_limit)
    if proof is None:
        return _result(job, constant, limit, progress)
    if solver != "auto":
        raise InputError(f"{solver} writes no proof; the solver auto does")
    check_writable(proof)
    with drafting(instance) as job.draft:
        result = _result(job, constant, limit, progress)
        save_proof(job.draft, result, proof)
    return result


def _result(
    job: Job, constant: Outcome, limit: float, progress: Callable[[Progress], object] | None
) -> Result:
    run, instance = _Run(job), job.instance
    stopped_by = run.watch(limit, progress)
    outcomes = [constant] if run.target is None else [constant, run.target]
    if job.classifier is not None:
        outcomes.append(play(instance, job.classifier()))
    best, bound = max(reversed(outcomes), key=lambda outcome: outcome.correct_mass), job.bound
    return Result(
        best,
        instance.share(bound),
        job.solver,
        job.model,
        run.seconds,
        None if best.correct_mass == bound else stopped_by or "precision",
        None if run.target is None else run.target.payoff,
        constant.payoff,
        job.nodes,
        job.conflicts,
    )


class _Run:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.target: Outcome | None = None
        self._started: float | None = None
        self._error: BaseException | None = None
        self._ended = Event()

    @property
    def seconds(self) -> float:
        return 0.0 if self._started is None else time.perf_counter() - self._started

    def watch(self, limit: float, progress: Callable[[Progress], object] | None) -> str | None:
        """Run the solver until it ends. Return the reason if it had to be stopped."""
        stopped_by = None
        try:
            Thread(target=self._work, name=SOLVER_THREAD, daemon=True).start()
            while not self._ended.wait(max(0.001, min(_TICK, limit - self.seconds))):
                if self.seconds > limit:
                    stopped_by = "time limit"
                    break
                if progress is not None:
                    progress(self._progress())
        except KeyboardInterrupt:
            stopped_by = "interrupt"
        finally:
            self.job.stop.request()
        is_recording = self.job.draft is not None and self._started is not None
        self._ended.wait(None if is_recording else _GRACE)
        if self._error is not None:
            raise self._error
        return stopped_by

    def _progress(self) -> Progress:
        job, waiting = self.job, "compiling" if cold_start.is_set() else "loading"
        shares = job.instance.share(job.earned), job.instance.share(job.bound)
        return Progress(waiting if self._started is None else "searching", *shares, self.seconds)

    def _work(self) -> None:
        job = self.job
        try:
            search = import_module(SOLVERS[job.solver]).prepare(job)
            job.instance.cost.prepare()
            self._started = time.perf_counter()
            job.stop.check()
            self.target = publish_target(job.instance, job.stop)
            job.earned = max(job.earned, self.target.correct_mass)
            search(job)
        except Stopped:
            pass
        except BaseException as error:
            self._error = error
        finally:
            self._ended.set()


def _check(instance: Instance, solver: str, limit: object, threads: object, model: object) -> None:
    if not isinstance(instance, Instance):
        raise TypeError(f"expected an Instance, such as load() returns, not {quote(instance)}")
    if solver not in SOLVERS:
        raise unknown("solver", solver, SOLVERS)
    check_time_limit(limit)
    if threads is not None and not (isinstance(threads, Integral) and 1 <= int(threads) <= 1024):
        raise InputError(f"threads must be a whole number from 1 to 1024, found {quote(threads)}")
    if model is not None and model not in MODELS:
        raise unknown("model", model, MODELS)
    if model is not None and solver not in GENERAL_SOLVERS:
        raise InputError(f"{solver} takes no model; {', '.join(GENERAL_SOLVERS)} do")
    if solver == "brute-force" and limit is None and len(instance) > limits.BRUTE_FORCE_POINTS:
        most = f"at most {limits.BRUTE_FORCE_POINTS} points without a time limit"
        raise InputError(f"brute-force takes {most}, and there are {len(instance):,}")


def check_time_limit(limit: object) -> None:
    if limit is not None and not (isinstance(limit, Real) and float(limit) >= 0):
        raise InputError(f"the time limit must be 0 or more seconds, found {quote(limit)}")


@contextmanager
def within_time(limit: float | None) -> Iterator[Stop]:
    """Give work a ``Stop`` for the limit, and raise ``TimeoutError`` if the work stops."""
    check_time_limit(limit)
    try:
        with stop_after(limit) as stop:
            yield stop
    except Stopped:
        raise TimeoutError(f"not finished in {limit} seconds") from None
