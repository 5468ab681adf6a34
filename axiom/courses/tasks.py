import logging

from celery import shared_task
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from axiom.courses.access import open_invitations
from axiom.courses.models import Invitation

logger = logging.getLogger(__name__)


@shared_task
def mail_invitations(school_id: int) -> None:
    with school_scope(school_id):
        for invitation in open_invitations().filter(mailed_at=None).select_related("school"):
            row = Invitation.objects.filter(pk=invitation.pk)
            if not row.filter(mailed_at=None).update(mailed_at=timezone.now()):
                continue
            body = render_to_string("courses/invitation.txt", {"invitation": invitation})
            try:
                send_mail("[Axiom] Your invitation", body, None, [invitation.email])
            except OSError as error:  # SMTP's errors too
                logger.warning("Invitation %s was not sent: %s", invitation.pk, error)
                row.update(mailed_at=None)


@shared_task
def mail_every_invitation() -> None:
    for school_id in all_school_ids():
        mail_invitations.delay(school_id)
