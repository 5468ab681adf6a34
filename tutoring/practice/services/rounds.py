"""Starts rounds, and gives each its next question."""

from collections.abc import Callable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.fields.json import KT
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.accounts.prepared import Arg, Values
from axiom.courses.access import require_open
from axiom.courses.models import Course
from solver import client as solver
from solver.skills.records import PracticeQuestion
from tutoring.practice import access, planning, seeds
from tutoring.practice.models import Body, Mastery, Round, Task
from tutoring.practice.planning import Asked, Choice, Kind

_RECENT = 20  # questions of a skill, which are not repeated
_DRAWS = 5  # in search of a question of a particular sort
_LOCK = Values(Member.objects.filter(pk=Arg("member")).select_for_update(no_key=True), "id")
_LATEST_TEXTS = Values(
    Task.objects.filter(round__member=Arg("member"), skill=Arg("skill"))
    .annotate(example_text=KT("body__example__question"))
    .order_by("-created_at")[:_RECENT],
    "text",
    "example_text",
)


def lock(member_id: int) -> None:
    if not _LOCK(member=member_id):
        raise Member.DoesNotExist


@transaction.atomic
def start(member: Member, course: Course, kind: Kind, skills: Sequence[str] = ()) -> Round:
    """A new round, or the same one if it was left unfinished.

    With no `skills`, it is on those that the student's map suggests for its kind.
    """
    require_open(course)
    lock(member.pk)
    if not (chosen := list(skills) or _suggested(member, course, kind)):
        raise ValidationError("There is nothing of that kind to practise now. Choose a skill.")
    unfinished = Round.objects.filter(member=member, course=course, kind=kind, finished_at=None)
    if kind is not Kind.REVIEW:  # whose skills stop being due as it goes on
        unfinished = unfinished.filter(skills=chosen)
    found = unfinished.first() or Round.objects.create(
        member=member, course=course, kind=kind, skills=chosen
    )
    found.member, found.course = member, course
    return found


def next_task(round_: Round) -> Task | None:
    """The round's open question, or else a new one. None if the round is over."""
    require_open(round_.course)
    last = round_.tasks.last()
    if last and not last.outcome:
        return last
    if not (choice := end_if_over(round_)):
        return None
    number = last.number + 1 if last else 1
    task = _left_open(round_, choice.skill) or _new_task(round_, choice)
    with transaction.atomic():
        lock(round_.member_id)
        if sooner := round_.tasks.filter(number=number).first():
            return sooner
        task.round, task.number = round_, number
        task.save(update_fields=None if task.created_at is None else ["round", "number"])
    return task


def end_if_over(round_: Round) -> Choice | None:
    """Return what the round would ask next. If that is nothing, it is finished."""
    if round_.finished_at:
        return None
    rows = round_.tasks.exclude(outcome="").values_list("skill", "outcome", "earned_mastery")
    asked = [Asked(skill, outcome == Task.Outcome.ALONE, earned) for skill, outcome, earned in rows]
    grasps = access.grasps_of(round_.member)
    if choice := planning.next_choice(round_.kind, round_.skills, asked, grasps):
        return choice
    round_.finished_at = timezone.now()
    if round_.kind == Kind.PLACEMENT:
        round_.start_age = planning.start_age(round_.skills, asked)
    round_.save(update_fields=["finished_at", "start_age"])
    return None


def write_question(
    round_: Round, choice: Choice, suits: Callable[[PracticeQuestion], bool] = lambda _: True
) -> PracticeQuestion:
    """One that the student has not seen lately, and that `suits` if a few draws can find one."""
    seen = seen_lately(round_, choice.skill)
    for _ in range(_DRAWS):
        seed = str(seeds.secret_seed())
        question = solver.practice_question(
            choice.skill, choice.level, seed, round_.course.dialect, seen, choice.form
        )
        if suits(question):
            break
    return question


def seen_lately(round_: Round, skill: str) -> list[str]:
    """The text of the student's latest questions on a skill, and of their examples."""
    rows = _LATEST_TEXTS(member=round_.member_id, skill=skill)
    return [text for row in rows for text in row if text]


def _suggested(member: Member, course: Course, kind: Kind) -> list[str]:
    skill_map = access.skill_map(member, course)
    match kind:
        case Kind.SKILL:
            return [row.id for row in skill_map.suggested[:1]]
        case Kind.REVIEW:
            return [row.id for row in skill_map.due[: planning.REVIEW_LENGTH]]
    return list(skill_map.skills)


def _left_open(round_: Round, skill: str) -> Task | None:
    """A question follows its student, or starting another round would be a free skip."""
    if round_.kind == Kind.PLACEMENT:
        return None
    rounds = access.rounds_of(round_.member, round_.course.slug).exclude(kind=Kind.PLACEMENT)
    return Task.objects.filter(round__in=rounds, skill=skill, outcome="", slot=None).first()


def _new_task(round_: Round, choice: Choice) -> Task:
    # A misconception waits until the student has since answered one alone.
    recovered = Mastery.objects.filter(member=round_.member_id, skill=choice.skill, trouble=0)
    misconception = recovered.values_list("misconception", flat=True).first() or ""

    def retests(question: PracticeQuestion) -> bool:
        return any(slip.mistake == misconception for slip in question.slips)

    question = write_question(round_, choice, lambda each: not misconception or retests(each))
    return Task(
        skill=choice.skill,
        level=choice.level,
        text=question.question,
        body=Body(question=question).model_dump(mode="json"),
        retests=misconception if retests(question) else "",
    )
