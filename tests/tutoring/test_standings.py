from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tutoring.chat.models import Progress, Question
from tutoring.chat.progress.standings import standing_with
from tutoring.coach.ladder import COSTS_CREDIT

QUESTION = "7x + 3 = 5442"
OPEN = ["7x = 5445", "7x = 5440", "show the solution", "show the solution"]


def work(north, said):
    problem_set, (problem,) = north.teacher.set_work({QUESTION: "x = 777"})
    north.student.post("assignments:start", problem.pk)
    for message in said:
        north.student.ask(message)
    return problem_set


@pytest.mark.parametrize(
    ("said", "standing", "label"),
    [
        ([], "not_started", "Not started"),
        (["7x = 5439"], "in_progress", "In progress"),
        (["7x = 5445", "7x = 5439"], "in_progress", "In progress"),
        (["7x = 5445"], "stuck", "Stuck"),
        (["x = 777", "show me an example"], "alone", "Solved alone"),
        (["hint", "x = 777"], "helped", "Solved with help"),
        ([*OPEN, "x = 777"], "after_solution", "Answered after seeing the solution"),
    ],
)
def test_every_page_export_and_reply_gives_the_same_standing(north, said, standing, label):
    pk, student, teacher = work(north, said).pk, north.student, north.teacher
    assert f">{label}<" in student.get("assignments:open", pk).text
    assert f'aria-label="{label}"' in teacher.get("assignments:open", pk).text
    credit = int(standing in ("alone", "helped"))
    assert f"north-student,{credit},{label}" in teacher.get("assignments:export", pk).text
    results = north.call("get", f"problem-sets/{pk}/results").json()["results"]
    (own,) = (each for each in results if each["student"] == "north-student")
    assert (own["solved"], own["standings"]) == (credit, [standing])
    messages = north.call("get", f"conversations/{student.conversation.pk}/messages").json()
    assert messages["results"][0]["standing"] == standing
    counted = teacher.get("feedback:insights", "maths").context["standings"]
    assert [name for name, count in counted if count] == [label] * bool(said)


def test_homework_warns_before_its_solution_opens(north):
    work(north, OPEN[:2])
    assert COSTS_CREDIT in north.student.page()
    warning = north.student.say("show the solution")
    assert COSTS_CREDIT in warning.text
    assert "= 777" not in north.student.page()
    assert north.student.say("show the solution").with_solution


def test_asking_for_help_never_opens_the_solution(north):
    north.set_course(help_policy="guided")
    for message in (QUESTION, *OPEN[:2], "next step", "next step", "next step"):
        north.student.ask(message)
    assert "= 777" not in north.student.page()
    assert "You have solved it" in north.student.say("x = 777").text


@pytest.mark.parametrize(
    ("said", "standing"), [([*OPEN, "x = 777"], "after_solution"), (OPEN[:1], "stuck")]
)
def test_work_from_before_the_upgrade_gets_its_standing(north, said, standing):
    work(north, said)
    apps = MigrationLoader(connection).project_state().apps
    with north.scope():
        Progress.objects.update(answered=False, went_wrong=False)
        import_module("tutoring.chat.migrations.0019_find_standings").read_marks(apps, None)
        assert standing_with(list(Progress.objects.all())) == standing


def test_side_questions_and_remarks_stay_out_of_progress_and_of_what_was_asked(north):
    problem, side = north.student.ask(QUESTION), north.student.ask("New problem: 36 - 12")
    north.student.ask("who won the football last night")
    with north.scope():
        Question.objects.filter(pk=side.pk).update(move="side")
        Question.objects.exclude(pk=side.pk).update(move="")  # as before moves were stored
    assert list(north.student.get("tutoring:home", "maths").context["page"]) == [problem]
    (topic,) = north.student.get("tutoring:progress", "maths").context["topics"]
    assert topic.problems == 1


def test_no_green_badge_heads_work_that_is_wrong(north):
    wrong = north.student.say("check my work: solve 2x + 3 = 11\n2x = 14")
    assert wrong.result == "incorrect"
    assert "verdict verified" not in north.student.page()
    north.student.ask("solve 5x = 20")
    assert "verdict verified" in north.student.page()
