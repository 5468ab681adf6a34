"""Stores checked rows a few at a time, so that nobody is locked out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q

from axiom.accounts.models import Member
from axiom.courses.models import Course
from knowledge.bank import pictures, services
from knowledge.bank.finding import listing
from knowledge.bank.importing import history
from knowledge.bank.importing.history import Row
from knowledge.bank.importing.items import InvalidItem, Item, Report, Skipped
from knowledge.bank.models import Alias, Exercise, Listing, Solution
from solver import client as solver
from solver.answer import Identity
from solver.verbatim.wording import Wording

_CORRECTED = "A teacher has corrected this entry, so it stays as they left it."


@dataclass
class Store:
    course: Course
    by: Member | None
    added: int = 0
    updated: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    losses: list[Skipped] = field(default_factory=list)
    _problems: dict[str, str] = field(default_factory=dict)  # where each fingerprint was first
    _refs: dict[str, str] = field(default_factory=dict)

    @property
    def report(self) -> Report:
        skipped, losses = tuple(self.skipped), tuple(self.losses)
        return Report(added=self.added, updated=self.updated, skipped=skipped, losses=losses)

    def recall(self, items: Sequence[Item | Skipped], report: Report) -> None:
        """Take over from a run that dealt with these items, so that repeats are still noticed."""
        self.added, self.updated = report.added, report.updated
        self.skipped, self.losses = list(report.skipped), list(report.losses)
        left_out = {each.where for each in report.skipped}
        kept = [each for each in items if isinstance(each, Item) and each.where not in left_out]
        self._refs = {item.ref: item.where for item in kept}
        places = {item.problem: item.where for item in kept}
        stored = self.course.exercises.filter(in_bank=True).values_list("text", "fingerprint")
        self._problems = {key: places[text] for text, key in stored.iterator() if text in places}

    def add(self, batch: list[Row | Skipped]) -> list[Exercise]:
        """Returns the entries that were made afresh."""
        batch = [self._with_pictures(self._unless_repeated(each)) for each in batch]
        entries = self._create_new([each for each in batch if isinstance(each, Row)])
        added = {entry.fingerprint for entry in entries}
        self.added += len(added)
        for each in batch:
            if isinstance(each, Skipped):
                self.skipped.append(each)
                continue
            try:
                if each.identity.fingerprint not in added:
                    is_new = self._merge(each)
                    self.added, self.updated = self.added + is_new, self.updated + (not is_new)
            except InvalidItem as why:
                self.skipped.append(Skipped(where=each.item.where, why=str(why)))
            else:
                self.losses += [Skipped(where=each.item.where, why=w) for w in each.item.losses]
        return entries

    def _with_pictures(self, each: Row | Skipped) -> Row | Skipped:
        if isinstance(each, Skipped):
            return each
        item = each.item
        named = pictures.named_in(item.problem, item.answer, item.solution)
        if services.keep_pictures(self.course, named, item.pictures):
            return each
        why = "Its picture is not in this file or this school. JSON Lines exports carry pictures."
        return Skipped(where=item.where, why=why)

    def _unless_repeated(self, each: Row | Skipped) -> Row | Skipped:
        if isinstance(each, Skipped):
            return each
        where, ref = each.item.where, each.item.ref
        if first := self._problems.get(each.identity.fingerprint):
            return Skipped(where=where, why=f"It is the same problem as {first}.")
        if ref and (first := self._refs.get(ref)):
            return Skipped(where=where, why=f"It has the same id as {first}.")
        self._problems[each.identity.fingerprint] = self._refs[ref] = where
        return each

    def _create_new(self, batch: list[Row]) -> list[Exercise]:
        """Bulk-create the items that match no existing exercise."""
        exercises, refs = self.course.exercises, [each.item.ref for each in batch if each.item.ref]
        fingerprints = [each.identity.fingerprint for each in batch]
        retired = Listing.objects.filter(exercise__in=exercises.filter(retired=True))
        former = [key for each in batch for key in each.former_keys]
        taken = {
            *exercises.filter(listing__key__in=former).values_list("listing__key", flat=True),
            *exercises.filter(fingerprint__in=fingerprints).values_list("fingerprint", flat=True),
            *exercises.filter(given_ref__in=refs).values_list("given_ref", flat=True),
            *map(str, exercises.filter(pk__in=_as_uuids(refs)).values_list("pk", flat=True)),
            *retired.values_list("key", flat=True),
        }
        entries, solutions, listings, aliases = [], [], [], []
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
            if taken.isdisjoint(
                [entry.fingerprint, entry.given_ref, listed.key, *each.former_keys]
            ):
                entry.solution = Solution.of(entry, each.body, Solution.Origin.IMPORT, self.by)
                entries.append(entry)
                solutions.append(entry.solution)
                listings.append(listed)
                aliases += listing.new_aliases(entry)
        try:
            with transaction.atomic():
                Exercise.objects.bulk_create(entries)
                Solution.objects.bulk_create(solutions)
                Listing.objects.bulk_create(listings)
                Alias.objects.bulk_create(aliases)
        except IntegrityError:  # a student has just asked one of them
            return []
        return entries

    @transaction.atomic
    def _merge(self, each: Row) -> bool:
        """Returns whether the row is new to the bank."""
        ref, exercises = each.item.ref, self.course.exercises.select_for_update()
        named = None
        if ref:
            by_own_key = Q(pk__in=_as_uuids([ref]), in_bank=True, given_ref="")
            named = exercises.filter(Q(given_ref=ref) | by_own_key).first()
        entry = exercises.filter(fingerprint=each.identity.fingerprint).first()
        listed = entry is not None and entry.in_bank
        former = None if listed else history.without_its_options(each, self.course)
        # The file may ask the same question with no options, and then that entry is its own.
        if former and former.fingerprint not in self._problems and named in (None, former):
            named = former
        if named and named != entry and history.was_corrected(each, named):
            self._lose(each, _CORRECTED)
            return False
        if former and former == named and not former.retired:
            services.reword(former, each.identity)
            entry, listed = former, True
        if (named and named.retired) or (not (ref or listed) and self._was_retired(each.identity)):
            raise InvalidItem(
                "A teacher has retired this entry, or rewritten it. To have it back, restore it."
            )
        if entry and listed and ref and entry != named and (named or entry.given_ref):
            raise InvalidItem(f"The bank already has this problem, with the id {entry.ref}.")
        entry = entry or services.lock_exercise(self.course, each.identity)
        if named and named != entry:
            services.replace_entry(named, entry)
        if ref and ref != entry.ref:
            entry.given_ref = ref
        self._update(entry, each, listed)
        return not (listed or named)

    def _update(self, entry: Exercise, each: Row, listed: bool) -> None:
        """An unchanged row adds no version, so that it cannot undo a teacher's decision."""
        text = each.identity.text
        if listed and (each.repeats(entry.solution) or each.repeats(history.last_import(entry))):
            is_decided = entry.solution and entry.solution.approved is not None
            text = entry.text if is_decided else text
        elif not (listed and each.completes(entry)):
            services.add_version(entry, each.body, Solution.Origin.IMPORT, self.by)
        elif history.was_corrected(each, entry):
            text = entry.text
            self._lose(each, _CORRECTED)
        else:
            services.complete_key(entry, each.body, self.by)
        services.add_to_bank(entry, text)

    def _lose(self, each: Row, why: str) -> None:
        self.losses.append(Skipped(where=each.item.where, why=why))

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
