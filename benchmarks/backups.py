"""Back up, restore, export and erase a school. Usage: python benchmarks/backups.py [QUESTIONS...]

For each size, one real answer is copied until students have asked that many questions, 200 each.
Each command then runs as an operator would run it, on SQLite in a temporary folder.
"""

import os
import subprocess
import sys
import tempfile
import time
from copy import copy
from io import StringIO
from pathlib import Path
from uuid import uuid4

import django

AXIOM = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
EACH = 200


def fill(questions: int) -> None:
    from django.db import transaction

    from axiom.accounts.models import Member, School, User
    from axiom.accounts.scope import school_scope
    from axiom.courses.models import Course
    from tutoring.chat.answering import runs
    from tutoring.chat.models import Conversation, Delivery, Event, Question, Trace
    from tutoring.chat.services import asking

    school = School.objects.get(slug="example")
    with school_scope(school.pk):
        if not (first := Question.objects.first()):
            course = Course.objects.create(name="Maths", slug="maths", help_policy="full")
            chat = Conversation.objects.create(course=course, member=Member.objects.get())
            first = asking.accept(chat, "Solve 3(x + 2) = 21", uuid4())
            runs.answer_question(first.pk, may_wait=True)
            first.refresh_from_db()
        events, delivery, trace = list(first.events.all()), first.deliveries.get(), first.trace
        for number in range(Question.objects.count() // EACH, questions // EACH):
            with transaction.atomic():
                user = User.objects.create(username=f"student-{number}-{uuid4().hex[:6]}")
                student = Member.objects.create(user=user, role=Member.Role.STUDENT)
                chat = Conversation.objects.create(course=first.conversation.course, member=student)
                asked = [copy(first) for _ in range(EACH)]
                for question in asked:
                    question.pk, question.client_id, question.conversation = uuid4(), uuid4(), chat
                Question.objects.bulk_create(asked)
                happened = [(question, event) for question in asked for event in events]
                Event.objects.bulk_create(
                    Event(conversation=chat, seq=seq, question=q, kind=e.kind, agent=e.agent)
                    for seq, (q, e) in enumerate(happened, 1)
                )
                Delivery.objects.bulk_create(
                    Delivery(question=question, solution=delivery.solution) for question in asked
                )
                Trace.objects.bulk_create(Trace(question=q, body=trace.body) for q in asked)


def measure(*arguments: str | Path, **environment: str) -> None:
    """A small process starts it, as a process begins with its parent's peak of memory."""
    started = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-c", _MEASURING, *AXIOM, *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    print(f"  {arguments[0]:13} {time.monotonic() - started:6.1f} s, {done.stdout.strip()}")


_MEASURING = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:6.1f} s of CPU, {used.ru_maxrss / 1024:4.0f} MB")
"""


def main(sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(AXIOM_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="", AXIOM_MODELS="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "axiom.site.settings"
        django.setup()
        from django.core.management import call_command

        from axiom.accounts.models import User

        call_command("create_school", "example", name="Example", admin="admin", stdout=StringIO())
        for size in sorted(sizes):
            fill(size)
            backup = Path(folder, f"{size}.backup")
            megabytes = sum(each.stat().st_size for each in Path(folder).glob("axiom.*")) / 1e6
            print(f"{size:,} questions, in {megabytes:.0f} MB")
            measure("backup", backup)
            measure("restore", backup, AXIOM_DATA_DIR=f"{folder}/{size}")
            measure("export", "example", Path(folder, f"{size}.zip"))
            measure("erase_member", "example", User.objects.latest("pk").username, "--yes")
            print(f"  The backup is {backup.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main([int(each) for each in sys.argv[1:]] or [2_000, 20_000])
