import random
import shutil
from pathlib import Path

import pytest

import solver.stories.physics
from solver.stories.physics.catalogue import Catalogue, catalogue
from solver.stories.science.calculation import Impossible, calculate
from solver.stories.science.formula import evaluate
from solver.stories.science.law_files import FaultyFile
from solver.stories.science.measures import Measure
from solver.stories.science.search import Known, Link, Route

BOOK = catalogue()
FOLDER = Path(solver.stories.physics.__file__).parent
TRIES = 200


def solve(law, unknown, values):
    knowns = tuple(
        Known(variable, Measure(variable.from_si(value), variable.quantity.unit))
        for variable, value in values.items()
        if variable != unknown
    )
    return calculate(Route(knowns, (Link(law, unknown),)))


def values_that_fit(law):
    """Random values for all but one quantity, which the law then gives."""
    chance = random.Random(law.key)
    for _ in range(TRIES):
        values = {
            variable: chance.uniform(0.1, min(variable.quantity.at_most, 3) * 0.45)
            for variable in law.variables.values()
        }
        try:
            return solve(law, law.variables[chance.choice(law.finds or [*law.variables])], values)
        except Impossible:
            continue
    pytest.fail("no values fit this law")


@pytest.mark.parametrize("law", BOOK.laws, ids=lambda law: law.key)
def test_a_law_has_matching_dimensions_and_is_solved_for_each_quantity(law):
    assert law.dimension_fault() is None
    values = values_that_fit(law)
    for name in law.finds or law.variables:
        numbers = law.numbers(solve(law, law.variables[name], values))
        left, right = evaluate(law.equation.left, numbers), evaluate(law.equation.right, numbers)
        assert left == pytest.approx(right, rel=1e-6), name


def test_every_known_value_has_the_unit_of_its_quantity():
    for measures in BOOK.measures.values():
        for key, measure in measures.items():
            assert measure.unit.dimension == BOOK.variables[key].quantity.unit.dimension, key


def test_every_quantity_is_in_a_law():
    used = {variable.key for law in BOOK.laws for variable in law.variables.values()}
    assert used == set(BOOK.variables)


def test_no_condition_depends_on_itself():
    def visit(key, path):
        assert key not in path
        condition = BOOK.conditions[key]
        for other in (*condition.implied_by, *condition.only_with, *condition.unless):
            visit(other, (*path, key))

    for key in BOOK.conditions:
        visit(key, ())


@pytest.fixture
def add_law(tmp_path):
    for kind in ("quantities", "conditions", "values", "laws"):
        shutil.copytree(FOLDER / kind, tmp_path / kind)

    def add(text):
        (tmp_path / "laws" / "ours.toml").write_text(text, "utf-8")
        return Catalogue(tmp_path)

    return add


NEW_LAW = """
[kinetic_energy_from_momentum]
name = "Kinetic energy, from momentum"
equation = "E = p^2 / (2 m)"
quantities = { E = "kinetic_energy", p = "momentum", m = "mass" }
holds_when = ["slow"]
"""


def test_a_law_is_added_by_writing_it_in_a_file(add_law):
    assert len(add_law(NEW_LAW).laws) == len(BOOK.laws) + 1


@pytest.mark.parametrize(
    ("right", "mistaken", "message"),
    [
        ('"momentum"', '"momentom"', "no quantity called “momentom” .did you mean “momentum”"),
        ('"slow"', '"slwo"', "no condition called “slwo”"),
        ("2 m", "2 mv", "uses “mv”"),
        ("equation", "formula", "“formula” is not a field"),
        ("_from_momentum", "", "already has an entry of this name"),
    ],
)
def test_a_mistake_in_a_file_is_named(add_law, right, mistaken, message):
    with pytest.raises(FaultyFile, match=message):
        add_law(NEW_LAW.replace(right, mistaken))
