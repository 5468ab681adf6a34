"""The example school."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.crypto import salted_hmac

from axiom.accounts.access import key_digest
from axiom.accounts.demo_access import KEY_NAME, ROLES, SCHOOL
from axiom.accounts.models import ApiKey, Member, School, User
from axiom.accounts.scope import school_scope
from axiom.accounts.services import add_member
from axiom.courses.models import Course, Enrolment, HelpPolicy, ReviewPolicy
from axiom.courses.services import create_course, enrol
from axiom.site.demo import example_week
from axiom.site.demo.example_term import Term, Unit
from knowledge.bank.importing import jobs
from knowledge.bank.models import Exercise
from tutoring.assignments.marks import class_of
from tutoring.chat.models import Question
from tutoring.practice.models import Round

STARTER_BANK = Path(__file__).with_name("starter")
_COURSES: dict[str, dict[str, str]] = {
    "maths": {"help_policy": HelpPolicy.FULL},
    "physics": {"help_policy": HelpPolicy.GUIDED},
    "chemistry": {"help_policy": HelpPolicy.FULL, "review_policy": ReviewPolicy.HOLD_UNVERIFIED},
}


class Unsafe(Exception):
    """The demo would be let into what is not its own."""


@dataclass(frozen=True)
class Account:
    role: str
    login: str
    password: str


@dataclass(frozen=True)
class Demo:
    api_key: str
    accounts: list[Account]


@transaction.atomic
def set_up(*, with_bank: bool = True) -> Demo:
    """Make whatever is missing, and make the printed sign-ins work. The rest is left alone."""
    _require_no_real_school()
    school, _ = School.objects.get_or_create(slug=SCHOOL, defaults={"name": "Example School"})
    with school_scope(school.pk):
        courses = [
            Course.objects.get_or_create(
                slug=slug, defaults={"name": slug.title(), "subjects": [slug], **policies}
            )[0]
            for slug, policies in _COURSES.items()
        ]
        for course in courses if with_bank else ():
            jobs.schedule(course, STARTER_BANK / f"{course.slug}.csv")
        accounts = [_account(login, role, courses) for login, role in ROLES.items()]
        api_key = f"axiom_{_secret('api key')}"
        ApiKey.objects.update_or_create(
            digest=key_digest(api_key),
            defaults={"name": KEY_NAME, "is_active": True, "scopes": ApiKey.ALL_SCOPES},
        )
    return Demo(api_key, accounts)


def add_activity() -> None:
    """A term of example students' work, unless someone has already used the school."""
    with school_scope(School.objects.get(slug=SCHOOL).pk):
        used = Question.objects.all(), Exercise.objects.filter(in_bank=True), Round.objects.all()
        if not any(rows.exists() for rows in used):
            with example_week.without_jobs():
                teacher = Member.objects.get(user__username="demo-teacher")
                example_week.play(teacher)
                _add_term(teacher)


def _add_term(teacher: Member) -> None:
    """With a colleague's class too, for the teacher to compare as head of department."""
    Member.objects.filter(pk=teacher.pk).update(is_head=True)
    user = User.objects.create_user(
        f"example-{uuid4().hex[:8]}", first_name="Example", last_name="Colleague"
    )
    other = create_course(Course(name="Maths, second class"), add_member(user, Member.Role.TEACHER))
    example_week.example_students(6, [other], first=21)
    plans = tomllib.loads(Path(__file__).with_name("example_term.toml").read_text("utf-8"))
    for course in Course.objects.filter(Q(slug__in=_COURSES) | Q(pk=other.pk)):
        students = class_of(course)
        signed_in = [each for each in students if each.user.username in ROLES]
        units = [Unit(**unit) for unit in plans[course.practised_subjects[0]]]
        Term(course, students, fresh=signed_in).play(units[:-1] if course == other else units)


def _require_no_real_school() -> None:
    """Where the demo came first, it can be run again. A real school may also be called `demo`."""
    if settings.BEHIND_HTTPS:
        raise Unsafe("AXIOM_HTTPS is set, so this is a server, where the demo cannot be used.")
    if demo := School.objects.filter(slug=SCHOOL).first():
        with school_scope(demo.pk):
            if Member.objects.filter(user__username__in=ROLES).exists():
                return
    if real := School.objects.first():
        where = "AXIOM_DATA_DIR" if settings.EMBEDDED else "DATABASE_URL"
        raise Unsafe(f"This database holds {real}. Give the demo its own, with {where}.")


def _account(login: str, role: Member.Role, courses: list[Course]) -> Account:
    name = login.removeprefix("demo-")
    password = _secret(name)[:12]
    user, created = User.objects.get_or_create(
        username=login,
        defaults={
            "first_name": "Example",
            "last_name": name.title(),
            "email": f"{name}@example.org",
        },
    )
    if created:
        EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    elif not Member.objects.filter(user=user).exists():
        raise Unsafe(f"The login {login} belongs to someone outside the demo school.")
    # Setting a password that has not changed would sign the user out.
    if created or not user.check_password(password):
        user.set_password(password)
        user.save()
    member = add_member(user, role)
    for course in courses:
        enrol(course, member, Enrolment.Role.TEACHER if member.is_staff else Enrolment.Role.STUDENT)
    return Account(role.value, login, password)


def _secret(purpose: str) -> str:
    """The same at each run, and different in each installation."""
    return salted_hmac("axiom.demo", purpose, algorithm="sha256").hexdigest()
