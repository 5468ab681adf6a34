"""How each student stands with each problem of a set."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from axiom.accounts.models import Member
from axiom.courses.access import students_of
from tutoring.chat.models import ProblemSet, Progress, SetProblem
from tutoring.chat.progress.standings import Standing, count_parts, standing_with


@dataclass(frozen=True)
class Row:
    member: Member
    standings: list[Standing]  # in the order of the set's problems

    @property
    def solved(self) -> int:
        return sum(each.earns_credit for each in self.standings)


def problems_of(problem_set: ProblemSet) -> list[SetProblem]:
    return list(problem_set.problems.select_related("exercise__solution"))


def grid(problem_set: ProblemSet) -> list[Row]:
    names = "user__last_name", "user__first_name", "user__username"
    students = students_of(problem_set.course).order_by(*names)
    return rows(problems_of(problem_set), list(students.select_related("user")))


def rows(problems: Sequence[SetProblem], members: Sequence[Member]) -> list[Row]:
    exercises = [problem.exercise for problem in problems]
    found: dict[tuple[int, object], list[Progress]] = defaultdict(list)
    for part in Progress.objects.filter(exercise__in=exercises, member__in=members).defer("lines"):
        found[part.member_id, part.exercise_id].append(part)
    parts = {e.pk: count_parts(e.solution.content.draft) if e.solution else 1 for e in exercises}
    return [
        Row(member, [standing_with(found[member.pk, e.pk], parts[e.pk]) for e in exercises])
        for member in members
    ]
