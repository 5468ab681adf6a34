"""Assignment and Grade Services 2.0: problem-set scores, sent to the LMS's gradebook.

A score that is owed is a row with a `due_at`, so it is sent whichever process dies.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from axiom.courses.models import Enrolment
from axiom.lms.errors import Refused
from axiom.lms.lti import gradebook
from axiom.lms.lti.gradebook import Grade
from axiom.lms.models import Identity, LineItem, Score
from tutoring.assignments import marks
from tutoring.chat.models import ProblemSet

MAX_FAILURES = 20  # about three days
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=6)
_LEASE = timedelta(minutes=5)
_NEVER_SENT = "0/0"  # what the first release stored as accepted for an empty set
_KEPT = "Canvas holds a grade that Axiom did not send. To replace it, clear it there and sync."


def mark_due(item: LineItem, member_ids: Iterable[int]) -> list[int]:
    """Mark these members' scores as due to be sent, and return the scores' ids."""
    students = Identity.objects.filter(
        issuer=item.link.platform.issuer,
        member__in=member_ids,
        member__enrolments__course=item.link.course_id,
        member__enrolments__role=Enrolment.Role.STUDENT,
    )
    owed = {"due_at": timezone.now(), "failures": 0}
    return [item.scores.update_or_create(identity=each, defaults=owed)[0].pk for each in students]


def mark_changed_sets_due() -> None:
    """Mark scores as due in each gradebook column that is new, or whose set has changed."""
    items = LineItem.objects.select_related("problem_set__course")
    sizes = marks.sizes(ProblemSet.objects.filter(pk__in=items.values("problem_set")))
    for item in items:
        if (size := sizes[item.problem_set_id]) == (item.problem_count, item.last_problem):
            continue
        started = [r.member.pk for r in marks.class_sheet(item.problem_set).rows if r.has_started]
        with transaction.atomic():
            mark_due(item, [*started, *item.scores.values_list("identity__member", flat=True)])
            item.problem_count, item.last_problem = size
            item.save(update_fields=["problem_count", "last_problem"])


def due() -> QuerySet[Score]:
    return Score.objects.filter(
        due_at__lte=timezone.now(), line_item__link__platform__is_active=True
    )


def send(score_id: int) -> None:
    """Send one score if it is due. A lease on `due_at` keeps two workers from both sending it."""
    if not (score := due().filter(pk=score_id).first()):
        return
    now = timezone.now()
    # `accepted` is cleared because, if this process dies, the LMS may hold either value.
    sent = {*score.offered.split(), *score.accepted.split()} - {_NEVER_SENT}
    claim = Score.objects.filter(pk=score.pk, due_at=score.due_at)
    if not claim.update(due_at=now + _LEASE, accepted="", offered=" ".join(sent)):
        return
    # If the student's standing changes meanwhile, `due_at` moves and the score stays owed.
    ours = Score.objects.filter(pk=score.pk, due_at=now + _LEASE)
    grade = _grade(score)
    try:
        if grade.out_of and str(grade) != score.accepted:
            if gradebook.holds_another_grade(score, sent):
                ours.update(due_at=None, failures=0, error=_KEPT)
                return
            _write(score, grade, sent)
    except Refused as error:
        wait = min(_FIRST_WAIT * 2**score.failures, _LONGEST_WAIT)
        failures = score.failures + 1
        again = now + wait if failures < MAX_FAILURES else None
        ours.update(due_at=again, failures=failures, error=str(error))
    else:
        ours.update(due_at=None, accepted=str(grade) if grade.out_of else "", failures=0, error="")


def _write(score: Score, grade: Grade, sent: set[str]) -> None:
    row, offered = Score.objects.filter(pk=score.pk), " ".join({*sent, str(grade)})
    row.update(offered=offered)  # the reply may be lost
    gradebook.write(score, grade, replaces_ours=bool(sent))
    row.update(submitted_at=grade.earned_at or score.submitted_at)
    # Another worker may have begun on a newer score, and then both values stay on offer.
    row.filter(offered=offered).update(offered=str(grade))


def _grade(score: Score) -> Grade:
    """It is out of 0, and so is not sent, if the set is not theirs or is a test yet to close."""
    rows = marks.sheet(score.line_item.problem_set, [score.identity.member]).rows
    if not (rows and rows[0].is_marked):
        return Grade(0, 0, None)
    return Grade(rows[0].score, rows[0].out_of, rows[0].earned_at)
