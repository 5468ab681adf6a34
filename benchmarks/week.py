"""A week of a teacher's 150 students. Usage: python benchmarks/week.py [QUESTIONS [TIMES]]

Each question takes the real path, with no language model, and each evening the teacher spends
five minutes on what the queue puts forward. The week is then copied until there is TIMES as much
of it, all in one course and one week, and the teacher's pages are timed.

It fills the database that it is given, so never point it at one that is in use.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from datetime import timedelta
from typing import TYPE_CHECKING, Any
from unittest.mock import patch
from uuid import uuid4

import django

if TYPE_CHECKING:
    from axiom.accounts.models import Member
    from axiom.courses.models import Course

STUDENTS, CLASSES, DAYS = 150, 5, 5
HOMEWORK = 8  # problems, for each class on each day
# The shares of questions, which are guesses at a real class and not measurements of one.
FROM_HOMEWORK, NEEDS_A_GUESS, UNREADABLE = 0.7, 0.05, 0.05
WORKED_ON, SENT, DISPUTED = 0.4, 0.5, 0.01
# Assumptions too: nobody has timed a teacher.
SECONDS_A_DAY = 300
TO_DECIDE, TO_WRITE, TO_TICK = 30, 60, 5  # seconds for a card, for a reply, and for a card alike
COPIED = """
    accounts.User accounts.Member courses.Enrolment knowledge.Exercise knowledge.Solution
    knowledge.Endorsement tutoring.Conversation tutoring.Question tutoring.Delivery tutoring.Trace
    tutoring.Progress tutoring.Attempt feedback.Card feedback.Concern
"""


def problem(dice: random.Random) -> tuple[str, str, str]:
    """A question, working that is wrong, and working that is right."""
    a, b, x = dice.randint(2, 12), dice.randint(2, 30), dice.randint(2, 20)
    kind = dice.random()
    if kind < UNREADABLE:
        return f"Why does method {a} work for question {b} on page {x}?", "", ""
    if kind < UNREADABLE + NEEDS_A_GUESS:
        return f"1/{a}x = {b}", f"x = {b}", f"x = {a * b}"
    c = a * (x + b)
    return dice.choice(
        [
            (f"Solve {a}(x + {b}) = {c}", f"{a}x + {b} = {c}", f"x = {x}"),
            (f"Solve {a}x + {a * b} = {c}", f"{a}x = {c + a * b}", f"x = {x}"),
            (
                f"Expand ({a}x + {b})^2",
                f"{a * a}x^2 + {b * b}",
                f"{a * a}x^2 + {2 * a * b}x + {b * b}",
            ),
            (f"Work out 1/{a} + {x}/{b}", f"{1 + x}/{a + b}", ""),
            (f"Differentiate {b}x^{a}", f"{a * b}x^{a}", f"{a * b}x^{a - 1}"),
            (
                f"A force of {a * x} N acts on a {a} kg box. Find its acceleration.",
                "",
                f"{x} m/s^2",
            ),
        ]
    )


def study(student: "Member", course: "Course", texts: tuple[str, ...], dice: random.Random) -> None:
    from axiom.site.demo.example_week import say
    from feedback import services
    from tutoring.chat.services.asking import start_conversation

    chat, (text, wrong, right) = start_conversation(student, course), texts
    question = say(chat, text)
    if not question.delivery:
        if dice.random() < SENT:
            services.send_to_teacher(question, "")
    elif dice.random() < DISPUTED:
        services.rate(question.delivery, "wrong", "I got something else")
    elif dice.random() < WORKED_ON:
        for message, chance in ((wrong, 0.5), ("hint", 0.4), (right, 0.7)):
            if message and dice.random() < chance:
                say(chat, message)


def review(teacher: "Member") -> tuple[int, list[int]]:
    """Work down today's cards while there is time.

    Returns the seconds spent, and how many cards each decision closed.
    """
    from django.utils import timezone

    from feedback import queue, services

    spent, closed = 0, []
    while queue.tally(teacher).due_today:
        (card,) = queue.with_reasons(queue.in_order(teacher)[:1])
        if card.solution_id:
            seconds, alike = TO_DECIDE, queue.to_approve_with(card, teacher)
        else:
            seconds, alike = TO_WRITE, list(queue.to_reply_with(card, teacher)[: queue.MAX_ALIKE])
        if spent + seconds > SECONDS_A_DAY:
            break
        alike = alike[: (SECONDS_A_DAY - spent - seconds) // TO_TICK]
        if card.solution_id:
            services.approve(card, card.solution_id, teacher)
            ticked = [
                (each, each.exercise.solution_id) for each in alike if each.exercise.solution_id
            ]
            more = len(services.approve_all(ticked, teacher))
        else:
            reply, now = "See the worked example.", timezone.now()
            services.close(card, None, reply, teacher, now)
            more = services.close_alike(card, [each.pk for each in alike], reply, teacher, now)
        spent += seconds + TO_TICK * len(alike)
        closed.append(1 + more)
    return spent, closed


def live_the_week(course: "Course", teacher: "Member", questions: int) -> None:
    from django.utils import timezone

    from axiom.site.demo.example_week import example_students, in_the_past, without_jobs
    from feedback import queue, upkeep
    from feedback.models import Card, Concern
    from knowledge.bank.models import Exercise
    from tutoring.chat.models import Question

    dice, students, closed = random.Random(1), example_students(STUDENTS, [course]), []
    for day in range(DAYS):
        homework = [[problem(dice) for _ in range(HOMEWORK)] for _ in range(CLASSES)]
        with without_jobs(), in_the_past(timedelta(days=DAYS - day)):
            for _ in range(questions // DAYS):
                seat = dice.randrange(STUDENTS)
                is_homework = dice.random() < FROM_HOMEWORK
                texts = dice.choice(homework[seat % CLASSES]) if is_homework else problem(dice)
                study(students[seat], course, texts, dice)
            tally = queue.tally(teacher)
            spent, today = review(teacher)
            closed += today
        print(
            f"  Day {day + 1}: {tally.open} cards open, {tally.waiting} with a student waiting. "
            f"{len(today)} decisions closed {sum(today)} in {spent} s, and left "
            f"{queue.tally(teacher).waiting} with a student waiting.",
            flush=True,
        )
    reasons = Counter(why for _, why in set(Concern.objects.values_list("card", "reason")))
    left = queue.tally(teacher)
    print(
        f"  {questions:,} questions ({Question.objects.count():,} messages with the follow-ups) "
        f"on {Exercise.objects.count():,} problems made {Card.objects.count()} cards: "
        f"{dict(reasons)}.\n"
        f"  {len(closed)} decisions closed {sum(closed)} cards. {left.open} are left, "
        f"{left.waiting} with a student waiting. Unless they are asked again, "
        f"{upkeep.lapsing(timezone.now() + upkeep.LAPSE_AFTER).count()} lapse within a week."
    )


def multiply(times: int) -> None:
    """Copy the students and all their work, as others in the course who asked other problems."""
    from django.apps import apps
    from django.db import connection, transaction

    models = [apps.get_model(name) for name in COPIED.split()]
    rows = {model: list(model.objects.values()) for model in models}
    for copy in range(1, times):
        keys = {
            (model, row["id"]): row["id"] + copy * 10**6 if isinstance(row["id"], int) else uuid4()
            for model in rows
            for row in rows[model]
        }
        with transaction.atomic():
            for model, originals in rows.items():
                insert_copies(model, originals, keys)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum does while real rows arrive


def insert_copies(model: Any, rows: list[dict[str, Any]], keys: dict[Any, Any]) -> None:
    from django.db.models import QuerySet

    fields = model._meta.fields
    links = {f.attname: f.related_model for f in fields if f.is_relation} | {"id": model}
    unique = {"username", "fingerprint"} & {field.name for field in fields}
    copies = (
        row
        | {name: keys.get((to, row[name]), row[name]) for name, to in links.items()}
        | {name: uuid4().hex for name in unique}
        for row in rows
    )
    with ExitStack() as dates_kept:
        for field in fields:
            if field.name == "created_at":
                dates_kept.enter_context(patch.object(field, "auto_now_add", False))
        # The plain queryset, as ours would look up each row that a copy points at.
        QuerySet(model).bulk_create((model(**row) for row in copies), batch_size=500)


def time_pages(teacher: "Member") -> None:
    from django.db import connection
    from django.db.models import Count
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from feedback import queue
    from feedback.models import Card
    from tutoring.chat.models import Question

    client, school = Client(SERVER_NAME="localhost"), teacher.school.slug
    client.force_login(teacher.user)
    busiest = Card.objects.annotate(size=Count("concerns")).latest("size")
    print(f"  With {Question.objects.count():,} messages, {queue.tally(teacher).open} cards open:")
    for page, url in {
        "queue": reverse("feedback:queue", args=[school]),
        "card": reverse("feedback:card", args=[school, busiest.pk]),
        "insights": reverse("feedback:insights", args=[school, "maths"]),
    }.items():
        walls, cpus = [], []
        for _ in range(7):
            wall, cpu = time.perf_counter(), time.process_time()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            walls.append(1000 * (time.perf_counter() - wall))
            cpus.append(1000 * (time.process_time() - cpu))
        print(
            f"    {page}: median {statistics.median(walls):.0f} ms "
            f"({statistics.median(cpus):.0f} ms of this process's CPU), {len(queries)} queries"
        )


def measure(questions: int = 3000, times: int = 10) -> None:
    from django.core.management import call_command
    from django.db import connection

    from axiom.accounts.models import Member, School, User
    from axiom.accounts.scope import school_scope
    from axiom.accounts.services import add_member
    from axiom.courses.models import Course
    from axiom.courses.services import create_course

    call_command("migrate", verbosity=0)
    print(f"{connection.display_name}, with a load average of {os.getloadavg()[0]:.1f}")
    with school_scope(School.objects.create(slug="benchmark").pk):
        teacher = add_member(User.objects.create_user("example-teacher"), Member.Role.TEACHER)
        course = create_course(Course(name="Maths"), teacher)
        live_the_week(course, teacher, questions)
        time_pages(teacher)
        multiply(times)
        time_pages(teacher)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="axiom.site.settings", AXIOM_DATA_DIR=data)
        django.setup()
        measure(*map(int, sys.argv[1:]))
