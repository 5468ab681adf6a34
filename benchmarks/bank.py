"""Times a large bank. Usage: scripts/with-servers python benchmarks/bank.py [PROBLEMS [VECTORS]]

It measures SQLite and then PostgreSQL, or SQLite alone without `with-servers`. It fills the
database that it is given and rebuilds an index, so never point it at one that is in use.
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django
import numpy as np

SCHOOLS, LOOK_UPS, SEARCHES = 100, 300, 200
WORDS = {
    "name": "Amara Ben Chloe Dev Elena Farid Greta Hugo Imani Jonas Keira Luis Mei Noor Omar "
    "Priya Quinn Rosa Sami Tariq Uma Viktor Wanda Xavier Yara Zoltan Aiko Bruno Carmen Dmitri",
    "things": "apples badges batteries beads biscuits bolts bricks buttons candles coins crayons "
    "envelopes feathers gloves hinges jars kites ladders lanterns lemons magnets maps mugs nails "
    "notebooks oranges pebbles pillows plums posters puzzles ribbons saplings scarves shells "
    "spoons stamps stickers teapots tickets tiles torches towels tulips umbrellas whistles",
    "place": "bakery barn campsite carnival clinic factory farm festival gallery garage garden "
    "harbour hostel library market museum nursery orchard school stadium station studio theatre "
    "village warehouse workshop zoo",
    "got": "bought collected found gathered made ordered packed painted received sorted won",
    "lost": "broke donated dropped lent lost posted recycled returned sold swapped",
    "day": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
}
STORIES = [
    "On {day} {name} {got} {a} {things} at the {place} and {b} more on the way home. Later "
    "{name} {lost} {c} of them. Those that are damaged still count. How many {things} remain?",
    "A {place} keeps {a} {things} upstairs and {b} downstairs. During an inspection {name} "
    "{lost} {c}, and nobody replaced them before {day}. What is the stock of {things} now?",
    "{name} earned ${a} at the {place} and another ${b} for the {things} that a neighbour {got}. "
    "After spending ${c} on a bus ticket, how much money does {name} have?",
    "To deliver {things} to the {place}, {name} drove {a} km, rested, and drove {b} km further. "
    "A closed road then meant turning back for {c} km. How far from the start did the van stop?",
]


def problem(dice: random.Random) -> dict[str, str]:
    """One in four is an equation, and the rest are stories with a worked solution."""
    a, b, c = dice.randint(100, 999), dice.randint(20, 99), dice.randint(2, 19)
    if dice.random() < 0.25:
        return {"problem": f"Solve ${c}x + {a} = {c * b + a}$.", "answer": f"x = {b}"}
    words = {kind: dice.choice(choices.split()) for kind, choices in WORDS.items()}
    return {
        "problem": dice.choice(STORIES).format(a=a, b=b, c=c, **words),
        "solution": f"Add the first two: {a} + {b} = {a + b}.\nThen take {c} from that total.",
        "answer": str(a + b - c),
    }


def measure_import(file: Path, count: int) -> list[str]:
    dice, bank = random.Random(1), dict[str, dict[str, str]]()
    while len(bank) < count:
        each = problem(dice)
        bank[each["problem"]] = each
    file.write_text("".join(json.dumps(each) + "\n" for each in bank.values()))
    command = [str(Path(sys.executable).with_name("axiom")), "import_bank", str(file), "--json"]
    started, used, peak = time.perf_counter(), cpu_of_children(), 0
    with tempfile.TemporaryFile() as output:
        run = subprocess.Popen([*command, "--course", "benchmark/maths"], stdout=output)
        while run.poll() is None:
            peak = max(peak, resident_bytes(run.pid))
            time.sleep(1)
        output.seek(0)
        added = json.load(output)["added"]
    print(
        f"  Imported {added:,} of {count:,} in {time.perf_counter() - started:.0f} s "
        f"({cpu_of_children() - used:.0f} s of CPU) and {peak / 1024**2:.0f} MB, "
        "the solver's processes included."
    )
    return list(bank)


def cpu_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def resident_bytes(pid: int) -> int:
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = (list(map(int, line.split())) for line in listing.splitlines())
    return 1024 * sum(kilobytes for *ids, kilobytes in rows if pid in ids)


def measure_look_ups(bank: list[str]) -> None:
    """The slowest case: the problem is not there, so the question is embedded and searched for."""
    from axiom.courses.models import Course
    from knowledge.bank.finding import matching
    from solver import client as solver

    course, dice, wall, cpu = Course.objects.get(), random.Random(2), [], []
    questions = [text.replace(" ", " roughly ", 1) for text in dice.sample(bank, LOOK_UPS + 1)]
    for question in questions:
        identity = solver.identify(question)
        started, used = time.perf_counter(), time.process_time()
        assert not matching.same_problem(course, question, identity)
        assert matching.close_to(course, question)
        wall.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (time.process_time() - used))
    for name, times in [("Look-up", wall), ("Its CPU time in this process", cpu)]:
        cuts = statistics.quantiles(times[1:], n=20)  # the first loads the model
        print(f"  {name}: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms.")


def fill_schools(seeds: np.ndarray, total: int) -> list[int]:
    """Each school's vectors are real ones, moved a little, so all schools crowd the same space."""
    from django.db import connection

    from axiom.accounts.models import School
    from axiom.accounts.scope import school_scope
    from axiom.courses.models import Course
    from knowledge.bank.models import Embedding, Exercise
    from knowledge.search.vectors import MODEL

    dice, schools = np.random.default_rng(3), []
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_indexdef('embedding_hnsw'::regclass)")
        (index,) = cursor.fetchone()
        cursor.execute("DROP INDEX embedding_hnsw")  # far quicker to build once, at the end
        for number in range(SCHOOLS - 1):
            schools.append(School.objects.create(slug=f"school-{number}").pk)
            vectors = moved(dice.choice(seeds, -(-(total - len(seeds)) // (SCHOOLS - 1))), dice)
            with school_scope(schools[-1]):
                course = Course.objects.create(slug="maths")
                entries = Exercise.objects.bulk_create(
                    Exercise(course=course, fingerprint=str(n), in_bank=True)
                    for n in range(len(vectors))
                )
                Embedding.objects.bulk_create(
                    Embedding(exercise=entry, model=MODEL, vector=vector)
                    for entry, vector in zip(entries, vectors, strict=True)
                )
        cursor.execute("SET maintenance_work_mem = '600MB'")
        cursor.execute(index)
        cursor.execute("ANALYZE knowledge_embedding, knowledge_exercise")
    return schools


def moved(vectors: np.ndarray, dice: np.random.Generator) -> np.ndarray:
    near = vectors + dice.normal(0, 0.01, vectors.shape)
    return np.asarray(near / np.linalg.norm(near, axis=1, keepdims=True), np.float32)


def measure_recall(seeds: np.ndarray) -> None:
    from axiom.courses.models import Course
    from knowledge.bank import access
    from knowledge.bank.models import Embedding
    from knowledge.search import ranking

    rows = Embedding.objects.filter(access.open_to(Course.objects.get(), "exercise__"))
    keys, vectors = map(np.array, zip(*rows.values_list("pk", "vector"), strict=True))
    dice, found = np.random.default_rng(4), 0
    for query in moved(dice.choice(seeds, SEARCHES), dice):
        exact = set(keys[np.argsort(vectors @ query)[-5:]])
        found += len(exact & {pk for pk, _ in ranking.by_meaning(rows, query, 5)})
    print(f"  Recall at 5 in a school with {len(keys):,} of them: {found / (5 * SEARCHES):.3f}.")


def measure(folder: Path, problems: int = 20_000, vectors: int = 200_000) -> None:
    from django.core.management import call_command
    from django.db import connection

    from axiom.accounts.models import School
    from axiom.accounts.scope import school_scope
    from axiom.courses.models import Course
    from knowledge.bank.models import Embedding

    print(f"{connection.display_name}, with a load average of {os.getloadavg()[0]:.1f}")
    call_command("migrate", verbosity=0)
    with school_scope(School.objects.create(slug="benchmark").pk):
        Course.objects.create(slug="maths")
        measure_look_ups(measure_import(folder / "bank.jsonl", problems))
        if connection.vendor == "postgresql":
            seeds = np.array(Embedding.objects.values_list("vector", flat=True))
            schools = fill_schools(seeds, vectors)
            print(f"  With {vectors:,} vectors across {SCHOOLS} schools:")
            measure_recall(seeds)
            with school_scope(schools[0]):
                measure_recall(seeds)


if __name__ == "__main__":
    if os.environ.get("DATABASE_URL"):
        embedded = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
        subprocess.run([sys.executable, *sys.argv], env=embedded, check=True)
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="axiom.site.settings", AXIOM_DATA_DIR=data)
        django.setup()
        measure(Path(data), *map(int, sys.argv[1:]))
