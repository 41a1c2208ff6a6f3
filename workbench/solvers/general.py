"""The general solvers: encode the game, run the solver in a child process, and weigh its word."""

from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from reductions.encodings import Encoding, encode_maxsat, encode_mip
from workbench.solvers import Job, Search
from workbench.solvers.outside import Request, processes

TRUSTED_BITS = {"cpsat": 48, "highs": 24, "scip": 24}
"""A solver's bound counts while the objective's coefficients add up to at most this many bits.

CP-SAT reports through doubles. SCIP has given false optima at weights near 2^35. Longer weights
are rounded against us first, so the bound stays true, though it may leave a small gap.
"""


def prepare(job: Job) -> Search:
    processes.start_early(job.solver)
    for module in ("reductions.game_to_cover", "reductions.kernel", "reductions.slots"):
        import_module(module)
    return _search


def _search(job: Job) -> None:
    assert job.model is not None
    encoding: Encoding[Any]
    problem: Any
    if job.solver == "rc2":
        encoding = encode_maxsat(job.instance, job.model, job.stop)
        problem, bits = encoding.target, 0
    else:
        encoding = encode_mip(job.instance, job.model, job.stop)
        problem, bits = encoding.target.coarsened(TRUSTED_BITS[job.solver])
    total = job.instance.total_mass

    def report(values: Any) -> None:
        job.found(total - encoding.misclassified(values), partial(encoding.classifier, values))

    report(np.zeros(0))
    job.proved(total - encoding.unavoidable)
    if not encoding.negatives:
        return
    request = Request(problem, encoding.negatives, job.threads)
    for message in processes.ask(job.solver, request, job.stop):
        if isinstance(message, int):
            job.proved(total - encoding.offset - (message << bits))
        else:
            report(message)
