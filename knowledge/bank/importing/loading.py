"""Takes a file's problems through checking, storing and embedding, which overlap."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import pairwise

from axiom.accounts import audit
from axiom.accounts.models import Member
from axiom.courses.models import Course
from knowledge.bank import answer_keys, variants, writing
from knowledge.bank.finding import listing
from knowledge.bank.importing.history import Row
from knowledge.bank.importing.items import Item, Progress, Report, Skipped
from knowledge.bank.importing.storing import Store
from knowledge.bank.models import Body
from solver import client as solver
from solver.answer import Conventions
from solver.errors import NoAnswer
from solver.marking import choices

_BATCH = 200


def load(
    items: Sequence[Item | Skipped],
    course: Course,
    by: Member | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    *,
    after: Progress | None = None,
    solvers: int = 1,
) -> Report:
    """Go on `after` an earlier run, if there was one. Any error gets a note of what was kept.

    A server leaves `solvers` at 1, so that its other processes stay free for students.
    """
    store, done, embedding = Store(course, by), after.done if after else 0, True
    if after:
        store.recall(items[:done], after.report)
    try:
        on_progress(Progress(done, len(items), store.report))
        with closing(_checked(items[done:], course.conventions, solvers)) as batches:
            for number, batch in enumerate(batches):
                added = store.add(batch)
                done += len(batch)
                on_progress(Progress(done, len(items), store.report))
                embedding = embedding and listing.embed(added)
                if number.bit_count() == 1:  # each time that the count doubles
                    listing.update_statistics()
        if embedding:
            listing.embed_missing()  # those that were reworded, or left by an earlier run
        if len(items) > _BATCH:
            listing.update_statistics()
        summary = f"{course}: {store.added} added, {store.updated} updated"
        audit.record(by or "The operator", "Imported problems", summary)
    except BaseException as error:
        error.add_note(Progress(done, len(items), store.report).if_stopped)
        raise
    return store.report


def _checked(
    items: Sequence[Item | Skipped], conventions: Conventions, solvers: int
) -> Generator[list[Row | Skipped], None, None]:
    """Batch by batch. The solver is at the next one while the caller stores this one."""
    executor, check = ThreadPoolExecutor(solvers), partial(_check, conventions=conventions)
    starts = range(0, len(items) + _BATCH, _BATCH)  # the last batch is empty
    begun = (executor.map(check, items[start : start + _BATCH]) for start in starts)
    try:
        for batch, _ in pairwise(begun):
            solver.pool().start(solvers if len(items) > _BATCH else 1)
            yield list(batch)
    finally:
        executor.shutdown(cancel_futures=True)


def _check(item: Item | Skipped, conventions: Conventions) -> Row | Skipped:
    if isinstance(item, Skipped):
        return item
    try:
        identity = solver.identify_as_typed(item.problem)
        numbers = variants.read_values(item.numbers)
        variants.check(item.problem, [item.answer, *item.accepted, *item.steps], numbers)
    except (NoAnswer, variants.BadTemplate) as error:
        return Skipped(where=item.where, why=str(error))
    concepts = [name.strip() for name in item.concepts.split(",") if name.strip()]
    if numbers:
        key = writing.as_typed(item.steps, item.answer, concepts, item.accepted)
        return Row(item, identity, Body(draft=key, numbers=numbers))
    answer = writing.with_dollars(item.answer)
    key = writing.read_key(item.problem, item.steps, answer, concepts, item.accepted, None)
    if identity.readable or choices.split(item.problem)[1]:
        return Row(item, identity, answer_keys.judge(item.problem, key, conventions))
    return Row(item, identity, Body(draft=key))
