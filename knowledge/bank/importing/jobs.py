"""Runs an import in the background. A job that dies is taken up after its last stored batch."""

from pathlib import Path
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from axiom.courses.models import Course
from axiom.lib import heartbeats
from axiom.lib.subprocesses import BadFile
from knowledge.bank import tasks
from knowledge.bank.importing.files import read_safely
from knowledge.bank.importing.items import Progress, Report
from knowledge.bank.importing.loading import load
from knowledge.bank.models import BankImport

MAX_RUNS = 3
_GIVEN_UP = "Something went wrong on our side each time this import was tried."


class _TakenOver(Exception):
    """Another run has the import, as this one's lease ran out."""


def start(job: BankImport) -> None:
    job.lease_until = timezone.now()
    job.save()
    transaction.on_commit(lambda: tasks.run_import.delay(job.school_id, str(job.pk)), robust=True)


def schedule(course: Course, file: Path) -> None:
    """Store an import without the broker. `tasks.retry_lapsed_imports` will pick it up."""
    defaults = {"content": file.read_bytes(), "lease_until": timezone.now()}
    BankImport.objects.get_or_create(course=course, teacher=None, name=file.name, defaults=defaults)


def lapsed() -> QuerySet[BankImport]:
    return BankImport.objects.filter(finished=False, lease_until__lte=timezone.now())


def progress_of(job: BankImport) -> Progress | None:
    """None until a run has stored a report of its own."""
    return Progress(job.done, job.total, Report.model_validate(job.report)) if job.report else None


def run(import_id: UUID | str) -> None:
    free = lapsed().filter(pk=import_id)
    if not free.update(runs=F("runs") + 1, lease_until=heartbeats.new_lease()):
        return
    job = BankImport.objects.select_related("course", "teacher").get(pk=import_id)
    ours, earlier = BankImport.objects.filter(pk=import_id, runs=job.runs), progress_of(job)

    def advance(progress: Progress) -> None:
        report = progress.report.model_dump(mode="json")
        if not ours.update(done=progress.done, total=progress.total, report=report):
            raise _TakenOver

    try:
        if job.runs > MAX_RUNS:
            raise BadFile(f"{_GIVEN_UP} {earlier.if_stopped}" if earlier else _GIVEN_UP)
        with heartbeats.renewing(ours):
            items = read_safely(job.name, bytes(job.content))
            load(items, job.course, job.teacher, advance, after=earlier)
    except _TakenOver:
        return
    except BadFile as error:
        ours.update(finished=True, content=b"", error=str(error))
    else:
        ours.update(finished=True, content=b"")
