"""Keeps the bank's answers in step with their course's conventions, such as the value of g.

When those change, each answer is stamped with the ones that it was made under. If it no longer
holds, the solver's stands in for it until they are changed back. An answer that has a teacher's own
working, options or tolerances cannot be worked again: it keeps its own, and says so.
"""

from typing import Any

from django.db import transaction
from django.db.models import Q

from axiom.courses.models import Course
from knowledge.bank import answer_keys, services, tasks, writing
from knowledge.bank.models import Body, Exercise, Solution
from solver.answer import Conventions
from solver.errors import NoAnswer
from solver.marking import choices


def on_settings_changed(course: Course, conventions_before: Conventions, **kwargs: Any) -> None:
    if conventions_before != course.conventions:
        answers = Solution.objects.filter(pk__in=course.exercises.values("solution"))
        answers.filter(conventions__isnull=True).update(conventions=conventions_before.model_dump())
        transaction.on_commit(
            lambda: tasks.follow_conventions.delay(course.school_id, course.pk), robust=True
        )


def follow_all(course_id: int) -> None:
    """For the teacher's list. Students need not wait for it: an entry is rechecked when asked."""
    entries = Exercise.objects.filter(course=course_id, in_bank=True, retired=False)
    checkable = Q(solution__checks_passed__isnull=False)
    for pk in list(entries.filter(checkable).values_list("pk", flat=True)):
        # One at a time, as the conventions may change again meanwhile.
        for entry in entries.filter(pk=pk).select_related("course", "solution"):
            is_failing = entry.solution and entry.solution.checks_passed is False
            (recheck if is_failing else _follow)(entry)


def recheck(entry: Exercise) -> Exercise:
    """Bring an entry up to today's conventions and, if no teacher has decided on it, solver."""
    entry = _follow(entry)
    seen, conventions = entry.solution, entry.course.conventions
    if not seen or seen.approved is not None or seen.content.numbers:
        return entry
    if seen.keeps or seen.stands_in_for_id:
        return entry
    if seen.source == Solution.Origin.IMPORT:
        body = answer_keys.judge(entry.text, seen.content.draft, conventions)
    else:
        body = _solved(entry, conventions) or Body(draft=seen.content.draft)
    if body == seen.content:
        return entry
    return _replace(entry, Solution.of(entry, body, Solution.Origin(seen.source), seen.author))


def suits(entry: Exercise, course: Course) -> bool:
    """Whether an entry that another course shares is right by this course's conventions too."""
    if not (entry.solution and entry.solution.approved):
        return False
    own = _made_under(entry.solution, entry.course)
    return not _is_wrong_by(course.conventions, own, entry, entry.solution)


def _follow(entry: Exercise) -> Exercise:
    if not (seen := entry.solution) or (decision := seen.approved) is False:
        return entry
    original = (decision is None and seen.stands_in_for) or seen
    own, wanted = _made_under(original, entry.course), entry.course.conventions
    is_wrong = _is_wrong_by(wanted, own, entry, original)
    is_solvers = original.source == Solution.Origin.SOLVER and original.checks_passed
    if (is_wrong or (is_solvers and own != wanted)) and _is_plain(entry, original):
        body = _solved(entry, wanted)
        is_sound = body and body.checks and all(check.passed for check in body.checks)
        # A newer solver's other working is no reason to set a teacher's approval aside.
        if body and is_sound and (is_wrong or body != _solved(entry, own)):
            concepts = original.content.draft.concepts or body.draft.concepts
            body = body.but(draft=body.draft.but(concepts=concepts))
            if body == seen.content:
                return entry
            stand_in = Solution.of(entry, body, Solution.Origin.SOLVER, None)
            stand_in.stands_in_for = original
            return _replace(entry, stand_in, decision)
    keeps = _described(own, wanted) if is_wrong else ""
    if keeps != original.keeps:
        original.keeps = keeps
        Solution.objects.filter(pk=original.pk).update(keeps=keeps)
    return entry if original == seen else _replace(entry, original)


def _made_under(solution: Solution, course: Course) -> Conventions:
    stamp = solution.conventions
    return Conventions.model_validate(stamp) if stamp else course.conventions


def _is_wrong_by(
    wanted: Conventions, own: Conventions, entry: Exercise, solution: Solution
) -> bool:
    """Whether a right answer fails by other conventions. Other figures alone do not fail it."""
    if not (solution.checks_passed and _described(own, wanted)):
        return False

    def passes(conventions: Conventions) -> bool:
        checks = answer_keys.check(entry.text, solution.content.draft, conventions)
        return all(check.passed for check in checks)

    return not passes(wanted) and passes(own)


def _is_plain(entry: Exercise, solution: Solution) -> bool:
    """Whether the solver's answer would lose nothing that a teacher wrote."""
    draft = solution.content.draft
    return not (writing.is_handwritten(draft) or draft.accepted or choices.split(entry.text)[1])


def _described(own: Conventions, wanted: Conventions) -> str:
    differences = []
    if own.gravity != wanted.gravity:
        differences.append(f"g = {own.gravity:g} m/s²")
    if own.angles != wanted.angles:
        differences.append(f"angles in {own.angles or 'the unit that the question suggests'}")
    return " and ".join(differences)


def _solved(entry: Exercise, conventions: Conventions) -> Body | None:
    try:
        return answer_keys.solve(entry.text, conventions)
    except NoAnswer:
        return None


@transaction.atomic
def _replace(entry: Exercise, solution: Solution, decision: bool | None = None) -> Exercise:
    """Unless a teacher has changed the answer, or the `decision` on it, while the solver worked."""
    seen, entry = entry.solution, services.lock(entry)
    if entry.solution and entry.solution == seen and entry.solution.approved == decision:
        if solution._state.adding:
            solution.save()
        entry.solution = solution
        entry.save(update_fields=["solution"])
    return entry
