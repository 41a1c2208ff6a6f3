"""What outside solvers print: ``v`` lines, or the solution files of SCIP, HiGHS and CBC."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from instances.arrays import Array
from instances.errors import InputError, quote

Line = tuple[str, list[str]]
_LITERAL = re.compile(r"([-~+]?)x?(\d{1,18})", re.ASCII)
_NAME = re.compile(r"x\d{1,18}", re.ASCII)
_OPTIMAL = re.compile(r"s optimum found|optimal\b.*|solution status: optimal.*")
_TOLERANCE = 1e-4  # MIP solvers call such values integers
OTHER_MODEL = "is it an answer for this instance, format and model?"


class Assignment(NamedTuple):
    true: Array
    claims_optimal: bool


def parse_answer(text: str, variables: int) -> Assignment:
    """Read the last solution in ``text``. A variable that it leaves out is 0."""
    numbered = enumerate(io.StringIO(text.lower(), newline=None), 1)
    lines = [(f"line {number}", words) for number, line in numbered if (words := line.split())]
    v_lines = [(place, words[1:]) for place, words in lines if words[0] == "v"]
    true, is_empty = np.zeros(variables, bool), True
    for place, number, holds in _literals(v_lines, variables) if v_lines else _values(lines):
        if not 1 <= number <= variables:
            raise InputError(
                f"the model has {variables:,} variables, not x{number}; {OTHER_MODEL}", place
            )
        true[number - 1], is_empty = holds, False
    if is_empty:
        raise InputError("holds no solution: no line starts with 'v', or reads like 'x1 1'")
    return Assignment(true, any(_OPTIMAL.fullmatch(" ".join(words)) for _, words in lines))


def _literals(lines: list[Line], variables: int) -> Iterator[tuple[str, int, bool]]:
    if all(len(words) == 1 and not words[0].strip("01") for _, words in lines):
        place, (bits,) = lines[-1]
        if len(bits) != variables:
            cause = f"has {len(bits):,} values, but the model has {variables:,} variables"
            raise InputError(f"{cause}; {OTHER_MODEL}", place)
        yield from ((place, number, bit == "1") for number, bit in enumerate(bits, 1))
        return
    for place, words in lines:
        for word in words:
            if not (literal := _LITERAL.fullmatch(word)):
                raise InputError(f"expected a literal, found {quote(word)}", place)
            if word != "0":
                yield place, int(literal[2]), literal[1] in ("", "+")


def _values(lines: list[Line]) -> Iterator[tuple[str, int, bool]]:
    for place, words in lines:
        if words[:2] == ["#", "dual"]:  # HiGHS goes on with other numbers for the same names
            return
        name, *rest = words[1:] if words[0].isdigit() and len(words) > 1 else words  # CBC counts
        if _NAME.fullmatch(name):
            yield place, int(name[1:]), _is_one(rest[0] if rest else "", place)


def _is_one(word: str, place: str) -> bool:
    try:
        value = float(word)
    except ValueError:
        value = -1.0
    if not (abs(value) <= _TOLERANCE or abs(value - 1) <= _TOLERANCE):
        raise InputError(f"expected a value of 0 or 1, found {quote(word)}", place)
    return value > 0.5
