"""A test that is rolled back sees the same callbacks, at the same moments, as one that commits."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from django.db import OperationalError, transaction

from axiom.accounts.models import School
from axiom.lib.connections import brief_connection

either_way = pytest.mark.parametrize(
    "ending", ["rollback", pytest.param("commit", marks=pytest.mark.django_db(transaction=True))]
)


@either_way
def test_callbacks_run_once_when_the_outermost_block_ends(database, ending):
    ran = []

    def note(name):
        transaction.on_commit(partial(ran.append, name))

    note("outside")
    with transaction.atomic():
        transaction.on_commit(transaction.atomic(lambda: note("in a callback")))
        with transaction.atomic():
            note("inner")
        with suppress(KeyError), transaction.atomic():
            note("inner, undone")
            raise KeyError
        assert ran == ["outside"]
    with transaction.atomic():
        note("undone")
        transaction.set_rollback(True)
    assert ran == ["outside", "in a callback", "inner"]


@either_way
def test_only_a_robust_callback_may_fail(database, ending):
    with transaction.atomic():
        transaction.on_commit(lambda: 1 / 0, robust=True)
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        transaction.on_commit(lambda: 1 / 0)


@pytest.mark.servers
@either_way
def test_rows_are_locked_only_in_a_transaction(database, ending):
    with pytest.raises(transaction.TransactionManagementError):
        list(School.objects.select_for_update())


def test_another_thread_is_told_that_the_test_needs_commits(database):
    with ThreadPoolExecutor(1) as thread, pytest.raises(OperationalError, match="transaction=True"):
        thread.submit(brief_connection()(School.objects.count)).result()
