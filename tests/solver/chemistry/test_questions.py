"""Each line of a .txt file is a question, "=>", and its answer, or "none" if it is declined."""

import re
from pathlib import Path

import pytest

from solver import engine
from solver.answer import Conventions, Verdict
from solver.errors import TooLarge, Unsolved
from solver.stories.chemistry.parsing.recognising import may_be_chemistry
from solver.stories.chemistry.species.notation import plain
from solver.stories.chemistry.topic import CHEMISTRY
from solver.topics.problem import Context
from tests.solver.chemistry.marking import matches

FILES = sorted(Path(__file__).parent.glob("*.txt"))
LINES = [line for file in FILES for line in file.read_text("utf-8").splitlines()]
CASES = [line.rsplit(" => ", 1) for line in LINES if line and not line.startswith("#")]


def solved(question):
    problem = CHEMISTRY.read(question, Context())
    kind = CHEMISTRY.kinds[type(problem)]
    return kind.solve(problem), lambda answer: {c.passed for c in kind.check(problem, answer)}


def spoilt(answer):
    if answer.value is not None:
        left, right = answer.latex.rsplit("= ", 1)
        wrong = re.sub(r"[\d.]+", lambda n: f"{1.1 * float(n[0]) + 0.001:.4f}", right, count=1)
        return f"{left}= {wrong}"
    return answer.latex.replace(r"\mathrm{", r"\mathrm{Xe", 1)


@pytest.mark.parametrize(("question", "key"), [case for case in CASES if case[1] != "none"])
def test_the_answer_is_right_and_only_it_passes_the_checks(question, key):
    worked, check = solved(question)
    assert matches(worked.answer.latex, key)
    assert worked.steps
    assert check(worked.answer.latex) == {True}
    assert check(spoilt(worked.answer)) != {True}


@pytest.mark.parametrize("question", [question for question, key in CASES if key == "none"])
def test_a_question_that_is_not_wholly_understood_is_declined(question):
    with pytest.raises(Unsolved):
        solved(question)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("pH of 0.2 M HCN, Ka = 4.9e-10", Verdict.VERIFIED),
        ("pH of 0.2 M HCN", Verdict.PARTLY_CHECKED),
        ("moles in 14 g of N2", Verdict.VERIFIED),
        ("moles in 14 g of nitrogen", Verdict.PARTLY_CHECKED),
        ("moles in 14 g of sparkly N2", Verdict.PARTLY_CHECKED),
        ("C + O2 -> CO2. What mass of CO2 does 6 g of carbon produce?", Verdict.VERIFIED),
        ("What mass of CO2 forms when 6 g of ethane burns?", Verdict.PARTLY_CHECKED),
        ("N2 + 3H2 ⇌ 2NH3. What mass of NH3 forms from 28 g of N2?", Verdict.PARTLY_CHECKED),
        ("A flask holds 2 mol of N2 at 300 K. Its volume is 5 L. Pressure?", Verdict.VERIFIED),
        ("How many moles are in 50 g of CaCO3? (Ar: Ca 40, C 12, O 16)", Verdict.VERIFIED),
    ],
)
def test_a_guess_keeps_an_answer_from_being_verified(question, verdict):
    draft = engine.draft(question)
    assert draft.verdict(engine.check(question, draft.answer.latex)) == verdict


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("moles in -4 g of NaOH", "cannot be negative"),
        ("Balance C + O2 -> SO2", "is on only one side"),
        ("50 mL of 1 M HCl is diluted to 20 mL. New concentration?", "Diluting cannot"),
        ("50% C and 20% H and 10% O. Empirical formula?", "do not add up"),
    ],
)
def test_an_impossible_question_is_told_its_fault(question, cause):
    with pytest.raises(Unsolved, match=cause):
        solved(question)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (
            "A flask holds 2 mol of gas at 300 K. A balloon has a volume of 5 L. Pressure?",
            "Nothing here links the flask with the balloon",
        ),
        (
            "A solution has 0.5 mol of NaCl. A solution has a volume of 2 L. Concentration?",
            "two different samples",
        ),
        ("A 50 g beaker contains NaCl. How many moles are there?", "container"),
        ("What is the pH of 0.1 M HCl and a base?", "which substance “base” is"),
        ("moles in 24 g of Mg (Ar: Mg = 12)", "is about 24.3, not 12"),
    ],
)
def test_a_pupil_is_told_why_the_values_do_not_go_together(question, reason):
    with pytest.raises(Unsolved, match=reason):
        solved(question)


def test_atomic_masses_in_the_question_replace_the_tables():
    worked, _ = solved("Find the Mr of CuCl2 to 5 significant figures. Ar: Cu = 64, Cl = 35.5")
    assert worked.answer.value == 135


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("Find the percentage composition of CuCl2.", "47.41"),
        ("A compound has 3.2 g of copper and 0.8 g of oxygen. Empirical formula?", "{3.2}{64}"),
    ],
)
def test_a_composition_is_worked_and_checked_with_the_questions_atomic_masses(question, shown):
    question += " (Ar: Cu = 64, Cl = 35.5, O = 16)"
    draft = engine.draft(question)
    assert any(shown in step.latex for step in draft.steps)
    assert draft.verdict(engine.check(question, draft.answer.latex)) == Verdict.VERIFIED


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("How many moles are in 16.7 g of NaCl?", "0.29"),
        ("2H2 + O2 -> 2H2O. What mass of water forms from 4 g of H2 and 16.5 g of O2?", "19"),
        ("How many mL of 0.7 M HCl contain 0.02 mol?", "29"),
    ],
)
def test_the_last_step_and_the_answer_have_the_courses_figures(question, shown):
    draft = engine.draft(question, Context(conventions=Conventions(significant_figures=2)))
    assert draft.steps[-1].latex == draft.answer.latex
    assert rf"= {shown}\ " in draft.answer.latex


@pytest.mark.parametrize(("metal", "gas", "total"), [(2.4, 1.6, 4), (2.25, 1.51, 3.76)])
def test_reactants_that_are_used_up_give_the_sum_of_their_masses(metal, gas, total):
    worked, _ = solved(
        f"2Mg + O2 -> 2MgO. {metal} g of Mg reacts completely with {gas} g of O2. "
        "What mass of MgO forms?"
    )
    assert worked.answer.value == pytest.approx(total)


def test_an_overlong_equation_is_refused():
    with pytest.raises(TooLarge):
        solved("Balance " + " + ".join(["H2"] * 30) + " -> H2O")


@pytest.mark.parametrize(
    ("question", "one", "other"),
    [
        (
            "rate = {}, k = 5 L^2/(mol^2 s), [NO] = 0.1 M, [O2] = 0.2 M. Find the rate.",
            "k[NO]^2[O2]",
            "k[NO][O2]^2",
        ),
        ("Find the molar solubility of {}. Ksp = 4e-11", "AgCl", "CaF2"),
        (
            "ΔHf of CO is -110.5 kJ/mol and ΔHf of CO2 is -393.5 kJ/mol. Find ΔH for {}",
            "2CO + O2 -> 2CO2",
            "4CO + 2O2 -> 4CO2",
        ),
    ],
)
def test_two_problems_never_share_a_reading(question, one, other):
    first, second = (CHEMISTRY.read(question.format(each), Context()) for each in (one, other))
    assert first.statement() != second.statement()


@pytest.mark.parametrize(
    "question",
    ["A bus carries 48 people and 12 get off. How many are left?", "Solve 3x + 4 = 19"],
)
def test_other_subjects_are_declined_at_a_glance(question):
    assert not may_be_chemistry(plain(question))


def test_an_equation_is_balanced_one_element_at_a_time():
    worked, _ = solved("Balance C2H6 + O2 -> CO2 + H2O")
    assert [plain(step.latex) for step in worked.steps[1:]] == [
        "C2H6 + O2 → 2CO2 + H2O",
        "C2H6 + O2 → 2CO2 + 3H2O",
        "C2H6 + 7/2 O2 → 2CO2 + 3H2O",
        "2C2H6 + 7O2 → 4CO2 + 6H2O",
    ]


@pytest.mark.parametrize(
    "answer", ["4H2 + 2O2 -> 4H2O", "H2 + 1/2 O2 -> H2O", "H2 + O2 -> H2O2", "H2 + O2 -> H2O"]
)
def test_an_equation_must_keep_its_substances_in_their_lowest_whole_numbers(answer):
    _, check = solved("Balance H2 + O2 -> H2O")
    assert False in check(answer)
