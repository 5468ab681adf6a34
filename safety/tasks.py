from celery import shared_task
from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone

from accounts.access import all_school_ids
from accounts.models import School
from accounts.scope import school_scope
from safety import access
from safety.models import Alert


@shared_task
def mail_alerts(school_id: int) -> None:
    """The mail names nobody and quotes nothing. Sending it twice is better than not at all."""
    with school_scope(school_id):
        unsent = list(Alert.objects.filter(mailed_at=None, taken_at=None).values_list("pk"))
        addresses = [m.user.email for m in access.responders() if m.user.email] if unsent else []
        if not addresses:
            return
        school = School.objects.get(pk=school_id)
        link = settings.SITE_URL + reverse("safety:alerts", args=[school.slug])
        body = f"A student at {school.name} wrote something that may need your care.\n\n{link}\n"
        if send_mail("[Axiom] A student may need help", body, None, addresses):
            Alert.objects.filter(pk__in=[pk for (pk,) in unsent]).update(mailed_at=timezone.now())


@shared_task
def mail_every_alert() -> None:
    for school_id in all_school_ids():
        mail_alerts.delay(school_id)
