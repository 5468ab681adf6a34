"""A student's way through a set's slots: which they are to do, and how far each has got."""

from collections import defaultdict
from dataclasses import dataclass

from tutoring.practice.models import Round, Slot, Task
from tutoring.practice.planning import Kind


@dataclass(frozen=True)
class Place:
    slot: Slot
    tasks: list[Task]  # the student's, in order
    to_mastery: bool

    @property
    def state(self) -> str:
        if not self.tasks:
            return "to_do"
        if any(task.left_mastered if self.to_mastery else task.is_right for task in self.tasks):
            return "right"
        last = self.tasks[-1]
        if last.is_unmarked or (last.is_test and last.saved_answer and not last.outcome):
            return "saved"
        return "missed" if last.outcome and not self.to_mastery else "to_do"

    @property
    def label(self) -> str:
        return {"to_do": "to do", "saved": "answered"}.get(self.state, self.state)


def places_in(round_: Round) -> list[Place]:
    """In the set's order. Corrections have only the slots that were missed in the test."""
    problem_set = round_.problem_set
    assert problem_set
    found = problem_set.slots.select_related("problem__exercise__solution")
    slots = [
        slot
        for slot in found.prefetch_related("problem__exercise__solution__endorsements")
        if not (slot.problem and slot.problem.is_withdrawn)
    ]
    slots.sort(key=lambda slot: (slot.is_revision, slot.problem_id or 0))
    theirs = Task.objects.filter(round__problem_set=problem_set, round__member=round_.member_id)
    tasks, passed = defaultdict(list), set()
    for task in theirs.defer("body"):
        if task.round_id == round_.pk:
            task.round = round_
            tasks[task.slot_id].append(task)
        elif round_.kind == Kind.CORRECTIONS and (task.is_right or task.is_unmarked):
            passed.add(task.slot_id)
    return [
        Place(slot, tasks[slot.pk], problem_set.until_mastered and bool(slot.skill))
        for slot in slots
        if slot.pk not in passed
    ]
