"""Times Algorithms 1 and 2 on random points under the costs max(0, y_i - x_i), one for each axis.

.venv/bin/python benchmarks/algorithms.py
"""

import time
from itertools import product

import numpy as np

import workbench


def population(size: int, pieces: int) -> workbench.Instance:
    rng = np.random.default_rng(size + pieces)
    places = rng.normal(scale=3, size=(size, pieces)).round(6)
    labels = np.where(places.sum(axis=1) + rng.normal(size=size) > 0, 1, -1)
    axes = [{"kind": "linear", "coordinates": places, "alpha": a} for a in np.eye(pieces)]
    return workbench.Instance(labels, {"kind": "minimum", "pieces": axes})


def literal(instance: workbench.Instance) -> int:
    """Score every vector of the corrected Algorithm 2 from scratch, and return the best."""
    places = np.rint(instance.cost.pieces[0].coordinates.floats.T * 10**6).astype(int)
    two, best = 2 * 10**6, int((~instance.positive).sum())
    for vector in product(*([-(2**60), *(axis + two)] for axis in places)):
        accepted = (places >= np.array(vector)[:, None]).all(axis=0)
        if accepted.any():
            let_in = (places > places[:, accepted].min(axis=1)[:, None] - two).any(axis=0)
            best = max(best, int((let_in == instance.positive).sum()))
    return best


def main() -> None:
    runs = [(workbench.algorithm1, 1, 10**6)]
    for learn in (workbench.algorithm2, workbench.algorithm2_as_printed):
        runs += [(learn, 2, 10_000), (learn, 3, 500)]
    for learn, pieces, size in [
        *runs,
        (workbench.algorithm2, 2, 500),
        (workbench.algorithm2, 3, 70),
    ]:
        instance, start = population(size, pieces), time.perf_counter()
        learned, seconds = learn(instance), time.perf_counter() - start
        line = f"{learned.algorithm:22} k = {pieces}, m = {size:>9,}: {seconds:.3f} s"
        if size**pieces < 10**6:
            start = time.perf_counter()
            assert literal(instance) == learned.score * size
            slow = time.perf_counter() - start
            line += f"; literal enumeration {slow:.1f} s, {slow / seconds:.0f} times as long"
        print(line)


if __name__ == "__main__":
    main()
