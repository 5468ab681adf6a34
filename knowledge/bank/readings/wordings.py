"""An approval teaches the school a story's wording, so that it is answered with other numbers.

Nothing is stored for it but an `Alias` to find the entry by. The entry's solution and the decision
on it are read each time, so an approval that is taken back teaches nothing from then on.
"""

from contextlib import suppress
from uuid import UUID

from axiom.courses.models import Course
from knowledge.bank.models import Body, Exercise, Solution
from solver import client as solver
from solver.answer import Approved, Conventions
from solver.errors import NoAnswer, Unsolved
from solver.verbatim.telling import Telling

_MOST_TRIED = 5


def answer(question: str, course: Course) -> Body | None:
    """By the approvals of any course in the school, unless its teachers disagree."""
    if not any(map(str.isdigit, question)):
        return None
    same = Exercise.objects.filter(
        aliases__fingerprint=Telling.of(question).key, in_bank=True, retired=False
    )
    entries = same.select_related("solution", "course").prefetch_related("solution__endorsements")
    decided = [
        each
        for each in entries.order_by("-created_at")
        if each.solution and each.solution.approved is not None
    ]
    if not all(map(_approved, decided)):  # One was rejected, or its working was rewritten.
        return None
    found = []
    for entry in decided[:_MOST_TRIED]:
        with suppress(NoAnswer):
            found.append(retold(question, entry, course))
    answers = {each.draft.answer.latex.partition("=")[2] or each.draft.answer for each in found}
    return found[-1] if len(answers) == 1 else None


def retold(question: str, entry: Exercise, course: Course) -> Body:
    """Raises `NoAnswer`."""
    worked = solver.retold(question, _required(entry), course.conventions)
    return Body(draft=worked.draft, checks=worked.checks, taught_by=entry.solution_id)


def is_taught_by(entry: Exercise, course: Course) -> bool:
    with suppress(NoAnswer):
        return bool(retold(entry.text, entry, course))
    return False


def is_learnt(entry: Exercise) -> bool:
    """It teaches its wording, and no decision on another telling stands in the way."""
    return is_taught_by(entry, entry.course) and bool(answer(entry.text, entry.course))


def variation(entry: Exercise, seed: int, course: Course) -> str:
    """Raises `NoAnswer`."""
    return solver.retold_variation(_required(entry), seed, course.conventions)


def resting_on(exercise: Exercise) -> list[UUID]:
    """The solutions that follow the reading of any version of this exercise."""
    if not (read := [each for each in exercise.solutions.all() if each.content.has_reading]):
        return []
    since = Solution.objects.filter(created_at__gte=min(each.created_at for each in read))
    resting = since.filter(body__taught_by__in=[str(each.pk) for each in read])
    return list(resting.values_list("pk", flat=True))


def _required(entry: Exercise) -> Approved:
    if not (approved := _approved(entry)):
        raise Unsolved("No teacher has approved a reading of this story.")
    return approved


def _approved(entry: Exercise) -> Approved | None:
    solution = entry.solution
    if not (solution and solution.approved and solution.checks_passed):
        return None
    draft, is_solvers = solution.content.draft, solution.source == "solver"
    if not (draft.situation or (is_solvers and solution.content.has_reading)):
        return None
    stamp = solution.conventions
    return Approved(
        question=entry.text,
        situation=draft.situation,
        answer=draft.answer,
        reading=draft.reading if is_solvers else None,
        conventions=Conventions.model_validate(stamp) if stamp else entry.course.conventions,
    )
