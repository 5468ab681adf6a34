from uuid import UUID

from celery import shared_task

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from feedback import review, upkeep
from feedback.models import Card
from feedback.reports import digests


@shared_task
def advance_review(school_id: int, card_id: str) -> None:
    with school_scope(school_id):
        review.advance(UUID(card_id))


@shared_task
def resume_decided_reviews() -> None:
    """Finish reviews whose job was lost after the teacher decided."""
    for school_id in all_school_ids():
        with school_scope(school_id):
            decided = Card.objects.filter(holding=True).exclude(decision="")
            for card_id in decided.values_list("pk", flat=True):
                advance_review.delay(school_id, str(card_id))


@shared_task
def tidy_cards() -> None:
    for school_id in all_school_ids():
        with school_scope(school_id):
            upkeep.tidy()


@shared_task
def mail_digests() -> None:
    for school_id in all_school_ids():
        with school_scope(school_id):
            digests.mail_those_due()
