"""Runs an import in the background. Importing twice is harmless, so a job that dies restarts."""

from datetime import datetime, timedelta
from pathlib import Path
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from axiom.courses.models import Course
from axiom.lib.subprocesses import BadFile
from knowledge.bank import tasks
from knowledge.bank.importing.files import read_safely
from knowledge.bank.importing.loading import load
from knowledge.bank.models import BankImport

MAX_RUNS = 3
# Longer than one batch can take, the download of the embedding model included.
_LEASE = timedelta(minutes=10)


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


def run(import_id: UUID | str) -> None:
    if not lapsed().filter(pk=import_id).update(runs=F("runs") + 1, lease_until=_new_lease()):
        return
    row = BankImport.objects.filter(pk=import_id)
    job = row.select_related("course", "teacher").get()

    def advance(done: int, total: int) -> None:
        row.update(done=done, total=total, lease_until=_new_lease())

    try:
        if job.runs > MAX_RUNS:
            raise BadFile("Something went wrong on our side each time this import was tried.")
        report = load(read_safely(job.name, bytes(job.content)), job.course, job.teacher, advance)
    except BadFile as error:
        row.update(finished=True, content=b"", error=str(error))
    else:
        row.update(finished=True, content=b"", report=report.model_dump(mode="json"))


def _new_lease() -> datetime:
    return timezone.now() + _LEASE
