import pytest

from solver import Status, Verdict, engine, solve
from solver.identity import identify
from solver.reading import parts


def asked(question):
    return [part.question for part in parts.split(question)]


@pytest.mark.parametrize(
    "question",
    [
        "Solve (a) 2x = 4 (b) 3x = 9",
        "Solve a) 2x = 4, b) 3x = 9",
        "Solve (i) 2x = 4 and (ii) 3x = 9",
        "Solve\nA. 2x = 4\nB. 3x = 9",
        "Solve (a)2x = 4; (b)3x = 9",
    ],
)
def test_each_part_gets_the_words_before_the_first(question):
    assert asked(question) == ["Solve 2x = 4", "Solve 3x = 9"]


@pytest.mark.parametrize(
    "question",
    [
        "(a) 2x = 4",
        "f(a) + f(b)",
        "(a) + (b)",
        "Expand (x + a) (x + b) fully",
        "Expand $2 (a) 3 (b) 4$",
        "Multiply (a)(b)",
        "(b) 1 + 1 (c) 2 + 2",
    ],
)
def test_brackets_that_are_not_a_list_of_parts(question):
    assert asked(question) == []


def test_a_closing_instruction_holds_for_every_part():
    assert asked("A stone falls. (a) How far? (b) How fast? Take g = 10.") == [
        "A stone falls. How far? Take g = 10.",
        "A stone falls. How fast? Take g = 10.",
    ]


def test_a_sentence_of_the_last_part_stays_there():
    assert asked("(a) How far? (b) It bounces. How high?") == ["How far?", "It bounces. How high?"]


def test_a_condition_that_may_cover_both_parts_is_a_guess():
    first, second = parts.split("Evaluate (a) x + 1 and (b) 2x when x = 3")
    assert first.question == "Evaluate x + 1 when x = 3"
    assert (bool(first.guess), second.guess) == (True, None)


def test_each_part_has_its_own_answer_and_verdict():
    answer = solve("Solve (a) 2x = 4 (b) 1/2x = 4")
    assert answer.verdict is Verdict.PARTLY_CHECKED
    assert [(part.label, part.verdict) for part in answer.parts] == [
        ("a", Verdict.VERIFIED),
        ("b", Verdict.PARTLY_CHECKED),
    ]
    assert answer.parts[0].answer.value == 2


def test_a_question_is_not_answered_until_every_part_is():
    answer = solve("(a) 2 + 3 (b) Why is the sky blue?")
    assert (answer.status, answer.verdict, answer.answer) == (Status.UNANSWERED, None, None)
    assert [part.status for part in answer.parts] == [Status.ANSWERED, Status.UNANSWERED]


def test_a_slip_in_one_part_of_someones_answer_is_found():
    checks = engine.check("Solve (a) 2x = 4 (b) 3x = 9", "(a) x = 2, (b) x = 4")
    assert {check.part for check in checks if not check.passed} == {"b"}


def test_the_same_parts_however_they_are_typed_are_one_problem():
    one = identify("Solve (a) 2x = 4 (b) 3x = 9").fingerprint
    assert one == identify("a) 2x=4 b) 3x=9").fingerprint
    assert one != identify("a) 3x=9 b) 2x=4").fingerprint
