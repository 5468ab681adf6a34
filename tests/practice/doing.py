"""Practises through the pages. Keys are read from the stored question."""

from django.urls import resolve

from tutoring.practice.models import Mastery, Task

RATIO, EQUATIONS = "share_in_a_ratio", "two_step_equations"
WRONG = "987654"


def fresh(person, task_id):
    with person.cast.scope():
        return Task.objects.select_related("round").get(pk=task_id)


def arrive_at(person, response):
    """The task that a response leads to, or None if it leads elsewhere."""
    task_id = resolve(response.url).kwargs.get("task_id")
    return task_id and fresh(person, task_id)


def begin(person, *skills, kind="skill"):
    skills = skills or ([EQUATIONS] if kind == "skill" else [])
    return arrive_at(person, person.post("practice:start", "maths", kind=kind, skills=skills))


def act(person, task, action="answer", **fields):
    return person.post("practice:act", "maths", task.pk, action=action, **fields)


def get_right(person, task):
    return act(person, task, text=task.question.expected)


def following(person, task):
    return arrive_at(person, person.post("practice:round", "maths", task.round_id))


def mastery(person, skill=EQUATIONS):
    with person.cast.scope():
        return Mastery.objects.filter(member=person.member, skill=skill).first()


def master(person, skill=EQUATIONS):
    task = begin(person, skill)
    while task:
        get_right(person, task)
        task = following(person, task)
