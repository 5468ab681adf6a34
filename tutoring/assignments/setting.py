"""Sets work on skills."""

from collections.abc import Sequence

from django.db import transaction

from axiom.accounts.models import Member
from axiom.courses.access import require_open
from solver.skills import catalogue
from tutoring.assignments.models import Assignee
from tutoring.chat.models import ProblemSet
from tutoring.practice.models import Slot


@transaction.atomic
def set_work(
    problem_set: ProblemSet,
    skills: Sequence[str],
    questions: int = 10,
    revision: int = 0,
    only_for: Sequence[Member] = (),
) -> ProblemSet:
    """Save a new set with `questions` on these skills, and `revision` more for each student."""
    require_open(problem_set.course)
    problem_set.entries_in_chat, problem_set.is_for_some = False, bool(only_for)
    problem_set.save()
    for member in only_for:
        Assignee.objects.create(problem_set=problem_set, member=member)
    count = len(skills) if problem_set.until_mastered else max(questions, len(skills))
    slots = []
    for at, skill in enumerate(skills):
        levels, share = catalogue.skills()[skill].levels, len(range(at, count, len(skills)))
        for place in range(share):
            # Each skill's questions climb through its levels.
            level = levels[(2 * place + 1) * len(levels) // (2 * share)]
            slots.append(Slot(problem_set=problem_set, skill=skill, level=level, form=place))
    slots += [Slot(problem_set=problem_set) for _ in range(revision)]
    Slot.objects.bulk_create(slots)
    return problem_set
