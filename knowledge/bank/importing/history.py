"""What became of a row that was imported before, so that importing it again undoes nothing."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from axiom.courses.models import Course
from knowledge.bank import writing
from knowledge.bank.importing.items import InvalidItem, Item
from knowledge.bank.models import Body, Exercise, Solution
from solver import client as solver
from solver.answer import Identity
from solver.errors import NoAnswer
from solver.marking import choices
from solver.verbatim.wording import Wording


@dataclass(frozen=True)
class Row:
    """An item that the solver has read and checked."""

    item: Item
    identity: Identity
    body: Body

    @property
    def former_texts(self) -> list[str]:
        """The first release stored a choice without its options, or with them on one line."""
        stem, options = choices.split(self.item.problem)
        return [stem, f"{stem}\nOptions: {'; '.join(options)}"] if stem != self.item.problem else []

    @property
    def former_keys(self) -> list[str]:
        return [Wording.of(text).key for text in self.former_texts]

    def repeats(self, solution: Solution | None) -> bool:
        if not solution:
            return False
        stored, draft = solution.content.draft, self.body.draft
        return (
            writing.answer_line(stored.answer) == writing.answer_line(draft.answer)
            and (stored.accepted, solution.content.numbers) == (draft.accepted, self.body.numbers)
            and self._has_the_working_of(solution)
        )

    def completes(self, entry: Exercise) -> bool:
        """Whether the first release made the entry of this very row, and dropped part of it."""
        first, last = _imports(entry).first(), last_import(entry)
        if not (first and last) or "accepted" in first.body["draft"] or last.content.draft.accepted:
            return False
        typed = filter(None, [self.item.answer, self.item.joined_answers])
        lines = {line for each in typed for line in (each, writing.as_stored(each))}
        return last.answer_line in lines and self._has_the_working_of(last)

    def _has_the_working_of(self, solution: Solution) -> bool:
        stored, draft = solution.content.draft, self.body.draft
        no_working = not (writing.is_handwritten(stored) or writing.is_handwritten(draft))
        same_steps = no_working or writing.step_lines(stored) == writing.step_lines(draft)
        return same_steps and draft.concepts in ((), stored.concepts)


def last_import(entry: Exercise) -> Solution | None:
    return _imports(entry).last()


def without_its_options(row: Row, course: Course) -> Exercise | None:
    """The entry, perhaps retired, that the first release made of a multiple-choice row."""
    found = course.exercises.filter(
        listing__key__in=row.former_keys, given_ref__in=["", row.item.ref]
    )
    return next(
        filter(row.completes, found.select_for_update(of=["self"]).order_by("retired")), None
    )


def was_corrected(row: Row, entry: Exercise) -> bool:
    """Whether this entry is a teacher's correction of the row, which has not changed since."""
    if entry.retired or not entry.solution or entry.solution.source == Solution.Origin.IMPORT:
        return False
    if last_import(entry):
        is_its_text = entry.text in row.former_texts
        return (is_its_text or entry.fingerprint == row.identity.fingerprint) and row.completes(
            entry
        )
    # What a teacher rewrites is retired, unless they had withdrawn it.
    same = Q(fingerprint=row.identity.fingerprint) | Q(listing__key__in=row.former_keys)
    replaced = entry.course.exercises.filter(Q(retired=True) | same, in_bank=True, given_ref="")
    try:
        return any(
            old.text in row.former_texts
            or solver.identify(old.text).fingerprint == row.identity.fingerprint
            for old in replaced
            if row.repeats(last_import(old)) or row.completes(old)
        )
    except NoAnswer as error:  # A guess could undo a teacher's correction.
        raise InvalidItem(f"It could not be compared with its earlier import. {error}") from None


def _imports(entry: Exercise) -> QuerySet[Solution]:
    return entry.solutions.filter(source=Solution.Origin.IMPORT).order_by("created_at")
