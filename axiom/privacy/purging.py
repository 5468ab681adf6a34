"""Clears what an erasure leaves outside the tables: in the cache, and in files.

The erasure's last transaction adds a `Purge`, so the work is still owed if its process dies. The
server repeats it a little later: only it can reach an embedded cache, and by then any run that
was answering the erased person has stopped.
"""

import logging
import math
from datetime import timedelta

import redis
from django.conf import settings
from django.core.cache import caches
from django.utils import timezone

from axiom.accounts.scope import current_school_id
from axiom.privacy import archives, vacuum
from axiom.privacy.models import Purge
from tutoring.safety import unstored

logger = logging.getLogger(__name__)

QUICK_REWRITE_BYTES = 100_000_000  # Nobody else can write while SQLite's file is rewritten.
_QUIET_HOUR = 3  # when a larger file is
# The keys of the cache "texts". They are digests, so one person's cannot be told from the rest.
_CACHED = ("graph:{school}:*", "outcome:{school}:*", "document-answer:{school}:*", "graph-image:*")


def owe() -> None:
    Purge.objects.create(school_number=current_school_id())


def is_owed() -> bool:
    return Purge.objects.filter(is_rewritten=False).exists()


def purge(rewrite_up_to: float = math.inf) -> bool:
    """Returns False if the database was too busy, or the cache could not be reached."""
    owed = list(Purge.objects.all())
    is_clear = all(map(_clear_cache, {each.school_number for each in owed}))
    is_clear &= unstored.store_waiting()  # which drops the words of anyone who is gone
    archives.delete_old_drafts(settings.DATA_DIR)
    if in_files := [each.pk for each in owed if not each.is_rewritten]:
        rewrite = vacuum.size() <= rewrite_up_to
        if not vacuum.purge_deleted_rows(rewrite=rewrite):
            return False
        Purge.objects.filter(pk__in=in_files).update(is_rewritten=rewrite)
    return is_clear


def repeat_in_server() -> None:
    now = timezone.localtime()
    is_quiet = now.hour == _QUIET_HOUR
    settled = Purge.objects.filter(created_at__lte=now - timedelta(seconds=settings.LEASE_SECONDS))
    due = [each.pk for each in settled if is_quiet or not each.is_repeated]
    if due and purge(math.inf if is_quiet else QUICK_REWRITE_BYTES):
        Purge.objects.filter(pk__in=due).update(is_repeated=True)
        Purge.objects.filter(is_repeated=True, is_rewritten=True).delete()


def _clear_cache(school_id: int) -> bool:
    if settings.EMBEDDED:
        caches["texts"].clear()  # every school's, as Django has no way to list keys
        return True
    try:
        for pattern in _CACHED:
            caches["texts"].delete_matching(pattern.format(school=school_id))  # type: ignore[attr-defined]
    except redis.RedisError as error:
        logger.warning("The cache may still hold erased text: %s", error)
        return False
    return True
