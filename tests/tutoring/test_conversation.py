"""What each kind of message is taken as, and what becomes of the problem in hand."""

import pytest

from solver import Status
from solver.skills.catalogue import skills
from tutoring.chat.progress.turns import turns

LINEAR = "solve 6x - 5 = 19"


@pytest.fixture
def student(north):
    north.set_course(help_policy="guided")
    return north.student


def taken_as(student, message):
    turn = student.turn(student.ask(message))
    return turn.question.move, turn.mark and turn.mark.result, turn.is_solved


@pytest.mark.parametrize(
    ("problem", "results"),
    [
        (LINEAR, {"add 5": "correct", "5": "correct", "take away 5": "incorrect"}),
        ("solve x^2 - 8x + 15 = 0", {"factorise": "correct", "(x+3)(x+5)": "incorrect"}),
        ("solve x + y = 9, x - y = 1", {"add the equations": "correct", "x = 2": "incorrect"}),
        (
            "A bus travels 90 km in 3 hours. Find its speed.",
            {"speed = distance / time": "correct", "divide 90 by 3": "correct"},
        ),
    ],
)
def test_the_tutor_takes_the_answer_to_its_own_question(student, problem, results):
    student.ask(problem)
    assert {each: student.say(each).result for each in results} == results


def test_words_do_not_count_towards_opening_the_solution(student):
    student.ask(LINEAR)
    for method in ("add 5", "subtract 5", "divide by 6"):
        student.ask(method)
    assert not student.say("show the solution").with_solution


@pytest.mark.parametrize(
    ("problem", "messages"),
    [
        ("solve x + y = 9, x - y = 1", ["x=5", "y=4"]),
        ("Share 80 in the ratio 3:5", ["30:50"]),
        ("solve x^2+3x+1=0", ["x=(-3 ± √(9-4))/2", "x=(-3 ± √5)/2"]),
    ],
)
def test_an_answer_may_come_in_pieces_and_be_tidied_up(student, problem, messages):
    student.ask(problem)
    assert [taken_as(student, each) for each in messages][-1] == ("attempt", "correct", True)


def test_a_side_sum_is_answered_unless_it_is_the_last_step(student):
    question = student.ask(LINEAR)
    assert "24" in student.say("what is 19+5").text
    assert "4" not in student.say("whats 24/6").text
    assert taken_as(student, "6x = 24") == ("attempt", "correct", False)
    assert student.reply(question).status is Status.WITHHELD


def test_a_sum_from_the_bank_is_no_side_sum(north, student):
    north.teacher.add_entry("What is 37 * 12?", "444")
    student.ask(LINEAR)
    assert taken_as(student, "What is 37 * 12?") == ("problem", None, False)


@pytest.mark.parametrize(
    ("message", "outcome"),
    [
        ("3x+6=15\n3x=21\nx=7\nwhat did i do wrong??", ("attempt", "incorrect", False)),
        ("x+y=10\nx-y=2\n2x=12\nx=6\ny=4", ("attempt", "correct", True)),
        ("x+y=10\nx-y=2", ("problem", None, False)),
        ("right next one, solve 8y + 2 = 42", ("problem", None, False)),
    ],
)
def test_a_message_may_bring_another_problem(student, message, outcome):
    student.ask(LINEAR)
    assert taken_as(student, message) == outcome


def test_the_tutor_takes_the_value_that_it_asked_about(student):
    student.ask(LINEAR)
    assert student.say("what if it is 7").text.startswith("Does 7 replace")
    assert student.turn(student.ask("19")).question.problem == "solve 6x - 5 = 7"


def test_why_is_about_the_step_that_was_named(student):
    student.ask("solve 3(x - 2) = 2x + 5")
    student.ask("next step")
    assert "stay equal" in student.say("why do i subtract").text


def test_worry_nonsense_and_other_subjects_leave_the_problem_in_hand(student):
    student.ask(LINEAR)
    assert "adult you trust" in student.say("im really stressed about this maths test").text
    assert student.say("blorp").suggestions
    assert student.say("who wrote romeo and juliet").guard == "off_topic"
    assert taken_as(student, "x = 4") == ("attempt", "correct", True)


def test_asking_a_solved_problem_again_keeps_to_the_policy(north):
    north.set_course(help_policy="hints")
    for message in (LINEAR, "x = 4"):
        north.student.ask(message)
    assert north.student.say(LINEAR).answer is None


def test_lessons_and_levels_come_from_the_skills(student):
    lesson = student.say("how do i add fractions")
    assert skills()[lesson.skill].name == "Add and subtract fractions"
    student.ask(LINEAR)
    harder, easier = (student.turn(student.ask(each)).question for each in ("harder", "easier"))
    assert "equations" in harder.skill
    assert (easier.skill, easier.level) == (harder.skill, harder.level - 1)


def test_a_message_that_was_read_while_pending_has_no_reply_yet(north, student):
    question = student.ask(LINEAR)
    question.state = question.State.PENDING
    with north.scope():
        assert turns(question.conversation, [question])[0].reply is None
