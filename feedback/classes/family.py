"""One page about one student, for their family."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.models import Course
from feedback import access
from feedback.classes.mastery import WEEKS, Level, graded
from solver import client as solver
from solver.errors import NoAnswer
from solver.skills import catalogue
from solver.skills.records import PracticeQuestion
from tutoring.assignments import marks
from tutoring.chat import models as chat
from tutoring.practice import curriculum
from tutoring.practice.access import skill_map
from tutoring.practice.models import Attempt, Task
from tutoring.practice.planning import Kind
from tutoring.practice.reveal import lesson_of

_DRAWS = 4  # in search of a short example in which the mistake could be made
_SHORT = 5  # steps
_RECENT = 50  # of the student's own questions, none of which may be the example


@dataclass(frozen=True)
class Mistake:
    text: str
    times: int  # the questions that it was made in
    skill: str = ""  # blank if it was made in the chat


@dataclass(frozen=True)
class Example:
    skill_name: str
    lesson: str
    question: PracticeQuestion


@dataclass(frozen=True)
class Report:
    since: datetime
    answered: int
    alone: int
    days: int  # on which they worked
    asked: int  # problems, in the chat
    sets: list[tuple[chat.ProblemSet, marks.Row]]  # the latest first
    mastered: list[str]  # names, the latest first
    mistake: Mistake | None
    example: Example | None


def report(course: Course, student: Member) -> Report:
    since = timezone.now() - timedelta(weeks=WEEKS)
    tasks = Task.objects.filter(round__course=course, round__member=student)
    tasks = tasks.exclude(round__kind=Kind.PLACEMENT)
    done = list(tasks.filter(finished_at__gte=since).values_list("finished_at", "outcome"))
    done = [(at, outcome) for at, outcome in done if outcome != Task.Outcome.SKIPPED]
    messages = access.readable_questions(course).filter(
        conversation__member=student, created_at__gte=since
    )
    said = list(messages.values_list("created_at", "is_problem"))
    sets = course.problem_sets.filter(created_at__gte=since)
    sheets = marks.sheets([each for each in sets if each.is_out], [student])
    own, mistake = skill_map(student, course), _commonest_mistake(tasks, messages, since)
    in_trouble = graded().filter(member=student, skill__in=own.skills, level=Level.NEEDS_HELP)
    choices = [
        mistake.skill if mistake else "",
        *in_trouble.order_by("-practised_at").values_list("skill", flat=True)[:1],
        *(row.id for row in own.suggested),
    ]
    skill = next((each for each in choices if each in catalogue.skills()), None)
    return Report(
        since=since,
        answered=len(done),
        alone=sum(outcome == Task.Outcome.ALONE for _, outcome in done),
        days=len({timezone.localdate(at) for at, _ in [*done, *said]}),
        asked=sum(is_problem for _, is_problem in said),
        sets=[(each.problem_set, row) for each in sheets for row in each.rows if row.out_of],
        mastered=[curriculum.name_of(name, course) for name in own.mastered],
        mistake=mistake,
        example=_example(course, student, tasks, skill, mistake) if skill else None,
    )


def _commonest_mistake(
    tasks: QuerySet[Task], messages: QuerySet[chat.Question], since: datetime
) -> Mistake | None:
    in_boxes = Attempt.objects.filter(
        task__in=tasks, created_at__gte=since, result=Attempt.Result.INCORRECT
    ).exclude(mistake="")
    in_chat = chat.Attempt.objects.filter(
        message__in=messages, result=chat.Attempt.Result.INCORRECT
    ).exclude(mistake="")
    # The latest comes first, to win a tie, and each question counts once.
    made = dict.fromkeys(in_boxes.order_by("-pk").values_list("mistake", "task__skill", "task"))
    for text, problem in in_chat.order_by("-pk").values_list("mistake", "problem"):
        made[text, "", problem] = None
    if not made:
        return None
    ((text, times),) = Counter(text for text, _, _ in made).most_common(1)
    ((skill, _),) = Counter(skill for each, skill, _ in made if each == text).most_common(1)
    return Mistake(text, times, skill)


def _example(
    course: Course, student: Member, tasks: QuerySet[Task], skill: str, mistake: Mistake | None
) -> Example | None:
    """The same one each time the page is opened, and never a question that the student was set."""
    theirs = tasks.filter(skill=skill).order_by("-created_at")
    seen = list(theirs.values_list("text", flat=True)[:_RECENT])
    levels, text = catalogue.skills()[skill].levels, mistake.text if mistake else None
    made_at = theirs.filter(attempts__mistake=text).values_list("level", flat=True).first()
    level = made_at if text and made_at in levels else levels[0]

    def faults(question: PracticeQuestion) -> tuple[bool, bool]:
        is_apt = not (text and made_at) or any(slip.mistake == text for slip in question.slips)
        return not is_apt, len(question.steps) > _SHORT

    drawn = []
    with suppress(NoAnswer):
        for draw in range(_DRAWS):
            seed = f"family {student.pk} {draw}"
            drawn.append(solver.practice_question(skill, level, seed, course.dialect, seen))
            if not any(faults(drawn[-1])):
                break
    if not (
        question := min((q for q in drawn if q.question not in seen), key=faults, default=None)
    ):
        return None
    return Example(curriculum.name_of(skill, course), lesson_of(skill, course), question)
