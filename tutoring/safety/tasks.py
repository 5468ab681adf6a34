from celery import shared_task

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from tutoring.safety import mail


@shared_task
def mail_alerts(school_id: int) -> None:
    with school_scope(school_id):
        mail.escalate_overdue()
        mail.send_due()


@shared_task
def mail_every_alert() -> None:
    for school_id in all_school_ids():
        mail_alerts.delay(school_id)
