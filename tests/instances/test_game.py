import math
import pickle
import random
from fractions import Fraction

import pytest

import workbench
from instances.files import from_document
from tests import families, oracle


@pytest.mark.parametrize("kind", families.KINDS)
def test_everyone_maximises_acceptance_less_cost(kind):
    for seed in range(80):
        document, rng = families.small(seed, kind), random.Random(seed)
        table, near, n = oracle.costs(document), oracle.reach(document), len(document["labels"])
        accepted = set(rng.sample(range(n), rng.choice([0, n, *[rng.randint(1, n)] * 6])))
        outcome = workbench.evaluate(from_document(document), accepted)

        assert outcome.payoff == oracle.payoff(document, accepted)
        assert outcome.gamma == tuple(x for x in range(n) if accepted & {*near[x]})
        utilities = []
        for x, chosen in enumerate(outcome.best_response):
            side = [y for y in range(n) if (y in accepted) == (x in outcome.gamma)]
            assert chosen == min(side, key=lambda y: (table[x][y], y != x, y)), seed
            costs = [math.sqrt(c) for c in table[x]] if kind == "euclidean" else table[x]
            values = [(1 if y in accepted else -1) - costs[y] for y in range(n)]
            assert values[chosen] == pytest.approx(max(values))
            utilities.append(values[chosen])
        mean = sum(u * p for u, p in zip(utilities, oracle.distribution(document), strict=True))
        assert outcome.contestant_payoff == (pytest.approx(mean) if kind == "euclidean" else mean)
        movers = [(x, y) for x, y in enumerate(outcome.best_response) if x != y or table[x][y]]
        assert [move[:2] for move in outcome.moves] == movers


def test_the_tie_rule_decides_at_exactly_two():
    instance = workbench.example("tie")
    assert workbench.solve(instance).payoff == 1
    assert workbench.solve(instance.replace(ties="move")).payoff == Fraction(2, 3)


def test_the_baselines_are_the_target_and_the_better_constant():
    instance = workbench.example("admissions")
    assert workbench.publish_target(instance).misclassified == (3, 4)
    heavy = instance.replace(weights=[1] * 9 + [11])
    assert workbench.best_constant(heavy).payoff == Fraction(15, 20)


@pytest.mark.parametrize("accepted", [[2], [-1], [0.5], [True], ["a"], "01", None, {"0": 1}])
def test_a_classifier_is_a_list_of_indices(accepted):
    with pytest.raises(workbench.InputError, match=r"^accepted"):
        workbench.evaluate(workbench.example("tie"), accepted)


def test_instances_cannot_be_changed_but_can_be_pickled():
    places = [[0.0], [1.0]]
    instance = workbench.Instance([1, -1], {"kind": "manhattan", "coordinates": places})
    places[1][0] = 9
    with pytest.raises(AttributeError):
        instance.ties = "move"
    for array in (instance.labels, instance.masses, instance.cost.coordinates.floats):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    assert pickle.loads(pickle.dumps(instance)).cost(0, 1) == 1
