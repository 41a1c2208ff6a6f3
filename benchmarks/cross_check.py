"""Holds auto to RC2 and CP-SAT on the textbook model, and to its own proof, on seeded instances.

.venv/bin/python benchmarks/cross_check.py [FIRST_SEED END_SEED]
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import workbench


def instance(seed: int) -> workbench.Instance:
    rng = random.Random(seed)
    size, neighbours = rng.randint(30, 150), rng.randint(3, 9)
    family, settings = rng.choice(
        [
            ("points", {"dimension": rng.randint(2, 5), "neighbours": neighbours + 3}),
            ("network", {"neighbours": min(neighbours, 2 + 400 // size)}),
            ("network", {"model": "barabasi-albert", "neighbours": 4}),
            ("hamming", {"length": 8}),
            ("edit", {}),
            ("metric", {"neighbours": neighbours}),
            ("minimum", {"pieces": rng.randint(2, 4)}),
        ]
    )
    settings |= {"points": size, "labels": "random", "max_weight": rng.choice([1, 9, 1000])}
    return workbench.generate(family, seed=seed, **settings)


def main(seeds: range, proof: Path) -> None:
    tally: Counter[str] = Counter()
    for seed in seeds:
        game = instance(seed)
        ours = workbench.solve(game, proof=proof)
        assert workbench.verify(game, proof)[:3] == (True, ours.payoff, ours.payoff), seed
        tally["branched"] += bool(ours.nodes)
        for solver in ("rc2", "cpsat"):
            theirs = workbench.solve(game, solver, 1, model="textbook")
            assert theirs.payoff <= ours.payoff <= theirs.upper_bound, (seed, solver)
            tally[f"{solver} {theirs.status}"] += 1
        if (seed + 1) % 100 == 0 or seed == seeds[-1]:
            print(seed + 1, dict(tally), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(range(*map(int, sys.argv[1:] or [2000])), Path(folder, "proof.gz"))
