"""``check_set``: hold a folder to its manifest, trusting nothing that can be worked out again."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from instances.contents import sha256
from instances.errors import InputError, in_file, quote
from instances.instance import Instance
from instances.streams import Source, read_json
from workbench.benchmarking.bounds import Bounds, Contradiction, read_share
from workbench.benchmarking.running.dispatching import progress_bar
from workbench.benchmarking.sets.evidence import entry_from, stored_bytes
from workbench.benchmarking.sets.manifest import (
    FOLDERS,
    MANIFEST,
    RECIPE,
    Entry,
    Inconsistent,
    read_manifest,
)
from workbench.benchmarking.sets.recipes import Draw, Recipe, read_recipe
from workbench.benchmarking.sources import drawn
from workbench.proofs.verifying import verify


class SetCheck(NamedTuple):
    instances: int
    problems: tuple[str, ...]
    optima: dict[str, int]
    """How many of the sound entries' optima rest on each kind of evidence."""
    open: int
    proofs_replayed: int

    @property
    def valid(self) -> bool:
        return not self.problems


def check_set(folder: Source, *, proofs: bool = True, progress: bool = False) -> SetCheck:
    """Draw each instance again, compare the bytes, play its classifier and replay its proof."""
    folder = Path(folder)
    try:
        entries = read_manifest(folder).entries
    except Inconsistent as error:
        return SetCheck(0, (str(error),), {}, 0, 0)
    try:
        recipe = read_recipe(folder / RECIPE)
    except InputError as error:
        return SetCheck(len(entries), (str(error),), {}, 0, 0)
    draws, sound = {draw.name: draw for draw in recipe.draws}, []
    problems = [*_misfits(folder, entries, draws)]
    with progress_bar(progress, "checking", len(entries)) as bar:
        for entry in (entry for entry in entries if entry.name in draws):
            try:
                _check(folder, entry, recipe, draws[entry.name], proofs)
                sound.append(entry)
            except (InputError, Contradiction) as error:
                problems.append(str(error))
            bar.update()
    bases = Counter(e.bounds.upper_by for e in sound if e.bounds.optimum is not None)
    if not proofs and "proof" in bases:
        bases["proof not replayed"] = bases.pop("proof")
    replayed = sum(entry.proof_sha256 is not None for entry in sound) * proofs
    return SetCheck(len(entries), (*problems,), dict(bases), len(sound) - bases.total(), replayed)


def _misfits(folder: Path, entries: tuple[Entry, ...], draws: dict[str, Draw]) -> Iterator[str]:
    counts = Counter(entry.name for entry in entries)
    for name in sorted(counts.keys() | draws.keys()):
        if counts[name] != (name in draws):
            times = f"{counts[name]} times, and the recipe makes it {int(name in draws)}"
            yield f"{folder / MANIFEST}: lists {name} {times}"
    listed = {e.to_json()[key] for e in entries for key in ("file", "solution", "proof")}
    for path in sorted(path for name in FOLDERS for path in (folder / name).glob("[!.]*")):
        if path.relative_to(folder).as_posix() not in listed:
            yield f"{path}: is not in the manifest"


def _check(folder: Path, entry: Entry, recipe: Recipe, draw: Draw, proofs: bool) -> None:
    files = entry.files
    for file, digest in ((files.instance, entry.sha256), (files.proof, entry.proof_sha256)):
        if digest is not None and sha256(stored_bytes(folder / file)) != digest:
            raise InputError(
                "has changed: its SHA-256 is not the manifest's", file=str(folder / file)
            )
    loaded, has_proof = drawn(recipe, draw), entry.proof_sha256 is not None
    stated, found = (
        entry.to_json(),
        entry_from(folder, loaded, entry.has_solution, has_proof).to_json(),
    )
    for key in (key for key in found if stated[key] != found[key]):
        cause = f"is {quote(stated[key])}, but the recipe and the files give {quote(found[key])}"
        raise InputError(cause, f"{entry.name}.{key}", str(folder / MANIFEST))
    if has_proof and proofs:
        _replay(folder, entry, loaded.instance)


def _replay(folder: Path, entry: Entry, instance: Instance) -> None:
    claimed = read_share(read_json(folder / entry.files.solution)["upper_bound"])
    with in_file(path := folder / entry.files.proof):
        verdict = verify(instance, path)
        if not verdict.valid or verdict.upper_bound is None:
            raise InputError(f"is no proof: {verdict.reason}")
        if verdict.upper_bound > claimed:
            raise InputError(
                f"proves only the bound {quote(verdict.upper_bound)}, not {quote(claimed)}"
            )
    entry.bounds.meet(Bounds.claimed("proof", verdict.payoff, verdict.upper_bound)).check(
        entry.name
    )
