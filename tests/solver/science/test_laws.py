import pytest

from solver.errors import Unsolved
from solver.stories.science.kind import LAW_KIND
from solver.stories.science.laws import Quantity, Variable, make_law
from solver.stories.science.problem import pose
from solver.stories.science.prose import read_answer
from solver.stories.science.search import Known
from solver.stories.science.unit_grammar import unit

MASS, SPEED, ENERGY, MOMENTUM, TIME = (
    Variable(Quantity(name, name, symbol, unit(shown_in)))
    for name, symbol, shown_in in [
        ("mass", "m", "kg"),
        ("speed", "v", "m/s"),
        ("energy", "E", "J"),
        ("momentum", "p", "kg m/s"),
        ("time", "t", "s"),
    ]
)
LAWS = [
    make_law("energy", "Kinetic energy", "E = m v^2 / 2", {"E": ENERGY, "m": MASS, "v": SPEED}),
    make_law("momentum", "Momentum", "p = m v", {"p": MOMENTUM, "m": MASS, "v": SPEED}),
]


def given(variable, text):
    return Known(variable, read_answer(text))


def momentum_problem(**options):
    return pose(LAWS, [given(MASS, "500 g"), given(ENERGY, "30 J")], MOMENTUM, **options)


def passes(problem, answer):
    checks = LAW_KIND.check(problem, answer)
    return bool(checks) and all(check.passed for check in checks)


def test_laws_are_chained_from_the_unknown_back_to_the_givens():
    worked = LAW_KIND.solve(momentum_problem())
    assert [step.latex for step in worked.steps] == [
        r"m = 500\ \text{g} = 0.5\ \text{kg}",
        r"v = \sqrt{\frac{2 E}{m}}",
        r"v = \sqrt{\frac{2 \left(30\ \text{J}\right)}{0.5\ \text{kg}}}",
        r"v = 10.954\ \text{m}/\text{s}",
        "p = m v",
        r"p = \left(0.5\ \text{kg}\right) \left(10.954\ \text{m}/\text{s}\right)",
        r"p = 5.48\ \text{kg} \cdot \text{m}/\text{s}",
    ]
    assert worked.answer.value == pytest.approx(30**0.5)
    assert worked.answer.unit == "kilogram*meter/second"


@pytest.mark.parametrize("answer", ["p = 5.48 kg m/s", "5.5 N s", "5477 g m/s"])
def test_a_right_answer_passes_in_any_unit(answer):
    assert passes(momentum_problem(), answer)


@pytest.mark.parametrize("answer", ["5.58 N s", "-5.48 N s", "5.48 J", "5.48", "5 N s", "lots"])
def test_a_wrong_answer_does_not(answer):
    assert not passes(momentum_problem(), answer)


def test_the_unit_that_was_asked_for_is_required():
    assert not passes(momentum_problem(unit=unit("g m/s")), "5.48 N s")


def test_a_law_whose_dimensions_disagree_fails_its_check():
    law = make_law("wrong", "Wrong", "E = m v", {"E": ENERGY, "m": MASS, "v": SPEED})
    assert not passes(pose([law], [given(MASS, "2 kg"), given(SPEED, "3 m/s")], ENERGY), "6 J")


@pytest.mark.parametrize(("constant", "root"), [("0.5", 0.5), ("1000", 0.999)])
def test_an_unknown_may_occur_twice(constant, root):
    k, x = (Variable(Quantity(name, name, name, unit(""))) for name in "Kx")
    law = make_law("balance", "Balance", "K = x^2 / (1 - x)", {"K": k, "x": x})
    problem = pose([law], [given(k, constant)], x)
    answer = LAW_KIND.solve(problem).answer
    assert answer.value == pytest.approx(root, abs=5e-5)
    assert passes(problem, answer.latex)


@pytest.mark.parametrize(
    ("knowns", "cause"),
    [
        ([given(MASS, "-2 kg"), given(SPEED, "3 m/s")], "cannot be negative"),
        ([given(MASS, "2 s"), given(SPEED, "3 m/s")], "needs a unit such as"),
        ([given(MASS, "2 kg")], "can't find the energy"),
        ([given(MASS, "2 kg"), given(SPEED, "3 m/s"), given(TIME, "4 s")], "what part"),
    ],
)
def test_a_problem_that_cannot_be_posed_says_why(knowns, cause):
    with pytest.raises(Unsolved, match=cause):
        pose(LAWS, knowns, ENERGY)
