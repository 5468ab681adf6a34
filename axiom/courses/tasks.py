import logging

from celery import shared_task
from django.core.cache import cache
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from axiom.courses.access import open_invitations
from axiom.courses.models import Invitation

logger = logging.getLogger(__name__)
_CLAIM_SECONDS = 300


@shared_task
def mail_invitations(school_id: int) -> None:
    """`mailed_at` is set once a mail server has taken the message. The rest are tried again."""
    with school_scope(school_id):
        for invitation in open_invitations().filter(mailed_at=None).select_related("school"):
            if not cache.add(claim := f"mailing-invitation:{invitation.pk}", 1, _CLAIM_SECONDS):
                continue
            try:
                unsent = Invitation.objects.filter(pk=invitation.pk, mailed_at=None)
                if not unsent.exists():
                    continue
                body = render_to_string("courses/invitation.txt", {"invitation": invitation})
                if not send_mail("[Axiom] Your invitation", body, None, [invitation.email]):
                    return  # there is no mail server
                unsent.update(mailed_at=timezone.now())
            except OSError as error:  # SMTP's errors too
                logger.warning("Invitation %s was not sent: %s", invitation.pk, error)
            finally:
                cache.delete(claim)


@shared_task
def mail_every_invitation() -> None:
    for school_id in all_school_ids():
        mail_invitations.delay(school_id)
