"""The limits of the table that need a database or a clock."""

import sys
import threading
import time
from ipaddress import ip_network

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from axiom.api import forms as api_forms
from axiom.api.idempotency import MAX_LENGTH
from axiom.api.models import Webhook
from axiom.lib import subprocesses
from axiom.lib.subprocesses import BadFile, run_in_subprocess
from knowledge.documents import services as documents
from tests.assignments.homework import in_days, set_work
from tests.local_server import LocalServer
from tutoring.assignments.forms import MAX_MINUTES


def test_a_form_and_an_idempotency_key_are_limited(north, settings):
    me, url = north.student, north.url("tutoring:preview")
    for most, value in [
        (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, lambda: "1"),
        (settings.DATA_UPLOAD_MAX_NUMBER_FILES, lambda: SimpleUploadedFile("a", b"a")),
    ]:
        assert me.client.post(url, {"a": [value() for _ in range(most)]}).status_code == 200
        refusal = me.client.post(url, {"a": [value() for _ in range(most + 1)]})
        assert (refusal.status_code, f"{most:,}" in refusal.text) == (400, True)

    def mark(key):
        return north.call("post", "mark", {"given": "1"}, **{"Idempotency-Key": key})

    assert mark("a" * MAX_LENGTH).status_code == 200
    assert f"at most {MAX_LENGTH}" in mark("a" * (MAX_LENGTH + 1)).json()["detail"]


def test_counts_of_documents_and_webhooks_are_limited(north, monkeypatch, settings):
    monkeypatch.setattr(documents, "MAX_PRIVATE_DOCUMENTS", 1)
    assert north.student.upload("a.txt", b"Speed").pk == north.student.upload("a.txt", b"Mass").pk
    assert "1 documents here, the limit" in north.student.upload("b.txt", b"Force")

    monkeypatch.setattr(api_forms, "MAX_WEBHOOKS", 1)
    settings.PRIVATE_NETWORKS = [ip_network("127.0.0.0/8")]
    with LocalServer(lambda request: (200, b"")) as server:
        hook = {"url": server.url, "events": Webhook.Event.values}
        assert north.admin.post("api:webhooks", **hook).status_code == 302
        assert "can have 1 webhooks" in north.admin.post("api:webhooks", **hook).text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to RLIMIT_AS")
def test_a_reader_is_limited_in_memory_in_time_and_in_number(monkeypatch):
    assert run_in_subprocess(divmod, 7, 2) == (3, 1)
    with pytest.raises(BadFile, match="over 1,024 MB of memory"):
        run_in_subprocess(bytearray, subprocesses.MAX_MEMORY_BYTES)
    with pytest.raises(BadFile, match=r"in 0\.1 seconds"):
        run_in_subprocess(time.sleep, 60, seconds=0.1)
    monkeypatch.setattr(subprocesses, "_slots", threading.Semaphore(0))
    with pytest.raises(BadFile, match="4 other files"):
        run_in_subprocess(divmod, 7, 2, seconds=0.01)


def test_a_tests_time_and_extra_time_are_limited(north):
    paper, more = set_work(north, kind="test", minutes=MAX_MINUTES), MAX_MINUTES + 1
    longer = {"student": north.student.member.pk, "extra_minutes": more}
    another = {"kind": "test", "due_at": in_days(7), "minutes": more}
    for refusal in (
        north.teacher.post("assignments:longer", paper.pk, **longer),
        north.teacher.post("assignments:set_work", "maths", **another),
    ):
        assert f"less than or equal to {MAX_MINUTES}" in refusal.text
