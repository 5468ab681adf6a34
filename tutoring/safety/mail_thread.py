"""Mails a school's alerts from the process that raised them, so that they need no queue or worker.

A thread for each school does the work of `tasks.mail_alerts` at once, and then each minute until
no alert is open. The scheduled job does the same, which covers a restart of this process.
"""

import logging
from threading import Event, Lock, Thread

from celery import current_app
from django.db import connection, transaction

from axiom.accounts.scope import school_scope
from tutoring.safety import tasks
from tutoring.safety.models import Alert

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 60
_lock = Lock()
_wake_events: dict[int, Event] = {}  # by school, for the threads that are running


def wake_on_commit(school_id: int) -> None:
    transaction.on_commit(lambda: _wake(school_id), robust=True)


def _wake(school_id: int) -> None:
    if current_app.conf.task_always_eager:  # Every job is to run inline.
        tasks.mail_alerts(school_id)
        return
    with _lock:
        if school_id not in _wake_events:
            woken = Event()
            Thread(target=_run, args=[school_id, woken], name="alert mail", daemon=True).start()
            _wake_events[school_id] = woken
        _wake_events[school_id].set()


def _run(school_id: int, woken: Event) -> None:
    while True:
        woken.wait(_PAUSE_SECONDS)
        woken.clear()
        has_more_to_do = _send(school_id)
        with _lock:
            if not (has_more_to_do or woken.is_set()):
                del _wake_events[school_id]
                return


def _send(school_id: int) -> bool:
    """Returns whether an alert may still be open."""
    try:
        tasks.mail_alerts(school_id)
        with school_scope(school_id):
            return Alert.objects.filter(taken_at=None).exists()
    except Exception:  # The mail server or the database may be back in a minute.
        logger.exception("Safety alerts could not be mailed")
        return True
    finally:
        connection.close()
