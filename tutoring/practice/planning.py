"""Chooses the skill and level of a round's next question, or says that the round is over."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from django.db import models

from solver.skills import catalogue
from solver.skills.catalogue import Skill
from tutoring.practice import tracing
from tutoring.practice.tracing import Grasp

REVIEW_LENGTH, REVISION_LENGTH, PLACEMENT_LENGTH = 5, 10, 8
_TROUBLE = 3  # questions in a row, after which the student is taken to a prerequisite
_RIGHT_TO_RETURN, _LONGEST_DETOUR = 2, 4


class Kind(models.TextChoices):
    SKILL = "skill", "Practice"
    REVIEW = "review", "Review"
    REVISION = "revision", "Revision"
    PLACEMENT = "placement", "Placement quiz"
    # A teacher's set chooses the questions of these.
    HOMEWORK = "homework", "Homework"
    TEST = "test", "Test"
    CORRECTIONS = "correction", "Corrections"


OWN_KINDS = (Kind.SKILL, Kind.REVIEW, Kind.REVISION, Kind.PLACEMENT)  # that a student starts


@dataclass(frozen=True)
class Asked:
    """A finished question of the round."""

    skill: str
    is_alone: bool
    earned_mastery: bool = False


@dataclass(frozen=True)
class Choice:
    skill: str
    level: int
    form: int | None = None  # one type of the skill's questions, or any


def length_of(kind: str, skills: Sequence[str]) -> int | None:
    """A round on one skill has no length: it lasts until the skill is mastered."""
    lengths: dict[str, int] = {
        Kind.REVIEW: len(skills),
        Kind.REVISION: REVISION_LENGTH,
        Kind.PLACEMENT: PLACEMENT_LENGTH,
    }
    return lengths.get(kind)


def next_choice(
    kind: str, names: Sequence[str], asked: Sequence[Asked], grasps: Mapping[str, Grasp]
) -> Choice | None:
    skills, length = _in_catalogue(names), length_of(kind, names)
    if not skills or (length is not None and len(asked) >= length):
        return None
    match kind:
        case Kind.SKILL:
            skill = _towards_mastery(skills[0], asked, grasps)
        case Kind.PLACEMENT:
            skill = _to_place_by(skills, asked)
            return Choice(skill.id, skill.levels[len(skill.levels) // 2])
        case _:
            times = Counter(each.skill for each in asked)
            skill = min(skills, key=lambda s: (times[s.id], _weakness(s, grasps)))
    if not skill:
        return None
    return Choice(skill.id, tracing.level_for(grasps.get(skill.id, Grasp()), skill.levels))


def start_age(names: Sequence[str], asked: Sequence[Asked]) -> int | None:
    """The age that best parts a placement quiz's right answers, below it, from its wrong ones."""
    ages = {skill.id: skill.age for skill in _in_catalogue(names)}
    answers = [(ages[each.skill], each.is_alone) for each in asked if each.skill in ages]
    return max(
        sorted(set(ages.values())),  # so that a tie goes to the youngest
        key=lambda start: sum((age < start) == is_right for age, is_right in answers),
        default=None,
    )


def _towards_mastery(
    target: Skill, asked: Sequence[Asked], grasps: Mapping[str, Grasp]
) -> Skill | None:
    if not asked:
        return target
    grasp, last = grasps.get(target.id, Grasp()), asked[-1]
    run = [each.is_alone for each in takewhile(lambda e: e.skill == last.skill, reversed(asked))]
    if last.skill != target.id:
        is_ready = run[:_RIGHT_TO_RETURN] == [True] * _RIGHT_TO_RETURN or last.earned_mastery
        is_over = is_ready or len(run) >= _LONGEST_DETOUR
        return target if is_over else catalogue.skills().get(last.skill, target)
    if grasp.mastered_at and (last.earned_mastery or len(asked) >= tracing.STEPS):
        return None
    if run[:_TROUBLE] == [False] * _TROUBLE and not grasp.steps:
        gaps = [s for s in _in_catalogue(target.needs) if not grasps.get(s.id, Grasp()).mastered_at]
        return min(gaps, key=lambda skill: _weakness(skill, grasps), default=target)
    return target


def _to_place_by(skills: list[Skill], asked: Sequence[Asked]) -> Skill:
    """A staircase: a year up after a right answer, and a year down after a wrong one."""
    ages = sorted({skill.age for skill in skills})
    at = len(ages) // 3
    for each in asked:
        at = min(max(at + (1 if each.is_alone else -1), 0), len(ages) - 1)
    times = Counter(each.skill for each in asked)
    strands = Counter(skill.strand for skill in skills if times[skill.id])
    needed = Counter(need for skill in skills for need in skill.needs)
    return min(
        skills,
        key=lambda s: (times[s.id], abs(s.age - ages[at]), strands[s.strand], -needed[s.id]),
    )


def _weakness(skill: Skill, grasps: Mapping[str, Grasp]) -> tuple[bool, int, int, float]:
    return tracing.weakness(grasps.get(skill.id, Grasp()))


def _in_catalogue(names: Sequence[str]) -> list[Skill]:
    skills = catalogue.skills()
    return [skills[name] for name in names if name in skills]
