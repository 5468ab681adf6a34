"""Times a whole school at work. Usage: [scripts/with-servers] python benchmarks/load.py

It starts Axiom itself, and this process plays every student, on the same cores. It fills the
database that it is given, so never point it at one that is in use.

With `--beside PATH`, another checkout gets the same schools and the same questions at random
moments. The two take turns, so that a machine whose speed drifts treats them alike.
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
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import django
import numpy as np
import psutil
from bank import problem
from servers import Checkout, Servers, running, with_own_data
from students import Seat, Student, questions

A_CLASS, IMPORTED = 30, 20_000
SCHOOLS = ("north", "south")
SCENARIOS = ("singly", "random", "evenly", "together", "flood", "slow")
_TURNS = 2
# Run in another checkout, whose own benchmark knows its modules.
_FILL = """
import json, load
from django.core.management import call_command
call_command("migrate", verbosity=0)
print(json.dumps([vars(seat) for slug in load.SCHOOLS for seat in load.fill_school(slug, {size})]))
"""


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


class Crowd:
    def __init__(self, name: str, seats: list[Seat], servers: Servers) -> None:
        self.name, self.servers, self.students = name, servers, list(map(Student, seats))
        random.Random(1).shuffle(self.students)
        self.texts, self.peak_memory = questions(seed=1), 0
        self._next, self._dice = cycle(self.students), random.Random(1)

    async def arrive(self) -> None:
        await asyncio.to_thread(self.servers.settle)
        started, empty = time.perf_counter(), self.servers.memory()
        for at in range(0, len(self.students), A_CLASS):
            group = zip(self.students[at : at + A_CLASS], cycle(self.servers.sites))
            await asyncio.gather(*(student.connect(site) for student, site in group))
        count, seconds = len(self.students), time.perf_counter() - started
        each = (self.servers.memory() - empty) / count / 1000
        print(f"{self.name}: {count} students connected in {seconds:.0f} s, at {each:.0f} kB each")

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


async def steadily(crowds: list[Crowd], alone: float, rate: float, seconds: float) -> None:
    def used(crowd: Crowd) -> list[float]:
        machine = psutil.cpu_times()
        return [machine.user + machine.nice + machine.system, *crowd.servers.cpu()]

    stored, turns = await asyncio.to_thread(database_bytes), _TURNS if crowds[1:] else 1
    results: dict[Crowd, list[float | BaseException]] = {crowd: [] for crowd in crowds}
    cpu = {crowd: np.zeros_like(used(crowd)) for crowd in crowds}
    for crowd in crowds * turns:
        await asyncio.gather(*(asyncio.to_thread(each.servers.settle) for each in crowds))
        before = used(crowd)
        results[crowd] += await crowd.ask(crowd.at_random(rate, seconds / turns))
        cpu[crowd] += np.subtract(used(crowd), before)
    ours, count = crowds[0], len(results[crowds[0]])
    for crowd in crowds:
        whole, *each = (f"{spent / count * 1000:.1f} ms" for spent in cpu[crowd])
        title = f"{crowd.name}: {rate:g} a second, at random, for {seconds:g} s"
        report(title, results[crowd], alone)
        print(f"  CPU a question: {whole} on the whole machine. Web, then workers:", *each)
    for other in crowds[1:]:
        own, whole = cpu[ours][1:].sum() / cpu[other][1:].sum(), cpu[ours][0] / cpu[other][0]
        print(
            f"CPU a question is {own:.2f} of {other.name}'s, and {whole:.2f} on the whole machine"
        )
    grown = await asyncio.to_thread(database_bytes) - stored
    print(f"Stored a question: {grown / count / 1000:.1f} kB")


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


async def measure(crowds: list[Crowd], alone: float, options: argparse.Namespace) -> None:
    crowd, rate, seconds, chosen = crowds[0], options.rate, options.seconds, options.only
    await asyncio.gather(*(each.arrive() for each in crowds))
    for each in crowds:
        first = await each.ask([0] * min(A_CLASS, len(each.students)))
        report(f"{each.name}: the first class after a start, together", first, alone)
    if "singly" in chosen:
        report("One at a time", await crowd.ask([0.25 * n for n in range(60)]), alone)
    if "random" in chosen:
        await steadily(crowds, alone, rate, seconds)
    if "evenly" in chosen:
        evenly = await crowd.ask([n / rate for n in range(round(rate * seconds))])
        report(f"{rate:g} a second, evenly, for {seconds:g} s", evenly, alone)
    if "together" in chosen:
        together = [each for _ in range(5) for each in await crowd.ask([0] * A_CLASS)]
        report(f"{A_CLASS} together, five times", together, alone)
    for each in crowds:
        print(f"{each.name}: peak memory of its processes {each.peak_memory / 1e6:.0f} MB")
    for name, scenario in {"flood": flood, "slow": slow_work}.items():
        if name in chosen and len(crowd.servers.sites) == 1:
            await scenario(crowd, alone)
            print(f"  Peak memory by then: {crowd.peak_memory / 1e6:.0f} MB")
    print(f"Still connected: {sum(student.is_connected for student in crowd.students)}")
    await asyncio.gather(*(student.leave() for each in crowds for student in each.students))


def fill(size: int, other: Checkout | None) -> list[list[Seat]]:
    """The seats of this checkout, and then of the other, which is filled meanwhile."""
    from axiom.site import startup

    command = ("shell", "-v0", "-c", _FILL.format(size=size))
    filling = other.start(*command, stdout=subprocess.PIPE) if other else None
    startup.prepare()
    ours = [seat for slug in SCHOOLS for seat in fill_school(slug, size)]
    if not filling:
        return [ours]
    printed, _ = filling.communicate()
    if filling.returncode:
        sys.exit("The other checkout could not fill its schools.")
    return [ours, [Seat(**seat) for seat in json.loads(printed)]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pairs", type=int, default=1, help="of a web process and a worker")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    parser.add_argument("--beside", type=Path, help="another checkout, for the scenario 'random'")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        # The language model is a socket that is never read.
        model = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        address = f"http://127.0.0.1:{model.getsockname()[1]}/v1"
        os.environ |= {"AXIOM_MODELS": "openai:slow", "OPENAI_BASE_URL": address}
        os.environ |= {"OPENAI_API_KEY": "none", "AXIOM_VISION_MODELS": ""}
        os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(50))
        os.environ |= {"AXIOM_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "axiom.site.settings"}
        django.setup()
        from django.conf import settings

        checkouts, other = {"This checkout": Checkout()}, None
        if options.beside:
            other = stack.enter_context(with_own_data(options.beside.resolve()))
            checkouts[other.path.name] = other
        seats = fill(options.students // len(SCHOOLS), other)
        alone = solver_alone(list(islice(questions(seed=1), 100)))
        print(f"Load average {os.getloadavg()[0]:.1f}. The solver's median: {alone * 1000:.0f} ms")
        webs, workers = (1, 0) if settings.EMBEDDED else (options.pairs,) * 2
        crowds = [
            Crowd(name, theirs, stack.enter_context(running(webs, workers, checkout)))
            for (name, checkout), theirs in zip(checkouts.items(), seats, strict=True)
        ]
        asyncio.run(measure(crowds, alone, options))


if __name__ == "__main__":
    main()
