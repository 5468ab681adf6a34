"""A session engine: Django's own, with the query that every request makes prepared."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from axiom.accounts.prepared import Arg, Values

_DATA = Values(Session.objects.filter(pk=Arg("key"), expire_date__gt=Arg("now")), "session_data")


class SessionStore(db.SessionStore):
    """The class's name salts what is stored, so it is the same as Django's."""

    def load(self) -> dict[str, Any]:
        found = _DATA(key=self.session_key, now=timezone.now())
        return self.decode(found[0][0]) if found else super().load()
