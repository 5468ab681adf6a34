from unittest.mock import Mock

import pytest

from solver import Status, Verdict, client
from tutoring.chat.models import Attempt

QUESTION = "3(x - 2) = 2x + 5"


@pytest.fixture
def student(north):
    north.set_course(help_policy="guided")
    return north.student


def test_the_ladder_goes_from_a_nudge_to_the_rule_an_example_and_the_step(student):
    nudge = student.say(QUESTION).hints[0]
    rule, example, step = (student.say("hint") for _ in range(3))
    assert rule.text != nudge
    assert (rule.example, rule.step) == (None, None)
    assert example.example.answer.value != 11
    assert example.example.steps
    assert step.step == 0


def test_a_right_line_moves_the_student_on_and_a_right_answer_opens_the_solution(student):
    question = student.ask(QUESTION)
    assert student.say("3x - 6 = 2x + 5").result == "correct"
    assert len(student.reply(question).steps) == 1
    assert "You have solved it" in student.say("x = 11").text
    assert student.reply(question).status is Status.ANSWERED


def test_the_first_wrong_line_is_pointed_at(student):
    student.ask(QUESTION)
    remark = student.say("3x - 6 = 2x + 5\n3x = 2x - 1\nx = -1")
    assert (remark.result, remark.wrong_line) == ("incorrect", "3x = 2x - 1")


def test_guess_after_guess_gets_a_request_for_working(student):
    student.ask(QUESTION)
    results = [student.say(f"is it {guess}?").result for guess in (9, 10, 11)]
    assert results == ["incorrect", "incorrect", None]
    student.say("3x - 6 = 2x + 5")
    assert student.say("is it 11?").result == "correct"


def test_a_step_that_is_not_on_the_page_is_not_explained(student):
    student.ask(QUESTION)
    student.say("next step")
    assert student.say("explain step 1").step == 0
    assert "There is no step 2" in student.say("explain step 2").text


def test_a_practice_problem_is_new_verified_and_closed_under_any_policy(north):
    asked = north.student.say(QUESTION)
    practice = north.student.say("give me one like this")
    assert (practice.status, practice.verdict) == (Status.WITHHELD, Verdict.VERIFIED)
    assert practice.reading != asked.reading


def test_what_if_changes_one_value(north):
    north.student.ask(QUESTION)
    assert north.student.say("what if it is 7 instead of 5?").answer.value == 13


def test_working_may_come_with_its_problem(student):
    remark = student.say("check my work:\n2x + 3 = 11\n2x = 14\nx = 7")
    assert (remark.result, remark.wrong_line) == ("incorrect", "2x = 14")


def test_a_follow_up_with_no_problem_in_hand_says_so(student):
    assert "no problem in hand" in student.say("another hint").text


def test_thanks_leaves_the_problem_in_hand(student):
    student.ask(QUESTION)
    student.say("thanks")
    assert student.say("next step").step == 0


def test_a_correction_marks_attempts_again(north, student):
    question = "How many legs have 3 of my pets?"
    north.teacher.add_entry(question, "12")
    student.send(student.ask(question), "They are all parrots")
    attempt = student.ask("is it 6?")
    assert student.turn(attempt).remark.result == "incorrect"
    north.teacher.decide("correct", north.open_cards()[0], answer="6")
    remark = student.turn(attempt).remark
    assert (remark.result, "teacher has changed" in remark.text) == ("correct", True)
    with north.scope():
        assert Attempt.objects.get().result == "correct"


def test_a_later_part_is_marked_on_the_students_own_figure(student):
    student.say(
        "A 5 kg box starts from rest. A net force of 20 N acts on it for 3 s. "
        "(a) Find its acceleration. (b) Find its final speed."
    )
    assert student.say("(a) a = 5 m/s^2").result == "incorrect"
    carried = student.say("(b) v = 5 × 3 = 15 m/s")
    assert carried.result == "correct"
    assert "your own figure" in carried.text
    assert "solved" not in carried.text


def test_working_is_marked_after_a_full_solution_and_a_new_system_is_solved(north):
    north.student.ask("solve 5 - 3x > 17")
    assert north.student.say("-3x > 12\nx > -4").wrong_line == "x > -4"
    assert north.student.say("x + y = 5\nx - y = 1").status is Status.ANSWERED


@pytest.mark.parametrize(
    ("problem", "asides", "answer"),
    [
        ("Differentiate sin(3x^2)", ["let u = 3x^2", "du/dx = 6x"], "6x cos(3x^2)"),
        ("Solve 5x + 3 = 38", ["yes", "subtract 3", "I subtracted 3 and got 5x = 35"], "x is 7"),
        ("Solve x^2 - 5x + 6 = 0", ["I think I need to factorise"], "so x is 2 and 3"),
        ("Balance H2 + O2 -> H2O", ["H2 + O2 -> 2H2O"], "2H2 + O2 -> 2H2O"),
        ("How many moles are in 36 g of water?", ["what is the molar mass of water?"], "2 mol"),
        ("Solve (a) 2x = 8 (b) 3x = 18", ["a) 4 b) 6"], "for b I got 6"),
    ],
)
def test_what_is_said_on_the_way_leaves_the_problem_in_hand(student, problem, asides, answer):
    question = student.ask(problem)
    for aside in asides:
        student.ask(aside)
    assert student.say(answer).result == "correct"
    assert student.turn(question).is_solved


@pytest.mark.parametrize(
    "message",
    [
        "check my work\nSolve 3x + 1 = 10\n3x = 9\nx = 3",
        "Solve 3x + 1 = 10\n3x = 9\nx = 3\nis this right?",
        "Solve 3x + 1 = 10. I got x = 3, is that right?",
        "New problem: check my work:\n3x + 1 = 10\nx = 3",
    ],
)
def test_working_with_its_own_problem_is_not_marked_against_the_one_in_hand(student, message):
    student.ask(QUESTION)
    assert student.say(message).result == "correct"


@pytest.mark.parametrize(
    "unfinished", ["Solve 2x + 5 = 19", "Solve x^2 - 7x + 10 = 0", "Expand (x + 2)(x + 3)"]
)
def test_a_bare_first_line_may_be_the_problem_of_the_working(student, unfinished):
    for working, wrong_line in [
        ("2x + 3 = 11\n2x = 8\nx = 4", None),
        ("5x - 4 = 31\n5x = 27\nx = 5.4", "5x = 27"),
    ]:
        question = student.ask(unfinished)
        remark = student.say(f"check my work\n{working}")
        assert remark.result == ("incorrect" if wrong_line else "correct")
        assert remark.wrong_line == wrong_line
        assert not student.turn(question).is_solved


@pytest.mark.parametrize(
    ("question", "working"),
    [
        ("Solve 2x + 5 = 19", "2x = 24\nx = 12"),
        ("Solve 2x + 5 = 19", "2x = 16\nx = 8"),
        ("Solve 3(x - 2) = 2x + 5", "3x - 5 = 2x + 5\nx = 10"),
        ("Solve x^2 + 11x + 24 = 0", "(x + 4)(x + 6) = 0\nx = -4 or x = -6"),
    ],
)
def test_a_wrong_first_step_is_not_taken_for_a_new_problem(student, question, working):
    student.ask(question)
    remark = student.say(f"check my work\n{working}")
    assert (remark.result, remark.wrong_line) == ("incorrect", working.splitlines()[0])


def test_two_guesses_in_one_message_do_not_open_the_solution(student):
    student.ask(QUESTION)
    student.ask("x = 1\nx = 2")
    assert not student.say("show the solution").with_solution


def test_no_step_gives_both_unknowns_of_a_system(student):
    question = student.ask("Solve x + y = 7 and x - y = 1")
    for _ in range(5):
        student.ask("next step")
    shown = " ".join(step.latex for step in student.reply(question).steps)
    assert not ("x = 4" in shown and "y = 3" in shown)


def test_roots_may_come_one_to_a_message(student):
    question = student.ask("Solve x^3 - 6x^2 + 11x - 6 = 0")
    for root in ("x = 2", "2", "or x = 3"):
        remark = student.say(root)
        assert (remark.result, "more to find" in remark.text) == ("correct", True)
    assert not student.turn(question).is_solved
    assert "You have solved it" in student.say("and the other is 1").text

    student.ask("Solve 2x^2 = 18")
    assert student.say("x^2 = 9\nx = 3").result == "incorrect"
    results = [student.say(f"is it {guess}?").result for guess in (1, 2, 3)]
    assert results == ["incorrect", "incorrect", None]


def test_a_question_that_the_coach_passes_on_is_drafted_once(student, monkeypatch):
    student.ask(QUESTION)
    monkeypatch.setattr(client, "draft", draft := Mock(wraps=client.draft))
    assert student.say("what about 5x = 20?").verdict is Verdict.VERIFIED
    assert draft.call_count == 1


def test_a_sum_with_its_result_is_working_even_after_two_guesses(student):
    student.ask("A car travels 150 km in 2 hours. Find its speed.")
    assert [student.say(f"{guess} km/h").result for guess in (60, 70)] == ["incorrect"] * 2
    assert student.say("76 - 1 = 75 km/h").result is None
    assert student.say("150/2 = 75 km/h").result == "correct"


def test_working_for_a_problem_one_number_away_is_marked_against_its_own(student):
    question = student.ask("Solve 2x + 5 = 19")
    assert student.say("check my work\n2x + 5 = 17\n2x = 12\nx = 6").result == "correct"
    assert not student.turn(question).is_solved
