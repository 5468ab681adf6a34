"""The questions of a set, in the one order that every page and export shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from knowledge.bank.models import Exercise
from tutoring.chat.models import ProblemSet, SetProblem
from tutoring.practice import curriculum
from tutoring.practice.models import Slot


@dataclass(frozen=True)
class Column:
    """With a `slot` it is answered in a box. With only a `problem`, it is worked in the chat."""

    problem_set: ProblemSet
    slot: Slot | None
    problem: SetProblem | None = None

    @property
    def entry(self) -> Exercise | None:
        return self.problem.exercise if self.problem else None

    @property
    def title(self) -> str:
        """It may hold LaTeX between dollar signs."""
        if self.entry:
            return self.entry.text
        if self.slot and self.slot.skill:
            return curriculum.name_of(self.slot.skill, self.problem_set.course)
        return "Revision"

    @property
    def is_withdrawn(self) -> bool:
        return bool(self.problem and self.problem.is_withdrawn)


def columns_of(sets: Sequence[ProblemSet]) -> dict[UUID, list[Column]]:
    """For each set: its skills, then the teacher's entries, then revision."""
    by_id = {each.pk: each for each in sets}
    slots = list(Slot.objects.filter(problem_set__in=sets))
    of_problem = {slot.problem_id: slot for slot in slots}
    problems = SetProblem.objects.filter(problem_set__in=sets).select_related("exercise__solution")
    ordered = [
        *(Column(by_id[slot.problem_set_id], slot) for slot in slots if slot.skill),
        *(
            Column(by_id[problem.problem_set_id], of_problem.get(problem.pk), problem)
            for problem in problems.prefetch_related("exercise__solution__endorsements")
        ),
        *(Column(by_id[slot.problem_set_id], slot) for slot in slots if slot.is_revision),
    ]
    columns: dict[UUID, list[Column]] = {pk: [] for pk in by_id}
    for column in ordered:
        columns[column.problem_set.pk].append(column)
        if column.slot:
            column.slot.problem_set, column.slot.problem = column.problem_set, column.problem
    return columns
