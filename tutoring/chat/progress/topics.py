"""How one student is getting on with each topic."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from axiom.accounts.models import Member
from axiom.courses.models import Course
from solver.answer import Status
from tutoring.chat import access
from tutoring.chat.models import Attempt, Progress, Question
from tutoring.chat.progress.standings import Standing, count_parts, standing_with

_MAX_PROBLEMS = 1000  # problems, which is a busy year


@dataclass
class Topic:
    name: str
    problems: int = 0
    alone: int = 0
    with_help: int = 0
    after_solution: int = 0
    mistakes: Counter[str] = field(default_factory=Counter)
    latest: Question | None = None

    @property
    def solved(self) -> int:
        return self.alone + self.with_help

    @property
    def usual_mistake(self) -> str | None:
        return self.mistakes.most_common(1)[0][0] if self.mistakes else None


def without_asides(questions: QuerySet[Question]) -> QuerySet[Question]:
    """Leave out side questions and remarks, unless they went to the teacher."""
    is_aside = Q(move__in=["side", "social", "care", "other"])
    # Messages from before moves were stored have none, and a guard's refusal shows a remark.
    refused = questions.filter(miss__answer__status=Status.REFUSED.value).values("pk")
    went_to_teacher = Q(miss__isnull=False, exercise__isnull=False)
    return questions.filter(~(is_aside | Q(pk__in=refused)) | went_to_teacher)


def topics_of(member: Member, course: Course) -> list[Topic]:
    """List a student's topics for their progress page, the most recent first."""
    asked = without_asides(access.questions_of(member)).filter(
        conversation__course=course, deliveries__isnull=False
    )
    latest = (
        asked.distinct()
        .select_related("exercise__solution")
        .order_by("-created_at")[:_MAX_PROBLEMS]
    )
    progress: dict[object, list[Progress]] = defaultdict(list)
    for part in Progress.objects.filter(member=member, exercise__in=asked.values("exercise")):
        progress[part.exercise_id].append(part)
    topics: dict[str, Topic] = {}
    topic_of: dict[object, Topic] = {}
    for question in latest:
        if question.exercise_id in topic_of or not (
            question.exercise and question.exercise.solution
        ):
            continue
        draft, parts = question.exercise.solution.content.draft, progress[question.exercise_id]
        name = draft.concepts[0] if draft.concepts else "other questions"
        topic = topic_of[question.exercise_id] = topics.setdefault(
            name, Topic(name, latest=question)
        )
        topic.problems += 1
        standing = standing_with(parts, count_parts(draft))
        topic.alone += standing is Standing.ALONE
        topic.with_help += standing is Standing.HELPED
        topic.after_solution += standing is Standing.AFTER_SOLUTION
    wrong = Attempt.objects.filter(problem__in=asked, result=Attempt.Result.INCORRECT)
    slips = wrong.exclude(mistake="")
    for exercise_id, mistake in slips.values_list("problem__exercise", "mistake"):
        if exercise_id in topic_of:
            topic_of[exercise_id].mistakes[mistake] += 1
    return list(topics.values())
