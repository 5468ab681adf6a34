from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from solver.answer import Conventions
from solver.dialects import Dialect

INVITATION_LIFE = timedelta(days=30)
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no 0, O, 1, I or L: it is copied by hand


def new_join_code() -> str:
    return get_random_string(8, _CODE_LETTERS)


def new_invitation_code() -> str:
    return get_random_string(20, _CODE_LETTERS)


class HelpPolicy(models.TextChoices):
    """From the loosest to the strictest."""

    FULL = "full", "Full solution, at once"
    GUIDED = "guided", "Guided: a hint or step at a time, and the solution after real attempts"
    HINTS = "hints", "Hints only: never the last step"


class ReviewPolicy(models.TextChoices):
    AFTERWARDS = "afterwards", "Answer at once, and let me review afterwards"
    HOLD_UNVERIFIED = "hold_unverified", "Hold answers that are not verified until I review them"
    HOLD_ALL = "hold_all", "Hold every answer until I review it"


class Subject(models.TextChoices):
    MATHS = "maths"
    PHYSICS = "physics"
    CHEMISTRY = "chemistry"


_SUBJECTS_IN_A_NAME = {
    "math": [Subject.MATHS],
    "phys": [Subject.PHYSICS],
    "chem": [Subject.CHEMISTRY],
    "science": [Subject.PHYSICS, Subject.CHEMISTRY],
}


class Course(SchoolOwned):
    name = models.CharField(max_length=100)
    slug = models.SlugField(max_length=100, editable=False)
    join_code = models.CharField(max_length=8, unique=True, default=new_join_code, editable=False)
    is_archived = models.BooleanField(default=False, editable=False)
    help_policy = models.CharField(max_length=20, choices=HelpPolicy, default=HelpPolicy.GUIDED)
    review_policy = models.CharField(
        max_length=20, choices=ReviewPolicy, default=ReviewPolicy.AFTERWARDS
    )
    gravity = models.FloatField(
        "Gravity g, in m/s²",
        default=Conventions().gravity,
        validators=[MinValueValidator(9.7), MaxValueValidator(10)],
        help_text="A value in the question wins.",
    )
    significant_figures = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(10)],
        help_text="Of science answers. Leave it empty to follow the figures in the question.",
    )
    angles = models.CharField(
        "An angle with no unit, as in sin 30",
        max_length=7,
        blank=True,
        choices={"": "Guess, and say so", "degrees": "Is in degrees", "radians": "Is in radians"},
    )
    words = models.CharField(
        "Words and notation",
        max_length=10,
        default="british",
        choices={
            "british": "British: HCF, gradient, ×, £",
            "american": "American: GCF, slope, ·, $",
        },
    )
    decimal_mark = models.CharField(
        max_length=5, default="point", choices={"point": "Point: 2.5", "comma": "Comma: 2,5"}
    )
    subjects = models.JSONField(default=list, blank=True)  # read it through `practised_subjects`

    lookup_field = "join_code"

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["school", "slug"], name="one_course_a_slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def conventions(self) -> Conventions:
        return Conventions.model_validate(
            {
                "gravity": self.gravity,
                "significant_figures": self.significant_figures,
                "angles": self.angles or None,
            }
        )

    @property
    def dialect(self) -> Dialect:
        return Dialect.model_validate({"words": self.words, "decimal_mark": self.decimal_mark})

    @property
    def practised_subjects(self) -> list[str]:
        """Those that were chosen, or else those that its name suggests, or else maths."""
        name = self.name.lower()
        named = [s for word, some in _SUBJECTS_IN_A_NAME.items() if word in name for s in some]
        wanted = self.subjects or named or [Subject.MATHS]
        return [subject for subject in Subject.values if subject in wanted]


class Enrolment(SchoolOwned):
    class Role(models.TextChoices):
        STUDENT = "student"
        TEACHER = "teacher"

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    member = models.ForeignKey(Member, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=10, choices=Role)
    # False if a teacher's roster added a managed student who was not already theirs. That teacher
    # cannot reset the student's password until the enrolment is confirmed.
    is_confirmed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "member"], name="one_enrolment")]

    def __str__(self) -> str:
        return f"{self.member} in {self.course}"


class Removal(SchoolOwned):
    """A student was taken out of a course. While they are out, its code does not let them in."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="removals")
    member = models.ForeignKey(Member, models.CASCADE, related_name="removals")
    was_confirmed = models.BooleanField()  # or removing and adding back would confirm anyone

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "member"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.member} from {self.course}"


class Invitation(SchoolOwned):
    email = models.EmailField("E-mail address")
    role = models.CharField(max_length=10, choices=Member.Role, default=Member.Role.TEACHER)
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    first_name = models.CharField(max_length=150, blank=True)
    last_name = models.CharField(max_length=150, blank=True)
    roster_id = models.CharField(max_length=255, blank=True)
    code = models.CharField(max_length=20, unique=True, default=new_invitation_code)
    invited_by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    mailed_at = models.DateTimeField(null=True)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")  # who accepted

    lookup_field = "code"

    class Meta:
        indexes = [models.Index(fields=["email"], name="invitations_by_email")]

    def __str__(self) -> str:
        return f"{self.email} as {self.role}" + (f" in {self.course}" if self.course else "")

    @property
    def link(self) -> str:
        return f"{settings.SITE_URL}{reverse('courses:invitation', args=[self.code])}"

    @property
    def expires_at(self) -> datetime:
        return self.created_at + INVITATION_LIFE
