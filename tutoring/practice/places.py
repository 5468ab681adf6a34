"""A student's way through a set's slots: which they are to do, and how far each has got."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import prefetch_related_objects

from axiom.accounts.prepared import Arg, Rows, Values
from tutoring.practice.models import Round, Slot, Task
from tutoring.practice.planning import Kind


class Given(NamedTuple):
    """All that a place needs to know of a task. Every answer and every question reads these."""

    id: UUID
    number: int
    slot_id: int
    outcome: str
    left_mastered: bool
    saved_answer: str


_GIVEN = Values(Task.objects.filter(round=Arg("round")).order_by("number"), *Given._fields)
_SLOTS = Rows(Slot.objects.filter(problem_set=Arg("set")))


@dataclass(frozen=True)
class Place:
    slot: Slot
    tasks: list[Given]  # the student's, in order
    to_mastery: bool
    is_in_test: bool

    @property
    def state(self) -> str:
        if not self.tasks:
            return "to_do"
        if any(t.left_mastered if self.to_mastery else t.outcome in Task.RIGHT for t in self.tasks):
            return "right"
        last = self.tasks[-1]
        is_waiting = self.is_in_test and last.saved_answer and not last.outcome
        if last.outcome == Task.Outcome.UNSURE or is_waiting:
            return "saved"
        return "missed" if last.outcome and not self.to_mastery else "to_do"

    @property
    def label(self) -> str:
        return {"to_do": "to do", "saved": "answered"}.get(self.state, self.state)


def given_in(round_: Round) -> list[Given]:
    return list(map(Given._make, _GIVEN(round=round_.pk)))


def places_in(round_: Round, given: list[Given] | None = None) -> list[Place]:
    """In the set's order. Corrections have only the slots that were missed in the test."""
    problem_set = round_.problem_set
    assert problem_set
    slots = _SLOTS(set=problem_set.pk)
    of_entries = [slot for slot in slots if slot.problem_id]
    prefetch_related_objects(of_entries, "problem__exercise__solution__endorsements")
    left_out = {slot.pk for slot in of_entries if slot.problem and slot.problem.is_withdrawn}
    if round_.kind == Kind.CORRECTIONS:
        passed = Task.objects.filter(
            round__problem_set=problem_set,
            round__member=round_.member_id,
            round__kind=Kind.TEST,
            outcome__in=[*Task.RIGHT, Task.Outcome.UNSURE],
        )
        left_out.update(passed.values_list("slot", flat=True))
    tasks = defaultdict(list)
    for task in given_in(round_) if given is None else given:
        tasks[task.slot_id].append(task)
    for slot in slots:
        slot.problem_set = problem_set
    slots.sort(key=lambda slot: (slot.is_revision, slot.problem_id or 0, slot.pk))
    to_mastery, is_test = problem_set.until_mastered, round_.kind == Kind.TEST
    return [
        Place(slot, tasks[slot.pk], to_mastery and bool(slot.skill), is_test)
        for slot in slots
        if slot.pk not in left_out
    ]
