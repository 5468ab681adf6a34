from django.db.models import OuterRef, Q, QuerySet, Subquery

from axiom.accounts.models import Member
from axiom.courses.access import taught_by
from axiom.courses.models import Course
from knowledge.bank.models import BankImport, Endorsement, Exercise

# Conditions on entries that have been through `with_decision`.
WAITING = Q(retired=False, decision=None)
FAILS_CHECK = WAITING & Q(solution__checks_passed=False)
KEEPS_CONVENTIONS = Q(retired=False, solution__keeps__gt="")
RETIRED_OR_WITHDRAWN = Q(retired=True) | Q(decision=False)


def curated_by(member: Member) -> QuerySet[Exercise]:
    return Exercise.objects.filter(in_bank=True, course__in=taught_by(member))


def imports_of(member: Member) -> QuerySet[BankImport]:
    return BankImport.objects.filter(course__in=taught_by(member)).defer("content")


def bank_entry(course: Course, fingerprint: str) -> Exercise | None:
    """The course's own entry for this very problem, whatever a teacher has said of its answer."""
    entries = Exercise.objects.filter(course=course, fingerprint=fingerprint, in_bank=True)
    return entries.select_related("solution").first()


def open_to(course: Course, path: str = "") -> Q:
    """The entries that a course's students may be given. `path` leads to the exercise."""
    either = Q(**{f"{path}course": course}) | Q(**{f"{path}shared": True})
    return either & Q(**{f"{path}in_bank": True, f"{path}retired": False})


def with_decision(entries: QuerySet[Exercise]) -> QuerySet[Exercise]:
    """Adds `Solution.approved` as `decision`, to filter by."""
    latest = Endorsement.objects.filter(solution=OuterRef("solution")).order_by("-pk")
    return entries.annotate(decision=Subquery(latest.values("approved")[:1]))
