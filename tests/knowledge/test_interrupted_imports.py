import errno
from datetime import timedelta
from threading import Event

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from axiom.lib import heartbeats
from knowledge.bank import tasks
from knowledge.bank.importing import jobs, loading, storing
from knowledge.bank.models import BankImport, Embedding, Exercise
from solver import client as solver

CSV = (
    b"id,problem,answer\na,2x=4,2\nb,2x=6,\n"
    b"c,2x=8,4\nd,2x=10,5\n"
    b"e,solve 2x = 4,2\nc,2x=12,6\ng,2x=14,7\n"
)


@pytest.fixture
def stops(monkeypatch):
    """Batches are of two rows. The next after so many have been stored raises the error."""
    monkeypatch.setattr(loading, "_BATCH", 2)
    add = storing.Store.add

    def after(batches, error):
        turns = iter([None] * batches + [error])

        def adds(store, batch):
            if stop := next(turns, None):
                raise stop
            return add(store, batch)

        monkeypatch.setattr(storing.Store, "add", adds)

    return after


def waiting(north):
    with north.scope():
        return BankImport.objects.create(
            course=north.course, name="a.csv", content=CSV, lease_until=timezone.now()
        )


def killed(north, stops):
    job = waiting(north)
    stops(2, SystemExit())
    with north.scope():
        with pytest.raises(SystemExit):
            jobs.run(job.pk)
        job.refresh_from_db()
        assert job.lease_until < timezone.now() + timedelta(seconds=10)
        BankImport.objects.update(lease_until=timezone.now())
    return reverse("admin:knowledge_bankimport_change", args=[job.pk])


def test_a_killed_import_says_so_and_goes_on_from_where_it_was(north, stops, monkeypatch):
    url = killed(north, stops)
    page = north.teacher.client.get(url).text
    assert "interrupted after 4 of 7 problems" in page
    assert "kept: 3 added, 0 updated, 1 skipped" in page
    assert "the import goes on" not in page
    imports = north.teacher.client.get(reverse("admin:knowledge_bankimport_changelist"))
    assert "Interrupted at 4 of 7" in imports.text

    read, identify = [], solver.identify_as_typed
    monkeypatch.setattr(solver, "identify_as_typed", lambda q: read.append(q) or identify(q))
    tasks.retry_lapsed_imports()
    report = north.teacher.client.get(url).context["report"]
    assert read == ["solve 2x = 4", "2x=12", "2x=14"]
    assert str(report) == "4 added, 0 updated, 3 skipped"
    assert [each.why for each in report.skipped] == [
        "It has no answer.",
        "It is the same problem as line 2.",
        "It has the same id as line 4.",
    ]
    with north.scope():
        assert Embedding.objects.count() == 4


def test_an_import_that_is_given_up_says_what_was_kept(north, stops):
    url = killed(north, stops)
    with north.scope():
        BankImport.objects.update(runs=jobs.MAX_RUNS)
    tasks.retry_lapsed_imports()
    said = "Rows kept: 3 of 7. Importing the file again adds only the rest."
    assert said in north.teacher.client.get(url).text


def test_a_run_stops_once_another_has_taken_its_import(north, monkeypatch):
    monkeypatch.setattr(loading, "_BATCH", 2)
    job, add = waiting(north), storing.Store.add

    def is_overtaken(store, batch):
        BankImport.objects.update(runs=2)
        return add(store, batch)

    monkeypatch.setattr(storing.Store, "add", is_overtaken)
    with north.scope():
        jobs.run(job.pk)
        job.refresh_from_db()
        assert (Exercise.objects.count(), job.done, job.finished) == (1, 0, False)


def test_the_command_says_what_was_kept_and_adds_the_rest_when_run_again(
    north, stops, tmp_path, capsys
):
    (file := tmp_path / "bank.csv").write_bytes(CSV)
    stops(1, KeyboardInterrupt())
    with pytest.raises(CommandError, match=r"Stopped\. Rows kept: 1 of 7"):
        call_command("import_bank", file, "--course=north/maths")
    stops(2, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(OSError, match=r"Rows kept: 3 of 7\. Importing the file again adds only"):
        call_command("import_bank", file, "--course=north/maths")
    call_command("import_bank", file, "--course=north/maths")
    assert "1 added, 3 updated, 3 skipped" in capsys.readouterr().out


@pytest.mark.django_db(transaction=True)
def test_a_living_job_keeps_its_lease_however_long_a_batch_takes(north, monkeypatch):
    monkeypatch.setattr(heartbeats, "_RENEW_SECONDS", 0.01)
    later = timezone.now() + timedelta(days=1)
    leases, renewed = iter([later, later]), Event()
    # The third is asked for only once the first has been written.
    monkeypatch.setattr(heartbeats, "new_lease", lambda: next(leases, 0) or renewed.set() or later)
    job = waiting(north)
    with north.scope(), heartbeats.renewing(BankImport.objects.filter(pk=job.pk)):
        assert renewed.wait(60)
        assert not jobs.lapsed().exists()
