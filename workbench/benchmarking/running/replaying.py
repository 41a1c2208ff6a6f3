"""Replaying a proof, as a kind of run, so that many can go at once."""

from instances.errors import InputError
from instances.instance import Instance
from instances.streams import Source
from workbench.benchmarking.running.tasks import Ending
from workbench.proofs.verifying import verify


def replay(instance: Instance | Source, proof: Source) -> Ending:
    """Return the bounds that the proof shows, or a refusal with its reason."""
    try:
        verdict = verify(instance, proof)
    except InputError as error:
        return Ending("refused", note=error.cause)
    if not verdict.valid:
        return Ending("refused", note=str(verdict.reason))
    return Ending("feasible", payoff=verdict.payoff, upper_bound=verdict.upper_bound)
