"""Lets a test run in one transaction that is rolled back, while Axiom behaves as if it committed.

Django's own test transaction never runs on-commit callbacks, and those start Axiom's jobs. Here
they run when the outermost atomic block that Axiom opened ends, as they would in production.
"""

import logging
import re
from contextlib import contextmanager

import pytest
from django.db import OperationalError, transaction
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.test import TestCase

logger = logging.getLogger(__name__)

_LOCKS_ROWS = re.compile(r" FOR (NO KEY )?UPDATE\b")
_Atomic = type(transaction.atomic())
_enter, _exit, _on_commit = _Atomic.__enter__, _Atomic.__exit__, transaction.on_commit
_blocks = {}  # for the connection of the running test, the atomic blocks that are open in it


@contextmanager
def simulated_commits():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(_blocks, transaction.get_connection(), [])
        patch.setattr(_Atomic, "__enter__", _enter_block)
        patch.setattr(_Atomic, "__exit__", _exit_block)
        patch.setattr(transaction, "on_commit", _defer)
        yield


def _enter_block(atomic):
    _enter(atomic)
    if (blocks := _blocks.get(transaction.get_connection())) is not None:
        capture = TestCase.captureOnCommitCallbacks()
        blocks.append((capture, capture.__enter__()))


def _exit_block(atomic, *exception):
    if not (blocks := _blocks.get(transaction.get_connection())):
        _exit(atomic, *exception)
        return
    capture, callbacks = blocks.pop()
    _exit(atomic, *exception)  # which forgets the block's callbacks if it rolls back
    capture.__exit__(None, None, None)
    if not blocks and not transaction.get_rollback():
        for callback in callbacks:
            callback()


def _defer(func, using=None, robust=False):
    def run():
        try:
            func()
        except Exception:
            if not robust:
                raise
            logger.exception("A robust on-commit callback failed.")

    if _blocks.get(transaction.get_connection()) == []:
        run()
    else:
        _on_commit(run, using)


@receiver(connection_created)
def _watch(connection, **kwargs):
    if _refuse_what_a_rollback_hides not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _refuse_what_a_rollback_hides)


def _refuse_what_a_rollback_hides(execute, sql, params, many, context):
    blocks = _blocks.get(context["connection"])
    if _blocks and blocks is None:
        raise OperationalError(
            "Another thread cannot see the rows of a test that is rolled back. "
            "Mark the test with `pytest.mark.django_db(transaction=True)`."
        )
    if blocks == [] and _LOCKS_ROWS.search(str(sql)):
        raise transaction.TransactionManagementError("Rows were locked outside a transaction.")
    return execute(sql, params, many, context)
