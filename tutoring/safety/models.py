from django.db import models
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course
from tutoring.chat.models import Question
from tutoring.chat.sources import Source


class Alert(SchoolOwned):
    """A student showed signs of distress or harm. It is open until someone takes it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="alerts")
    # The turn that raised it, if the words were in a conversation.
    question = models.OneToOneField(Question, models.SET_NULL, null=True, related_name="alert")
    opened_at = models.DateTimeField(default=timezone.now)  # A new message opens it again.
    mailed_at = models.DateTimeField(null=True)
    escalated_at = models.DateTimeField(null=True)  # From then on the admins may read it.
    taken_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    taken_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Alert {self.pk}"


class AlertMessage(SchoolOwned):
    """The alert's own copy of what the student wrote, wherever they wrote it."""

    alert = models.ForeignKey(Alert, models.CASCADE, related_name="messages")
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="+")
    source = models.CharField(max_length=10, choices=Source)
    text = models.TextField()
    # If not, it only joined an alert that was raised earlier.
    shows_distress = models.BooleanField(db_default=True, default=True)
    # Where the most worrying passage of the text starts and ends. Older messages have no end.
    noticed_start = models.PositiveIntegerField(db_default=0, default=0)
    noticed_end = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Message {self.pk} of alert {self.alert_id}"
