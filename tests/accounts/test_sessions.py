from datetime import timedelta

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from axiom.accounts.sessions import SessionStore


def test_a_session_that_django_stored_is_read_until_it_expires(database):
    stored = db.SessionStore()
    stored["user"] = 7
    stored.create()
    assert SessionStore(stored.session_key).load() == {"user": 7}
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(stored.session_key)
    assert (expired.load(), expired.session_key) == ({}, None)
