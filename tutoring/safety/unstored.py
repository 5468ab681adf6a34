"""Takes a student's distress to staff when the database cannot store it, or even be read.

The words wait in this process's memory until their alert can be raised. Staff are mailed at once,
from what was noted of the school and of the sign-in while the database was there.
"""

import logging
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any
from urllib.parse import quote

from django.core.cache.backends.locmem import LocMemCache
from django.db import Error

from axiom.accounts.models import Member, School
from axiom.accounts.scope import school_scope
from axiom.lib.connections import brief_connection
from axiom.lib.outages import outage_of
from tutoring.safety import access, mail

logger = logging.getLogger(__name__)

# With no database, anyone can claim to be signed in, and must not crowd out those who are known.
_MOST_OF_STRANGERS, _MOST = 500, 5000
_RETRY_SECONDS, _REFRESH_SECONDS, _SIGN_IN_SECONDS = 2, 60, 24 * 3600


@dataclass(frozen=True)
class Cover:
    """Who looks after a school's students."""

    school: School
    addresses: list[str]


_covers: dict[str, Cover] = {}  # by the school's slug
_notes = LocMemCache("unstored", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_waiting: dict[Hashable, Callable[[], object]] = {}


def note_sign_in(session_key: str, member: Member) -> None:
    _notes.set(f"{member.school.slug}:{session_key}", member.user.username, _SIGN_IN_SECONDS)


def school_of_session(slug: str, session_key: str) -> School | None:
    """A school's contacts are not for strangers."""
    cover = _covers.get(slug)
    return cover.school if cover and _login(slug, session_key) else None


def _login(slug: str, session_key: str) -> str | None:
    login: str | None = _notes.get(f"{slug}:{session_key}")
    return login


def keep_for_member(member: Member, text: str, store: Callable[[], object], **kwargs: Any) -> None:
    """Receives `distress_not_stored`."""
    _keep((member.pk, text), store, _MOST)
    with suppress(Error):
        _covers[member.school.slug] = _cover(member.school)
    _mail(member.school.slug, member.user.username)


def keep_for_session(slug: str, session_key: str, text: str, store: Callable[[], object]) -> None:
    login = _login(slug, session_key)
    _keep((session_key, text), store, _MOST if login else _MOST_OF_STRANGERS)
    if login:
        _mail(slug, login)


def _keep(key: Hashable, store: Callable[[], object], most: int) -> None:
    if len(_waiting) < most:
        _waiting.setdefault(key, store)


def _mail(slug: str, login: str) -> None:
    once = f"mailed:{slug}:{quote(login)}"
    if (cover := _covers.get(slug)) and _notes.add(once, True, mail.NEW_MESSAGE_DELAY.seconds):
        try:
            mail.send_unstored(login, cover.school, cover.addresses)
        except Exception:  # The student must still be shown where to turn.
            logger.exception("Staff could not be mailed of an alert that is not stored")
            _notes.delete(once)


def store_waiting() -> None:
    for key, store in list(_waiting.items()):
        try:
            store()
        except Exception as error:
            if outage_of(error):
                return
            logger.exception("A safety alert that had waited could not be stored")
        del _waiting[key]


def refresh_covers() -> None:
    for school in School.objects.all():
        _covers[school.slug] = _cover(school)


def _cover(school: School) -> Cover:
    with school_scope(school.pk):
        return Cover(school, mail.addresses_of(access.responders()))


def start_watching() -> None:
    Thread(target=_watch, name="unstored alerts", daemon=True).start()


def _watch() -> None:
    refresh_at = 0.0
    while True:
        with suppress(Error), brief_connection():
            store_waiting()
            if time.monotonic() > refresh_at:
                refresh_covers()
                refresh_at = time.monotonic() + _REFRESH_SECONDS
        time.sleep(_RETRY_SECONDS)
