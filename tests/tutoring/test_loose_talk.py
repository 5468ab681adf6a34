"""Talk and half-written working must neither lose the problem in hand nor get the wrong mark."""

import pytest

from tutoring.coach.tokens import without_filler

COAT = "a coat is £60 and its 20% off how much is it now"


@pytest.fixture
def student(north):
    north.set_course(help_policy="guided")
    return north.student


@pytest.mark.parametrize(
    ("problem", "remark", "line"),
    [
        ("5x-3=2x+12", "move the 2x", "3x-3=12"),
        ("if a=3 and b=-2 work out 4a+b", "whats 4a mean", "4x3=12"),
        ("5 pens cost £2 how much do 8 cost", "find 1 pen", "2/5=0.4"),
        ("hiya can u help w 4x+7=31", "4x=38", "4x=24"),
        ("if a=3 and b=-2 work out 4a+b", "sorry i meant b=2", "14"),
    ],
)
def test_the_next_line_is_marked_against_the_problem_meant(student, problem, remark, line):
    student.ask(problem)
    student.ask(remark)
    assert student.say(line).result == "correct"


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("Hi, my homework says (2x+1)/3 = 5 and i dont get it", "x=7"),
        ("my sheet says 4x - 1 = 11", "x=3"),
        ("my homework says 7x + 1 = 36", "x=5"),
        ("im stuck on 4x = 28", "x=7"),
    ],
)
def test_maths_that_is_quoted_as_a_problem_starts_it(student, message, answer):
    student.ask("5x-3=2x+12")
    assert student.turn(student.ask(message)).question.is_problem
    assert student.say(answer).result == "correct"


def test_reported_maths_that_is_unlike_the_problem_in_hand_starts_another(student):
    student.ask("5x-3=2x+12")
    assert student.turn(student.ask("for my homework i got 7x + 1 = 36")).question.is_problem


@pytest.mark.parametrize(
    ("message", "result"),
    [
        ("my sheet says 3x = 15 is that right", "correct"),
        ("for my homework i got 3x = 9", "incorrect"),
        ("i wrote 3x = 9 in my book", "incorrect"),
        ("im stuck at 3x = 15", "correct"),
        ("i got 3x = 9 for this question is that right", "incorrect"),
    ],
)
def test_a_line_is_still_marked_beside_a_word_for_schoolwork(student, message, result):
    student.ask("5x-3=2x+12")
    assert student.say(message).result == result


def test_a_number_without_its_unit_is_nearly_there_and_has_no_tick(student):
    student.ask("A force of 18 N acts on a mass of 4 kg. Find the acceleration.")
    assert student.say("is it 4.5").nearly
    page = student.page()
    assert page.count("</span> Nearly") == 2
    assert "</span> Right" not in page
    assert not student.say("4.5 m/s^2").nearly


def test_a_task_of_its_own_is_a_new_problem_even_if_unsolved(student):
    student.ask("5x-3=2x+12")
    assert student.turn(student.ask("prove root 2 is irrational")).question.is_problem


@pytest.mark.parametrize(
    ("message", "maths"),
    [
        ("actually can we do x/3+2=6 instead", "x/3+2=6"),
        ("help w 2w=8", "2w=8"),
        ("help w + 2 = 8", None),
        ("can we do the gradient of y=2x+1", None),
        ("can we do half of 2x=8", None),
    ],
)
def test_only_words_that_add_nothing_are_dropped(message, maths):
    assert without_filler(message) == (maths or message)


@pytest.mark.parametrize(
    ("problem", "results"),
    [
        (COAT, {"20% of 60 = 12": "correct", "12": None, "40": "incorrect"}),
        ("2/3 + 1/4", {"7": "incorrect", "12": "correct"}),
        ("round 3.456 to 1 dp", {"3.4": "incorrect", "3.46": "incorrect", "3.5": "correct"}),
        ("Force if mass is 5kg and acceleration 3m/s2", {"f=ma": "correct"}),
    ],
)
def test_a_figure_on_the_way_is_not_crossed(student, problem, results):
    student.ask(problem)
    assert {each: student.say(each).result for each in results} == results


def test_a_side_sum_gives_away_no_answer(student):
    student.ask("find the mean of 4 8 6 10 7")
    assert "7" not in student.say("whats 35/5").text
    student.ask("New problem: 5/4 + 1/6")
    assert student.turn(student.ask("whats 15% of 80")).question.is_problem
