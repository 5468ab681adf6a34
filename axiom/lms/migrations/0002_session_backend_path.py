"""A session names its authentication backend by dotted path, and Django ends one that is unknown."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone

OLD_PATH, NEW_PATH = "lms.backends.IssuerBackend", "axiom.lms.backends.IssuerBackend"


def rename_backend(apps: Any, schema_editor: Any) -> None:
    sessions, store = apps.get_model("sessions", "Session").objects, SessionStore()
    for session in sessions.filter(expire_date__gt=timezone.now()).iterator():
        data = store.decode(session.session_data)
        if data.get(BACKEND_SESSION_KEY) == OLD_PATH:
            renamed = store.encode(data | {BACKEND_SESSION_KEY: NEW_PATH})
            sessions.filter(pk=session.pk).update(session_data=renamed)


class Migration(migrations.Migration):
    dependencies = [("lms", "0001_initial"), ("sessions", "0001_initial")]

    # Only a restore goes backwards, and it does so on an empty database.
    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
