"""The proof file: a classifier, its claims, and the steps that a search has recorded."""

import gzip
import io
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from instances.instance import Instance
from instances.streams import Source, writing
from workbench.proofs.argument import Draft, Goal, Scratch, in_order
from workbench.proofs.checker import FORMAT, VERSION, long_integers
from workbench.result import Result


@contextmanager
def drafting(instance: Instance) -> Iterator[Draft]:
    with tempfile.SpooledTemporaryFile(2**26) as file, long_integers():
        yield Draft(Goal(instance.mass_of(instance.positive)), Scratch(file))


def save_proof(draft: Draft, result: Result, path: Source) -> None:
    instance, solution = result.outcome.instance, result.to_json()
    claims = {key: solution[key] for key in ("payoff", "upper_bound", "accepted")}
    head = json.dumps({"format": FORMAT, "version": VERSION, **claims}, separators=(",", ":"))
    limit = int(result.upper_bound * instance.total_mass) - instance.mass_of(~instance.positive)
    with writing(path) as file:
        packed = gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0)
        with io.BufferedWriter(packed, 2**18) as stream:
            stream.write(f"{head}\n".encode())
            stream.writelines(in_order(draft, limit))
