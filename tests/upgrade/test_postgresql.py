"""A PostgreSQL database that the first release wrote opens whole. Never make the fixture again.

It is pg_dump's copy of the school of tests/privacy/life.py, with four people signed in. The secret
key belongs to this fixture alone.
"""

import json
from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest

from tests.faults.students import HTTP, signed_in
from tests.installation import Installation, own_backends
from tests.privacy.test_backups import check_nothing_is_lost, contents

RELEASED = Path(__file__).with_name("released_postgresql.zip")
KEY = "a-key-for-the-released-postgresql-fixture-and-for-nothing-else"
PAGES = {"student": "/s/north/", "teacher": "/s/north/review/", "admin": "/s/north/alerts/"}


@pytest.mark.servers
def test_the_first_releases_postgresql_database_keeps_its_rows_and_sign_ins(tmp_path):
    with ZipFile(RELEASED) as archive:
        dump, sessions = archive.read("dump.sql"), json.loads(archive.read("sessions.json"))
    with own_backends(tmp_path) as backends:
        with psycopg.connect(backends["DATABASE_URL"]) as database:
            database.execute(dump)
            database.execute("UPDATE public.django_session SET expire_date = now() + '1 day'")
        axiom = Installation(tmp_path, SECRET_KEY=KEY, **backends)
        axiom.output("backup", "before")
        axiom.output("migrate")
        axiom.output("backup", "after")
        check_nothing_is_lost(tmp_path / "before", contents(tmp_path / "after"))
        try:
            axiom.start()
            for person, path in PAGES.items():
                page = HTTP.get(
                    axiom.url + path, headers=signed_in(sessions[person]), follow_redirects=True
                )
                assert (page.status_code, "/accounts/" in page.url.path) == (200, False), person
        finally:
            axiom.kill()
