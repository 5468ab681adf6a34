"""Takes a student's distress to staff when the database cannot store it, or even be read.

The words wait in `spool` until their alert can be raised, by this process or the next. Staff are
mailed at once, from what was noted of the school and of the sign-in while the database was there.
"""

import hashlib
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from threading import Thread
from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user
from django.core.cache.backends.locmem import LocMemCache
from django.db import Error
from django.http import HttpRequest
from pydantic import BaseModel

from axiom.accounts.models import Member, School
from axiom.accounts.scope import school_scope
from axiom.lib.connections import brief_connection
from axiom.lib.outages import outage_of
from tutoring.chat.models import Conversation
from tutoring.chat.services import screening
from tutoring.chat.services.screening import Disclosure
from tutoring.safety import access, mail, spool

logger = logging.getLogger(__name__)

# With no database, anyone can claim to be signed in, and must not crowd out those who are known.
_MOST_OF_STRANGERS, _MOST = 500, 5000
_RETRY_SECONDS, _REFRESH_SECONDS, _SIGN_IN_SECONDS = 2, 60, 24 * 3600


@dataclass(frozen=True)
class Cover:
    """Who looks after a school's students."""

    school: School
    addresses: list[str]


class Waiting(BaseModel):
    """What the spool holds. A later release must be able to read it."""

    school: str  # its slug
    member_id: int | None = None
    session_key: str | None = None  # when nobody could tell whose the words were
    disclosure: Disclosure
    route: dict[str, str] | None  # what leads to their conversation, as a URL names it
    client_id: UUID | None


_covers: dict[str, Cover] = {}  # by the school's slug
_notes = LocMemCache("unstored", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_failing: set[str] = set()  # so that each is logged once, however often it is tried


def note_sign_in(session_key: str, member: Member) -> None:
    _notes.set(f"{member.school.slug}:{session_key}", member.user.username, _SIGN_IN_SECONDS)


def school_of_session(slug: str, session_key: str) -> School | None:
    """A school's contacts are not for strangers."""
    cover = _covers.get(slug)
    return cover.school if cover and _login(slug, session_key) else None


def _login(slug: str, session_key: str) -> str | None:
    login: str | None = _notes.get(f"{slug}:{session_key}")
    return login


def keep_for_member(
    member: Member,
    disclosure: Disclosure,
    find_conversation: Callable[[], Conversation | None],
    client_id: UUID | None,
    **kwargs: Any,
) -> None:
    """Receives `distress_not_stored`."""
    slug, route = member.school.slug, None
    with suppress(Error), school_scope(member.school_id):
        _covers[slug] = _cover(member.school)
        if conversation := find_conversation():
            route = {"conversation_id": str(conversation.pk)}
    waiting = Waiting(
        school=slug, member_id=member.pk, disclosure=disclosure, route=route, client_id=client_id
    )
    _keep(waiting, _MOST)
    _mail(slug, member.user.username)


def keep_for_session(
    session_key: str, route: dict[str, Any], disclosure: Disclosure, client_id: UUID | None
) -> None:
    waiting = Waiting(
        school=route["school"],
        session_key=session_key,
        disclosure=disclosure,
        route={name: str(value) for name, value in route.items()},
        client_id=client_id,
    )
    login = _login(waiting.school, session_key)
    _keep(waiting, _MOST if login else _MOST_OF_STRANGERS)
    if login:
        _mail(waiting.school, login)


def _keep(waiting: Waiting, most: int) -> None:
    if spool.size() < most:
        same = (waiting.member_id, waiting.session_key, waiting.disclosure.text)
        spool.add(hashlib.sha256(ascii(same).encode()).hexdigest(), waiting.model_dump_json())


def _mail(slug: str, login: str) -> None:
    once = f"mailed:{slug}:{quote(login)}"
    if (cover := _covers.get(slug)) and _notes.add(once, True, mail.NEW_MESSAGE_DELAY.seconds):
        try:
            mail.send_unstored(login, cover.school, cover.addresses)
        except Exception:  # The student must still be shown where to turn.
            logger.exception("Staff could not be mailed of an alert that is not stored")
            _notes.delete(once)


def store_waiting() -> bool:
    """Raise each alert that waited, and drop words whose writer is unknown or has been erased.

    Returns False if the database is still away. Words that fail for another cause go on waiting.
    """
    for name, record in spool.records():
        try:
            _store(Waiting.model_validate(record))
            spool.remove(name)
        except Exception as error:
            if outage_of(error):
                return False
            if name not in _failing:
                logger.exception("A safety alert that had waited could not be stored")
                _failing.add(name)
    return True


def _store(waiting: Waiting) -> None:
    if not (school := School.objects.filter(slug=waiting.school).first()):
        return
    with school_scope(school.pk):
        if member := _writer(waiting):
            route = waiting.route
            screening.store(
                member,
                waiting.disclosure,
                lambda: access.conversation_at(member, route) if route else None,
                waiting.client_id,
            )


def _writer(waiting: Waiting) -> Member | None:
    if waiting.member_id:
        return Member.objects.filter(pk=waiting.member_id).first()
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(waiting.session_key)
    user = get_user(request)
    return Member.objects.filter(user=user, is_active=True).first() if user.pk else None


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
                spool.make_spares()
                refresh_covers()
                refresh_at = time.monotonic() + _REFRESH_SECONDS
        time.sleep(_RETRY_SECONDS)
