"""Gathers what the specialists are told besides the question."""

from collections.abc import Iterable

import numpy as np
from django.conf import settings
from django.db.models import Q, QuerySet

from axiom.accounts.models import Member
from axiom.courses.models import Course
from knowledge.bank.finding import matching
from knowledge.documents import access as documents
from knowledge.documents.retrieval import search
from knowledge.search import vectors
from solver.answer import Citation
from tutoring.agents import words
from tutoring.agents.state import Background, Passage
from tutoring.chat.models import Question, SetProblem
from tutoring.chat.progress.lessons import running_sets
from tutoring.chat.progress.turns import Turn, turn, turns
from tutoring.chat.services import memories

_RECENT_TURNS = 3
_MAX_SEARCHED = 200  # of a student's latest problems in a course
_MAX_RECALLED = 3
_RELATED_COSINE = 0.3
_MAX_EXAMPLE_CHARACTERS = 1500


def gather(course: Course, text: str, asked: Question | None) -> Background:
    """Find the background of a question, adding the student's own only if it calls for that.

    An answer that drew on what is their own is theirs alone. The class shares every other.
    """
    member = asked.conversation.member if asked and not asked.by_narrow_key else None
    return Background(
        conversation=_conversation(asked) if asked and words.refers_back(text) else (),
        earlier_problems=_recalled(asked, text) if asked and words.has("memory", text) else (),
        bank_examples=_bank_examples(course, text),
        passages=_passages(course, text, member),
        may_search_web=bool(settings.WEB_SEARCHES) and course.school.allows_web_search,
    )


def _conversation(asked: Question) -> tuple[dict[str, str], ...]:
    earlier = _earlier(asked).filter(conversation=asked.conversation)
    recent = Question.objects.filter(
        pk__in=list(earlier.values_list("pk", flat=True)[:_RECENT_TURNS])
    )
    return tuple(
        {"student": each.question.problem, "tutor": answer.text or answer.latex}
        for each in _answered(turns(asked.conversation, recent))
        if each.reply and (answer := each.reply.answer)
    )


def _recalled(asked: Question, text: str) -> tuple[str, ...]:
    problems = list(_earlier(asked).select_related("memory", "conversation")[:_MAX_SEARCHED])
    try:
        (query,) = vectors.embed([text])
        cosines = np.array([_embedding(problem) @ query for problem in problems])
    except vectors.ModelUnavailable:
        return ()
    nearest = (
        problems[i] for i in np.argsort(-cosines)[:_MAX_RECALLED] if cosines[i] > _RELATED_COSINE
    )
    return tuple(each.question.problem for each in _answered(map(turn, nearest)))


def _embedding(problem: Question) -> vectors.Vector:
    if hasattr(problem, "memory") and problem.memory.model == vectors.MODEL:
        return problem.memory.vector
    # The concepts say what "my quadratic from yesterday" means, where the symbols do not.
    concepts = problem.delivery.solution.content.draft.concepts if problem.delivery else ()
    (vector,) = vectors.embed([" ".join([*concepts, problem.problem])])
    memories.save(problem, vector)
    return vector


def _earlier(asked: Question) -> QuerySet[Question]:
    conversation = asked.conversation
    return Question.objects.filter(
        Q(by_narrow_key=True) if asked.by_narrow_key else Q(),
        conversation__member=conversation.member_id,
        conversation__course=conversation.course_id,
        created_at__lt=asked.created_at,
        is_problem=True,
        exercise__isnull=False,
    ).order_by("-created_at")


def _answered(earlier: Iterable[Turn]) -> list[Turn]:
    """A model that heard of a problem whose solution is still closed might solve it."""
    return [each for each in earlier if each.reply and each.reply.answer]


def _bank_examples(course: Course, text: str) -> tuple[dict[str, str], ...]:
    """Find how this course's teachers want such problems done. Set work is kept back."""
    examples, set_work = [], SetProblem.objects.filter(problem_set__in=running_sets(course))
    for close in matching.close_to(course, text):
        solution = close.entry.solution
        if solution and solution.approved and not set_work.filter(exercise=close.entry).exists():
            steps = " ".join(f"{s.text} {s.latex}" for s in solution.content.draft.steps)
            example = {"question": close.entry.text, "steps": steps, "answer": str(solution)}
            examples.append(
                {key: value[:_MAX_EXAMPLE_CHARACTERS] for key, value in example.items()}
            )
    return tuple(examples)


def _passages(course: Course, text: str, member: Member | None) -> tuple[Passage, ...]:
    readable = documents.open_to_students(course)
    if member:
        readable |= course.documents.filter(private_to=member)
    return tuple(
        Passage(
            each.text,
            Citation(number=number, title=each.document.title, url=each.url, page=each.page),
            personal=each.document.private_to_id is not None,
            document=each.document.pk,
            edition=each.document.updated_at.isoformat(),
        )
        for number, each in enumerate(search(readable, text), 1)
    )
