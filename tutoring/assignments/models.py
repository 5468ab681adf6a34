from uuid import uuid4

from django.db import models

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course
from tutoring.assignments.worksheets.records import Sheet
from tutoring.chat.models import ProblemSet


class Assignee(SchoolOwned):
    """A student who was chosen for a set that is only for some, or who was given longer."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="assignees")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(null=True, blank=True)
    extra_minutes = models.PositiveSmallIntegerField(default=0)  # in a test

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["problem_set", "member"], name="assigned_once")
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.problem_set}"


class Worksheet(SchoolOwned):
    """The questions of a teacher's file, on their way to being a set. The file is not kept."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    course = models.ForeignKey(Course, models.CASCADE, related_name="worksheets")
    body = models.JSONField()
    lease_until = models.DateTimeField()  # of the job that checks its rows
    problem_set = models.OneToOneField(ProblemSet, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.sheet.title or "Worksheet"

    @property
    def sheet(self) -> Sheet:
        return Sheet.model_validate(self.body)
