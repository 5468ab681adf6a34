"""Writes one score to a platform's gradebook, with the care that Canvas needs.

Unless told otherwise, Canvas takes every score as a new submission, dated now. It refuses one when
the student has no attempts left, and overwrites a teacher's grade. Its `prioritize_non_tool_grade`
protects any grade that is there, Axiom's own too, so it cannot be set on every score: Axiom reads
the cell first, to see whose grade it holds. Other platforms ignore the extension.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from math import isclose
from urllib.parse import urlencode, urlsplit

from django.utils import timezone

from axiom.lms.claims import RESULT_SCOPE, SCORE_SCOPE, Results
from axiom.lms.errors import Refused
from axiom.lms.lti import calls
from axiom.lms.models import Score

_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


@dataclass(frozen=True)
class Grade:
    solved: int
    out_of: int
    earned_at: datetime | None  # when the student gave the last answer that counts

    def __str__(self) -> str:
        return f"{self.solved}/{self.out_of}"


def holds_another_grade(score: Score, ours: Collection[str]) -> bool:
    """Whether the cell has a grade that is none of `ours`, which are written as 2/5."""
    item = score.line_item
    if not item.reads_results:
        return False
    response = calls.call_service(
        item.link.platform,
        RESULT_SCOPE,
        "GET",
        _url(item.url, "results", user_id=score.identity.subject),
        {"Accept": "application/vnd.ims.lis.v2.resultcontainer+json"},
    )
    return any(
        not any(isclose(held.score, Fraction(value) * (held.maximum or 1)) for value in ours)
        for held in calls.parse(Results, response).root
        if held.score is not None
    )


def write(score: Score, grade: Grade, replaces_ours: bool) -> None:
    """Only a student's own answer is a submission, so a re-mark cannot make anyone late."""
    is_new = grade.earned_at not in (None, score.submitted_at)
    try:
        _post(score, grade, is_new, replaces_ours)
    except Refused as error:
        if not (is_new and error.status == 422):
            raise
        _post(score, grade, False, replaces_ours)  # no attempts are left, but the grade can change


def _post(score: Score, grade: Grade, is_new: bool, replaces_ours: bool) -> None:
    # Canvas makes no submission of a score that is only InProgress.
    unfinished = "Submitted" if grade.solved else "InProgress"
    extension: dict[str, object] = {
        "new_submission": is_new,
        "prioritize_non_tool_grade": not replaces_ours,
    }
    body = {
        "userId": score.identity.subject,
        "scoreGiven": grade.solved,
        "scoreMaximum": grade.out_of,
        "activityProgress": "Completed" if grade.solved == grade.out_of else unfinished,
        "gradingProgress": "FullyGraded",  # a platform may ignore any other score
        "timestamp": timezone.now().isoformat(timespec="microseconds"),
        _CANVAS_SUBMISSION: extension,
    }
    if at := grade.earned_at or score.submitted_at:
        extension["submitted_at"] = at.isoformat(timespec="microseconds")
        body["submission"] = {"submittedAt": extension["submitted_at"]}
    calls.call_service(
        score.line_item.link.platform,
        SCORE_SCOPE,
        "POST",
        _url(score.line_item.url, "scores"),
        {"Content-Type": "application/vnd.ims.lis.v1.score+json"},
        json=body,
    )


def _url(line_item: str, service: str, **query: str) -> str:
    url = urlsplit(line_item)  # Moodle's has a query, which must stay last
    queries = "&".join(filter(None, [url.query, urlencode(query)]))
    return url._replace(path=f"{url.path.rstrip('/')}/{service}", query=queries).geturl()
