"""The bank, when a course's conventions change."""

import pytest
from django.urls import reverse

from axiom.courses.models import Course
from axiom.courses.services import create_course
from knowledge.bank import services
from knowledge.bank.importing.items import Item
from knowledge.bank.importing.loading import load
from knowledge.bank.models import Exercise
from solver import Verdict
from tests.pages import form_with

WEIGHT = "What is the weight of a 20 kg mass?"


def change(cast, **settings):
    fields = form_with(cast.teacher.get("courses:settings", "maths"), "gravity")
    assert cast.teacher.post("courses:settings", "maths", **fields | settings).status_code == 302


def reply(cast, text=WEIGHT):
    return cast.student.reply(cast.student.ask(f"New problem: {text}"))


def bank_page(cast, **query):
    return cast.teacher.client.get(reverse("admin:knowledge_exercise_changelist"), query).text


def approve(cast, text):
    question = cast.student.ask(text)
    with cast.scope():
        services.approve(question.exercise, cast.teacher.member)


def import_key(cast, answer, **fields):
    with cast.scope():
        load([Item(where="row 1", problem=WEIGHT, answer=answer, **fields)], cast.course)


@pytest.mark.parametrize(
    ("text", "setting", "before", "after"),
    [
        (WEIGHT, {"gravity": 10}, "196", "200"),
        (WEIGHT, {"significant_figures": 4}, "196\\", "196.2"),
        ("Work out sin 30", {"angles": "radians"}, "frac{1}{2}", "0.988"),
    ],
)
def test_an_approved_answer_is_worked_again_and_comes_back(north, text, setting, before, after):
    approve(north, text)
    change(north, **setting)
    worked = reply(north, text)
    assert (worked.verdict, after in worked.answer.latex) == (Verdict.VERIFIED, True)
    change(north, gravity=9.81, significant_figures="", angles="")
    back = reply(north, text)
    assert (back.verdict, before in back.answer.latex) == (Verdict.TEACHER_APPROVED, True)


def test_an_answer_that_does_not_depend_on_them_keeps_its_approval(north):
    approve(north, "2x = 4")
    change(north, gravity=10)
    assert reply(north, "2x = 4").verdict is Verdict.TEACHER_APPROVED


def test_an_imported_key_never_fails_for_a_change_of_g(north):
    import_key(north, "196 N")
    for gravity, weight, source in ((10, "200", "solver"), (9.81, "196", "knowledge_base")):
        change(north, gravity=gravity)
        assert "Disagrees:" not in bank_page(north)
        given = reply(north)
        assert (given.verdict, given.source.kind) == (Verdict.VERIFIED, source)
        assert weight in given.answer.latex
    assert north.open_cards() == []


def test_a_key_for_the_new_g_stops_failing_before_anyone_asks(north):
    import_key(north, "200 N")
    assert "Disagrees:" in bank_page(north)
    change(north, gravity=10)
    assert "Disagrees:" not in bank_page(north)


def test_a_teachers_own_working_keeps_its_g_and_says_so(north):
    north.teacher.add_entry(WEIGHT, "196 N", steps="Multiply the mass by 9.81.")
    north.teacher.add_entry("Solve 2x = 4", "x = 2", steps="Halve it.")
    change(north, gravity=10)
    assert "1 entry keeps its own conventions" in bank_page(north)
    assert "Keeps g = 9.81" in bank_page(north, solver="conventions")
    assert reply(north).caveat == "This answer was written for g = 9.81 m/s²."
    change(north, gravity=9.81)
    assert "Keeps g" not in bank_page(north)


def test_a_shared_entry_is_not_given_to_a_course_with_another_g(north):
    with north.scope():
        other = create_course(Course(name="Physics"), north.teacher.member)
    fields = {"course": other.pk, "text": WEIGHT, "answer": "196 N"}
    north.teacher.client.post(reverse("admin:knowledge_exercise_add"), fields)
    with north.scope():
        services.share(Exercise.objects.all(), True)
    assert reply(north).verdict is Verdict.TEACHER_APPROVED
    change(north, gravity=10)
    assert reply(north).answer.value == 200
