"""Times a school at homework. Usage: [scripts/with-servers] python benchmarks/homework.py

It starts Axiom itself, and this process plays every student, on the same cores. Each class has
ten questions on three skills, drawn from the whole catalogue. Every answer is right, so that each
is followed by a new question. One in three is not the key letter for letter, and so needs the
marker. It fills the database that it is given, so never point it at one that is in use.
"""

import argparse
import asyncio
import html
import os
import random
import re
import resource
import secrets
import statistics
import tempfile
import time
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from http import HTTPStatus
from itertools import cycle
from urllib.parse import urlencode, urlsplit

import django
from servers import Servers, running

A_CLASS, QUESTIONS, SKILLS, OPENINGS = 30, 10, 3, 3
_FILE = re.compile(r'(?:src|href)="(/static/[^"]+)"')
_FORM = re.compile(r'<form [^>]*?hx-post="([^"]+/act/)"')
# As in task.js, which asks for no preview of these.
_PLAIN_NUMBER = re.compile(r"([a-z] *= *)?[-£$]?[0-9.]*( *[%°]| +[a-z]+)?")


@dataclass(frozen=True)
class Seat:
    school_id: int
    member_id: int
    today: str
    start: str
    preview: str
    session: str


def fill_school(classes: int) -> list[list[Seat]]:
    from django.test import Client
    from django.urls import reverse

    from axiom.accounts.models import School
    from axiom.accounts.scope import school_scope
    from axiom.courses.models import Course
    from axiom.site.demo.example_week import example_students
    from solver.skills import catalogue
    from tutoring.assignments.setting import set_work
    from tutoring.chat.models import ProblemSet

    school, dice = School.objects.create(slug="north", name="North"), random.Random(1)
    seats: list[list[Seat]] = [[] for _ in range(classes)]
    with school_scope(school.pk):
        for number, room in enumerate(seats):
            course = Course.objects.create(slug=f"class-{number}", name=f"Class {number}")
            skills = dice.sample(sorted(catalogue.skills()), SKILLS)
            work = set_work(ProblemSet(course=course, title="Homework"), skills, QUESTIONS)
            pages = (
                reverse("tutoring:home", args=[school.slug, course.slug]),
                reverse("assignments:go", args=[school.slug, work.pk]),
                reverse("tutoring:preview", args=[school.slug]),
            )
            for member in example_students(A_CLASS, [course]):
                browser = Client()
                browser.force_login(member.user)
                room.append(Seat(school.pk, member.pk, *pages, browser.cookies["sessionid"].value))
    return seats


class Browser:
    """One kept-alive connection, by hand, as an HTTP library would take a tenth of the cores."""

    def __init__(self, site: str, session: str) -> None:
        self._site, self._cookies = urlsplit(site), f"sessionid={session}; csrftoken={'0' * 32}"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._token, self._cached = "0" * 32, set[str]()

    async def visit(self, path: str, form: dict[str, str] | None = None) -> str:
        """Load a whole page, and those of its scripts and styles that are not in the cache."""
        page = await self.fetch(path, form)
        self._token = _find(r'"X-CSRFToken": "(\w+)"', page)
        for file in set(_FILE.findall(page)) - self._cached:
            await self.fetch(file)
            self._cached.add(file)
        return page

    async def swap(self, path: str, form: dict[str, str]) -> str:
        return await self.fetch(path, form, "HX-Request: true")

    async def fetch(self, path: str, form: dict[str, str] | None = None, *headers: str) -> str:
        if not self._streams or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection(self._site.hostname, self._site.port)
        (reader, writer), body = self._streams, urlencode(form or {})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: {self._site.netloc}",
            f"Cookie: {self._cookies}",
            f"X-CSRFToken: {self._token}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        writer.write("\r\n".join([*lines, *headers, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        content = await reader.readexactly(int(_find(r"(?i)\ncontent-length: (\d+)", head)))
        if (status := int(head.split()[1])) == HTTPStatus.FOUND:
            return await self.fetch(_find(r"(?i)\nlocation: (\S+)", head), None, *headers)
        if status != HTTPStatus.OK:
            raise ValueError(f"{status} from {path}")
        return content.decode()

    def fill_cache(self, like: "Browser") -> None:
        self._cached |= like._cached


def _find(pattern: str | re.Pattern[str], text: str) -> str:
    if not (found := re.search(pattern, text)):
        raise ValueError(f"No {pattern} in the reply")
    return found[1]


class Student:
    def __init__(self, seat: Seat, site: str) -> None:
        self.seat, self.browser = seat, Browser(site, seat.session)
        self.number, self.page = 0, ""

    async def start(self) -> float:
        """The seconds from pressing Start to having the first question."""
        started = time.perf_counter()
        self._take_question(await self.browser.visit(self.seat.start, {}))
        return time.perf_counter() - started

    async def answer(self) -> float:
        """The seconds from pressing Check to having the mark and the next question."""
        act = _find(_FORM, self.page)
        key = await asyncio.to_thread(self._key, act.split("/")[-3])
        if (self.seat.member_id + self.number) % 3 == 0:
            key = key.replace(" ", "  ", 1) if " " in key else f"{key}."
        if not _PLAIN_NUMBER.fullmatch(key):
            await self.browser.swap(self.seat.preview, {"text": key})
        started = time.perf_counter()
        marked = await self.browser.swap(act, {"action": "answer", "text": key, "hints": "0"})
        if "✓ Right" not in marked or f"<strong>{html.escape(key)}</strong>" not in marked:
            raise ValueError(f"{key} was not marked right")
        self._take_question(marked.partition('<template id="following"')[2])
        return time.perf_counter() - started

    def _take_question(self, page: str) -> None:
        self.number, self.page = self.number + 1, page
        if f"Question {self.number} of {QUESTIONS}" not in page or 'id="answer"' not in page:
            raise ValueError(f"That is not question {self.number}")

    def _key(self, task_id: str) -> str:
        """From the database, as no page holds it. Raises unless the question is this student's."""
        from axiom.accounts.scope import school_scope
        from tutoring.practice.models import Task

        with school_scope(self.seat.school_id):
            keys = Task.objects.values_list("key", flat=True)
            return keys.get(pk=task_id, round__member=self.seat.member_id, number=self.number)


async def timed(name: str, servers: Servers, work: Iterable[Awaitable[float]]) -> bool:
    """Print how it went, and return whether every reply was the right one."""

    def cpu() -> tuple[float, float, float]:
        main = sum(sum(process.cpu_times()[:2]) for process in servers.processes)
        return main, sum(servers.cpu()) - main, time.process_time()

    before = cpu()
    results = await asyncio.gather(*work, return_exceptions=True)
    main, solvers, own = ((a - b) * 1000 / len(results) for a, b in zip(cpu(), before, strict=True))
    ms = sorted(each * 1000 for each in results if isinstance(each, float))
    errors = [each for each in results if isinstance(each, BaseException)]
    print(f"{name}: {len(ms)} right, {len(errors)} errors", *map(repr, errors[:3]))
    if ms:
        print(
            f"  median {statistics.median(ms):.0f} ms, 95th percentile "
            f"{ms[int(0.95 * len(ms))]:.0f} ms, slowest {ms[-1]:.0f} ms\n"
            f"  CPU for each: {main:.1f} ms in Axiom, {solvers:.1f} in its solvers, "
            f"{own:.1f} in this benchmark. Axiom's memory: {servers.memory() / 1e6:.0f} MB",
            flush=True,
        )
    return not errors


async def measure(seats: list[list[Seat]], servers: Servers, rate: float, seconds: float) -> bool:
    sites, dice, passed = cycle(servers.sites), random.Random(1), []
    classes = [[Student(seat, next(sites)) for seat in room] for room in seats]
    first = classes[0][0]
    await first.browser.visit(first.seat.today)
    for number, room in enumerate(classes):
        for student in room:  # Those who are not timed as they start skip Today.
            student.browser.fill_cache(first.browser)
            if number < OPENINGS:
                await student.browser.visit(student.seat.today)
        starts = (student.start() for student in room)
        if number < OPENINGS:
            passed.append(await timed(f"Class {number + 1} starts together", servers, starts))
        else:
            await asyncio.gather(*starts)
    students = [student for room in classes for student in room]
    thinking = asyncio.Queue[Student]()
    for student in dice.sample(students, len(students)):
        thinking.put_nowait(student)

    async def answer(delay: float) -> float:
        """An answer comes at its moment, whether or not the earlier ones have been marked."""
        await asyncio.sleep(delay)
        due = time.perf_counter()
        async with asyncio.timeout(60):
            student = await thinking.get()  # at once, unless everyone is waiting for a mark
            taken = time.perf_counter() - due + await student.answer()
        thinking.put_nowait(student)
        return taken

    delays = [dice.uniform(0, seconds) for _ in range(round(rate * seconds))]
    name = f"{len(students)} students, {rate:g} answers a second at random for {seconds:g} s"
    return all([await timed(name, servers, map(answer, delays)), *passed])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000, help="rounded up to whole classes")
    parser.add_argument("--rate", type=float, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pairs", type=int, default=1, help="of a web process and a worker")
    options = parser.parse_args()
    if options.rate * options.seconds > options.students * (QUESTIONS - 2):
        parser.error("The students would run out of questions.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(50))
        os.environ |= {"AXIOM_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "axiom.site.settings"}
        django.setup()
        from django.conf import settings

        from axiom.site import startup

        startup.prepare()
        seats = fill_school(-(-options.students // A_CLASS))
        print(f"Load average {os.getloadavg()[0]:.1f}")
        with running(*((1, 0) if settings.EMBEDDED else (options.pairs,) * 2)) as servers:
            servers.settle()
            if not asyncio.run(measure(seats, servers, options.rate, options.seconds)):
                raise SystemExit("Some replies were missing or wrong.")


if __name__ == "__main__":
    main()
