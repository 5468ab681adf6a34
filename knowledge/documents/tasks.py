import logging

from celery import shared_task
from django.db import transaction

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from knowledge.documents.models import Passage
from knowledge.search import vectors

logger = logging.getLogger(__name__)
_BATCH = 64


@shared_task
def embed_passages(school_id: int) -> None:
    """Embed one batch, then queue again, so that a long book does not hold up other jobs."""
    with school_scope(school_id):
        missing = Passage.objects.exclude(model=vectors.MODEL)
        if not (batch := dict(missing.order_by("pk").values_list("pk", "text")[:_BATCH])):
            return
        try:
            vectors.download()
            embedded = vectors.embed(list(batch.values()))
        except vectors.ModelUnavailable as error:
            logger.warning("%s Search by words still works, and it will be tried again.", error)
            return
        with transaction.atomic():
            for pk, vector in zip(batch, embedded, strict=True):
                missing.filter(pk=pk).update(model=vectors.MODEL, vector=vector)
    embed_passages.delay(school_id)


@shared_task
def embed_every_passage() -> None:
    for school_id in all_school_ids():
        embed_passages(school_id)
