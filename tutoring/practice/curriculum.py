"""Where one student stands among a course's skills, and what they should learn next."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db import models

from axiom.courses.models import Course
from solver.skills import catalogue
from solver.skills.catalogue import Skill
from tutoring.practice import tracing
from tutoring.practice.tracing import Grasp

_SUGGESTIONS = 5


class Standing(models.TextChoices):
    DUE = "due", "Review due"
    MASTERED = "mastered", "Mastered"
    IN_PROGRESS = "in_progress", "In progress"
    NEXT = "next", "Up next"
    NOT_STARTED = "not_started", "Not started"


def skills_of(course: Course) -> dict[str, Skill]:
    subjects = course.practised_subjects
    return {name: skill for name, skill in catalogue.skills().items() if skill.subject in subjects}


def name_of(skill: str, course: Course) -> str:
    """A stored id may be of a skill that a later catalogue no longer has."""
    found = catalogue.skills().get(skill)
    return course.dialect.reworded(found.name if found else skill.replace("_", " ").capitalize())


def standing_of(grasp: Grasp, now: datetime) -> Standing:
    if grasp.is_due(now):
        return Standing.DUE
    return Standing.MASTERED if grasp.mastered_at else Standing.IN_PROGRESS


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    standing: Standing
    dots: int


@dataclass(frozen=True)
class Strand:
    id: str
    name: str
    rows: list[Row]

    @property
    def mastered(self) -> int:
        return sum(row.standing in (Standing.MASTERED, Standing.DUE) for row in self.rows)


@dataclass(frozen=True)
class SkillMap:
    course: Course
    grasps: Mapping[str, Grasp]  # the most recently practised first
    start_age: int | None  # from the placement quiz
    now: datetime
    right_in_quiz: frozenset[str] = frozenset()
    left_before_quiz: frozenset[str] = frozenset()  # practised before it, and not since

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return skills_of(self.course)

    @cached_property
    def mastered(self) -> list[str]:
        """The latest first."""
        dates = {name: grasp.mastered_at for name, grasp in self._own.items() if grasp.mastered_at}
        return sorted(dates, key=dates.__getitem__, reverse=True)

    @property
    def due(self) -> list[Row]:
        """The longest overdue first."""
        due = [name for name, grasp in self._own.items() if grasp.is_due(self.now)]
        return [self.row(n) for n in sorted(due, key=lambda n: self._own[n].due_at or self.now)]

    @property
    def suggested(self) -> list[Row]:
        """What has been begun, and then what is ready to begin. A quiz makes a fresh start."""
        begun = [name for name, grasp in self._own.items() if not grasp.mastered_at]
        left = [name for name in begun if name in self.left_before_quiz]
        names = [*(name for name in begun if name not in left), *self._ready[:1], *left]
        return [self.row(name) for name in [*names, *self._ready[1:]][:_SUGGESTIONS]]

    @property
    def strands(self) -> list[Strand]:
        rows: dict[str, list[Row]] = {}
        for skill in self.skills.values():
            rows.setdefault(skill.strand, []).append(self.row(skill.id))
        reworded = self.course.dialect.reworded
        return [Strand(name, reworded(catalogue.STRANDS[name]), rows[name]) for name in rows]

    def row(self, skill: str) -> Row:
        name = name_of(skill, self.course)
        if grasp := self.grasps.get(skill):
            return Row(skill, name, standing_of(grasp, self.now), tracing.dots(grasp))
        return Row(skill, name, Standing.NEXT if skill in self._ready else Standing.NOT_STARTED, 0)

    @cached_property
    def _own(self) -> dict[str, Grasp]:
        return {name: grasp for name, grasp in self.grasps.items() if name in self.skills}

    @cached_property
    def _ready(self) -> list[str]:
        """New skills whose prerequisites are met: the youngest, then those that follow on."""
        start, latest = self.start_age or 0, set(self.mastered[:1])

        def is_met(need: str) -> bool:
            # A physics course does not wait for its students to master its maths here.
            is_known = need in self.mastered or need in self.right_in_quiz
            return is_known or need not in self.skills or self.skills[need].age < start

        ready = [
            skill
            for skill in self.skills.values()
            if skill.id not in self.grasps and all(map(is_met, skill.needs))
        ]

        def is_passed(skill: Skill) -> tuple[bool, bool]:
            return skill.age < start, skill.id in self.right_in_quiz

        ready.sort(key=lambda skill: (is_passed(skill), skill.age, latest.isdisjoint(skill.needs)))
        return [skill.id for skill in ready[:_SUGGESTIONS]]
