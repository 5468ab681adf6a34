from uuid import uuid4

from django.db import models

from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course
from tutoring.assignments.worksheets.records import Sheet
from tutoring.chat.models import ProblemSet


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
