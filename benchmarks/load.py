"""Times a whole school at work. Usage: [scripts/with-servers] python benchmarks/load.py

It starts Axiom itself, and this process plays every student, on the same cores. It fills the
database that it is given, so never point it at one that is in use.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import secrets
import socket
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import django
import httpx
import psutil
from bank import problem
from students import Seat, Student, questions

A_CLASS, IMPORTED = 30, 20_000
SCHOOLS = ("north", "south")


def fill_school(slug: str, size: int) -> list[Seat]:
    """One course, with the whole starter bank and some of it set as work."""
    from django.test import Client
    from django.urls import reverse

    from axiom.accounts.models import School
    from axiom.accounts.scope import school_scope
    from axiom.courses.models import Course, HelpPolicy
    from axiom.site.demo.example_school import STARTER_BANK
    from axiom.site.demo.example_week import example_students
    from knowledge.bank.importing.files import read_file
    from knowledge.bank.importing.loading import load
    from tutoring.assignments.services import add_problems
    from tutoring.chat.services.asking import latest_conversation

    seats = []
    with school_scope(School.objects.create(slug=slug, name=slug).pk):
        course = Course.objects.create(slug="science", name="Science", help_policy=HelpPolicy.FULL)
        for file in STARTER_BANK.glob("*.csv"):
            load(read_file(file.name, file.read_bytes()), course)
        add_problems(course.problem_sets.create(title="Homework"), course.exercises.all()[:10])
        for member in example_students(size, [course]):
            browser = Client()
            browser.force_login(member.user)
            conversation = latest_conversation(member, course)
            path = reverse("tutoring:conversation", args=[slug, conversation.pk])
            seats.append(Seat(path, browser.cookies["sessionid"].value))
    return seats


def solver_alone(texts: Sequence[str]) -> float:
    from solver import client

    client.solve("2x = 4")
    times = [client.solve(text).elapsed_ms or 0 for text in texts]
    client.pool().close()
    return statistics.median(times) / 1000


@dataclass
class Servers:
    sites: list[str]
    processes: list[psutil.Process]

    def cpu(self) -> list[float]:
        """Seconds for each process, with its solvers."""
        return [sum(sum(p.cpu_times()[:2]) for p in _family(each)) for each in self.processes]

    def memory(self) -> int:
        return sum(p.memory_info().rss for each in self.processes for p in _family(each))


def _family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


@contextmanager
def running(webs: int, workers: int) -> Iterator[Servers]:
    ports = []
    for _ in range(webs):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            ports.append(probe.getsockname()[1])
    axiom = str(Path(sys.executable).with_name("axiom"))
    commands = [["serve", "--port", str(port)] for port in ports] + [["worker"]] * workers
    with tempfile.TemporaryFile() as log:
        started = [psutil.Popen([axiom, *each], stdout=log, stderr=log) for each in commands]
        servers = Servers([f"http://127.0.0.1:{port}" for port in ports], list(started))
        try:
            for site in servers.sites:
                while not _is_up(site):
                    if any(process.poll() is not None for process in started):
                        log.seek(0)
                        sys.exit(log.read().decode())
                    time.sleep(0.5)
            yield servers
        finally:
            for process in started:
                process.terminate()
            psutil.wait_procs(started)


def _is_up(site: str) -> bool:
    with suppress(httpx.HTTPError):
        return httpx.get(f"{site}/health", trust_env=False).is_success
    return False


class Crowd:
    def __init__(self, students: list[Student], servers: Servers) -> None:
        self.students, self.servers = students, servers
        self.texts, self.peak_memory = questions(seed=1), 0
        self._next, self._dice = cycle(students), random.Random(1)

    async def arrive(self) -> None:
        for at in range(0, len(self.students), A_CLASS):
            group = zip(self.students[at : at + A_CLASS], cycle(self.servers.sites))
            await asyncio.gather(*(student.connect(site) for student, site in group))

    def of(self, school: str) -> list[Student]:
        return [each for each in self.students if f"/{school}/" in each.seat.path]

    async def ask(
        self, delays: Sequence[float], among: Sequence[Student] = ()
    ) -> list[float | BaseException]:
        """One question after each delay, whether or not the earlier ones have been answered."""
        turns = cycle(among) if among else self._next

        async def one(delay: float) -> float:
            await asyncio.sleep(delay)
            return await next(turns).ask(self._dice.choice(self.servers.sites), next(self.texts))

        watching = asyncio.create_task(self._watch_memory())
        results = await asyncio.gather(*map(one, delays), return_exceptions=True)
        watching.cancel()
        return results

    def at_random(self, rate: float, seconds: float) -> list[float]:
        return [self._dice.uniform(0, seconds) for _ in range(round(rate * seconds))]

    async def _watch_memory(self) -> None:
        while True:
            self.peak_memory = max(self.peak_memory, self.servers.memory())
            await asyncio.sleep(2)


def report(name: str, results: list[float | BaseException], alone: float) -> None:
    times = sorted(each for each in results if isinstance(each, float))
    errors = [each for each in results if isinstance(each, BaseException)]
    print(f"{name}: {len(times)} answered, {len(errors)} errors", *map(repr, errors[:3]))
    if times:
        median, high = statistics.median(times), times[int(0.95 * len(times))]
        print(
            f"  median {median * 1000:.0f} ms ({(median - alone) * 1000:.0f} over the solver's), "
            f"95th percentile {high * 1000:.0f} ms, slowest {times[-1] * 1000:.0f} ms",
            flush=True,
        )


async def steadily(crowd: Crowd, alone: float, rate: float, seconds: float) -> None:
    def used() -> list[float]:
        machine = psutil.cpu_times()
        return [machine.user + machine.nice + machine.system, *crowd.servers.cpu()]

    before, stored = used(), await asyncio.to_thread(database_bytes)
    results = await crowd.ask(crowd.at_random(rate, seconds))
    whole, *each = (
        f"{(now - then) / len(results) * 1000:.0f} ms"
        for now, then in zip(used(), before, strict=True)
    )
    report(f"{rate:g} a second, at random, for {seconds:g} s", results, alone)
    print(f"  CPU a question: {whole} on the whole machine. Web, then workers:", *each)
    grown = await asyncio.to_thread(database_bytes) - stored
    print(f"  Stored a question: {grown / len(results) / 1000:.1f} kB")


def database_bytes() -> int:
    from django.db import connection

    queries = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(queries[connection.vendor])
        return int(cursor.fetchone()[0])


async def flood(crowd: Crowd, alone: float) -> None:
    north, south = map(crowd.of, SCHOOLS)
    crowded, calm = await asyncio.gather(
        crowd.ask([0] * len(north), north), crowd.ask(crowd.at_random(2, 15), south)
    )
    report("One school's students all at once", crowded, alone)
    report("Meanwhile the other's, 2 a second", calm, alone)


async def slow_work(crowd: Crowd, alone: float) -> None:
    north = crowd.of(SCHOOLS[0])
    waiting, others = north[:A_CLASS], north[A_CLASS:]
    progress = await asyncio.to_thread(start_import)
    while not await asyncio.to_thread(progress):
        await asyncio.sleep(1)
    for number, student in enumerate(waiting):
        text = f"Prove that a polygon with {number + 3} sides can be cut into triangles."
        await student.send(crowd.servers.sites[0], text)
    await asyncio.sleep(10)
    results = await crowd.ask(crowd.at_random(5, 20), others)
    report("5 a second, in a school with an import running and a model hanging", results, alone)
    print(f"  {await asyncio.to_thread(progress)} of {IMPORTED} problems were imported by then")


def start_import() -> Callable[[], int]:
    from django.utils import timezone

    from axiom.accounts.models import School
    from axiom.accounts.scope import school_scope
    from axiom.courses.models import Course
    from knowledge.bank.models import BankImport

    school_id, dice = School.objects.get(slug=SCHOOLS[0]).pk, random.Random(1)
    content = "".join(json.dumps(problem(dice)) + "\n" for _ in range(IMPORTED)).encode()
    with school_scope(school_id):
        job = BankImport.objects.create(
            course=Course.objects.get(), name="a.jsonl", content=content, lease_until=timezone.now()
        )

    def progress() -> int:
        with school_scope(school_id):
            return BankImport.objects.values_list("done", flat=True).get(pk=job.pk)

    return progress


async def measure(
    seats: list[Seat], servers: Servers, alone: float, rate: float, seconds: float
) -> None:
    crowd = Crowd([Student(seat) for seat in seats], servers)
    started, empty = time.perf_counter(), servers.memory()
    await crowd.arrive()
    print(
        f"{len(seats)} students connected in {time.perf_counter() - started:.0f} s, "
        f"at {(servers.memory() - empty) / len(seats) / 1000:.0f} kB each"
    )
    report("The first class after a start, together", await crowd.ask([0] * A_CLASS), alone)
    report("One at a time", await crowd.ask([0.25 * n for n in range(60)]), alone)
    await steadily(crowd, alone, rate, seconds)
    evenly = await crowd.ask([n / rate for n in range(round(rate * seconds))])
    report(f"{rate:g} a second, evenly, for {seconds:g} s", evenly, alone)
    together = [each for _ in range(5) for each in await crowd.ask([0] * A_CLASS)]
    report(f"{A_CLASS} together, five times", together, alone)
    print(f"Peak memory of Axiom's processes: {crowd.peak_memory / 1e6:.0f} MB")
    if len(servers.sites) == 1:
        await flood(crowd, alone)
        await slow_work(crowd, alone)
        print(f"Peak memory with those: {crowd.peak_memory / 1e6:.0f} MB")
    print(f"Still connected: {sum(student.is_connected for student in crowd.students)}")
    await asyncio.gather(*(student.leave() for student in crowd.students))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pairs", type=int, default=1, help="of a web process and a worker")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    # The language model is a socket that is never read.
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as model:
        address = f"http://127.0.0.1:{model.getsockname()[1]}/v1"
        os.environ |= {"AXIOM_MODELS": "openai:slow", "OPENAI_BASE_URL": address}
        os.environ |= {"OPENAI_API_KEY": "none", "AXIOM_VISION_MODELS": ""}
        os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(50))
        os.environ |= {"AXIOM_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "axiom.site.settings"}
        django.setup()
        from django.conf import settings

        from axiom.site import startup

        startup.prepare()
        size = options.students // len(SCHOOLS)
        seats = [seat for slug in SCHOOLS for seat in fill_school(slug, size)]
        random.Random(1).shuffle(seats)
        alone = solver_alone(list(islice(questions(seed=1), 300)))
        print(f"Load average {os.getloadavg()[0]:.1f}. The solver's median: {alone * 1000:.0f} ms")
        with running(*((1, 0) if settings.EMBEDDED else (options.pairs,) * 2)) as servers:
            asyncio.run(measure(seats, servers, alone, options.rate, options.seconds))


if __name__ == "__main__":
    main()
