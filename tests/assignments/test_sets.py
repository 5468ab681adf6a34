import csv
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.models import Course, Enrolment
from axiom.courses.services import create_course, enrol
from solver import Status
from tutoring.assignments import services
from tutoring.assignments.marks import class_of

WORK = {"7x + 3 = 5442": "x = 777", "2x = 8": "x = 4", "3x = 18": "x = 6", "5x = 5": "x = 1"}
FIRST = {"7x + 3 = 5442": "x = 777"}


def test_a_sets_policy_holds_for_a_pasted_problem_until_the_solutions_open(north):
    tomorrow = timezone.localdate() + timedelta(days=1)
    problem_set, _ = north.teacher.set_work(FIRST, help_policy="hints", solutions_open_on=tomorrow)
    pasted = north.student.ask("pls solve 7x+3=5442")
    north.student.ask("show the solution")
    assert north.student.reply(pasted).status is Status.WITHHELD
    assert north.student.say("solve 7x = 14").status is Status.ANSWERED
    north.set_course(help_policy="hints")
    today = {"title": "Week 1", "help_policy": "hints", "solutions_open_on": timezone.localdate()}
    north.teacher.post("assignments:edit", problem_set.pk, **today)
    assert north.student.reply(pasted).answer.value == 777


def test_a_date_that_has_passed_can_be_kept_but_not_chosen(north):
    problem_set, _ = north.teacher.set_work({})
    terms = {"title": "Week 1", "help_policy": "hints", "solutions_open_on": "2020-01-05"}
    assert "has passed" in north.teacher.post("assignments:edit", problem_set.pk, **terms).text
    with north.scope():
        north.course.problem_sets.update(solutions_open_on="2020-01-05")
    assert north.teacher.post("assignments:edit", problem_set.pk, **terms).status_code == 302


def test_the_grid_shows_each_student_on_each_problem(north):
    problem_set, problems = north.teacher.set_work(WORK)
    for problem, said in zip(problems, [["x = 777"], ["hint", "x = 4"], ["x = 5"]], strict=False):
        north.student.post("assignments:start", problem.pk)
        for message in said:
            north.student.ask(message)
    rows = {
        row.member: row
        for row in north.teacher.get("assignments:open", problem_set.pk).context["rows"]
    }
    assert rows[north.student.member].standings == ["alone", "helped", "stuck", "not_started"]
    assert rows[north.classmate.member].score == 0
    assert "You have solved 2 of 4" in north.student.get("assignments:open", problem_set.pk).text


def test_starting_a_problem_twice_asks_it_once(north):
    _, (problem,) = north.teacher.set_work(FIRST)
    first, second = (north.student.post("assignments:start", problem.pk).url for _ in range(2))
    assert first == second
    assert north.student.page().count('class="turn"') == 1


def test_more_students_cost_the_grid_no_more_queries(north):
    problem_set, _ = north.teacher.set_work(FIRST)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            north.teacher.get("assignments:open", problem_set.pk)
        return len(captured)

    queries()  # which shows, and clears, the messages that were waiting
    few = queries()
    north.add("late", Member.Role.STUDENT).client.post("/join/", {"code": north.course.join_code})
    assert queries() == few


def test_the_bank_is_searched_for_problems_that_are_not_in_the_set(north):
    problem_set, _ = north.teacher.set_work(FIRST)
    north.teacher.add_entry("Name H2O", "Water", concepts="formulas")
    url = north.url("assignments:edit", problem_set.pk)
    for query in ("", "h2o", "Formulas"):
        page = north.teacher.client.get(url, {"q": query}).context["page"]
        assert [entry.text for entry in page] == ["Name H2O"]


def test_a_full_set_and_another_schools_entry_are_refused(north, south, monkeypatch):
    monkeypatch.setattr(services, "MAX_PROBLEMS", 1)
    problem_set, problems = north.teacher.set_work({"2x = 8": "x = 4", "3x = 18": "x = 6"})
    north.teacher.post(
        "assignments:add", problem_set.pk, entries=south.teacher.add_entry("2x = 2", "x = 1").pk
    )
    page = north.teacher.get("assignments:edit", problem_set.pk).text
    assert len(problems) == 1
    assert "no longer in the bank" in page


def test_exported_text_never_runs_as_a_formula(north):
    problem_set, _ = north.teacher.set_work({"-2x = 8": "x = -4"})
    north.student.user.first_name = '=HYPERLINK("x");+1'
    north.student.user.save()
    text = north.teacher.get("assignments:export", problem_set.pk).content.decode("utf-8-sig")
    assert ["'=HYPERLINK(\"x\");'+1", "north-student", "0", "Not started"] in csv.reader(
        text.splitlines()
    )


def test_a_sets_policy_holds_for_a_problem_pasted_as_a_part(north):
    north.teacher.set_work(FIRST, help_policy="hints")
    reply = north.student.say("(a) Solve 7x + 3 = 5442 (b) Solve 2x = 4")
    assert "777" not in reply.model_dump_json()


def test_a_sets_policy_holds_in_the_students_other_course_and_by_another_method(north):
    squared = {"Solve x^2 - 5x + 6 = 0 by completing the square": "x = 2, x = 3"}
    north.teacher.set_work(FIRST | squared, help_policy="hints")
    with north.scope():
        other = create_course(Course(name="Physics", help_policy="full"), north.teacher.member)
        enrol(other, north.student.member, Enrolment.Role.STUDENT)

    def status(question):
        asked = {"question": f"New problem: {question}", "course": "physics"}
        return north.solve(**asked, student="north-student").json()["status"]

    assert status("7x + 3 = 5442") == "withheld"
    assert status("Solve 7x + 3 = 5442 to 2 decimal places") == "withheld"
    assert status("Solve 7x + 3 = 5449 to 2 decimal places") == "answered"
    assert status("Solve x^2 - 5x + 6 = 0 by factoring") == "withheld"


def test_a_set_follows_an_entry_that_is_rewritten(north):
    _, (problem,) = north.teacher.set_work(FIRST, help_policy="hints")
    url = reverse("admin:knowledge_exercise_change", args=[problem.exercise_id])
    page = north.teacher.client.get(url).context["adminform"].form.initial
    fields = {key: value for key, value in page.items() if value is not None}
    north.teacher.client.post(url, fields | {"text": "7x = 14", "answer": "x = 2", "steps": ""})
    assert north.student.say("solve 7x = 14").status is Status.WITHHELD


def test_a_class_is_in_the_order_of_its_names_whatever_their_case(north):
    for person, name in ((north.student, "Young"), (north.classmate, "de Souza")):
        person.member.user.last_name = name
        person.member.user.save()
    with north.scope():
        assert class_of(north.course) == [north.classmate.member, north.student.member]
