"""Puts together what `reveal` needs to know about the problems of one conversation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, prefetch_related_objects

from axiom.accounts.prepared import Arg, Rows, Values
from axiom.courses.models import Course, HelpPolicy
from knowledge.bank.models import Endorsement, Exercise, Solution
from solver.topics.equations.problems import Method
from solver.verbatim.wording import digest
from tutoring.agents import ideas, words
from tutoring.chat.models import (
    Conversation,
    Delivery,
    Offer,
    ProblemSet,
    Progress,
    Question,
    SetProblem,
)
from tutoring.coach.inputs import PartProgress
from tutoring.coach.reveal import Lesson

Row = TypeVar("Row", Delivery, Offer)

_DELIVERIES = Rows(
    Delivery.objects.filter(question__in=Arg("asked")).annotate(
        is_rated=Q(rating__isnull=False),
        is_judged=Exists(Endorsement.objects.filter(solution=OuterRef("solution"))),
    ),
    related=["solution", "solution__exercise"],
    annotations=["is_rated", "is_judged"],
)
_OFFERS = Rows(Offer.objects.filter(question__in=Arg("asked")).order_by("-score", "pk"))
_PROGRESS = Rows(Progress.objects.filter(member=Arg("member"), exercise__in=Arg("exercises")))
# It names the school so that SQLite uses the index of fingerprints.
_SET_PROBLEMS = Values(
    SetProblem.objects.filter(
        exercise__in=Exercise.objects.filter(
            school=Arg("school"), fingerprint__in=Arg("fingerprints")
        )
    ).order_by(),
    "exercise__fingerprint",
    "problem_set",
)


def load_answers(questions: Sequence[Question]) -> None:
    """Fetch what `lessons` and a page read of these questions, however many they are."""
    asked = {question.pk for question in questions}
    deliveries, offers = _DELIVERIES(asked=asked), _OFFERS(asked=asked)
    for each in deliveries:
        each.may_be_rated = vars(each)["is_rated"]
        each.solution.may_be_judged = vars(each)["is_judged"]
    # Most answers have no rating, decision or offer, and then these three make no query.
    prefetch_related_objects([each for each in deliveries if each.may_be_rated], "rating")
    prefetch_related_objects(offers, "entry__solution")
    solutions = [each.solution for each in deliveries] + [each.entry.solution for each in offers]
    prefetch_related_objects([s for s in solutions if s and s.may_be_judged], "endorsements")
    given, offered = _by_question(deliveries), _by_question(offers)
    for question in questions:
        question.loaded_deliveries, question.offer_list = given[question.pk], offered[question.pk]


def _by_question(rows: Iterable[Row]) -> dict[UUID, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.question_id].append(row)
    return grouped


def lessons(conversation: Conversation, problems: Iterable[Question]) -> dict[UUID, Lesson]:
    """Return a lesson, by question id, for each problem that was given a solution.

    Call `load_answers` first, or each problem costs several queries.
    """
    solutions = {each: given.solution for each in problems if (given := each.delivery)}
    if not solutions:
        return {}
    progress: dict[object, dict[str, PartProgress]] = defaultdict(dict)
    exercises = [solution.exercise_id for solution in solutions.values()]
    for row in _PROGRESS(member=conversation.member_id, exercises=exercises):
        progress[row.exercise_id][row.part] = row.for_coach()
    found, set_in = {}, _sets_with(conversation, solutions)
    for problem, solution in solutions.items():
        same, given_away = set_in[problem]
        here = [each for each in same if each.course_id == conversation.course_id]
        homework = [problem.gives_away] if problem.gives_away else []
        running = [each for each in same + given_away + homework if each.is_running]
        # Another course's set, or another problem's, can make the policy stricter but never looser.
        usual = HelpPolicy.FULL if here else conversation.course.help_policy
        question, answer = solution.posed(problem.problem, conversation.member_id, bool(running))
        # Not the student's wording, or adding "explain" or "prove" would open a teacher's key.
        stored = solution.exercise.text
        found[problem.pk] = Lesson(
            question=question,
            solution=answer,
            policy=max([usual, *(s.help_policy for s in running)], key=HelpPolicy.values.index),
            practice=problem.practice or bool(running),
            progress=progress[solution.exercise_id],
            is_set=bool(running),
            is_explanation=ideas.is_explained_by(answer, stored),
            is_proof=words.has("proof", stored),
        )
    return found


def running_sets(course: Course) -> list[ProblemSet]:
    return [each for each in course.problem_sets.all() if each.is_running]


def has_a_test(member_id: int) -> bool:
    """One is open in any of their courses, or has only just closed."""
    tests = ProblemSet.objects.filter(
        kind=ProblemSet.Kind.TEST, course__enrolments__member=member_id
    )
    return any(each.is_out and each.is_running for each in tests)


def _sets_with(
    conversation: Conversation, solutions: dict[Question, Solution]
) -> dict[Question, tuple[list[ProblemSet], list[ProblemSet]]]:
    """Find the sets that have each problem, and those with one that it gives away."""
    # A set problem in other words is still that problem.
    meant = {
        problem: {solution.exercise.fingerprint}
        | {offer.entry.fingerprint for offer in problem.offer_list if offer.reworded}
        for problem, solution in solutions.items()
    }
    given_away = {
        problem: {offer.entry.fingerprint for offer in problem.offer_list if offer.given_away}
        | _fingerprints_by_any_method(solution.content.draft.reading or "")
        for problem, solution in solutions.items()
    }
    wanted = set().union(*meant.values(), *given_away.values())
    sets: dict[str, list[ProblemSet]] = defaultdict(list)
    if pairs := _SET_PROBLEMS(school=conversation.school_id, fingerprints=wanted):
        theirs = Q(course__enrolments__member=conversation.member_id)
        own = ProblemSet.objects.filter(theirs | Q(course=conversation.course_id)).distinct()
        by_key = own.in_bulk({pk for _, pk in pairs})
        for fingerprint, pk in pairs:
            sets[fingerprint] += [by_key[pk]] if pk in by_key else []
    return {
        problem: (
            [each for same in meant[problem] for each in sets[same]],
            [each for other in given_away[problem] for each in sets[other]],
        )
        for problem in solutions
    }


def _fingerprints_by_any_method(reading: str) -> set[str]:
    """A reading names its method after its last maths, so each ending is tried there."""
    task = reading.rpartition("$")[0]
    endings = ["$.", *(f"$ {method}." for method in Method)] if task else []
    return {digest(task + ending) for ending in endings}
