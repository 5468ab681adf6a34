"""One student's cell of a Canvas gradebook, by the rules of its Score and Result services."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

SUBMISSION = "https://canvas.instructure.com/lti/submission"
POINTS = 10


@dataclass
class Cell:
    allowed_attempts: int | None = None
    submissions: list[datetime] = field(default_factory=list)
    grade: float | None = None  # out of POINTS
    result: dict | None = None  # what the Result service shows
    updated_at: datetime | None = None

    def grade_by_hand(self, points):
        maximum = self.result["resultMaximum"] if self.result else POINTS
        scaled = None if points is None else points * maximum / POINTS
        self.grade, self.result = points, {"resultScore": scaled, "resultMaximum": maximum}

    def refusal(self, score):
        if self.updated_at and datetime.fromisoformat(score["timestamp"]) < self.updated_at:
            return 400, b"The timestamp is before the last one"
        if _submitted_at(score) > timezone.now() + timedelta(minutes=1):
            return 400, b"The submission is in the future"
        if _is_new(score) and len(self.submissions) == self.allowed_attempts:
            return 422, b"No attempts are left"
        return None

    def take(self, score):
        if _is_new(score) and score["activityProgress"] in ("Submitted", "Completed"):
            self.submissions.append(_submitted_at(score))
        # Canvas does not ask who gave the grade that it keeps.
        if self.grade is None or not score.get(SUBMISSION, {}).get("prioritize_non_tool_grade"):
            self.grade = POINTS * score["scoreGiven"] / score["scoreMaximum"]
        self.result = {"resultScore": score["scoreGiven"], "resultMaximum": score["scoreMaximum"]}
        self.updated_at = datetime.fromisoformat(score["timestamp"])


def _is_new(score):
    return score.get(SUBMISSION, {}).get("new_submission", True)


def _submitted_at(score):
    given = score.get("submission", {}).get("submittedAt")
    given = given or score.get(SUBMISSION, {}).get("submitted_at")
    return datetime.fromisoformat(given) if given else timezone.now()
