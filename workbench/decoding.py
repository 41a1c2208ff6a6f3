"""``decode``: from a solution of a reduced instance back to the source problem."""

import os
from collections.abc import Mapping
from typing import Any

from instances.errors import InputError, in_file, quote
from instances.files import accepted_in
from instances.game import evaluate
from instances.instance import Instance
from instances.rationals import fraction_text
from instances.streams import read_json
from reductions.hardness.provenance import reduction_of
from reductions.hardness.sat_to_game import SatAnswer
from reductions.hardness.sets_to_game import CoverAnswer
from workbench.result import Result


def decode(instance: Instance, solution: Any) -> SatAnswer | CoverAnswer:
    """Decode a ``Result``, a solution file or its JSON, or a list of accepted points.

    An assignment, cover or clique is checked here. "Unsatisfiable" and "optimal" rest on the
    solution's word that it is a proved optimum, which counts only if its payoff is this instance's.
    """
    reduction = reduction_of(instance)
    if isinstance(solution, str | os.PathLike):
        with in_file(solution):
            return reduction.decode(*_claims(instance, read_json(solution)))
    if isinstance(solution, Result):
        solution = solution.to_json()
    document = solution if isinstance(solution, Mapping) else {"accepted": solution}
    return reduction.decode(*_claims(instance, document))


def _claims(instance: Instance, document: Any) -> tuple[list[int], bool]:
    accepted = accepted_in(document, instance)
    if document.get("status") != "optimal" or "payoff" not in document:
        return accepted, False
    payoff = fraction_text(evaluate(instance, accepted).payoff)
    if document["payoff"] != payoff:
        cause = f"says {quote(document['payoff'])}, but the classifier earns {quote(payoff)}"
        raise InputError(f"{cause}; is it a solution of another instance?", "payoff")
    return accepted, document.get("upper_bound") == payoff
