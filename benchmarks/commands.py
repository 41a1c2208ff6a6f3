"""Times each command, and its call in Python, on a small input and on two large ones.

.venv/bin/python benchmarks/commands.py
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import workbench as w

SEED = 20
Job = tuple[str, tuple[int, ...], str, Callable[[int], object]]
USUAL = 300, 30_000, 300_000


def game(size: int) -> w.Instance:
    return w.load(f"{size}.json")


def plane(size: int) -> w.Instance:
    return w.generate("points", seed=SEED, points=size, neighbours=3, labels="random", max_weight=9)


def accepted(size: int) -> list[int]:
    return w.load_solution(f"{size}.solution", game(size))


# The title, the sizes, the command with {} for the size, and the same in Python.
JOBS: list[Job] = [
    (
        "generate",
        USUAL,
        f"generate points --seed {SEED} --neighbours 3 --labels random --max-weight 9"
        " --points {} -o {}.json",
        lambda n: w.save(plane(n), f"{n}.json"),
    ),
    ("solve", USUAL, "solve {}.json -o {}.solution", lambda n: w.solve(game(n))),
    (
        "solve --proof",
        USUAL,
        "solve {}.json --proof {}.gz",
        lambda n: w.solve(game(n), proof=f"{n}.gz"),
    ),
    ("verify", USUAL, "verify {}.json {}.gz", lambda n: w.verify(f"{n}.json", f"{n}.gz")),
    (
        "evaluate",
        USUAL,
        "evaluate {}.json {}.solution",
        lambda n: w.evaluate(game(n), accepted(n)).contestant_payoff,
    ),
    ("inspect", USUAL, "inspect {}.json", lambda n: w.inspect(game(n))),
    (
        "export",
        USUAL,
        "export {}.json --model textbook -o x.wcnf",
        lambda n: w.export(game(n), "x.wcnf", model="textbook"),
    ),
    ("learn", USUAL, "learn {}.json --samples {}", lambda n: w.learn(game(n), "exact", samples=n)),
    (
        "plot",
        (300, 10_000, 100_000),
        "plot {}.json {}.solution -o x.png",
        lambda n: w.save_figure(w.plot(game(n), accepted(n)), "x.png"),
    ),
    (
        "import table",
        USUAL,
        "import table {}.csv --label y -o x.json",
        lambda n: w.save(w.import_table(f"{n}.csv", label="y"), "x.json"),
    ),
    (
        "import graph",
        USUAL,
        "import graph {}.txt --labels {}.labels -o x.json",
        lambda n: w.save(w.import_graph(f"{n}.txt", labels=f"{n}.labels"), "x.json"),
    ),
    (
        "decompose",
        (30, 300, 3000),
        "decompose {}.json --method prop3.2 --epsilon 1 -o x.json",
        lambda n: w.decompose(game(n), "prop3.2", 1).max_error,
    ),
    (
        "compare",
        (30, 300, 3000),
        "compare {}.json --no-nets",
        lambda n: w.compare(game(n), epsilons=[]),
    ),
    (
        "reduce 3sat",
        (10, 70, 220),
        "reduce 3sat {}.cnf -o {}.game",
        lambda n: w.save(w.reduce_3sat(f"{n}.cnf").instance, f"{n}.game"),
    ),
    (
        "solve, a formula",
        (10, 70, 220),
        "solve {}.game -o {}.answer",
        lambda n: w.solve(w.load(f"{n}.game")),
    ),
    (
        "decode",
        (10, 70, 220),
        "decode {}.game {}.answer",
        lambda n: w.decode(w.load(f"{n}.game"), f"{n}.answer"),
    ),
]


def write_inputs() -> None:
    rng = random.Random(SEED)
    for n in USUAL:
        rows = (
            ",".join(f"{rng.gauss(0, 9):.4f}" for _ in range(5)) + f",{x % 2}" for x in range(n)
        )
        Path(f"{n}.csv").write_text("a,b,c,d,e,y\n" + "\n".join(rows))
        Path(f"{n}.txt").write_text("".join(f"n{x} n{rng.randrange(n)}\n" for x in range(n)))
        Path(f"{n}.labels").write_text("".join(f"n{x} {x % 2}\n" for x in range(n)))
    for n in (30, 3000, 10_000, 100_000):
        w.save(instance := plane(n), f"{n}.json")
        Path(f"{n}.solution").write_text(f'{{"accepted": {[*w.solve(instance).accepted]}}}')
    for n in (10, 70, 220):
        clauses = (
            [v * rng.choice([-1, 1]) for v in rng.sample(range(1, 4 + n // 4), 3)] for _ in range(n)
        )
        text = "".join(f"{a} {b} {c} 0\n" for a, b, c in clauses)
        Path(f"{n}.cnf").write_text(f"p cnf {3 + n // 4} {n}\n{text}")


def seconds(work: Callable[..., object], *arguments: object) -> str:
    start = time.perf_counter()
    work(*arguments)
    return f"{time.perf_counter() - start:.2f}"


def run(command: str) -> None:
    program = [sys.executable, "-m", "workbench", *command.split()]
    subprocess.run(program, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    write_inputs()
    print("--help", seconds(run, "--help"))
    for title, sizes, command, call in JOBS:
        shell = [seconds(run, command.replace("{}", str(size))) for size in sizes]
        call(sizes[0])  # so that imports are off the clock
        cells = f"`{title}`", " / ".join(f"{size:,}" for size in sizes), " / ".join(shell)
        print(
            "|", " | ".join([*cells, " / ".join(seconds(call, n) for n in sizes)]), "|", flush=True
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
