"""Shortest paths in a network."""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from instances.arrays import Array, is_below, last_integer_below, narrow, starts_of
from instances.costs.base import Cost, Value, Violation
from instances.costs.links import Links
from instances.errors import inside
from instances.numbers import Scaled
from instances.reach import Block

_GRID = 2**58  # the longest path that compiled code measures


class Arcs(NamedTuple):
    """The arcs out of point x are ``starts[x]`` up to ``starts[x + 1]``, shortest first."""

    starts: Array
    heads: Array
    lengths: Array
    unit: int

    @classmethod
    def of(cls, links: Links, size: int) -> "Arcs":
        lengths, unit = links.costs.scaled()
        order = np.argsort(lengths, kind="stable")
        order = order[np.argsort(links.sources[order] * len(order) + np.arange(len(order)))]
        starts = starts_of(np.bincount(links.sources, minlength=size))
        return cls(starts, links.targets[order], lengths[order], unit)

    def outwards(self, sources: Iterable[int]) -> Iterator[tuple[int, Any, int]]:
        """Yield (point, distance, first of the nearest sources), nearest first, exactly."""
        # Arcs are queued one at a time, so that a walk that ends early never scans a hub.
        queue: list[tuple[Any, int, int, int, int]] = [(0, s, s, 0, 0) for s in sorted(sources)]
        settled = set()
        while queue:
            distance, source, point, arc, end = heapq.heappop(queue)
            onward = []
            if arc + 1 < end:
                onward.append((distance - self.lengths.item(arc), arc + 1, end))
            if point not in settled:
                settled.add(point)
                yield point, distance, source
                onward.append((distance, self.starts.item(point), self.starts.item(point + 1)))
            for base, arc, end in onward:
                if arc < end:
                    length, head = self.lengths.item(arc), self.heads.item(arc)
                    heapq.heappush(queue, (base + length, source, head, arc, end))


@dataclass(frozen=True, eq=False, repr=False)
class Graph(Cost):
    """c(x, y) is the length of the shortest path along ``edges``, each ``[x, y, length]``."""

    kind = "graph"
    edges: Any
    points: int
    directed: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self._read_switch("directed")
        with inside("edges"):
            self._set(edges=Links.of(self.edges, self.points))

    @property
    def size(self) -> int:
        return self.points

    @cached_property
    def _links(self) -> Links:
        links: Links = self.edges.take(~self.edges.costs.infinite())
        return links if self.directed else links.both_ways()

    @cached_property
    def _arcs(self) -> Arcs:
        return Arcs.of(self._links, self.size)

    def to_json(self) -> dict[str, Any]:
        return {"directed": self.directed, "edges": self.edges.to_json()}

    def _distances(self, xs: Array, ys: Array) -> list[Any]:
        """Return each shortest path in units of the arcs, or None where there is no path."""
        moves = list(zip(xs.tolist(), ys.tolist(), strict=True))
        found = {}
        for x, own in groupby(sorted(moves), key=lambda move: move[0]):
            wanted = {y for _, y in own}
            for y, distance, _ in self._arcs.outwards([x]):
                if y in wanted:
                    found[x, y] = distance
                    wanted.remove(y)
                    if not wanted:
                        break
        return [found.get(move) for move in moves]

    def keys(self, xs: Array, ys: Array) -> Scaled:
        distances = self._distances(xs, ys)
        beyond = math.ceil(max(filter(None, distances), default=0) + self._limit) * 2 + 1
        keys = np.array(
            [beyond if distance is None else distance for distance in distances], object
        )
        return Scaled(narrow(keys), self._arcs.unit)

    def between(self, xs: Array, ys: Array) -> list[Value]:
        step = self.scale / self._arcs.unit
        return [math.inf if far is None else far * step for far in self._distances(xs, ys)]

    def is_infinite(self, xs: Array, ys: Array) -> Array:
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import shortest_path

        sources, which = np.unique(xs, return_inverse=True)
        ends = [end.astype(np.int32) for end in self._links[:2]]
        arcs = coo_array((np.ones(len(ends[0])), ends), shape=(self.size, self.size))
        return np.isinf(shortest_path(arcs.tocsr(), "D", indices=sources)[which, ys])

    def is_free(self, xs: Array, ys: Array) -> Array:
        free: Array = xs == ys
        free[~free] = super().is_free(xs[~free], ys[~free])
        return free

    def cheapest(self, people: Array, allowed: Array, inclusive: bool) -> Array:
        sources, targets, costs = self._links
        backwards = Arcs.of(Links(targets, sources, costs), self.size)
        nearest, waiting = np.zeros(self.size, np.int64), set(people.tolist())
        for point, _, source in backwards.outwards(np.flatnonzero(allowed).tolist()):
            nearest[point] = source
            waiting.discard(point)
            if not waiting:
                break
        return nearest[people]

    @property
    def _limit(self) -> Fraction:
        return self._key_limit * self._arcs.unit

    def prepare(self) -> None:
        import_module("instances.costs.dijkstra")

    def _reach_blocks(self, inclusive: bool) -> Iterator[Block]:
        from instances.costs.dijkstra import within

        starts, heads, lengths, _ = self._arcs
        last, slack = last_integer_below(self._limit, inclusive), 0
        usable = is_below(lengths, self._limit, inclusive)
        if lengths.dtype == object or last > _GRID:
            # Rounded down to a grid, a path loses less than one step for each of its arcs.
            top, bottom = (_GRID / self._limit).as_integer_ratio()
            lengths, last, slack = lengths.astype(object) * top // bottom, _GRID, self.size
        steps = np.where(usable, lengths, last + 1).astype(np.int64)
        first = 0
        for block, distances in within(starts, heads, steps, last):
            doubtful = distances > last - slack
            keep = ~doubtful
            xs, ys = block.people(first)[doubtful], block.targets[doubtful]
            keep[doubtful] = self.affordable(xs, ys, inclusive)
            first += len(block.counts)
            yield block.only(keep)

    def metric_violation(self) -> Violation | None:
        """Shortest paths keep the other axioms, and are symmetric if they are so along each arc."""
        if not self.directed:
            return None
        starts, heads, lengths, _ = self._arcs
        tails = np.repeat(np.arange(self.size), np.diff(starts))
        arcs = list(zip(tails.tolist(), heads.tolist(), lengths.tolist(), strict=True))
        listed = set(arcs)
        for x, y, length in arcs:
            if (y, x, length) not in listed:
                (back,) = self._distances(np.array([y]), np.array([x]))
                if back is None or back > length:
                    return Violation("symmetry", ((x, y), (y, x)))
        return None
