"""The making and marking of a question, on skills whose numbers are fixed."""

import pytest

from solver.answer import Step
from solver.dialects import Dialect
from solver.skills import generating
from solver.skills.catalogue import Skill
from solver.skills.marking import mark_practice
from solver.topics.school import method

AREA = {
    "givens": {"a": "the length", "b": "the width"},
    "answer": "a * b",
    "unit": "cm^2",
    "steps": [
        {"hint": "Is it 9022?", "say": "Multiply.", "line": r"<<a>> \times <<b>> = <<result>>"}
    ],
    "check": "answer / a == b",
    "slips": [
        {"answer": "2 * (a + b)", "mistake": "You found the perimeter."},
        {"answer": "b * a", "mistake": "You did nothing wrong."},
    ],
}


def generated(dialect=Dialect(), **generator):
    generator = {"draw": {"a, b": "[347, 26]"}, "wordings": ["Find it."], **generator}
    skill = Skill(id="a", strand="number", name="A", age=11, lesson="", questions=[generator])
    return generating.generate(skill, 1, "0", dialect)


@pytest.fixture
def area(monkeypatch):
    def make(**changes):
        monkeypatch.setitem(method.methods(), "area", method.Method(**AREA | changes))
        return generated(method="area")

    return make


def test_an_answer_that_fails_its_check_makes_no_question(area):
    with pytest.raises(generating.Unchecked):
        area(answer="a * b + 1")


def test_the_solver_must_agree_with_the_answer_that_was_chosen():
    assert generated(solve="Solve 2x = <<b>>", answer="x = 13").expected == "x = 13"
    with pytest.raises(generating.Unchecked, match="not x = 12"):
        generated(solve="Solve 2x = <<b>>", answer="x = 12")


def test_a_hint_with_the_answer_and_a_slip_that_is_right_are_left_out(area):
    question = area()
    assert question.steps[0].hint is None
    assert [slip.given for slip in question.slips] == ["746 cm^2"]


@pytest.mark.parametrize(
    ("given", "result"),
    [
        ("9022", "correct"),
        ("9022cm²", "correct"),
        ("0.9022 m^2", "correct"),
        ("9020", "incorrect"),
        ("9.022 x 10^3", "correct"),
        ("9022 cm", "incorrect"),
        ("banana", "unsure"),
    ],
)
def test_a_bare_number_is_in_the_unit_beside_the_box(area, given, result):
    assert mark_practice(area(), given, "").result == result


@pytest.mark.parametrize(
    ("unit", "labels", "given", "result"),
    [
        ("g", ("CaO", "calcium oxide"), "9022 g CaO", "correct"),
        ("g", ("CaO", "calcium oxide"), "9022g of Calcium Oxide", "correct"),
        ("g", ("CaO", "calcium oxide"), "mass = 9022 grams", "correct"),
        ("g", ("O₂", "oxygen"), "9022 g O2", "correct"),
        ("g", ("O₂", "oxygen"), "8000 g O2", "incorrect"),
        ("g", ("O₂", "oxygen"), "9022 g of hydrogen", "unsure"),
        ("N", ("right",), "9022 N to the right", "correct"),
        ("N", ("right",), "9022 N to the left", "unsure"),
        ("", ("neutron",), "9022 neutrons", "correct"),
        ("", ("neutron",), "9022 protons", "unsure"),
        ("", (), "9022 mol", "incorrect"),
        ("", (), "9022 g/mol", "correct"),
    ],
)
def test_what_follows_an_answer_in_science_must_be_true_of_it(area, unit, labels, given, result):
    question = area(unit=unit).but(labels=labels, is_exact=False)
    assert mark_practice(question, given, "").result == result


def test_a_misconception_is_named(area):
    mark = mark_practice(area(), "746", "")
    assert (mark.result, mark.feedback) == ("incorrect", "You found the perimeter.")


def test_a_true_sum_that_leads_nowhere_gets_no_tick(area):
    mark = mark_practice(area(), "", "347 + 26 = 373\n347 x 26 = 9022\n347 * 20 = 6000")
    assert mark.lines == ("unsure", "correct", "incorrect")


def test_a_sum_that_sets_up_a_step_is_ticked_under_the_steps_own_letter(area):
    step = {"hint": "How?", "say": "Multiply.", "line": r"A = <<a>> \times <<b>> = <<result>>"}
    working = "A = 347 x 26\n26 x 347\nP = 347 x 26\nA = 347 + 26\n-347 x 26"
    marks = mark_practice(area(steps=[step]), "", working).lines
    assert marks == ("correct", "correct", "unsure", "unsure", "unsure")


def test_a_right_value_in_another_form_is_nearly_right():
    question = generated(solve="Simplify 12/18", answer="2/3")
    mark = mark_practice(question, "4/6", "")
    assert (mark.result, mark.nearly) == ("incorrect", True)
    assert not mark_practice(question, "3/4", "").nearly


def test_a_form_that_only_the_wording_asks_for_is_required():
    wordings = ["Work out $(5/4)^3$. Give your answer as a fraction."]
    question = generated(solve="(5/4)^3", answer="125/64", wordings=wordings)
    assert mark_practice(question, "125/64", "").result == "correct"
    assert mark_practice(question, "1.953125", "").nearly


@pytest.mark.parametrize(
    ("dialect", "text", "shown"),
    [
        ({}, r"Find the GCD: $2 \cdot 3$.", r"Find the HCF: $2 \times 3$."),
        ({}, r"$a \cdot b$, $(1, 2) \cdot (3, 4)$", r"$a \cdot b$, $(1, 2) \cdot (3, 4)$"),
        (
            {"words": "american"},
            r"Factorise $2 \times 3 \times 10^4$ in 2 dm³ at a refractive index.",
            r"Factor $2 \cdot 3 \times 10^4$ in 2 L at a refractive index.",
        ),
        (
            {"decimal_mark": "comma"},
            "Order 1.5, 2 and $(0.5, 3)$.",
            "Order 1,5; 2 and $(0{,}5; 3)$.",
        ),
    ],
)
def test_a_course_has_its_own_words_and_notation(dialect, text, shown):
    assert Dialect(**dialect).in_prose(text) == shown


def test_a_step_is_reworded_all_the_way_down():
    step = Step(rule="a", text="", latex="", substeps=[Step(rule="b", text="HCF", latex="")])
    assert Dialect(words="american").in_step(step).substeps[0].text == "GCF"


@pytest.mark.parametrize(
    ("wording", "given", "is_right"),
    [
        (r"Find $\mathbf{a} - \mathbf{b}$.", "a-b=9022", True),
        (r"Find $\mathbf{a} - \mathbf{b}$.", "b-a=9022", False),
        (r"Find the magnitude of $\mathbf{a} = 9022\mathbf{i}$.", "|a| = 9022", True),
        (r"Find $P(X \le 1)$.", "P(X<=1) = 9022", True),
        (r"Find $P(X \le 1)$.", "P(X>1) = 9022", False),
        ("Find the population standard deviation.", "sd = 9022", True),
        ("Find the population standard deviation.", "sd = 9021", False),
        ("Find the mode of 9022, 1 and 9022.", "the mode is 9022", True),
        ("Find the mode of 9022, 1 and 9022.", "the mode is not 9022", False),
        ("How many times does it land on red?", "9022 times", True),
    ],
)
def test_an_answer_may_name_what_was_asked_for(area, wording, given, is_right):
    question = area(unit="").but(question=wording)
    assert (mark_practice(question, given, "").result == "correct") == is_right


def test_an_x_between_numbers_is_a_times_sign(area):
    assert mark_practice(area(), "", "347x26=9022\n347x20=6000").lines == ("correct", "incorrect")


def test_a_division_that_is_left_undone_is_nearly_right(area):
    question = area(answer="a / 2", check="2 * answer == a", slips=[])
    assert mark_practice(question, "347/2", "").result == "correct"
    assert mark_practice(question, "3470/20", "").nearly
