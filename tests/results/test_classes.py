from datetime import timedelta

from django.utils import timezone

from axiom.courses.services import enrol
from feedback.classes import mastery
from tests.practice.doing import master
from tests.results.doing import EQUATIONS, WRONG, give, homework, slip_for, task_of
from tutoring.practice.models import Task


def test_today_says_who_waits_what_is_due_and_who_has_not_started(north):
    work = homework(north, 1)
    homework(north, title="Draft", is_draft=True)
    homework(north, title="Later", opens_at=timezone.now() + timedelta(hours=1))
    give(north.student, work, 0)
    north.student.rate(north.student.ask("3x = 9"), "wrong")
    for page in (north.teacher.get("courses:list"), north.teacher.get("tutoring:home", "maths")):
        assert [each.name for each in page.context["waiting"]] == ["north-student"]
        (due,) = page.context["due"]
        assert (due.problem_set, due.not_started) == (work, [north.classmate.member])
        assert "1 of 2 finished" in page.text
    assert "north-classmate" not in north.student.get("courses:list").text
    assert "north-classmate" not in north.student.get("tutoring:home", "maths").text


def test_one_button_sets_practice_for_those_who_need_it_and_only_once(north):
    work = homework(north)
    give(north.student, work, 0, WRONG)
    give(north.classmate, work, 0)
    reteach = north.teacher.get("courses:list").context["reteach"]
    assert (reteach.skill, reteach.students) == (EQUATIONS, [north.student.member])
    everyone = [north.student.member.pk, north.classmate.member.pk]
    for students in (["nobody"], everyone, everyone[:1]):
        north.teacher.post("classes:set_practice", "maths", skill=EQUATIONS, students=students)
    with north.scope():
        practice = north.course.problem_sets.exclude(pk=work.pk).get()
    assert practice.title in north.student.get("tutoring:home", "maths").text
    assert practice.title not in north.classmate.get("tutoring:home", "maths").text
    assert north.teacher.get("courses:list").context["reteach"] is None


def test_the_map_the_report_and_the_api_agree_and_leave_out_the_teacher(north):
    master(north.student)
    master(north.teacher)
    give(north.classmate, homework(north), 0, WRONG)
    page = north.teacher.get("classes:mastery", "maths")
    cells = {str(student): html for student, html in page.context["rows"]}
    assert '"Mastered"' in cells["north-student"]
    assert '"Needs help"' in cells["north-classmate"]
    (skill,) = north.call("get", "courses/maths/mastery/totals").json()["skills"]
    assert (skill["begun"], skill["mastered"], skill["need_help"]) == (2, 1, 1)
    assert [skill["weeks"][-1][name] for name in ("answered", "alone", "mastered")] == [5, 5, 1]
    each = north.call("get", "courses/maths/mastery").json()["results"]
    assert [row["level"] for row in each] == ["mastered", "needs_help"]
    report = north.teacher.get("classes:report", "maths", north.student.member.pk).context["report"]
    assert (report.answered, report.alone, report.mastered) == (5, 5, [skill["name"]])


def test_the_trend_falls_when_fewer_are_right_and_needs_enough_answers(north):
    master(north.student)

    def trend():
        with north.scope():
            return mastery.totals([north.course])[0].trend

    with north.scope():
        Task.objects.update(finished_at=timezone.now() - timedelta(days=20))
    assert ([week.answered for week in trend().weeks[-4:]], trend().direction) == ([0, 5, 0, 0], "")
    master(north.classmate)
    with north.scope():
        Task.objects.filter(round__member=north.classmate.member, number=1).update(outcome="helped")
    assert (trend().before, trend().lately, trend().direction) == (100, 80, "down")


def test_an_admin_names_a_head_of_department_who_sees_only_totals(north):
    head = north.add("head", "teacher")
    master(north.student)
    assert head.get("classes:department").status_code == 404

    def name(person, role, **fields):
        north.admin.post("accounts:member", person.member.pk, role=role, is_active=True, **fields)

    name(head, "teacher", is_head=True)
    name(north.student, "student", is_head=True)
    assert north.student.get("classes:department").status_code == 404
    assert "Two-step equations" not in head.get("classes:department").text  # of only two students
    with north.scope():
        enrol(north.course, north.add("third", "student").member, "student")
    page = head.get("classes:department").text
    assert ("Two-step equations" in page, "33%" in page) == (True, True)
    assert "north-student" not in page
    assert "/courses/maths/" not in page
    assert head.get("classes:mastery", "maths").status_code == 404
    assert "Named a head of department" in north.admin.get("accounts:audit_log").text
    name(head, "teacher")
    assert head.get("classes:department").status_code == 404


def test_the_report_names_the_commonest_mistake_with_an_example_that_was_not_set(north):
    work = homework(north, 1)
    task = task_of(north.student, work, 0)
    slip = slip_for(north, task)
    give(north.student, work, 0, slip.given)

    def report(person):
        return north.teacher.get("classes:report", "maths", person.member.pk).context["report"]

    found = report(north.student)
    assert (found.mistake.text, found.mistake.times) == (slip.mistake, 1)
    assert found.example.question.skill == EQUATIONS
    assert found.example.question.question != task.text
    assert report(north.student).example == found.example
    assert report(north.classmate).mistake is None
