"""Every write to a worksheet."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.models import Course
from axiom.lib import heartbeats
from knowledge.bank import services as bank
from solver.errors import NoAnswer
from tutoring.assignments import services as sets
from tutoring.assignments import tasks
from tutoring.assignments.models import Worksheet
from tutoring.assignments.worksheets.checking import Checked, Checker
from tutoring.assignments.worksheets.records import Finding, Row, Sheet
from tutoring.assignments.worksheets.splitting import MAX_ROWS
from tutoring.chat.models import ProblemSet

_BATCH = 10
_MOST_WORKED = 3 * MAX_ROWS  # a row can need two, and the rest are of earlier edits
_KEPT = timedelta(days=30)


@transaction.atomic
def start(course: Course, sheet: Sheet) -> Worksheet:
    course.worksheets.filter(created_at__lt=timezone.now() - _KEPT).delete()
    worksheet = Worksheet.objects.create(
        course=course, body=sheet.model_dump(mode="json"), lease_until=timezone.now()
    )
    keep_checking(worksheet)
    return worksheet


def keep_checking(worksheet: Worksheet) -> None:
    """Queue the job, unless it is under way. The page calls this, so a job that dies resumes."""
    lapsed = Worksheet.objects.filter(pk=worksheet.pk, lease_until__lte=timezone.now())
    if lapsed.update(lease_until=heartbeats.new_lease()):
        job = worksheet.school_id, str(worksheet.pk)
        transaction.on_commit(lambda: tasks.check_worksheet.delay(*job), robust=True)


def check_rows(worksheet_id: str) -> None:
    """Rows are stored a few at a time, and only if no other run has got there first."""
    stored = Worksheet.objects.filter(pk=worksheet_id)
    with heartbeats.renewing(stored):
        while (found := stored.select_related("course").first()) and not found.sheet.is_checked:
            sheet = found.sheet
            checker, rows = Checker(found.course, dict(sheet.worked)), list(sheet.rows)
            batch = slice(sheet.checked, sheet.checked + _BATCH)
            rows[batch] = [_checked(checker, row) for row in rows[batch]]
            body = sheet.but(rows=tuple(rows), worked=checker.worked).model_dump(mode="json")
            with transaction.atomic():
                latest = stored.select_for_update().first()
                if not latest or latest.sheet.checked != sheet.checked:
                    return
                stored.update(body=body)


def keep_worked(worksheet: Worksheet, checker: Checker) -> None:
    """Keep what was solved for a form that is sent back, so that the next try need not again."""
    if len(checker.worked) > len(worksheet.sheet.worked):
        newest = dict(list(checker.worked.items())[-_MOST_WORKED:])
        body = worksheet.sheet.but(worked=newest).model_dump(mode="json")
        Worksheet.objects.filter(pk=worksheet.pk).update(body=body)


def _checked(checker: Checker, row: Row) -> Row:
    try:
        found = checker.check(row.text, row.answer)
    except NoAnswer as error:
        return row.but(finding=Finding.UNSOLVED, remark=str(error), is_whole=False)
    return row.but(
        finding=found.finding, remark=found.remark, answer=found.answer, is_axioms=not row.answer
    )


@transaction.atomic
def set_work(
    worksheet: Worksheet, problem_set: ProblemSet, problems: Sequence[Checked], by: Member
) -> ProblemSet:
    """Put the problems in the bank and in the set. A second call returns the first one's set."""
    worksheet = Worksheet.objects.select_for_update().get(pk=worksheet.pk)
    if worksheet.problem_set:
        return worksheet.problem_set
    entries = []
    for problem in problems:
        if problem.entry:
            entries.append(problem.entry)
        elif problem.body:
            entries.append(bank.save_entry(problem_set.course, problem.identity, problem.body, by))
    sets.save_set(problem_set, entries)
    worksheet.problem_set = problem_set
    worksheet.save(update_fields=["problem_set"])
    return problem_set
