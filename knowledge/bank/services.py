"""Every write to the bank. An exercise is in it once a teacher imports it or decides on it."""

from collections.abc import Collection, Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import CharField, F, QuerySet
from django.db.models.functions import Cast
from django.template.defaultfilters import pluralize

from axiom.accounts import audit, plain_sql
from axiom.accounts.access import all_school_ids
from axiom.accounts.models import Member
from axiom.accounts.prepared import Arg, Rows
from axiom.accounts.scope import school_scope
from axiom.courses.models import Course
from knowledge.bank import access, pictures, tasks
from knowledge.bank.finding import listing
from knowledge.bank.models import Body, Endorsement, Exercise, Picture, Solution
from knowledge.bank.signals import answer_decided, decision_undone, entry_replaced, key_completed
from solver import client as solver
from solver.answer import Identity

_BATCH = 200

_LOCKED = Rows(
    Exercise.objects.select_for_update().filter(
        course=Arg("course"), fingerprint=Arg("fingerprint")
    )
)


def lock_exercise(course: Course, identity: Identity, private_to: Member | None = None) -> Exercise:
    """The course's exercise for this problem, made if need be, locked until the commit."""
    new = Exercise(
        course=course,
        fingerprint=identity.fingerprint,
        text=identity.text,
        solver_version=solver.version(),
        private_to=private_to,
    )
    plain_sql.insert(new, ignore_conflicts=True)  # It may be there, or be on its way.
    return _LOCKED(course=course.pk, fingerprint=identity.fingerprint)[0]


def lock(exercise: Exercise) -> Exercise:
    return Exercise.objects.select_for_update().get(pk=exercise.pk)


def publish(
    exercise: Exercise, body: Body, origin: Solution.Origin, author: Member | None = None
) -> Solution:
    """Make this the answer to a locked exercise, and return the one that then stands.

    The same answer again adds no version, and a machine's never replaces a teacher's decision.
    """
    current = exercise.solution
    decided = exercise.in_bank or (
        exercise.private_to_id and current and current.approved is not None
    )
    if current and (current.content == body or (decided and not author)):
        return current
    return add_version(exercise, body, origin, author)


def add_version(
    exercise: Exercise, body: Body, origin: Solution.Origin, author: Member | None
) -> Solution:
    solution = Solution.of(exercise, body, origin, author)
    solution.save()
    exercise.solution = solution
    plain_sql.update(Exercise, {"solution": solution}, "id = %s", exercise.pk)
    return solution


def add_to_bank(exercise: Exercise, text: str) -> None:
    """Put a locked exercise in the bank, in these words."""
    exercise.text, exercise.in_bank = text, True
    exercise.save(update_fields=["text", "in_bank", "given_ref", "shared"])
    listing.list_entry(exercise)


def replace_entry(old: Exercise, new: Exercise) -> None:
    """Hand an entry's id and sharing to the new problem that it was rewritten as, and retire it.

    Students who asked the old problem keep its answer. A withdrawn entry is not retired, or the
    solver would answer in its place. A picture that the teacher took out leaves the old entry too,
    which is never deleted, and so would keep it for ever.
    """
    old = lock(old)
    new.given_ref, new.shared = old.given_ref, old.shared
    left = Exercise.objects.filter(pk=old.pk)
    removed = pictures.named_in(old.text) - pictures.named_in(new.text)
    left.update(given_ref="", text=pictures.without(old.text, removed))
    entry_replaced.send(Exercise, old=old, new=new)
    if not (old.solution and old.solution.approved is False):
        retire(left)


def reword(entry: Exercise, identity: Identity) -> None:
    """Give a locked entry the whole of its question. It stays in its sets, with all progress."""
    entry.text, entry.fingerprint = identity.text, identity.fingerprint
    entry.save(update_fields=["text"])
    _refingerprint(entry, identity.fingerprint)


def complete_key(entry: Exercise, body: Body, by: Member | None) -> None:
    """Give a locked entry the whole of its imported key. A teacher's decision on it stands."""
    decision = entry.solution.endorsements.order_by("pk").last() if entry.solution else None
    solution = add_version(entry, body, Solution.Origin.IMPORT, by)
    if decision:
        Endorsement.objects.create(
            solution=solution, teacher=decision.teacher, approved=decision.approved
        )
    key_completed.send(Exercise, exercise=entry)


def keep_pictures(course: Course, names: Collection[str], given: Mapping[str, bytes]) -> bool:
    """Store these pictures with the course. False if one is neither given nor in the school."""
    for name in names:
        if not course.pictures.filter(name=name).exists():
            elsewhere = Picture.objects.filter(name=name).values_list("content", flat=True)
            if not (content := elsewhere.first() or given.get(name)):
                return False
            Picture.objects.get_or_create(course=course, name=name, defaults={"content": content})
    return True


def count_serving(entry: Exercise) -> None:
    Exercise.objects.filter(pk=entry.pk).update(served=F("served") + 1)


@transaction.atomic
def approve(exercise: Exercise, by: Member) -> None:
    _decide(lock(exercise), by, approved=True)
    _record(by, "Approved an answer", exercise)


@transaction.atomic
def correct(exercise: Exercise, body: Body, by: Member) -> None:
    exercise = lock(exercise)
    publish(exercise, body, Solution.Origin.TEACHER, by)
    _decide(exercise, by, approved=True)
    _record(by, "Wrote or corrected an answer", exercise)


@transaction.atomic
def reject(exercise: Exercise, by: Member, note: str = "") -> None:
    _decide(lock(exercise), by, approved=False, note=note)
    _record(by, "Withdrew an answer", exercise)


def undo_decision(
    exercise: Exercise, solution: Solution | None, approved: bool | None, in_bank: bool, by: Member
) -> None:
    """Return a locked exercise to how it stood before a decision. Its history keeps both."""
    if exercise.solution:
        word = approved if exercise.solution == solution else None
        Endorsement.objects.create(solution=exercise.solution, teacher=by, approved=word)
    exercise.solution, exercise.in_bank = solution, in_bank
    exercise.save(update_fields=["solution", "in_bank"])
    if not in_bank:
        listing.unlist(exercise)
    _record(by, "Undid a decision on an answer", exercise)
    decision_undone.send(Exercise, exercise=exercise)


def withdraw(solution: Solution) -> None:
    """Take back a machine's answer from all who have it. The next to ask gets a new one."""
    Endorsement.objects.create(solution=solution, approved=False)


@transaction.atomic
def save_entry(
    course: Course, identity: Identity, body: Body, by: Member, editing: Exercise | None = None
) -> Exercise:
    """Add or edit an entry. If the edit makes it another problem, it becomes another entry."""
    exercise = lock_exercise(course, identity)
    if editing and editing != exercise:
        replace_entry(editing, exercise)
    add_to_bank(exercise, identity.text)
    _embed_on_commit(exercise)
    if not (exercise.solution and exercise.solution.approved and exercise.solution.content == body):
        correct(exercise, body, by)
    exercise = lock(exercise)
    listing.list_aliases(exercise)  # Its sets of numbers may be new.
    return exercise


def vouch(entries: QuerySet[Exercise], by: Member) -> int:
    """Approve those that await a decision and fail no check, and say how many they were."""
    waiting = access.with_decision(entries).filter(access.WAITING)
    chosen = list(waiting.exclude(solution__checks_passed=False).values_list("solution", flat=True))
    return sum(_vouch(chosen[at : at + _BATCH], by) for at in range(0, len(chosen), _BATCH))


@transaction.atomic
def _vouch(solutions: list[UUID], by: Member) -> int:
    current = Exercise.objects.filter(solution__in=solutions).order_by("pk")
    entries = list(current.select_for_update().prefetch_related("solution"))
    Endorsement.objects.bulk_create(
        Endorsement(solution=entry.solution, teacher=by, approved=True)
        for entry in entries
        if entry.solution
    )
    # Nobody is waiting to hear about an entry that nobody has asked, which is nearly all.
    for entry in current.filter(questions__isnull=False).distinct():
        answer_decided.send(Exercise, exercise=entry, teacher=by, approved=True, note="")
    audit.record(by, "Approved answers in the bank", f"{len(entries)} at once")
    return len(entries)


def share(entries: QuerySet[Exercise], shared: bool) -> int:
    """Share entries with the school's other courses, or stop. Returns how many there were."""
    return Exercise.objects.filter(pk__in=entries.values("pk")).update(shared=shared)


@transaction.atomic
def retire(entries: QuerySet[Exercise], by: Member | None = None) -> int:
    """Stop serving these. Each gives up its fingerprint, so that the solver can answer instead."""
    retiring = Exercise.objects.filter(pk__in=entries.values("pk"), retired=False)
    count = retiring.update(retired=True, fingerprint=Cast("pk", CharField()))
    if by:
        audit.record(by, "Retired from the bank", f"{count:,} {pluralize(count, 'entry,entries')}")
    return count


def restore(entry: Exercise) -> bool:
    """Serve a retired entry again, unless another has taken its place."""
    fingerprint = solver.identify(entry.text).fingerprint
    with transaction.atomic():
        if access.bank_entry(entry.course, fingerprint):
            return False
        Exercise.objects.filter(pk=entry.pk).update(retired=False)
        _refingerprint(entry, fingerprint)
    return True


def _embed_on_commit(exercise: Exercise) -> None:
    transaction.on_commit(lambda: tasks.embed_bank.delay(exercise.school_id), robust=True)


def _record(by: Member, action: str, exercise: Exercise) -> None:
    # By its id, because its text may be a student's own words.
    audit.record(by, action, f"{exercise.course}, problem {exercise.pk}")


def _decide(exercise: Exercise, teacher: Member, approved: bool, note: str = "") -> None:
    if exercise.solution:
        Endorsement.objects.create(solution=exercise.solution, teacher=teacher, approved=approved)
        if not (exercise.in_bank or exercise.private_to_id):
            add_to_bank(exercise, exercise.text)
            _embed_on_commit(exercise)
    answer_decided.send(Exercise, exercise=exercise, teacher=teacher, approved=approved, note=note)


def refresh_fingerprints() -> None:
    """A new solver reads more, so stored questions must be read again to be found again."""
    for school_id in all_school_ids():
        with school_scope(school_id):
            stale = Exercise.objects.filter(retired=False, private_to=None)
            for exercise in stale.exclude(solver_version=solver.version()).order_by("-created_at"):
                _refingerprint(exercise, solver.identify(exercise.text).fingerprint)


@transaction.atomic
def _refingerprint(exercise: Exercise, fingerprint: str) -> None:
    """Where two exercises turn out to be one problem, a bank entry is the one that is found."""
    rivals = Exercise.objects.filter(course=exercise.course_id, fingerprint=fingerprint)
    if rival := rivals.exclude(pk=exercise.pk).first():
        if rival.in_bank or not exercise.in_bank:
            fingerprint = exercise.pk.hex
        else:
            rivals.update(fingerprint=rival.pk.hex)
    Exercise.objects.filter(pk=exercise.pk).update(
        fingerprint=fingerprint, solver_version=solver.version()
    )
    if exercise.in_bank:
        listing.list_entry(exercise)
