from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from axiom.courses.models import Enrolment
from axiom.lms import tasks
from axiom.site.demo.example_term import Term, Unit
from axiom.site.demo.example_week import example_students
from solver.skills.records import Slip
from tests.results.doing import (
    EQUATIONS,
    WRONG,
    exported,
    give,
    gradebook,
    homework,
    link_to_gradebook,
    results,
    task_of,
)
from tutoring.assignments import sittings
from tutoring.chat.models import Question
from tutoring.practice.models import Attempt, Body
from tutoring.practice.services import tests

ME, THEM = "north-student", "north-classmate"


def test_late_work_is_late_everywhere_unless_its_student_was_given_longer(north):
    work = homework(north, due_at=timezone.now() - timedelta(hours=1))
    with north.scope():
        sittings.give_longer(work, north.classmate.member, timezone.now() + timedelta(days=1))
    give(north.student, work, 0)
    give(north.classmate, work, 0)
    assert exported(north, work) == {
        ME: ["1", "Solved alone, late", "Not started"],
        THEM: ["1", "Solved alone", "Not started"],
    }
    assert {who: row["late"] for who, row in results(north, work).items()} == {
        ME: True,
        THEM: False,
    }
    grid = north.teacher.get("assignments:open", work.pk).text
    assert grid.count('aria-label="Solved alone, late"') == 1
    report = north.teacher.get("classes:report", "maths", north.student.member.pk).text
    assert "1 of 2 so far, late" in report


def test_a_cell_opens_onto_what_its_student_wrote(north):
    work = homework(north)
    give(north.student, work, 1, "<b>987654")
    give(north.student, work, 1, WRONG)
    address = north.url("assignments:working", work.pk, north.student.member.pk)
    assert f'href="{address}#q2"' in north.teacher.get("assignments:open", work.pk).text
    _, second = north.teacher.client.get(address).text.split('id="q2"')
    assert WRONG in second
    give(north.student, work, 1)
    assert exported(north, work)[ME] == ["1", "Not started", "Solved alone, after a wrong try"]
    assert "&lt;b&gt;987654" in second
    assert (
        WRONG
        not in north.teacher.get("assignments:working", work.pk, north.classmate.member.pk).text
    )


def test_working_from_the_chat_is_shown_unless_it_is_part_of_an_alert(north):
    work, (problem,) = north.teacher.set_work({"2x = 8": "x = 4"})
    north.student.post("assignments:start", problem.pk)
    message = north.student.ask("x = 777")

    def page():
        return north.teacher.get("assignments:working", work.pk, north.student.member.pk).text

    assert "x = 777" in page()
    with north.scope():
        Question.objects.filter(pk=message.pk).update(is_private=True)
    assert "x = 777" not in page()


def with_key(person, work, at, key, slips=()):
    task = task_of(person, work, at)
    slips = tuple(Slip(given=each, mistake="A slip.") for each in slips)
    question = task.question.but(question="Find it.", expected=key, answer=key, in_symbols="")
    question = question.but(slips=(), unchecked_slips=slips)
    task.key, task.body = key, Body(question=question).model_dump(mode="json")
    with person.cast.scope():
        task.save()


@pytest.mark.parametrize(
    ("own", "theirs", "given", "flagged"),
    [
        (["x = 52"], ["x = 437"], ["437"], [True]),
        (["52 cm"], ["43.75 cm"], ["43.750"], [True]),
        (["x = 5"], ["x = 7"], ["x = 7"], [False]),
        (["x = 52"], ["x = 7000"], ["7000"], [False]),
        (["x = -437"], ["x = 437"], ["437"], [False]),
        (["x = 52"], ["x = 437"], ["438"], [False]),
        (["x = 52"], ["x = 913"], ["913"], [False]),  # which is their own question's slip
        (["3", "4", "5"], ["6", "7", "8"], ["6", "7", "8"], [True, True, True]),
        (["3", "4", "5"], ["6", "7", "8"], ["6", "7", "9"], [False, False, False]),
    ],
)
def test_a_classmates_answer_is_flagged_only_if_chance_is_unlikely(
    north, own, theirs, given, flagged
):
    work = homework(north, len(own))
    for at, answer in enumerate(given):
        with_key(north.student, work, at, own[at], slips=["913"])
        with_key(north.classmate, work, at, theirs[at])
        give(north.student, work, at, answer)
    assert ["classmate" in cell for cell in exported(north, work)[ME][1:]] == flagged
    page = north.teacher.get("assignments:working", work.pk, north.student.member.pk).text
    assert ("right for the numbers that north-classmate was given" in page) == any(flagged)


def test_a_tests_marks_go_nowhere_until_it_closes(north, lms):
    test = homework(north, kind="test", minutes=30)
    link_to_gradebook(lms, test, [north.student, north.classmate])
    give(north.student, test, 0)
    task = give(north.student, test, 1, WRONG)
    with north.scope():
        tests.hand_in(task.round)
    tasks.send_owed_scores()

    def report():
        return north.teacher.get("classes:report", "maths", north.student.member.pk)

    mine = results(north, test)[ME]
    assert (mine["marked"], mine["solved"], set(mine["standings"])) == (False, 0, {"in_progress"})
    assert (lms.scores, report().context["report"].answered) == ([], 0)
    assert "Not marked yet" in report().text
    assert north.call("get", "courses/maths/mastery/totals").json()["skills"] == []

    with north.scope():
        sittings.close(test)
        sittings.mark_closed_tests()
    assert exported(north, test) == {
        ME: ["1", "Solved alone", "Not solved"],
        THEM: ["", "Not started", "Not started"],
    }
    assert gradebook(lms) == {ME: (1, 2)}
    assert datetime.fromisoformat(lms.scores[-1]["submission"]["submittedAt"]) <= test.due_at
    assert "1 of 2" in report().text


def test_the_gradebook_follows_a_question_that_is_removed(north, lms):
    work = homework(north, 3)
    link_to_gradebook(lms, work, [north.student])
    give(north.student, work, 0)
    tasks.send_owed_scores()
    assert gradebook(lms) == {ME: (1, 3)}
    with north.scope():
        work.slots.last().delete()
    tasks.send_owed_scores()
    assert gradebook(lms) == {ME: (1, 2)}


def test_homework_is_set_for_some_through_the_api(north):
    route = "courses/maths/problem-sets"
    body = {"title": "Week 1", "skills": [EQUATIONS], "count": 3, "students": [ME]}
    for fault in ({"skills": ["ohms_law"]}, {"students": ["north-teacher"]}, {"skills": []}):
        refusal = north.call("post", route, body | fault)
        assert (refusal.status_code, next(iter(fault)) in refusal.text) == (400, True)
    made = north.call("post", route, body).json()
    assert [(each["skill"], each["entry"]) for each in made["questions"]] == [(EQUATIONS, None)] * 3
    assert north.call("get", route).json()["results"] == [made]
    found = north.call("get", f"problem-sets/{made['id']}/results?limit=1").json()
    assert ([each["student"] for each in found["results"]], found["next"]) == ([ME], None)


def test_ten_times_the_data_costs_no_more_queries(north, south):
    def queries(cast, size):
        with cast.scope():
            Enrolment.objects.filter(role="student").delete()
            students = example_students(size, [cast.course])
            units = [Unit(2, [EQUATIONS], 2), Unit(1, [EQUATIONS], 2 + size // 3)]
            work = Term(cast.course, students).play(units)[-1]
            # One query looks for wrong answers, and another follows if there are any.
            Attempt.objects.update(result="incorrect", given="987654")
        counts = []
        for page in (["assignments:open", work.pk], ["classes:mastery", "maths"], ["courses:list"]):
            with CaptureQueriesContext(connection) as made:
                assert cast.teacher.get(*page).status_code == 200
            counts.append(len(made))
        return counts

    expected = {"sqlite": [17, 16, 19], "postgresql": [21, 20, 23]}[connection.vendor]
    assert queries(north, 3) == queries(south, 30) == expected
