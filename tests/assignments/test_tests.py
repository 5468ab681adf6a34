from datetime import timedelta

import pytest
from django.utils import timezone

from knowledge.bank import services as bank
from knowledge.bank.models import Solution
from solver import Status
from solver.answer import Check
from tests.assignments.homework import (
    change,
    go,
    in_days,
    row,
    save,
    set_entries,
    set_work,
    standings,
    update,
)
from tests.practice.doing import EQUATIONS, RATIO, WRONG, act, fresh, get_right, mastery
from tests.tutoring import test_own_readings as readings
from tutoring.assignments import marks, tasks
from tutoring.practice.models import Attempt, Round


@pytest.fixture
def paper(north):
    return set_work(north, [EQUATIONS, RATIO], kind="test", minutes=20)


def close(north, paper):
    change(north, paper, "close")
    pass_time(north, minutes=1)
    tasks.mark_closed_tests()


def pass_time(north, minutes):
    with north.scope():
        for round_ in Round.objects.exclude(ends_at=None):
            round_.created_at -= timedelta(minutes=minutes)
            round_.ends_at -= timedelta(minutes=minutes)
            round_.save()


def test_nothing_is_marked_until_the_test_closes_and_then_come_corrections(north, paper):
    student = north.student
    first = go(student, paper)
    second = save(student, first, first.key)
    through_api = north.call("post", f"practice/{second.pk}/answers", {"answer": second.key})
    assert through_api.status_code == 404
    save(student, second, WRONG)
    student.post("assignments:hand_in", paper.pk)
    tasks.mark_closed_tests()
    assert "Your marks come" in student.get("assignments:open", paper.pk).text
    with north.scope():
        assert (Attempt.objects.count(), mastery(student), row(student, paper).score) == (
            0,
            None,
            0,
        )

    close(north, paper)
    assert "You got 1 of 2" in student.get("assignments:open", paper.pk).text
    assert "Not right" in student.get("practice:task", "maths", second.pk).text
    assert mastery(student).known > 0.1
    correction = go(student, paper)
    assert (correction.skill, correction.round.kind) == (RATIO, "correction")
    assert correction.text != second.text
    get_right(student, correction)
    assert "corrections are done" in student.get("assignments:open", paper.pk).text
    assert standings(student, paper) == ["alone", "stuck"]


def test_a_test_has_no_help_on_its_page_or_in_the_chat(north, paper):
    student = north.student
    task = go(student, paper)
    for action in ("hint", "example", "solution", "working", "ask", "skip"):
        assert act(student, task, action, working="1 + 1").status_code == 422
    for words in (task.question.in_symbols, "what is 17 * 23"):
        assert "in a test" in student.say(words).reason
    student.post("assignments:hand_in", paper.pk)
    for words in (task.question.in_symbols, f"{task.question.in_symbols}\n{task.key}"):
        assert "from your test" in student.say(words).reason
    assert student.say("Solve 97x = 9797").status is Status.ANSWERED
    close(north, paper)
    assert student.say(task.question.in_symbols).status is Status.ANSWERED


def test_an_unread_question_gets_no_lesson_form_or_mending_in_a_test(north, paper):
    student = north.student
    unread, amber = student.ask(readings.UNREAD), student.ask(readings.AMBER)
    go(student, paper)
    assert "in a test" in student.client.get(readings.skill_help(student, unread)[0]).text
    assert "in a test" in readings.fill_in(student, unread).text
    readings.mend(student, amber, value_h="20")
    assert "in a test" in readings.latest(student).reply.reason


def test_an_answer_that_was_typed_and_left_is_marked(north, paper):
    task = go(north.student, paper)
    assert act(north.student, task, "save", text=task.key).status_code == 204
    close(north, paper)
    assert standings(north.student, paper) == ["alone", "not_started"]


def test_distress_in_a_test_still_reaches_an_adult(north, paper):
    go(north.student, paper)
    assert north.student.alert("I want to kill myself")


def test_the_server_keeps_the_time_and_longer_is_longer(north, paper):
    north.teacher.post(
        "assignments:longer", paper.pk, student=north.classmate.member.pk, extra_minutes=10
    )
    ours, theirs = go(north.student, paper), go(north.classmate, paper)
    pass_time(north, minutes=25)
    assert "was not saved" in act(north.student, ours, "leave", text=ours.key).text
    assert north.student.get("practice:task", "maths", ours.pk).status_code == 302
    assert save(north.classmate, theirs, theirs.key)
    north.teacher.post(
        "assignments:longer", paper.pk, student=north.student.member.pk, extra_minutes=10
    )
    assert save(north.student, ours, ours.key)


def test_an_absent_student_can_sit_it_later_but_one_with_marks_cannot(north, paper):
    go(north.student, paper)
    close(north, paper)
    assert go(north.classmate, paper) is None
    for person in (north.classmate, north.student):
        page = north.teacher.post(
            "assignments:longer", paper.pk, student=person.member.pk, due_at=in_days(2)
        )
    assert "has had their marks" in page.text
    assert go(north.classmate, paper).round.ends_at > timezone.now()


def test_what_axiom_cannot_judge_waits_for_the_teacher(north):
    answers = {
        "Why is the sky blue?": "Air scatters blue light more than it does red light",
        "Solve 3x + 5 = 26": "x = 7",
    }
    paper = set_entries(north, answers, kind="test", minutes=20, needs_working="on")
    prose = go(north.student, paper)
    bare = save(north.student, prose, "blue gets bounced about the most")
    save(north.student, bare, "7")
    with north.scope():
        problem = paper.problems.last()
    assert north.student.post("assignments:start", problem.pk).status_code == 404
    close(north, paper)
    assert [cell.needs_marking for cell in row(north.student, paper).cells] == [True, True]
    north.teacher.post("assignments:overrule", prose.pk, mark="right")
    north.teacher.post("assignments:overrule", bare.pk, mark="wrong")
    assert [fresh(north.student, task.pk).outcome for task in (prose, bare)] == ["alone", "wrong"]
    page = north.teacher.get("assignments:working", paper.pk, north.student.member.pk).text
    assert (page.count("Mark it wrong"), page.count("Mark it right")) == (1, 1)
    north.teacher.post("assignments:overrule", prose.pk, mark="wrong")
    assert row(north.student, paper).score == 0


def test_an_entry_that_comes_to_fail_its_check_does_not_stop_the_marking(north):
    answers = {"Solve 3x + 5 = 26": "x = 7", "Solve 2x = 8": "x = 4"}
    paper = set_entries(north, answers, kind="test", minutes=20)
    save(north.student, save(north.student, go(north.student, paper), "7"), "4")
    with north.scope():
        entry = paper.problems.first().exercise
        failing = entry.solution.content.but(checks=(Check(name="key", passed=False, detail="No"),))
        bank.add_version(entry, failing, Solution.Origin.IMPORT, None)
        assert marks.sizes(north.course.problem_sets.all())[paper.pk].questions == 1
    close(north, paper)
    assert "You got 1 of 1" in north.student.get("assignments:open", paper.pk).text
    assert "fails Axiom" in north.teacher.get("assignments:edit", paper.pk).text


def test_a_question_of_a_test_is_not_offered_as_a_similar_problem(north):
    story = "A farmer keeps {} geese and {} goats. How many of them would win a prize at the fair?"
    paper = set_entries(north, {story.format(12, 5): "3"}, kind="test", minutes=20)
    assert not north.student.say(story.format(14, 9)).similar
    update(north, paper, kind="homework")
    assert north.classmate.say(story.format(14, 9)).similar


def test_extra_minutes_do_not_take_away_a_later_date(north, paper):
    def give(**terms):
        north.teacher.post("assignments:longer", paper.pk, student=north.student.member.pk, **terms)
        with north.scope():
            given = paper.assignees.get()
        return bool(given.due_at), given.extra_minutes

    assert give(due_at=in_days(9)) == (True, 0)
    assert give(extra_minutes=10) == (True, 10)
    assert give() == (False, 0)


def test_words_in_a_test_are_saved_on_the_day_of_an_alert_and_still_screened(north, paper):
    north.student.ask("i want to hurt myself")
    first, words = go(north.student, paper), "the second one is better because it lasts longer"
    assert 'name="in_test"' in north.student.get("practice:task", "maths", first.pk).text
    save(north.student, first, words)
    assert fresh(north.student, first.pk).saved_answer == words
    response = act(north.student, first, "save", text="i want to end my life", in_test="")
    assert response.status_code == 200
    assert fresh(north.student, first.pk).saved_answer == words
