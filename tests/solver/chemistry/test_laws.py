import random

import pytest

from solver.stories.chemistry.catalogue import cast, chapters, laws_of
from solver.stories.science.calculation import Impossible, calculate
from solver.stories.science.measures import Measure
from solver.stories.science.search import Known, Link, Route

LAWS = [cast(law, {}) for chapter in chapters() for law in laws_of(chapter).values()]
each_law = pytest.mark.parametrize("law", LAWS, ids=lambda law: law.key)


def solve(law, unknown, values):
    knowns = [
        Known(variable, Measure(variable.from_si(value), variable.quantity.unit))
        for variable, value in values.items()
        if variable != unknown
    ]
    return calculate(Route(tuple(knowns), (Link(law, unknown),)))[unknown]


def values_that_satisfy(law):
    dice = random.Random(law.key)
    first, *others = law.variables.values()
    for _ in range(200):
        values = {variable: dice.uniform(0.1, 0.9) for variable in others}
        try:
            return values | {first: solve(law, first, values)}
        except Impossible:
            continue
    pytest.fail("No values satisfy this law.")


@each_law
def test_the_dimensions_of_a_law_agree(law):
    assert law.dimension_fault() is None


@each_law
def test_a_law_is_solved_for_each_of_its_quantities(law):
    values = values_that_satisfy(law)
    for variable, value in values.items():
        assert solve(law, variable, values) == pytest.approx(value, rel=1e-5)
