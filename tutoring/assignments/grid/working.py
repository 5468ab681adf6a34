"""What one student wrote for each question of a set."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from tutoring.assignments.columns import Column
from tutoring.assignments.grid import classmates
from tutoring.assignments.marks import Cell, Row, Sheet
from tutoring.chat import models as chat
from tutoring.practice.models import Attempt, Task
from tutoring.practice.planning import Kind

Lines = list[tuple[str, str]]  # each line of working, and its mark


@dataclass(frozen=True)
class Work:
    column: Column
    cell: Cell
    match: classmates.Match | None
    tasks: list[tuple[Task, list[tuple[Attempt, Lines]]]]
    # Of a problem that is worked in the chat:
    asked: chat.Question | None
    said: list[chat.Attempt]


def work_of(row: Row, sheet: Sheet) -> list[Work]:
    tasks: dict[Any, list[Any]] = defaultdict(list)
    for task in Task.objects.filter(
        round__problem_set=sheet.problem_set,
        round__member=row.member,
        round__kind__in=[Kind.HOMEWORK, Kind.TEST],
    ).prefetch_related("attempts", "round"):
        tasks[task.slot_id].append(
            (task, [(each, each.marked_lines) for each in task.attempts.all()])
        )
    # A message that is part of a safety alert is not for the teacher.
    problems = chat.Question.objects.filter(
        conversation__course=sheet.problem_set.course,
        conversation__member=row.member,
        exercise__in=[column.entry for column in sheet.columns if column.entry and not column.slot],
        is_private=False,
    )
    asked = {question.exercise_id: question for question in problems}
    said = defaultdict(list)
    attempts = chat.Attempt.objects.filter(problem__in=problems, message__is_private=False)
    for attempt in attempts.select_related("problem"):
        said[attempt.problem.exercise_id].append(attempt)
    matches = classmates.matches(sheet)

    def work(column: Column, cell: Cell) -> Work:
        if slot := column.slot:
            return Work(
                column, cell, matches.get((row.member.pk, slot.pk)), tasks[slot.pk], None, []
            )
        entry = column.entry.pk if column.entry else None
        return Work(column, cell, None, [], asked.get(entry), said[entry])

    return list(map(work, sheet.columns, row.cells))
