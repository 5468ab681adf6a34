"""Sets work and does it, through the pages."""

from datetime import timedelta

from django.urls import resolve
from django.utils import timezone

from tests.practice.doing import EQUATIONS, act, arrive_at, fresh
from tutoring.assignments import marks
from tutoring.chat.models import ProblemSet


def in_days(days):
    return f"{timezone.localtime() + timedelta(days=days):%Y-%m-%dT%H:%M}"


def set_work(north, skills=(EQUATIONS,), **fields):
    usual = {"kind": "homework", "due_at": in_days(7), "questions": 2, "help_policy": "guided"}
    data = usual | {"skills": skills} | fields
    response = north.teacher.post("assignments:set_work", "maths", **data)
    assert response.status_code == 302, response.context["form"].errors
    with north.scope():
        return ProblemSet.objects.select_related("course").get(
            pk=resolve(response.url).kwargs["set_id"]
        )


def set_entries(north, answers, **fields):
    work = set_work(north, skills=[], preview="", **fields)
    for text, answer in answers.items():
        north.teacher.post(
            "assignments:add", work.pk, entries=north.teacher.add_entry(text, answer).pk
        )
    change(north, work, "publish")
    return work


def change(north, work, action, **fields):
    return north.teacher.post("assignments:change", work.pk, action=action, **fields)


def update(north, work, **fields):
    with north.scope():
        ProblemSet.objects.filter(pk=work.pk).update(**fields)


def go(person, work, **where):
    return arrive_at(person, person.post("assignments:go", work.pk, **where))


def save(person, task, text, **fields):
    """Save a test's answer, and return the question that follows."""
    response = act(person, task, "leave", text=text, in_test="", **fields)
    task_id = resolve(response["HX-Redirect"]).kwargs.get("task_id")
    return task_id and fresh(person, task_id)


def row(person, work):
    with person.cast.scope():
        work.refresh_from_db()
        return marks.sheet(work, [person.member]).rows[0]


def standings(person, work):
    return [cell.standing for cell in row(person, work).cells]
