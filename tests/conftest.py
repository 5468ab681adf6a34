import gc
import shutil
from contextlib import nullcontext
from random import Random
from uuid import uuid4

import pytest
from django.conf import settings
from django.db import transaction
from hypothesis import settings as hypothesis_settings

from knowledge.search import ranking
from tests.caches import caches_with
from tests.cast import SchoolCast
from tests.installation import migrated_sqlite
from tests.model_server import ModelServer
from tests.rollback import simulated_commits
from tutoring.practice import seeds
from tutoring.safety import spool

gc.set_threshold(50_000)  # at the default, collecting garbage takes a quarter of the start
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")
    parser.addoption("--serve-with", help="The axiom command that the browser tests start.")


def pytest_itemcollected(item):
    # Specialists spend a school's budget from threads of their own.
    if {"database", "model"} <= set(item.fixturenames):
        item.add_marker(pytest.mark.django_db(transaction=True))


def pytest_runtest_setup(item):
    if item.get_closest_marker("servers") and settings.EMBEDDED:
        pytest.skip("needs PostgreSQL and Redis: run `scripts/with-servers scripts/test`")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Not allowed to skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """On SQLite, start from a copy of a database that is already migrated."""
    if settings.EMBEDDED:
        shutil.copy(migrated_sqlite(), settings.DATABASES["default"]["TEST"]["NAME"])
    return settings.EMBEDDED or django_db_keepdb


@pytest.fixture
def database(db, settings, monkeypatch):
    """An empty database and cache. The test is rolled back, but what is sent on commit is sent.

    A test of commits, threads, sockets or subprocesses needs real commits, and a flush after them:
    mark it with `pytest.mark.django_db(transaction=True)`.
    """
    settings.CACHES = caches_with(KEY_PREFIX=uuid4().hex)
    ranking._cache_for.cache_clear()  # after a rollback, SQLite gives out the same ids again
    for name, _ in spool.records():
        spool.remove(name)
    monkeypatch.setattr(seeds, "dice", Random(0))  # so students get the same numbers each time
    with nullcontext() if transaction.get_autocommit() else simulated_commits():
        yield


@pytest.fixture
def north(database):
    return SchoolCast("north")


@pytest.fixture
def south(database):
    return SchoolCast("south")


@pytest.fixture
def model(settings):
    """The one language model that is set up."""
    server = ModelServer()
    settings.MODELS = server.listed("openai:example")
    yield server
    server.close()
