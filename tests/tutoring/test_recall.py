"""Questions of a teacher's bank that have no working to show."""

import pytest

from axiom.courses.models import HelpPolicy
from tests.knowledge.shelf import stock

STORES = "Which part stores charge?\nA) Resistor\nB) Capacitor\nC) Fuse\nD) Diode"


def start(north, problem, answer, policy=HelpPolicy.GUIDED):
    north.set_course(help_policy=policy)
    stock(north, ("", problem, answer))
    return north.student.ask(f"New problem: {problem}")


def results(north, *answers):
    return [north.student.say(each).result for each in answers]


@pytest.mark.parametrize("policy", [HelpPolicy.GUIDED, HelpPolicy.HINTS])
def test_a_choice_found_by_elimination_is_marked_and_earns_nothing(north, policy):
    question = start(north, STORES, "Capacitor", policy)
    assert results(north, "Option A", "Option C", "Option D") == ["incorrect"] * 3
    remark = north.student.say("Option B")
    assert (remark.result, "does not count" in remark.text) == ("correct", True)
    north.student.say("Option B")
    assert not north.student.turn(question).is_solved


def test_an_option_tapped_twice_is_one_try(north):
    question = start(north, STORES, "Capacitor")
    assert results(north, "Option A", "Option A", "Option B")[-1] == "correct"
    assert north.student.turn(question).is_solved


def test_the_hint_for_a_choice_asks_for_no_line(north):
    start(north, STORES, "Capacitor")
    remark = north.student.say("hint")
    assert ("options" in remark.text, remark.prompt) == (True, "Choose an answer.")


@pytest.mark.parametrize(
    ("problem", "answers"),
    [
        ("How many legs has a spider?", ["6", "10", "8"]),
        ("Give the symbol for cobalt.", ["CO", "Cu", "Co"]),
    ],
)
def test_a_fact_is_marked_at_the_third_try(north, problem, answers):
    question = start(north, problem, answers[-1])
    assert results(north, *answers) == ["incorrect", "incorrect", "correct"]
    assert north.student.turn(question).is_solved


def test_a_word_that_asks_for_help_is_no_answer(north):
    start(north, "Give the symbol for cobalt.", "Co")
    assert results(north, "hint", "help", "stuck") == [None] * 3


def test_a_letter_that_names_two_options_gets_no_mark(north):
    start(north, "Which symbol goes on an ammeter?\nA) V\nB) A\nC) W", "Option B")
    assert results(north, "A", "a", "Option B") == ["unsure", "unsure", "correct"]
