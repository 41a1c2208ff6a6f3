"""Seeded instances, as the JSON of their files. Small ones are rich in costs of exactly 2."""

import random
from fractions import Fraction
from itertools import combinations

KINDS = (
    *("matrix", "sparse", "euclidean", "manhattan", "chebyshev", "hamming", "edit", "graph"),
    *("separable", "linear", "minimum"),
)
WEIGHTS = ("unit", "small", "fractions", "decimals", "near 2^90", "mixed")
JUST_UNDER, JUST_OVER = "1." + "9" * 30, "2." + "0" * 29 + "1"


def document(labels, cost, **more):
    return {"format": "strategic-instance", "version": 1, "labels": labels, "cost": cost, **more}


def weights(rng, n, style):
    draw = {
        "unit": lambda: 1,
        "small": lambda: rng.randint(0, 9),
        "fractions": lambda: f"{rng.randint(0, 9)}/{rng.randint(1, 12)}",
        "decimals": lambda: f"0.{rng.getrandbits(110)}",
        "near 2^90": lambda: 2**90 + rng.randint(0, 9),
        "mixed": lambda: rng.choice([0, 1, 2, 2**53, 2**53 + 1, 2**90, 2**90 + 1]),
    }[style]
    values = [draw() for _ in range(n)]
    return values if any(Fraction(value) for value in values) else [1] * n


def small(seed, kind, most=9, style=None):
    rng = random.Random(f"{kind} {seed}")
    n = rng.randint(1, most) if seed % 5 == 0 else rng.randint(most - 2, most)
    return document(
        [rng.choice([-1, 1]) for _ in range(n)],
        _cost(rng, n, kind),
        weights=weights(rng, n, style or WEIGHTS[seed % len(WEIGHTS)]),
        ties=rng.choice(["stay", "move"]),
    )


def _cost(rng, n, kind):
    cost = {"kind": kind, "scale": rng.choice([1, 1, 1, 2, 0.5, "2/3"])}
    prices = [0, 0.7, 1.3, 1, 2, 2, 3, 4, "inf", "inf", JUST_UNDER, JUST_OVER, "4/3", 0.1 + 0.2]
    prices = rng.choice([prices, prices[:10], [1.5, 2, 2.5, 3], [1, 1, 3, "inf"]])
    levels = [0, 0.1, 0.7, 1.2, 1.3, 1.6, 2, 2.1, 2.7, 3.3, 4, -1.3]
    levels += rng.choice([[], [], [JUST_UNDER, JUST_OVER, "1/3", "7/3"]])
    pairs = [(x, y) for x in range(n) for y in range(n)]
    if kind == "matrix":
        values = [[rng.choice(prices) for _ in range(n)] for _ in range(n)]
        is_symmetric = rng.random() < 0.4
        for x, y in pairs:
            values[x][y] = values[y][x] if is_symmetric else values[x][y]
        for x in range(n):
            values[x][x if is_symmetric or rng.random() < 0.8 else rng.randrange(n)] = 0
        return cost | {"values": values}
    if kind == "sparse":
        is_symmetric = rng.random() < 0.6
        listed = [(x, y) for x, y in pairs if x < y or (x > y and not is_symmetric)]
        entries = [[x, y, rng.choice(prices)] for x, y in listed if rng.random() < 0.3]
        default = rng.choice(["inf", 2.5, 2, 1, 0])
        return cost | {"entries": entries, "default": default, "symmetric": is_symmetric}
    if kind == "graph":
        edges = [[*rng.choice(pairs), rng.choice(prices)] for _ in range(rng.randint(0, 2 * n))]
        return cost | {"edges": edges, "directed": rng.random() < 0.5}
    if kind in ("hamming", "edit"):
        width, letters = rng.randint(0, 6), rng.choice(["01", "abc", "aé😀z"])
        lengths = [width if kind == "hamming" else rng.randint(0, 5) for _ in range(n)]
        return cost | {"strings": ["".join(rng.choices(letters, k=k)) for k in lengths]}
    if kind == "separable":
        c2 = rng.choices(levels, k=n)
        c1 = rng.choice([c2, rng.choices(c2, k=n), [*rng.choices(c2, k=n - 1), 5]])
        return cost | {"c1": c1, "c2": c2}
    if kind == "minimum":
        pieces = [
            _cost(rng, n, rng.choice(["separable", "linear"])) for _ in range(rng.randint(1, 3))
        ]
        if rng.random() < 0.5:  # a piece need not give anyone a free move
            pieces.append({"kind": "separable", "c1": rng.choices(levels, k=n), "c2": [4] * n})
        return cost | {"pieces": pieces}
    width = rng.randint(1, 3)
    cost["coordinates"] = [rng.choices(levels, k=width) for _ in range(n)]
    return cost | ({"alpha": rng.choices([1, -1, 0.5, 0], k=width)} if kind == "linear" else {})


def network(seed, n, degree, style="small"):
    """A random graph in which a person moves one hop."""
    rng = random.Random(seed)
    edges = [[x, y, 1.5] for x, y in combinations(range(n), 2) if rng.random() < degree / n]
    labels = [rng.choice([-1, 1]) for _ in range(n)]
    return document(labels, {"kind": "graph", "edges": edges}, weights=weights(rng, n, style))


def plane(seed, n, degree, style="small"):
    """Random points in a square, each reaching about ``degree`` others."""
    rng = random.Random(seed)
    side = round(200 * (3.14 * n / degree) ** 0.5)
    places = [[rng.randrange(side), rng.randrange(side)] for _ in range(n)]
    cost = {"kind": "euclidean", "coordinates": places, "scale": 0.01}
    return document([rng.choice([-1, 1]) for _ in range(n)], cost, weights=weights(rng, n, style))
