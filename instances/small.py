"""Families of small random instances, for trying out claims, and parts of an instance."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from instances.instance import Instance

Family = Callable[[random.Random], Instance]


def _on_a_grid(rng: random.Random, dimensions: int, cost: Callable[[list[Any]], Any]) -> Instance:
    size = rng.randint(3, 8)
    places = [[rng.randrange(6) for _ in range(dimensions)] for _ in range(size)]
    return Instance(rng.choices([-1, 1], k=size), cost(places))


def _axes(places: list[Any]) -> dict[str, Any]:
    alphas = np.eye(len(places[0]), dtype=int).tolist()
    pieces = [{"kind": "linear", "coordinates": places, "alpha": alpha} for alpha in alphas]
    return pieces[0] if len(pieces) == 1 else {"kind": "minimum", "pieces": pieces}


def _distance(places: list[Any]) -> dict[str, Any]:
    return {"kind": "euclidean", "coordinates": places}


FAMILIES: dict[str, Family] = {
    "two-pieces": lambda rng: _on_a_grid(rng, 2, _axes),
    "three-pieces": lambda rng: _on_a_grid(rng, 3, _axes),
    "separable": lambda rng: _on_a_grid(rng, 1, _axes),
    "plane": lambda rng: _on_a_grid(rng, 2, _distance),
}


def subset(instance: Instance, points: Sequence[int]) -> Instance:
    """Keep only these points, with their costs. A sparse or graph cost becomes a matrix."""
    cost = instance.cost
    if cost.kind in ("matrix", "sparse", "graph"):
        values = cost.between(np.repeat(points, len(points)), np.tile(points, len(points)))
        document = {"kind": "matrix", "values": np.array(values, object).reshape(len(points), -1)}
    else:
        document = _of_points(cost.document(), points)
    names = None if instance.points is None else [instance.points[point] for point in points]
    kept = np.array(points)
    return Instance(instance.labels[kept], document, instance.weights[kept], names, instance.ties)


def _of_points(cost: dict[str, Any], points: Sequence[int]) -> dict[str, Any]:
    lists = cost.keys() & {"coordinates", "strings", "c1", "c2"}
    kept = {key: [cost[key][point] for point in points] for key in lists}
    if "pieces" in cost:
        kept["pieces"] = [_of_points(piece, points) for piece in cost["pieces"]]
    return cost | kept
