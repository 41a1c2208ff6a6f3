"""``build_set``: from a recipe to a folder. The manifest comes last, and marks it as finished."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from instances.errors import InputError
from instances.files import load
from instances.streams import (
    Source,
    read_bytes,
    read_json,
    read_text,
    write_bytes,
    write_text,
    writing,
)
from workbench.benchmarking.bounds import share_text
from workbench.benchmarking.folders import make_folders
from workbench.benchmarking.results import Subject
from workbench.benchmarking.running.dispatching import Place, progress_bar
from workbench.benchmarking.running.tasks import DEFAULT_MEGABYTES, Ending, Method, Task, version_of
from workbench.benchmarking.sets.description import description
from workbench.benchmarking.sets.evidence import entry_from
from workbench.benchmarking.sets.manifest import (
    DESCRIPTION,
    FOLDERS,
    MANIFEST,
    RECIPE,
    Entry,
    Files,
    Manifest,
    write_manifest,
)
from workbench.benchmarking.sets.recipes import Recipe, read_recipe
from workbench.benchmarking.sources import Loaded
from workbench.benchmarking.spool import Spool, spooled
from workbench.solvers import SolverError


def build_set(
    recipe: Recipe | Source,
    folder: Source,
    *,
    time_limit: float | None = None,
    memory_limit: int = DEFAULT_MEGABYTES,
    solve: bool = True,
    proofs: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Manifest:
    """Draw a recipe's instances, solve each within the limits, and write it all to a new folder.

    A build that was cut short goes on from where it was. ``time_limit`` is by default the recipe's.
    """
    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    limit = recipe.time_limit if time_limit is None else time_limit
    method, place = Method.named("auto", limit, memory_limit), Place.of(jobs, scheduler)
    _check_free(folder := Path(folder), recipe)
    with spooled(recipe, progress) as spool:
        make_folders(folder)
        write_text(folder / RECIPE, recipe.text)
        make_folders(*(folder / name for name in FOLDERS[: 1 + solve + (solve and proofs)]))
        for subject in spool.subjects.values():
            write_bytes(folder / Files.of(subject.name).instance, spool.contents(subject))
        if solve:
            _solve(spool, folder, Task(method, b"", proofs), place, progress)
        entries = [_entry(folder, subject) for subject in spool.subjects.values()]
    seconds = method.time_limit if solve else None
    manifest = Manifest(recipe.name, recipe.description, version_of("auto"), seconds, (*entries,))
    write_text(folder / DESCRIPTION, description(manifest))
    write_manifest(manifest, folder)
    return manifest


def _check_free(folder: Path, recipe: Recipe) -> None:
    if (folder / MANIFEST).exists():
        raise InputError("already holds a set; choose another folder", file=str(folder))
    if names := {path.name for path in folder.glob("[!.]*")}:  # a kill may leave a hidden draft
        # A README can only be ours if the build got that far.
        ours = {RECIPE, *FOLDERS, *([DESCRIPTION] if FOLDERS[0] in names else [])}
        if RECIPE not in names or names - ours or read_text(folder / RECIPE) != recipe.text:
            cause = "holds files other than an unfinished build of this recipe"
            raise InputError(f"{cause}; choose another folder", file=str(folder))


def _entry(folder: Path, subject: Subject) -> Entry:
    path, *others = (folder / file for file in Files.of(subject.name))
    loaded = Loaded(subject, read_bytes(path), load(path))
    return entry_from(folder, loaded, *map(Path.exists, others))


def _solve(spool: Spool, folder: Path, task: Task, place: Place, progress: bool) -> None:
    missing = [s for s in spool.subjects.values() if not _is_done(folder, Files.of(s.name), task)]
    total, crashes = len(spool.subjects), []

    def tasks() -> Iterator[tuple[Files, Task]]:
        for subject in missing:
            files = Files.of(subject.name)
            for stale in (files.solution, files.proof):
                (folder / stale).unlink(missing_ok=True)
            yield files, task._replace(packed=spool.packed(subject))

    bar = progress_bar(progress, "solving", total, total - len(missing))
    with bar, closing(place.run(tasks())) as batches:
        for batch in batches:
            for files, ending in batch:
                _save(folder, files, task.method, ending)
                crashes += [f"{files.instance}: {ending.note}"] * (ending.status == "crash")
            bar.update(len(batch))
    if crashes:
        raise SolverError(f"{len(crashes)} crashed, and building again retries them; {crashes[0]}")


def _is_done(folder: Path, files: Files, task: Task) -> bool:
    if (
        not (folder / files.solution).exists()
        or task.wants_proof != (folder / files.proof).exists()
    ):
        return False
    run = read_json(folder / files.solution)
    return isinstance(run, dict) and run.get("time_limit") == task.method.time_limit


def _save(folder: Path, files: Files, method: Method, ending: Ending) -> None:
    if ending.accepted is None:
        return
    if ending.proof is not None:
        with writing(folder / files.proof) as stream:  # it is packed already
            stream.write(ending.proof)
    solution = {
        "status": "optimal" if ending.status == "optimal" else "feasible",
        "payoff": share_text(ending.payoff),
        "upper_bound": share_text(ending.upper_bound),
        "solver": method.solver,
        "time_limit": method.time_limit,
        "seconds": round(ending.seconds or 0, 6),
        "nodes": ending.nodes,
        "conflicts": ending.conflicts,
        "accepted": ending.accepted,
    }
    write_text(folder / files.solution, json.dumps(solution) + "\n")
