"""Checks the problems of a file, and stores them a few at a time so that nobody is locked out."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q

from axiom.accounts import audit
from axiom.accounts.models import Member
from axiom.courses.models import Course
from knowledge.bank import answer_keys, services, writing
from knowledge.bank.finding import listing
from knowledge.bank.importing.items import InvalidItem, Item, Report, Skipped
from knowledge.bank.models import Body, Exercise, Listing, Solution
from solver import client as solver
from solver.answer import Conventions, Draft, Identity
from solver.errors import NoAnswer
from solver.verbatim.wording import Wording

_BATCH = 200
_BARE_LATEX = re.compile(r"[^$]*\\[A-Za-z][^$]*")


@dataclass(frozen=True)
class _Checked:
    item: Item
    identity: Identity
    body: Body


def load(
    items: Sequence[Item | Skipped],
    course: Course,
    by: Member | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    loader, conventions, embedding = _Loader(course, by), course.conventions, True
    on_progress(0, len(items))
    # One thread: the solver's other workers stay free for students.
    with ThreadPoolExecutor(1) as executor:
        for start in range(0, len(items), _BATCH):
            batch = items[start : start + _BATCH]
            checked = executor.map(lambda item: _check(item, conventions), batch)
            embedding = embedding and listing.embed_missing()  # the previous batch, meanwhile
            loader.store(list(checked))
            on_progress(start + len(batch), len(items))
            if (start // _BATCH).bit_count() == 1:  # each time that the count doubles
                listing.update_statistics()
    if embedding:
        listing.embed_missing()
    if len(items) > _BATCH:
        listing.update_statistics()
    summary = f"{course}: {loader.added} added, {loader.updated} updated"
    audit.record(by or "The operator", "Imported problems", summary)
    return Report(added=loader.added, updated=loader.updated, skipped=tuple(loader.skipped))


def _check(item: Item | Skipped, conventions: Conventions) -> _Checked | Skipped:
    if isinstance(item, Skipped):
        return item
    try:
        identity = solver.identify(item.problem).but(text=item.problem)
    except NoAnswer as error:
        return Skipped(where=item.where, why=str(error))
    answer = " ".join(item.answer.split())
    if _BARE_LATEX.fullmatch(answer) and not re.search(r"\\[(\[]", answer):
        answer = f"${answer}$"
    concepts = [name.strip() for name in item.concepts.split(",") if name.strip()]
    key = writing.read_draft(item.steps, answer, concepts, None)
    body = (
        answer_keys.judge(item.problem, key, conventions) if identity.readable else Body(draft=key)
    )
    return _Checked(item, identity, body)


@dataclass
class _Loader:
    course: Course
    by: Member | None
    added: int = 0
    updated: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    _problems: dict[str, str] = field(default_factory=dict)  # where each fingerprint was first
    _refs: dict[str, str] = field(default_factory=dict)

    def store(self, batch: list[_Checked | Skipped]) -> None:
        batch = [self._unless_repeated(each) for each in batch]
        added = self._create_new([each for each in batch if isinstance(each, _Checked)])
        self.added += len(added)
        for each in batch:
            if isinstance(each, Skipped):
                self.skipped.append(each)
            elif each.identity.fingerprint not in added:
                try:
                    self._merge(each)
                except InvalidItem as why:
                    self.skipped.append(Skipped(where=each.item.where, why=str(why)))

    def _unless_repeated(self, each: _Checked | Skipped) -> _Checked | Skipped:
        if isinstance(each, Skipped):
            return each
        where, ref = each.item.where, each.item.ref
        if first := self._problems.get(each.identity.fingerprint):
            return Skipped(where=where, why=f"It is the same problem as {first}.")
        if ref and (first := self._refs.get(ref)):
            return Skipped(where=where, why=f"It has the same id as {first}.")
        self._problems[each.identity.fingerprint] = self._refs[ref] = where
        return each

    def _create_new(self, batch: list[_Checked]) -> set[str]:
        """Bulk-create the items that match no existing exercise, and return their fingerprints."""
        exercises, refs = self.course.exercises, [each.item.ref for each in batch if each.item.ref]
        fingerprints = [each.identity.fingerprint for each in batch]
        retired = Listing.objects.filter(exercise__in=exercises.filter(retired=True))
        taken = {
            *exercises.filter(fingerprint__in=fingerprints).values_list("fingerprint", flat=True),
            *exercises.filter(given_ref__in=refs).values_list("given_ref", flat=True),
            *map(str, exercises.filter(pk__in=_as_uuids(refs)).values_list("pk", flat=True)),
            *retired.values_list("key", flat=True),
        }
        entries, solutions, listings = [], [], []
        for each in batch:
            entry = Exercise(
                school_id=self.course.school_id,
                course=self.course,
                text=each.identity.text,
                fingerprint=each.identity.fingerprint,
                solver_version=solver.version(),
                in_bank=True,
                given_ref=each.item.ref,
            )
            listed = listing.new_listing(entry)
            if taken.isdisjoint([entry.fingerprint, entry.given_ref, listed.key]):
                entry.solution = Solution.of(entry, each.body, Solution.Origin.IMPORT, self.by)
                entries.append(entry)
                solutions.append(entry.solution)
                listings.append(listed)
        try:
            with transaction.atomic():
                Exercise.objects.bulk_create(entries)
                Solution.objects.bulk_create(solutions)
                Listing.objects.bulk_create(listings)
        except IntegrityError:  # a student has just asked one of them
            return set()
        return {entry.fingerprint for entry in entries}

    @transaction.atomic
    def _merge(self, each: _Checked) -> None:
        ref, exercises = each.item.ref, self.course.exercises.select_for_update()
        named = None
        if ref:
            by_own_key = Q(pk__in=_as_uuids([ref]), in_bank=True, given_ref="")
            named = exercises.filter(Q(given_ref=ref) | by_own_key).first()
        entry = exercises.filter(fingerprint=each.identity.fingerprint).first()
        listed = entry is not None and entry.in_bank
        if (named and named.retired) or (not (ref or listed) and self._was_retired(each.identity)):
            raise InvalidItem("A teacher has retired this entry. Restore it in admin first.")
        if entry and listed and ref and entry != named and (named or entry.given_ref):
            raise InvalidItem(f"The bank already has this problem, with the id {entry.ref}.")
        entry = entry or services.lock_exercise(self.course, each.identity)
        if named and named != entry:
            services.replace_entry(named, entry)
        if ref and ref != entry.ref:
            entry.given_ref = ref
        if not (listed and _is_unchanged(entry, each.body.draft)):
            services.add_version(entry, each.body, Solution.Origin.IMPORT, self.by)
        services.add_to_bank(entry, each.identity.text)
        self.updated += listed or named is not None
        self.added += not (listed or named)

    def _was_retired(self, identity: Identity) -> bool:
        key = Wording.of(identity.text).key
        return self.course.exercises.filter(retired=True, listing__key=key).exists()


def _as_uuids(refs: list[str]) -> list[UUID]:
    """An entry that came with no id is exported under its own key."""
    found = []
    for ref in refs:
        with suppress(ValueError):
            found.append(UUID(ref))
    return found


def _is_unchanged(entry: Exercise, draft: Draft) -> bool:
    """Whether the row repeats the entry's current solution, or the one last imported.

    Such a row adds no version, so that importing a file again does not undo a teacher's decision.
    """
    imported = entry.solutions.filter(source=Solution.Origin.IMPORT).order_by("created_at").last()
    return any(
        each and _same_content(each.content.draft, draft) for each in (entry.solution, imported)
    )


def _same_content(stored: Draft, draft: Draft) -> bool:
    no_working = not (writing.is_handwritten(stored) or writing.is_handwritten(draft))
    return (
        writing.answer_line(stored.answer) == writing.answer_line(draft.answer)
        and (no_working or writing.step_lines(stored) == writing.step_lines(draft))
        and draft.concepts in ((), stored.concepts)
    )
