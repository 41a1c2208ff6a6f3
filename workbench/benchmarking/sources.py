"""What a sweep may run on: sets, recipes, folders, files and instances, as one list."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from instances.contents import file_bytes, sha256
from instances.errors import InputError, in_file, quote
from instances.examples import example
from instances.files import load
from instances.instance import Instance
from instances.streams import suffix
from workbench.benchmarking.bounds import Bounds, read_share
from workbench.benchmarking.generating import is_as_generated
from workbench.benchmarking.results import Subject
from workbench.benchmarking.sets.manifest import MANIFEST, Entry, read_manifest
from workbench.benchmarking.sets.recipes import STANDARD, Draw, Recipe, read_recipe

_ORIGIN = ("family", "seed", "parameters", "satisfiable")


class Loaded(NamedTuple):
    subject: Subject
    contents: bytes
    instance: Instance


def loaders(source: Any) -> Iterator[Callable[[], Loaded]]:
    """Yield a function for each instance, so that they can be counted first and held one by one."""
    if isinstance(source, str | os.PathLike):
        yield from _from_path(os.fspath(source))
    elif isinstance(source, Recipe):
        yield from (partial(drawn, source, draw) for draw in source.draws)
    elif isinstance(source, Instance):
        yield partial(_given, "", source)
    elif isinstance(source, Mapping) and all(isinstance(v, Instance) for v in source.values()):
        yield from (partial(_given, str(name), instance) for name, instance in source.items())
    elif isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        for part in source:
            yield from loaders(part)
    else:
        raise TypeError(f"expected paths, recipes or instances, not {quote(source)}")


def _from_path(path: str) -> Iterator[Callable[[], Loaded]]:
    if os.path.isfile(os.path.join(path, MANIFEST)):
        yield from (partial(_listed, Path(path), entry) for entry in read_manifest(path).entries)
    elif os.path.isdir(path):
        files = sorted(file for file in Path(path).iterdir() if suffix(file) == ".json")
        if not (files := [file for file in files if not file.name.startswith(".")]):
            raise InputError(f"holds neither a {MANIFEST} nor .json files", file=path)
        yield from (partial(_from_file, str(file)) for file in files)
    elif path == STANDARD or suffix(path) == ".toml":
        yield from loaders(read_recipe(path))
    elif path.startswith("example:"):
        yield partial(_given, path.removeprefix("example:"), example(path.removeprefix("example:")))
    else:
        yield partial(_from_file, path)


def drawn(recipe: Recipe, draw: Draw) -> Loaded:
    with in_file(recipe.file):
        loaded = _loaded(draw.name, draw.instance(), is_generated=True)
    return _knowing(loaded, recipe.bounds(draw.name, loaded.subject.hash))


def _listed(folder: Path, entry: Entry) -> Loaded:
    path = folder / entry.files.instance
    loaded = _loaded(entry.name, load(path), is_generated=True)
    if loaded.subject.hash != entry.sha256:
        raise InputError("is not the instance that the manifest lists", file=str(path))
    return _knowing(loaded, Bounds.claimed("manifest", *entry.bounds[:2]))


def _from_file(path: str) -> Loaded:
    name = Path(Path(path).stem if path.lower().endswith(".gz") else path).stem
    return _given(name, load(path))


def _given(name: str, instance: Instance) -> Loaded:
    """Provenance survives edits, so it counts only where drawing again gives the same bytes."""
    return _loaded(name, instance, is_as_generated(instance))


def _loaded(name: str, instance: Instance, is_generated: bool) -> Loaded:
    contents, record = file_bytes(instance), instance.provenance if is_generated else {}
    digest, known = sha256(contents), Bounds()
    if "optimum" in record:
        known = Bounds.claimed("construction", *[read_share(record["optimum"])] * 2)
    origin = {key: record[key] for key in _ORIGIN if key in record}
    subject = Subject(digest, name or digest[:12], len(instance), instance.cost.kind, origin, known)
    return Loaded(subject, contents, instance)


def _knowing(loaded: Loaded, bounds: Bounds) -> Loaded:
    known = loaded.subject.known.meet(bounds).check(loaded.subject.name)
    return loaded._replace(subject=loaded.subject._replace(known=known))
