"""Every write to a worksheet."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.models import Course
from knowledge.bank import services as bank
from solver.errors import NoAnswer
from tutoring.assignments import services as sets
from tutoring.assignments import tasks
from tutoring.assignments.models import Worksheet
from tutoring.assignments.worksheets.checking import Checked, check
from tutoring.assignments.worksheets.records import Finding, Row, Sheet
from tutoring.chat.models import ProblemSet

_LEASE = timedelta(minutes=1)  # longer than one row can take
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
    if lapsed.update(lease_until=timezone.now() + _LEASE):
        job = worksheet.school_id, str(worksheet.pk)
        transaction.on_commit(lambda: tasks.check_worksheet.delay(*job), robust=True)


def check_rows(worksheet_id: str) -> None:
    """Each row is stored as it is done, and only if no other run has got there first."""
    stored = Worksheet.objects.filter(pk=worksheet_id)
    while (worksheet := stored.select_related("course").first()) and not worksheet.sheet.is_checked:
        sheet = worksheet.sheet
        rows = list(sheet.rows)
        rows[sheet.checked] = _checked(worksheet.course, rows[sheet.checked])
        body = sheet.but(rows=tuple(rows)).model_dump(mode="json")
        unchanged = stored.filter(lease_until=worksheet.lease_until)
        if not unchanged.update(body=body, lease_until=timezone.now() + _LEASE):
            return


def _checked(course: Course, row: Row) -> Row:
    try:
        found = check(course, row.text, row.answer)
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
