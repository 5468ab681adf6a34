"""A student's round of a set: starting it, and for a test, its clock and its closing."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.access import require_open
from tutoring.assignments.marks import due_for
from tutoring.assignments.models import Assignee
from tutoring.chat.models import ProblemSet
from tutoring.practice.models import Round
from tutoring.practice.planning import Kind
from tutoring.practice.services import rounds, tests


@transaction.atomic
def round_for(problem_set: ProblemSet, member: Member) -> Round:
    """The one to work in now: the homework, the test, or the test's corrections."""
    require_open(problem_set.course)
    rounds.lock(member.pk)
    kind, ends_at, now = Kind.HOMEWORK, None, timezone.now()
    if problem_set.is_test:
        sat = test_of(problem_set, member)
        if sat and sat.marked_at:
            kind = Kind.CORRECTIONS
        elif not sat and has_closed(problem_set, member.pk):
            raise ValidationError("This test has closed. Ask your teacher if you can have longer.")
        else:
            kind, ends_at = Kind.TEST, _end(problem_set, member.pk, now)
    round_, _ = Round.objects.get_or_create(
        problem_set=problem_set,
        member=member,
        kind=kind,
        defaults={"course": problem_set.course, "skills": [], "ends_at": ends_at},
    )
    round_.member, round_.course, round_.problem_set = member, problem_set.course, problem_set
    return round_


def test_of(problem_set: ProblemSet, member: Member) -> Round | None:
    return problem_set.rounds.filter(member=member, kind=Kind.TEST).first()


def minutes_for(problem_set: ProblemSet, member_id: int) -> int:
    return (problem_set.minutes or 0) + _terms(problem_set, member_id).extra_minutes


def has_closed(problem_set: ProblemSet, member_id: int) -> bool:
    due = due_for(problem_set, _terms(problem_set, member_id).due_at)
    return bool(due and due <= timezone.now())


def mark_if_closed(round_: Round) -> None:
    """A test is marked when it has closed for its student, and their own time is up."""
    if not (round_.problem_set and round_.ends_at):
        return
    is_over = round_.finished_at or round_.ends_at + tests.GRACE < timezone.now()
    if is_over and not round_.marked_at and has_closed(round_.problem_set, round_.member_id):
        tests.mark(round_)


def mark_closed_tests() -> None:
    waiting = Round.objects.filter(
        kind=Kind.TEST, marked_at=None, problem_set__due_at__lte=timezone.now()
    )
    for round_ in waiting.select_related("problem_set", "course", "member"):
        mark_if_closed(round_)


@transaction.atomic
def give_longer(
    problem_set: ProblemSet, member: Member, due_at: datetime | None, extra_minutes: int = 0
) -> None:
    """What is left out stays as it was, unless both are, which takes it all back.

    A test that was handed in opens again, if that leaves its student time.
    """
    rounds.lock(member.pk)
    sat = test_of(problem_set, member)
    if sat and sat.marked_at:
        raise ValidationError(f"{member} has had their marks, so cannot be given longer.")
    if due_at or extra_minutes:
        had = _terms(problem_set, member.pk)
        due_at, extra_minutes = due_at or had.due_at, extra_minutes or had.extra_minutes
    Assignee.objects.update_or_create(
        problem_set=problem_set,
        member=member,
        defaults={"due_at": due_at, "extra_minutes": extra_minutes},
    )
    follow_dates(problem_set)
    problem_set.rounds.filter(member=member, kind=Kind.TEST).update(finished_at=None)


@transaction.atomic
def close(test: ProblemSet) -> None:
    """Those who were given a later date keep it."""
    now = timezone.now()
    test.due_at = min(test.due_at or now, now)
    test.save(update_fields=["due_at"])
    follow_dates(test)


def follow_dates(problem_set: ProblemSet) -> None:
    """Reset a test's clocks, and keep its entries closed in the chat until everyone is done."""
    if not problem_set.is_test:
        return
    dates = [problem_set.due_at, *problem_set.assignees.values_list("due_at", flat=True)]
    last = max(filter(None, dates), default=None)
    problem_set.solutions_open_on = last and timezone.localdate(last) + timedelta(days=1)
    problem_set.save(update_fields=["solutions_open_on"])  # Always lock a set before its rounds.
    for round_ in problem_set.rounds.filter(kind=Kind.TEST, marked_at=None):
        round_.ends_at = _end(problem_set, round_.member_id, round_.created_at)
        round_.save(update_fields=["ends_at"])


def _terms(problem_set: ProblemSet, member_id: int) -> Assignee:
    return problem_set.assignees.filter(member=member_id).first() or Assignee()


def _end(test: ProblemSet, member_id: int, started: datetime) -> datetime:
    """A late start is cut short by the closing time, but extra minutes run on past it."""
    terms, end = _terms(test, member_id), started + timedelta(minutes=test.minutes or 0)
    return min(end, due_for(test, terms.due_at) or end) + timedelta(minutes=terms.extra_minutes)
