"""Looks at the database with plain SQL, and so past all that Axiom's own code assumes."""

import json
import subprocess
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache, caches
from django.db import connection
from redis import Redis

from axiom.accounts.models import School
from axiom.accounts.scope import school_scope


def every_row(schools=None):
    """By table, as a sorted list of each row's text. Row security shows one school at a time."""
    schools = schools or list(School.objects.values_list("pk", flat=True))
    found = {table: set() for table in connection.introspection.table_names()}
    with connection.cursor() as cursor:
        for school_id in schools:
            with school_scope(school_id):
                for table, rows in found.items():
                    cursor.execute(f'SELECT * FROM "{table}"')
                    names = [column[0] for column in cursor.description]
                    rows |= {repr(dict(zip(names, row, strict=True))) for row in cursor.fetchall()}
    return {table: sorted(rows) for table, rows in found.items()}


def holding(marker, schools=None):
    """The tables, and the files of the data folder, in which it can be found."""
    places = {t for t, rows in every_row(schools).items() if marker in " ".join(rows).lower()}
    if any(marker in json.dumps(each.get_decoded()).lower() for each in Session.objects.all()):
        places.add("django_session")
    return places | {file.name for file in _files() if marker.encode() in _bytes(file).lower()}


def is_cached(marker):
    if settings.EMBEDDED:
        values = [
            value
            for each in caches.all()
            for key, value in each._cache.items()
            if key.startswith(each.make_key(""))
        ]
    else:
        with Redis.from_url(settings.REDIS_URL) as redis:
            values = [redis.get(key) or b"" for key in redis.scan_iter(cache.make_key("*"))]
    return any(marker.encode() in value.lower() for value in values)


def _files():
    return [file for file in Path(settings.DATA_DIR).rglob("*") if file.is_file()]


def _bytes(file):
    # Closing a file drops every lock that this process holds on it, SQLite's too.
    return subprocess.run(["cat", file], capture_output=True, check=False).stdout
