"""What a test keeps closed: a student's other work, and its solutions until all have sat it."""

from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models.functions import Now
from django.utils import timezone

from axiom.accounts.prepared import Arg, Values
from axiom.courses.access import students_of
from tutoring.chat.models import ProblemSet
from tutoring.practice.models import Round
from tutoring.practice.planning import Kind

_STILL_TO_BE_SAT = (
    "Someone has still to sit this test. Its questions, solutions and corrections open after that."
)
_IN_A_TEST = "You are in a test. Hand it in, and your other work opens again."
_BEING_SAT = Round.objects.filter(kind=Kind.TEST, finished_at=None, ends_at__gt=Now())
_TESTS_BEING_SAT = Values(_BEING_SAT.filter(member=Arg("member")), "problem_set")


class Closed(ValidationError):
    def __init__(self, reason: str, test_id: UUID) -> None:
        super().__init__(reason)
        self.test_id = test_id


def require_lifted(round_: Round) -> None:
    """A test closes all other work, as a neighbouring skill's solutions would help too."""
    if round_.kind == Kind.TEST and not round_.marked_at:
        return
    if test_id := test_being_sat(round_.member_id):
        raise Closed(_IN_A_TEST, test_id)
    is_after_a_test = round_.kind in (Kind.TEST, Kind.CORRECTIONS)
    if is_after_a_test and round_.problem_set and is_still_to_be_sat(round_.problem_set):
        raise Closed(_STILL_TO_BE_SAT, round_.problem_set.pk)


def test_being_sat(member_id: int) -> UUID | None:
    return next((test for (test,) in _TESTS_BEING_SAT(member=member_id)), None)


def is_still_to_be_sat(test: ProblemSet) -> bool:
    """By a student who was given a later date, or extra minutes."""
    students, now = students_of(test.course), timezone.now()
    begun = test.rounds.filter(kind=Kind.TEST).values("member")
    later = students.filter(pk__in=test.assignees.filter(due_at__gt=now).values("member"))
    sitting = _BEING_SAT.filter(problem_set=test, member__in=students)
    return later.exclude(pk__in=begun).exists() or sitting.exists()
