"""Puts together what `reveal` needs to know about the problems of one conversation."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import F, Q

from courses.models import Course, Enrolment, HelpPolicy
from knowledge.models import Exercise, Solution
from solver.equations.problems import Method
from solver.verbatim.wording import digest
from tutoring.models import Conversation, ProblemSet, Progress, Question, SetProblem
from tutoring.reveal import Lesson


def lessons(conversation: Conversation, problems: Iterable[Question]) -> dict[UUID, Lesson]:
    """By question, for those that were given a solution."""
    solutions = {each: given.solution for each in problems if (given := each.delivery)}
    if not solutions:
        return {}
    rows = Progress.objects.filter(
        member=conversation.member_id, exercise__in=[s.exercise_id for s in solutions.values()]
    )
    progress: dict[object, dict[str, Progress]] = defaultdict(dict)
    for row in rows:
        progress[row.exercise_id][row.part] = row
    found, set_in = {}, _sets_with(conversation, solutions)
    for problem, solution in solutions.items():
        here = [each for each in set_in[problem] if each.course_id == conversation.course_id]
        running = [each for each in set_in[problem] if each.is_running]
        # Another course's set can make the policy stricter, but never looser.
        usual = HelpPolicy.FULL if here else conversation.course.help_policy
        found[problem.pk] = Lesson(
            question=problem.problem,
            solution=solution.as_answer(),
            policy=max([usual, *(s.help_policy for s in running)], key=HelpPolicy.values.index),
            practice=problem.practice or any(each.is_running for each in here),
            progress=progress[solution.exercise_id],
        )
    return found


def running_sets(course: Course) -> list[ProblemSet]:
    return [each for each in course.problem_sets.all() if each.is_running]


def _sets_with(
    conversation: Conversation, solutions: dict[Question, Solution]
) -> dict[Question, list[ProblemSet]]:
    """The sets that have each problem, in any of the student's courses."""
    # A set problem in other words is still that problem.
    meant = {
        problem: {solution.exercise_id, *(o.entry_id for o in problem.offers.all() if o.reworded)}
        for problem, solution in solutions.items()
    }
    manners = {p: _in_any_manner(s.content.draft.reading or "") for p, s in solutions.items()}
    exercises = Exercise.objects.filter(pk__in=set().union(*meant.values()))
    theirs = Enrolment.objects.filter(member=conversation.member_id).values("course")
    set_work = SetProblem.objects.annotate(fingerprint=F("exercise__fingerprint")).filter(
        Q(problem_set__course=conversation.course_id) | Q(problem_set__course__in=theirs),
        Q(fingerprint__in=exercises.values("fingerprint"))
        | Q(fingerprint__in=set().union(*manners.values())),
    )
    sets: dict[str, list[ProblemSet]] = defaultdict(list)
    for each in set_work.select_related("problem_set"):
        sets[each.fingerprint].append(each.problem_set)
    fingerprints = dict(exercises.values_list("pk", "fingerprint")) if sets else {}
    return {
        problem: [each for pk in meant[problem] for each in sets[fingerprints.get(pk, "")]]
        + [each for other in manners[problem] for each in sets[other] if each.is_running]
        for problem in solutions
    }


def _in_any_manner(reading: str) -> set[str]:
    """The problem's fingerprints by each method. The manner follows a reading's last maths."""
    task = reading.rpartition("$")[0]
    endings = ["$.", *(f"$ {method}." for method in Method)] if task else []
    return {digest(task + ending) for ending in endings}
