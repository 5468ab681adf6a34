"""A set's questions as some student might get them, for the editor and for printing."""

from contextlib import suppress
from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from solver import client as solver
from solver.errors import NoAnswer
from solver.skills import catalogue
from solver.skills.records import PracticeQuestion
from tutoring.assignments.columns import Column
from tutoring.practice import entries

VERSIONS = "ABCD"


@dataclass(frozen=True)
class Version:
    letter: str
    questions: list[PracticeQuestion]


def sample(
    column: Column, version: int = 0, avoid: list[str] | None = None
) -> PracticeQuestion | None:
    """The same each time. Revision is each student's own, so it has no sample."""
    slot, course = column.slot, column.problem_set.course
    if column.is_withdrawn:
        return None
    with suppress(NoAnswer):
        if column.entry:
            is_varied = (
                slot and entries.is_varied(slot) and not entries.has_own_numbers(column.entry)
            )
            if version and is_varied and slot and slot.samples:
                text = slot.samples[(version - 1) % len(slot.samples)]
                return entries.as_solved(text, column.entry, course).question
            return entries.as_written(column.entry, version).question
        if slot and slot.skill in catalogue.skills():
            return _on_skill(column, slot.level, version, avoid or [])
    return None


def versions(columns: list[Column], count: int) -> list[Version]:
    """On paper, a skill that is to be mastered gets one question at each of its levels."""
    printed: list[Version] = []
    had: list[str] = []
    for version, letter in enumerate(VERSIONS[:count]):
        printed.append(Version(letter, []))
        for column in columns:
            skill = catalogue.skills().get(column.slot.skill) if column.slot else None
            if skill and column.problem_set.until_mastered:
                found = [_on_skill(column, level, version, had) for level in skill.levels]
            else:
                found = list(filter(None, [sample(column, version, had)]))
            printed[-1].questions.extend(found)
            had += [question.question for question in found]
    return printed


def _on_skill(column: Column, level: int, version: int, avoid: list[str]) -> PracticeQuestion:
    slot = column.slot
    assert slot
    # The seed is secret, as `axiom practice` could turn it into the key.
    seed = salted_hmac("set sample", f"{slot.problem_set_id} {slot.pk} {version}").hexdigest()
    dialect = column.problem_set.course.dialect
    return solver.practice_question(slot.skill, level, seed, dialect, avoid, slot.form)
