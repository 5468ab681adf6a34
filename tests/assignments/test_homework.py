from datetime import timedelta

import pytest
from django.utils import timezone

from axiom.privacy.models import Retention
from axiom.privacy.tasks import apply_every_retention
from knowledge.bank import models as bank
from knowledge.bank.services import correct
from solver import Status
from solver.answer import Draft, FinalAnswer, Step
from solver.skills.records import PracticeQuestion
from tests.assignments.homework import go, in_days, row, set_entries, set_work, standings, update
from tests.practice.doing import (
    EQUATIONS,
    RATIO,
    WRONG,
    act,
    begin,
    fresh,
    get_right,
    master,
    mastery,
)
from tutoring.practice import working
from tutoring.practice.models import Attempt, Body, Mastery, Task


def today(person):
    return person.get("tutoring:home", "maths").text


def test_each_student_works_their_own_numbers_from_today_towards_mastery(north):
    work, student = set_work(north, [EQUATIONS, RATIO]), north.student
    assert "2 of 2 to do" in today(student)
    assert "2 of 2 to do" in student.get("courses:list").text
    first = go(student, work)
    assert first.key != go(north.classmate, work).key
    assert go(student, work) == first
    assert "Question 1 of 2" in get_right(student, first).text
    second = go(student, work)
    act(student, second, "hint")
    get_right(student, second)
    assert (first.skill, second.skill, go(student, work)) == (EQUATIONS, RATIO, None)
    assert standings(student, work) == ["alone", "helped"]
    assert mastery(student).known > 0.1
    assert "All done" in student.get("assignments:open", work.pk).text
    assert "to do" not in today(student)


def test_free_practice_does_not_take_an_open_homework_question(north):
    task = go(north.student, set_work(north))
    assert begin(north.student) != task


def test_a_missed_question_has_a_fresh_variant_that_earns_the_mark(north):
    work, student = set_work(north, questions=1), north.student
    missed = go(student, work)
    assert "new numbers" in act(student, missed, "skip").text
    assert (row(student, work).score, go(student, work)) == (0, None)
    again = go(student, work, slot=missed.slot_id, afresh=1)
    assert again.text != missed.text
    get_right(student, again)
    assert standings(student, work) == ["helped"]
    assert go(student, work, slot=missed.slot_id, afresh=1) == again


def test_until_mastered_goes_on_until_the_skill_is(north):
    work, student, asked = set_work(north, until_mastered="on"), north.student, 0
    while task := go(student, work):
        assert not row(student, work).score
        get_right(student, task)
        asked += 1
    assert (asked, standings(student, work)) == (5, ["alone"])


def test_what_is_left_for_later_is_kept_and_still_to_do(north):
    work, student = set_work(north), north.student
    task = go(student, work)

    def page():
        return student.get("practice:task", "maths", task.pk).text

    act(student, task, "leave", text="314159", working="half of my working")
    assert ("314159" in page(), "half of my working" in page()) == (True, True)
    assert (row(student, work).left, go(student, work)) == (2, task)
    act(student, task, text=WRONG)
    assert "314159" not in page()


def test_revision_is_what_each_student_is_forgetting(north):
    master(north.student, RATIO)
    with north.scope():
        Mastery.objects.update(due_at=timezone.now())
    work = set_work(north, questions=1, revision=2)
    with north.scope():
        slot = work.slots.filter(skill="").first().pk
    assert go(north.student, work, slot=slot).skill == RATIO
    assert go(north.classmate, work, slot=slot).skill != RATIO


def test_late_work_is_late_unless_the_student_was_given_longer(north):
    work = set_work(north, questions=1)
    update(north, work, due_at=timezone.now() - timedelta(hours=1))
    assert "Was due" in today(north.student)
    north.teacher.post(
        "assignments:longer", work.pk, student=north.classmate.member.pk, due_at=in_days(2)
    )
    for person in (north.student, north.classmate):
        get_right(person, go(person, work))
    assert (row(north.student, work).is_late, row(north.classmate, work).is_late) == (True, False)


def test_a_question_that_was_written_ahead_is_not_started(north):
    work = set_entries(north, {"Solve 3x + 5 = 26": "x = 7", "Solve 2x = 8": "x = 4"})
    act(north.student, go(north.student, work), text="7")
    second = go(north.student, work)
    assert standings(north.student, work) == ["alone", "not_started"]
    act(north.student, second, "hint")
    assert standings(north.student, work) == ["alone", "in_progress"]


def test_a_bare_answer_is_not_marked_where_working_is_required(north):
    work = set_entries(north, {"Solve 3x + 5 = 26": "x = 7"}, needs_working="on")
    task = go(north.student, work)
    for given, lines in [("7", ""), ("7", "x = 7"), (WRONG, "")]:
        assert "Show your working" in act(north.student, task, text=given, working=lines).text
    assert standings(north.student, work) == ["in_progress"]
    act(north.student, task, text="x = 7", working="3x = 21")
    (cell,) = row(north.student, work).cells
    assert (cell.standing, cell.working_followed) == ("alone", True)


@pytest.mark.parametrize(
    ("line", "mark"),
    [("26-5=21 21/3=7", "correct"), ("3x=21 x=7", "correct"), ("3x = 21 (-5)", "unsure")],
)
def test_shorthand_beside_a_right_answer_is_never_crossed(north, line, mark):
    work = set_entries(north, {"Solve 3x + 5 = 26": "x = 7"}, needs_working="on")
    assert "Not yet" not in act(north.student, go(north.student, work), text="7", working=line).text
    (cell,) = row(north.student, work).cells
    assert (cell.standing, cell.working_followed) == ("alone", mark == "correct")


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("3x = 21", True),
        ("21 ÷ 3", True),
        ("26-5=21, 21/3=7", True),
        ("take 5 from 26", True),
        ("subtract the same from both sides", True),
        ("divide by 3", True),
        ("÷ 3", True),
        ("took away five, then a third of it", True),
        ("14/2", True),
        ("x = 7", False),
        ("the answer is 7.", False),
        ("x=7.0", False),
        ("3x+5=26", False),
        ("1 + 1 = 2", False),
        ("did it in my head", False),
    ],
)
def test_what_counts_as_working(line, counts):
    steps = (Step(rule="", text="Subtract it from both sides", latex="3x = 21"),)
    question = PracticeQuestion(
        id="",
        skill="",
        level=1,
        question="Solve $3x + 5 = 26$.",
        expected="7",
        answer="7",
        steps=steps,
    )
    task = Task(body=Body(question=question).model_dump(mode="json"))
    assert bool(working.steps_in(task, "7", line)) is counts


def test_the_sets_policy_holds_on_the_page_and_for_a_question_retyped_in_the_chat(north):
    student = north.student
    task = go(student, set_work(north, help_policy="hints"))
    assert act(student, task, "solution").status_code == 422
    pasted = student.ask(task.question.in_symbols)
    student.ask("show the solution")
    assert student.reply(pasted).status is Status.WITHHELD
    assert fresh(student, task.pk).had_help
    assert north.classmate.say(task.question.in_symbols).status is Status.ANSWERED
    act(student, task, "ask")
    student.ask("show the solution")
    with north.scope():
        posed = student.conversation.questions.first()
    assert student.reply(posed).status is Status.WITHHELD


def test_an_answer_copied_from_the_chats_solution_earns_no_mark(north):
    work, student = set_work(north, questions=1, help_policy="full"), north.student
    task = go(student, work)
    student.ask(task.question.in_symbols)
    for _ in range(2):  # The first is met with a warning.
        student.ask("show the solution")
    assert "after seeing the solution" in get_right(student, task).text
    assert row(student, work).score == 0


def test_old_answers_are_deleted_and_their_results_stay(north):
    work = set_work(north, questions=1)
    get_right(north.student, go(north.student, work))
    with north.scope():
        for model in (Task, Attempt):
            model.objects.update(created_at=timezone.now() - timedelta(days=100))
        Retention.objects.create(days=90)
    apply_every_retention()
    with north.scope():
        assert not Attempt.objects.exists()
    assert standings(north.student, work) == ["alone"]


def test_a_draft_a_scheduled_set_and_one_for_others_are_hidden(north):
    sets = [
        set_work(north, preview=""),
        set_work(north, opens_at=in_days(1)),
        set_work(north, students=[north.classmate.member.pk]),
    ]
    for work in sets:
        assert north.student.get("assignments:open", work.pk).status_code == 404
        assert north.student.post("assignments:go", work.pk).status_code == 404
    assert "no work" in north.student.get("assignments:list", "maths").text
    assert go(north.classmate, sets[2])
    assert go(north.teacher, sets[0])


def test_an_entry_is_marked_by_its_latest_key_and_its_options(north):
    options = "Which is prime?\nA) 9\nB) 11"
    work = set_entries(north, {"How many legs have my two pets?": "8", options: "B"})
    first = go(north.student, work)
    with north.scope():
        corrected = bank.Body(draft=Draft(answer=FinalAnswer(latex="6")))
        correct(work.problems.first().exercise, corrected, north.teacher.member)
    act(north.student, first, text="6")
    second = go(north.student, work)
    assert "Not yet" in act(north.student, second, text="A").text
    act(north.student, second, text="b")
    assert row(north.student, work).score == 2
