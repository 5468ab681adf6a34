"""A week in the example school. Only the dates are made up: each message takes the real path."""

import random
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Literal
from uuid import uuid4

from django.apps import apps
from django.db import connection, transaction
from django.db.models import F
from django.test import override_settings
from django.utils import timezone
from pydantic import BaseModel

from axiom.accounts.models import Member, User
from axiom.accounts.services import add_member
from axiom.courses.models import Course, Enrolment
from axiom.courses.services import enrol
from feedback import services as feedback
from feedback.models import Card, Rating
from knowledge.bank import answer_keys, writing
from knowledge.bank.models import Body
from knowledge.bank.services import save_entry
from solver import client as solver
from tutoring.assignments.services import add_problems
from tutoring.chat.answering.runs import answer_question
from tutoring.chat.models import Conversation, ProblemSet, Question
from tutoring.chat.services import asking as tutoring
from tutoring.coach.remarks import HINT

_STUDENTS = 12
_STUDENTS_A_DAY = 6  # Having only some at work keeps the demo quick to start.
_DATED_APPS = ("tutoring", "feedback", "knowledge")


class Problem(BaseModel):
    course: str
    text: str
    wrong: str = ""
    right: str = ""
    set: bool = False


class ReviewCase(BaseModel):
    days_ago: int
    course: str
    students: int
    text: str
    then: Literal["send", "dispute", "comment"] | None = None
    comment: str = ""
    decision: Literal["approve", "correct"] | None = None
    steps: list[str] = []
    answer: str = ""


class Script(BaseModel):
    problems: list[Problem]
    cards: list[ReviewCase]


def say(conversation: Conversation, text: str) -> Question:
    """Ask, and wait for the reply."""
    question = tutoring.accept(conversation, text, uuid4())
    answer_question(question.pk, may_wait=False)
    return Question.objects.get(pk=question.pk)


def example_students(count: int, courses: Sequence[Course], first: int = 1) -> list[Member]:
    """They have no password, so nobody can sign in as one."""
    members = []
    for number in range(first, first + count):
        user = User.objects.create_user(
            f"example-{uuid4().hex[:8]}", first_name="Example", last_name=f"Student {number:02}"
        )
        members.append(add_member(user, Member.Role.STUDENT))
        for course in courses:
            enrol(course, members[-1], Enrolment.Role.STUDENT)
    return members


@contextmanager
def in_the_past(by: timedelta) -> Iterator[None]:
    """Move back the dates of whatever is made or decided inside."""
    began = timezone.now()
    yield
    for app in _DATED_APPS:
        for model in apps.get_app_config(app).get_models():
            made = model._default_manager.filter(created_at__gte=began)
            made.update(created_at=F("created_at") - by)
    Card.objects.filter(decided_at__gte=began).update(decided_at=F("decided_at") - by)


@contextmanager
def without_jobs() -> Iterator[None]:
    """One transaction that calls no model, and leaves its jobs to a running server's sweeps."""
    with override_settings(MODELS=[]), transaction.atomic():
        yield
        connection.run_on_commit.clear()  # one of them would wait for a download


@without_jobs()
def play(teacher: Member) -> None:
    source = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    script, rng = Script.model_validate(tomllib.loads(source)), random.Random(1)
    slugs = {problem.course for problem in script.problems}
    courses = {course.slug: course for course in Course.objects.filter(slug__in=slugs)}
    students = example_students(_STUDENTS, list(courses.values()))
    with in_the_past(timedelta(days=7)):
        _set_work(courses["maths"], [each.text for each in script.problems if each.set], teacher)
    # The last two stop after the first day, and those before them find the work ever harder.
    regulars, to_do = students[:-2], {each: list(script.problems) for each in students}
    for days_ago in range(6, -1, -1):
        with in_the_past(timedelta(days=days_ago, hours=1)):
            for student in (
                students[-_STUDENTS_A_DAY:]
                if days_ago == 6
                else rng.sample(regulars, _STUDENTS_A_DAY)
            ):
                left = to_do[student]
                (problem,) = rng.choices(left, [3 if each.set else 1 for each in left])
                left.remove(problem)
                chat = tutoring.start_conversation(student, courses[problem.course])
                _work(chat, problem, rng.random() / 2 + students.index(student) / _STUDENTS * 0.8)
            for case in (each for each in script.cards if each.days_ago == days_ago):
                _open_review(
                    case, courses[case.course], rng.sample(regulars, case.students), teacher
                )


def _set_work(course: Course, texts: Sequence[str], teacher: Member) -> None:
    problem_set = ProblemSet.objects.create(
        course=course,
        title="Brackets and fractions",
        solutions_open_on=timezone.localdate() + timedelta(days=3),
    )
    entries = [
        save_entry(
            course, solver.identify(text), answer_keys.solve(text, course.conventions), teacher
        )
        for text in texts
    ]
    add_problems(problem_set, entries)


def _work(chat: Conversation, problem: Problem, difficulty: float) -> None:
    say(chat, problem.text)
    if not problem.right:
        return
    if 0.4 < difficulty < 0.95:  # beyond that, the student takes a hint and stops
        say(chat, problem.wrong)
    if difficulty > 0.55:
        say(chat, HINT)
    if difficulty < 0.8:
        say(chat, problem.right)


def _open_review(
    case: ReviewCase, course: Course, students: Sequence[Member], teacher: Member
) -> None:
    asked = [say(tutoring.start_conversation(each, course), case.text) for each in students]
    if case.then == "send":
        for question in asked:
            feedback.send_to_teacher(question, case.comment if question == asked[0] else "")
    elif case.then and asked[0].delivery:
        opinion = Rating.Opinion.WRONG if case.then == "dispute" else Rating.Opinion.UNHELPFUL
        feedback.rate(asked[0].delivery, opinion, case.comment)
    for card in Card.objects.filter(concerns__question=asked[0], decision="").distinct():
        if case.decision == "approve":
            feedback.approve(card, card.solution_id, teacher)
        elif case.decision == "correct":
            draft = writing.read_draft(case.steps, case.answer, [], None)
            feedback.correct(card, card.solution_id, Body(draft=draft), teacher)
