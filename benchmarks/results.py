"""Times a teacher's pages of results. Usage: python -m benchmarks.results [STUDENTS]

A class has a term of work on 30 skills, which ends with a homework of 30 questions. Its pages are
timed at a tenth of its size, and then at its full size, to show that the queries do not grow.

It fills the database that it is given, so never point it at one that is in use.
"""

import os
import statistics
import sys
import tempfile
import time

import django

SKILLS, QUESTIONS, RUNS = 30, 30, 9


def measure(size: int) -> None:
    from django.db import connection, reset_queries, transaction
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from axiom.accounts.models import Member, School, User
    from axiom.accounts.scope import school_scope
    from axiom.accounts.services import add_member
    from axiom.courses.models import Course
    from axiom.courses.services import create_course
    from axiom.site.demo.example_term import Term, Unit
    from axiom.site.demo.example_week import example_students
    from tutoring.practice.curriculum import skills_of
    from tutoring.practice.models import Task

    school = School.objects.create(slug=f"benchmark-{size}")
    with school_scope(school.pk), transaction.atomic():
        teacher = add_member(User.objects.create_user(f"example-{size}"), Member.Role.ADMIN)
        course = create_course(Course(name="Maths"), teacher)
        skills = list(skills_of(course))[:SKILLS]
        units = [Unit(11 - week, skills[week::10], 10) for week in range(10)]
        students = example_students(size, [course])
        *_, last = Term(course, students).play([*units, Unit(1, skills[:5], QUESTIONS)])
        print(f"  {size} students, {Task.objects.count():,} questions answered:")
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum does while real rows arrive
    client = Client(SERVER_NAME="localhost")
    client.force_login(teacher.user)
    for page, url in {
        "grid": reverse("assignments:open", args=[school.slug, last.pk]),
        "map": reverse("classes:mastery", args=[school.slug, course.slug]),
        "today": reverse("courses:list", args=[school.slug]),
        "department": reverse("classes:department", args=[school.slug]),
    }.items():
        walls, cpus = [], []
        for _ in range(RUNS):
            reset_queries()
            wall, cpu = time.perf_counter(), time.process_time()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            walls.append(1000 * (time.perf_counter() - wall))
            cpus.append(1000 * (time.process_time() - cpu))
        print(
            f"    {page}: median {statistics.median(walls):.0f} ms "
            f"({statistics.median(cpus):.0f} ms of this process's CPU), {len(queries)} queries",
            flush=True,
        )


def main(students: int = 150) -> None:
    from django.core.management import call_command
    from django.db import connection

    call_command("migrate", verbosity=0)
    print(f"{connection.display_name}, with a load average of {os.getloadavg()[0]:.1f}")
    measure(students // 10)
    measure(students)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="axiom.site.settings", AXIOM_DATA_DIR=data)
        django.setup()
        main(*map(int, sys.argv[1:]))
