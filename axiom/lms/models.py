from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course
from tutoring.chat.models import ProblemSet

URL_LENGTH = 1000


class Platform(SchoolOwned):
    """A school's LMS. It has URLs of its own, so that no school can claim another's issuer."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=100)
    origins = models.TextField()  # where its pages are, one a line: only these may frame Axiom
    issuer = models.CharField(max_length=255, blank=True)
    client_id = models.CharField("client ID", max_length=255, blank=True)
    deployment_ids = models.TextField("deployment IDs", blank=True)
    authorization_url = models.CharField("authorisation URL", max_length=URL_LENGTH, blank=True)
    token_url = models.CharField("access token URL", max_length=URL_LENGTH, blank=True)
    token_audience = models.CharField(max_length=255, blank=True)
    keys_url = models.CharField("public keyset URL", max_length=URL_LENGTH, blank=True)
    is_active = models.BooleanField("active", default=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_registered(self) -> bool:
        return bool(self.client_id)

    def tool_url(self, page: str, *args: str) -> str:
        path = reverse(f"lms:{page}", args=[self.school.slug, self.pk, *args])
        return f"{settings.SITE_URL}{path}"


class SigningKey(SchoolOwned):
    id = models.UUIDField(primary_key=True, default=uuid4)
    private_pem = models.TextField()
    retired_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.pk)


class SignOn(SchoolOwned):
    """A school's OpenID Connect provider."""

    name = models.CharField(max_length=100)
    issuer = models.CharField(max_length=255)
    client_id = models.CharField("client ID", max_length=255)
    client_secret = models.CharField(max_length=1000)
    domains = models.TextField("e-mail domains", blank=True)
    is_active = models.BooleanField("active", default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school"], name="one_sign_on")]

    def __str__(self) -> str:
        return self.name


class Identity(SchoolOwned):
    """Who a member is to an LMS or a sign-on provider."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school", "issuer", "subject"], name="one_identity")
        ]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class CourseLink(SchoolOwned):
    """The course that stands for one of the LMS's, which LTI calls a context."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="links")
    context_id = models.CharField(max_length=255)
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    roster_url = models.CharField(max_length=URL_LENGTH, blank=True)
    roster_tried_at = models.DateTimeField(null=True)
    roster_error = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "context_id"], name="one_course_a_context")
        ]

    def __str__(self) -> str:
        return f"{self.course} in {self.platform}"


class LineItem(SchoolOwned):
    """The column of the LMS's gradebook that a problem set fills."""

    link = models.ForeignKey(CourseLink, models.CASCADE, related_name="line_items")
    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="line_items")
    url = models.CharField(max_length=URL_LENGTH)
    reads_results = models.BooleanField(default=False)  # to keep a teacher's grade in Canvas
    # These two change whenever a problem is added or removed, and every score with them.
    problem_count = models.PositiveIntegerField(default=0)
    last_problem = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "url"], name="one_line_item")]

    def __str__(self) -> str:
        return self.url


class Score(SchoolOwned):
    """A student's cell in that column. Its value is worked out when it is sent."""

    line_item = models.ForeignKey(LineItem, models.CASCADE, related_name="scores")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(null=True, db_index=True)
    accepted = models.CharField(max_length=20, blank=True)  # what the LMS is known to hold: 2/5
    offered = models.TextField(blank=True)  # each value of Axiom's that it may hold: 1/5 2/5
    submitted_at = models.DateTimeField(null=True)  # the date that it was last given for the work
    failures = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["line_item", "identity"], name="one_score")]

    def __str__(self) -> str:
        return f"{self.identity} in {self.line_item}"
