"""A message that may not be an answer to the problem in hand gets neither a tick nor a cross."""

import pytest

from tutoring.coach import remarks
from tutoring.coach.tokens import is_only_boredom


@pytest.fixture
def student(north):
    north.set_course(help_policy="guided")
    return north.student


def problem_after(student, message):
    question = student.turn(student.ask(message)).question
    assert question.is_problem, question.remark
    return question.problem


@pytest.mark.parametrize(
    ("problem", "results"),
    [
        ("x^2+5x+6=0", {"2 and 3": "unsure", remarks.HINT: None, "3 and 2": "correct"}),
        ("x^2+5x+6=0", {remarks.HINT: None, "x=2 or x=3": "incorrect"}),
        ("Factorise x^2-x-6", {"2 and -3": "correct", "-6 and -1": "incorrect"}),
        ("solve 3x-2>10", {"x=4": "unsure", "does it include 4": None, "does 4 count": None}),
        ("solve 3x-2=10", {"3x-2=10": None, "could it be 5": "incorrect", "is it 4": "correct"}),
        ("Simplify 6/8", {"6/8": None, "3/4": "correct"}),
    ],
)
def test_only_what_is_plainly_right_or_wrong_is_marked_so(student, problem, results):
    student.ask(problem)
    said = {each: student.say(each) for each in results}
    assert {each: remark.result for each, remark in said.items()} == results
    assert not any(remark.ticked_lines for remark in said.values() if remark.result != "correct")


def test_a_decimal_is_not_a_simplified_fraction(student):
    student.ask("Simplify 6/8")
    solved = [student.turn(student.ask(each)).is_solved for each in ("0.75", "3/4")]
    assert solved == [False, True]


def test_an_answer_after_a_failed_change_is_marked_only_if_sent_again(student):
    student.ask("Force if mass is 5kg and acceleration 3m/s2")
    student.ask("what if the mass is doubled")
    assert [student.say("30 N").result for _ in range(2)] == ["unsure", "incorrect"]


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        (["whats the Mr of CO2", "44", "what about h2o"], "18"),
        (["3/4 ÷ 2/5", "15/8", "as a mixed number"], "1 7/8"),
        (["Simplify 18/24", "3/4", "turn it into a decimal"], "0.75"),
        (["find the mean of 4 8 6 10 2 12 14", "8", "and the range"], "12"),
        (["find the mean of 1 2 9", "4", "whats the median"], "2"),
        (["2x=8", "3x=15", "4x=24", "go back to the first one"], "x=4"),
        (["2x=8", "3x=15", "4x=24", "can we go back to the last question"], "x=5"),
    ],
)
def test_a_follow_up_puts_the_problem_meant_in_hand(student, messages, answer):
    for message in messages[:-1]:
        student.ask(message)
    problem_after(student, messages[-1])
    assert "You have solved it" in student.say(answer).text


def test_another_form_does_not_give_away_a_closed_answer(student):
    student.ask("3/4 ÷ 2/5")
    student.ask("as a mixed number")
    assert "{15}{8}" not in student.page()


def test_a_broad_topic_gets_a_question_in_the_chat(student):
    assert problem_after(student, "test me on fractions") != "test me on fractions"


def test_a_lesson_leaves_out_an_example_that_is_the_students_problem(student):
    student.ask("x^2+5x+6=0")
    lesson = student.say("whats factorising").text
    assert "two numbers that multiply" in lesson
    assert "(x + 2)(x + 3)" not in lesson


def test_boredom_gets_something_else_to_do(student):
    assert "Test me on fractions" in student.say("im bored").suggestions
    student.ask("2x=8")
    assert remarks.HARDER in student.say("this is so boring").suggestions
    assert not is_only_boredom("im bored of life")


def test_a_method_that_cannot_be_judged_gets_choices(student):
    student.ask("3/4 ÷ 2/5")
    remark = student.say("keep change flip?")
    assert remark.result is None
    assert {remarks.STEP, remarks.EXAMPLE, remarks.TEACHER} <= set(remark.suggestions)


def test_a_question_that_got_a_lesson_can_go_to_the_teacher(north, student):
    asked = "What is the SI unit of magnetic flux density?"
    assert remarks.TEACHER in student.say(asked).suggestions
    question = student.ask(remarks.TEACHER)
    assert "Send to my teacher" in student.page()
    student.send(question)
    (card,) = north.open_cards()
    assert card.exercise.text == asked
