from django.contrib.auth.models import AbstractUser
from django.db import models

from axiom.accounts.tenancy import SchoolOwned


class School(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=200)
    safety_contacts = models.TextField(blank=True)  # shown to a student in distress
    allows_web_search = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class User(AbstractUser):
    """A sign-in. It belongs to no school: what a person does in one hangs on their `Member`."""


class Member(SchoolOwned):
    class Role(models.TextChoices):
        STUDENT = "student"
        TEACHER = "teacher"
        ADMIN = "admin"

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    is_active = models.BooleanField("active", default=True)
    hears_alerts = models.BooleanField(default=False)
    is_head = models.BooleanField(db_default=False, default=False)  # of a department
    is_managed = models.BooleanField(default=False)  # the school made the sign-in
    roster_id = models.CharField(max_length=255, blank=True)  # in the school's own records

    lookup_field = "user"
    views_as_student = False  # for one request, by their own choice

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.user.get_full_name() or self.user.username

    @property
    def name_and_login(self) -> str:
        name, login = self.user.get_full_name(), self.user.username
        return f"{name} ({login})" if name else login

    @property
    def is_staff(self) -> bool:
        return self.role != self.Role.STUDENT and not self.views_as_student

    @property
    def is_admin(self) -> bool:
        return self.role == self.Role.ADMIN and not self.views_as_student

    @property
    def sees_totals(self) -> bool:
        """Of every class, without a student's name or work."""
        return self.is_admin or (self.is_staff and self.is_head)

    @property
    def has_school_password(self) -> bool:
        """A student who adds an e-mail address has made the account their own."""
        return self.is_managed and self.role == self.Role.STUDENT and not self.user.email


class ApiKey(SchoolOwned):
    class Scope(models.TextChoices):
        SOLVE = "solve", "Solve, mark and ask the documents"
        READ_COURSES = "courses:read", "Read courses and enrolments"
        WRITE_COURSES = "courses:write", "Change courses and enrolments"
        READ_CONVERSATIONS = "conversations:read", "Read conversations, ratings and own uploads"
        WRITE_CONVERSATIONS = "conversations:write", "Ask and rate for students"
        READ_BANK = "bank:read", "Read the bank, with its solutions"
        WRITE_BANK = "bank:write", "Change the bank"
        READ_DOCUMENTS = "documents:read", "List documents"
        WRITE_DOCUMENTS = "documents:write", "Upload, hide and delete documents"
        READ_SETS = "problem-sets:read", "Read problem sets and their results"
        WRITE_SETS = "problem-sets:write", "Change problem sets"
        READ_PRACTICE = "practice:read", "Read skills, practice and mastery"
        WRITE_PRACTICE = "practice:write", "Practise for students"
        READ_REVIEWS = "reviews:read", "Read the review queue"
        WRITE_REVIEWS = "reviews:write", "Approve, correct and reject for teachers"
        READ_INSIGHTS = "insights:read", "Read class insights"
        READ_ALERTS = "alerts:read", "Read safety alerts, and the messages in them"

    # Alerts are never part of "all": someone who may read them has to grant that scope.
    ALL_SCOPES = " ".join(scope for scope in Scope.values if scope != "alerts:read")

    name = models.CharField(max_length=100, help_text="What uses this key, such as Moodle.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = models.TextField(default=Scope.SOLVE.value)  # separated by spaces
    is_active = models.BooleanField(default=True)
    made_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    lookup_field = "digest"

    class Meta:
        verbose_name = "API key"

    def __str__(self) -> str:
        return self.name

    def has_scope(self, scope: str) -> bool:
        return scope in self.scopes.split()

    @property
    def is_narrow(self) -> bool:
        """It may ask for a student, but nothing that it is told may draw on their own material."""
        return not self.has_scope(self.Scope.READ_CONVERSATIONS)


class AuditEntry(SchoolOwned):
    """Who did what. It holds words, not keys, so it outlives whatever it names."""

    actor = models.CharField(max_length=500)
    action = models.CharField(max_length=200)
    subject = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.actor}: {self.action}"
