"""A search of the documents is held to the same help policy as the chat."""

from typing import Any

from axiom.accounts.models import Member
from axiom.courses.models import Course, HelpPolicy
from tutoring.agents.ideas import is_about_an_idea
from tutoring.chat.progress.lessons import has_a_test


def keep_exercises_in_the_chat(
    course: Course, query: str, member: Member, **kwargs: Any
) -> str | None:
    """Say why a search gets no written answer, if it must not. This receives `answer_wanted`."""
    limits_help = course.help_policy != HelpPolicy.FULL or course.problem_sets.exists()
    if (limits_help or has_a_test(member.pk)) and not is_about_an_idea(query):
        return "For help with an exercise, ask in the chat. These passages may help too."
    return None
