"""What a skill can offer for a question that Axiom could not read, or may have misread."""

from contextlib import suppress

from solver import client as solver
from solver.answer import Answer, Status
from solver.errors import NoAnswer
from solver.skills.catalogue import Skill
from solver.skills.records import PracticeQuestion
from tutoring.chat.answering.set_work import Asked, restriction_on
from tutoring.chat.models import Question
from tutoring.coach.skills import works

_TRIES = 3


def refusal(question: Question) -> str:
    """Why there can be no help with it now, as during a test."""
    asked = Asked(question.problem, Answer(status=Status.UNANSWERED))
    return restriction_on(asked, question.conversation.member_id).refusal


def example(skill: Skill, question: Question) -> PracticeQuestion | None:
    """The same each time, so that nobody can draw again until it is their homework."""
    dialect = question.conversation.course.dialect
    for attempt in range(_TRIES):
        with suppress(NoAnswer):
            seed = f"{question.pk}.{attempt}"
            found = solver.practice_question(skill.id, skill.levels[0], seed, dialect)
            if not works(found.question, question.problem):
                return found
    return None
