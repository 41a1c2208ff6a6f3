import math
from fractions import Fraction

import pytest

import workbench

COSTS = ",a,b,c\nc,2,inf,0\na,0,1,3\nb,0.5,0,4\n"
CHANCES, WEIGHTS = "ID,P\nb,1\nc,0.25\na,0.1234567890123456789\n", "c,2\na,1\nb,1\n"


@pytest.mark.parametrize(
    "costs", [COSTS, "Costs\nfrom;A;B;C\n" + COSTS[7:].replace(",", ";").replace(".", ",")]
)
def test_everything_is_matched_by_id(costs, write):
    labels = write("labels.csv", "ok,id,w\nno,b,1\nyes,c,2\nyes,a,5\n")
    instance = workbench.import_matrix(write("c.csv", costs), labels=labels, weight="w")
    assert (instance.labels.tolist(), instance.masses.tolist()) == ([1, -1, 1], [5, 1, 2])
    table = [[instance.cost(x, y) for y in range(3)] for x in range(3)]
    assert table == [[0, 1, 3], [Fraction(1, 2), 0, 4], [2, math.inf, 0]]


def test_a_probability_splits_a_point_into_twins_exactly(write):
    files = {"probabilities": write("p.csv", CHANCES), "weights": write("w.csv", WEIGHTS)}
    instance = workbench.import_matrix(write("c.csv", COSTS), **files)
    chance = Fraction("0.1234567890123456789")
    assert instance.points == ("a+", "a-", "b+", "c+", "c-")
    assert [4 * share for share in instance.distribution] == [chance, 1 - chance, 1, 0.5, 1.5]
    assert list(instance.reach()) == [[0, 1, 2]] * 3 + [[3, 4]] * 2


@pytest.mark.parametrize(
    ("costs", "chances", "message"),
    [
        (COSTS, CHANCES.replace("b,1\n", ""), "p.csv: no row for 1 of the matrix's IDs: 'b'"),
        (COSTS, CHANCES + "d,1\n", "p.csv: 1 of its IDs are not in the matrix: 'd'"),
        (COSTS, CHANCES.replace("0.25", "25"), "p.csv: line 3, column 'P': .* above 1"),
        (COSTS.replace("\nb,", "\nd,"), CHANCES, "c.csv: no row for 1 of the matrix's IDs"),
        (COSTS.replace("inf", ""), CHANCES, "c.csv: line 2, column 'b': the value is missing"),
        (COSTS.replace("inf", "-1"), CHANCES, "c.csv: line 2, column 'b': a cost cannot be neg"),
        (COSTS.replace("a,0,", "a,7,"), CHANCES, r"c.csv: cost: point a\+ has no free move"),
        ("0,1,1\n1,0,1\n1,1,0\n", CHANCES, "c.csv: .*must hold IDs"),
    ],
)
def test_a_mismatch_is_refused(costs, chances, message, write):
    with pytest.raises(workbench.InputError, match=message):
        workbench.import_matrix(write("c.csv", costs), probabilities=write("p.csv", chances))
