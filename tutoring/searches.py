"""A search of the documents is held to the same care and the same help policy as the chat."""

from typing import Any
from uuid import uuid4

from django.db import transaction

from accounts.models import Member
from courses.models import Course, HelpPolicy
from tutoring import deliveries, events, guarding, services
from tutoring.agents.words import is_exercise
from tutoring.guards.replies import DISTRESS
from tutoring.models import Question
from tutoring.signals import distress_shown


def care_for_distress(course: Course, member: Member, query: str, **kwargs: Any) -> str | None:
    """The message joins their conversation, as if they had typed it there."""
    if not guarding.is_distressed(query):
        return None
    care = guarding.care(member.school, alerted=not course.is_archived)
    reply = f"{DISTRESS.reason}\n\n{care}".strip()
    if not course.is_archived:
        with transaction.atomic():
            question = services.accept(services.latest_conversation(member, course), query, uuid4())
            deliveries.settle_without_solution(question, DISTRESS.but(reason=reply))
            distress_shown.send(Question, question=question)
            events.end_wait(question)
    return reply


def keep_exercises_in_the_chat(course: Course, query: str, **kwargs: Any) -> str | None:
    limits_help = course.help_policy != HelpPolicy.FULL or course.problem_sets.exists()
    if limits_help and is_exercise(query):
        return "For help with an exercise, ask in the chat. These passages may help too."
    return None
