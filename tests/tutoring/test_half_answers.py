"""Pieces of an answer, questions about a cross, and what comes after a problem is solved."""

import pytest

BOUNDS = "A mass m is 3.7 kg rounded to 1 decimal place. Write the error interval for m"
BUS = "A bus travels 90 km in 3 hours. Find its speed."
FORCE = "A 4 kg box accelerates at 3 m/s^2. Find the force."
LINE = "Write 3y + 6 = 21x in the form y = mx + c"
NTH_TERM = "find the nth term of 7, 11, 15, 19"


@pytest.fixture
def student(north):
    north.set_course(help_policy="guided")
    return north.student


@pytest.mark.parametrize(
    ("problem", "results"),
    [
        (BOUNDS, {"0.1": "correct", "3.65": None, "3.75": None, "3.65 ≤ m < 3.75": "correct"}),
        (NTH_TERM, {"goes up in 4s": "correct", "n+4": "incorrect", "4n": None, "4n+3": "correct"}),
        ("find the nth term of 3, 6, 12, 24", {"3n": "unsure"}),
        (BUS, {"distance times time": "unsure", "distance over time": "correct"}),
        (FORCE, {"newtons": None, "12": "correct", "k": None, "N": "correct"}),
        ("Two angles of a triangle are 40 and 75. Find the third.", {"180-115=55": "incorrect"}),
        ("find the mean of 3, 5, 9, 11", {"28": None, "divide by 4": "correct", "6": "incorrect"}),
        ("4 pens cost £1.80 how much do 7 cost", {"45p": None, "315": None, "£3.15": "correct"}),
        ("simplify 5a + 2b - a + 4b", {"4a": None, "5a": "incorrect", "4a+6b": "correct"}),
        ("x/5 + 2 = 9", {"minus 2": "correct", "minus 7": "incorrect"}),
        ("x+y=9\nx-y=1", {"add them": "correct"}),
        ("A 6 V battery is across a 2 ohm resistor. Find the current.", {"v=ir": "correct"}),
        ("Simplify 6/8", {"3 out of 4": "correct"}),
        ("solve 7x-1=3x+11", {"take away 3x?": "correct"}),
        (
            "A right-angled triangle has legs 5 cm and 12 cm. Find the hypotenuse.",
            {"pythagorus?": "correct", "17": "incorrect", "60": "incorrect", "√169=13": "correct"},
        ),
    ],
)
def test_a_piece_of_the_work_gets_the_mark_that_fits(student, problem, results):
    student.ask(problem)
    assert {each: student.say(each).result for each in results} == results


def test_a_unit_finishes_the_number_before_it(student):
    for message in (FORCE, "12"):
        student.ask(message)
    assert student.turn(student.ask("newtons")).is_solved


@pytest.mark.parametrize("asking", ["which line is wrong", "y is it wrong", "why not"])
def test_a_question_about_a_cross_is_answered_from_that_line(student, asking):
    student.ask("solve 5(x+1)=30")
    student.ask("5x+5=30\n5x=35\nx=7")
    remark = student.say(asking)
    assert (remark.wrong_line, remark.result) == ("5x=35", None)
    assert "sign" in remark.text


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        ([LINE, "y=7x-2", "whats the gradient"], "7"),
        (
            ["A bus travels 72 km in 2 hours. Find its speed.", "36 km/h", "whats that in m/s"],
            "10 m/s",
        ),
        ([LINE, "y=7x-2", "whats the gradient", "7", "and the y intercept"], "-2"),
        (["solve 2x+1=9", "is 57 prime"], "no"),
    ],
)
def test_a_further_question_is_the_one_that_is_marked(student, messages, answer):
    for message in messages:
        student.ask(message)
    assert student.say(answer).text.endswith("You have solved it.")


def test_a_number_after_the_end_is_neither_crossed_nor_solved(student):
    for message in ("solve 2x+1=9", "x=4"):
        student.ask(message)
    turn = student.turn(student.ask("-6"))
    assert (turn.mark, turn.question.is_problem) == (None, False)


@pytest.mark.parametrize("settings_", [{"help_policy": "hints"}, {"review_policy": "hold_all"}])
def test_a_side_sum_keeps_to_the_courses_policies(north, student, settings_):
    student.ask("solve 6x - 5 = 19")
    north.set_course(**settings_)
    assert "444" not in student.say("what is 37*12").text
    assert student.say("37*12=454").result == "incorrect"


def test_a_few_words_on_the_problem_are_not_off_topic(student):
    student.ask("A bag has 4 red and 6 green counters. What is the probability of picking red?")
    assert "type it in full" in student.say("what about not green").text


def test_a_word_of_the_problem_gets_its_lesson(student):
    student.ask("hcf of 18 and 30")
    assert "common factor" in student.say("whats hcf again").text


def test_homework_is_no_topic_for_a_lesson(student):
    assert not student.say("can u help with my maths homework").is_lesson


def test_a_problem_that_axiom_sets_is_not_read_back(student):
    for message in ("solve 2x+1=9", "Give me one like this"):
        student.ask(message)
    assert student.page().count("How I read it") == 1
