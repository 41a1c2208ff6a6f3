"""Limits, full disks and closed pipes, met by the real program."""

import gzip
import json
import os
import subprocess
import sys

import pytest

import workbench
from instances import limits
from tests import families
from tests.conftest import ROOT

resource = pytest.importorskip("resource", reason="the limits of a process need POSIX")
COMMAND = [sys.executable, "-m", "workbench"]
LINE = {"kind": "euclidean", "coordinates": [[0], [1]]}


def run(*arguments, cap=(resource.RLIMIT_DATA, 3 * 2**30), **streams):
    def restrain():
        resource.setrlimit(cap[0], (cap[1], cap[1]))

    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, text=True, preexec_fn=restrain, **streams)


def game(**changes):
    return json.dumps(families.document([1, -1], LINE) | changes).encode()


EXCESSES = {
    "digits": (lambda: game(weights=[1, "1" * 1001]), "the limit is 1,000"),
    "exponent": (lambda: game(weights=[1, "1e999999999999"]), "beyond"),
    "nesting": (lambda: b"[" * 10**6, "nested too deeply"),
    "provenance": (
        lambda: game(provenance={"a": 0}).replace(b"0}}", b"[" * 800 + b"]" * 800 + b"}}"),
        "nested over 100",
    ),
    "pairs": (
        lambda: game(labels=[1, -1] * 10**5, cost=LINE | {"coordinates": [[0]] * 200_000}),
        "pairs are in reach",
    ),
}


@pytest.mark.parametrize("name", EXCESSES)
def test_input_past_a_limit_is_refused_under_a_cap_on_memory(name, write):
    content, cause = EXCESSES[name]
    done = run("solve", write("big.json", content()))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert cause in done.stderr


def test_a_small_file_that_unpacks_without_end_is_refused(write):
    done = run("solve", write("bomb.json.gz", gzip.compress(b" " * 2**24, 1) * 600))
    assert done.returncode == 2 and "the limit" in done.stderr


def test_too_many_points_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "POINTS", 1)
    with pytest.raises(workbench.InputError, match="2 points; the limit is 1"):
        workbench.Instance([1, -1], LINE)


@pytest.mark.parametrize("option", ["-o", "--proof"])
def test_a_full_disk_leaves_the_old_file_and_no_other(option, write, tmp_path):
    workbench.solve(workbench.example("disc"))  # so that the program has nothing to compile
    old = write("old", "kept")
    done = run("solve", "example:disc", option, old, cap=(resource.RLIMIT_FSIZE, 50))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert (old.read_text(), [*tmp_path.iterdir()]) == ("kept", [old])


def test_a_closed_pipe_ends_the_program_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = run("example", "disc", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")
