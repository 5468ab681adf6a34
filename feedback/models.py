from uuid import uuid4

from django.db import models

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from knowledge.bank.models import Exercise, Solution
from tutoring.chat.models import Delivery, Question


class Card(SchoolOwned):
    """One exercise that needs a teacher, however many students it concerns."""

    class Decision(models.TextChoices):
        APPROVED = "approved"
        CORRECTED = "corrected"
        REJECTED = "rejected"
        CLOSED = "closed"  # with the answer left as it was
        LAPSED = "lapsed"  # nobody waited on it, and no teacher got to it

    id = models.UUIDField(primary_key=True, default=uuid4)
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="cards")
    decision = models.CharField(max_length=10, choices=Decision, blank=True)  # blank while open
    decided_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    # Equal for questions that differ only in their numbers.
    wording = models.CharField(max_length=64, blank=True, db_default="", default="")
    holding = models.BooleanField(default=False)  # its review graph has yet to finish
    # The answer under review, as it stood before any decision.
    solution = models.ForeignKey(Solution, models.CASCADE, null=True, related_name="+")
    verdict = models.CharField(max_length=20, blank=True)
    overturned = models.BooleanField(default=False)  # rejected, or given another final answer
    # What an undo puts back. `was_in_bank` is None if the decision was made outside the queue.
    was_approved = models.BooleanField(null=True)
    was_in_bank = models.BooleanField(null=True)
    earlier_note = models.TextField(blank=True)  # the note of the previous decision
    undone_note = models.TextField(blank=True, db_default="", default="")  # to edit and send again

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["exercise"], condition=models.Q(decision=""), name="one_open_card"
            )
        ]

    def __str__(self) -> str:
        return str(self.exercise)

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(concern.get_reason_display() for concern in self.concerns.all()))

    @property
    def current_verdict(self) -> str:
        """Of the answer that a decision would act on, which may be newer than `solution`."""
        return _verdict_of(self.exercise.solution)

    def set_solution(self, solution: Solution | None) -> None:
        self.solution, self.verdict = solution, _verdict_of(solution)


def _verdict_of(solution: Solution | None) -> str:
    return (solution and solution.as_answer().verdict) or ""


class Concern(SchoolOwned):
    """Why one student's question is on a card."""

    class Reason(models.TextChoices):
        HELD = "held", "Held for you"
        SENT = "sent", "Sent by a student"
        DISPUTED = "disputed", "Disputed"
        COMMENTED = "commented", "Commented on"
        FAILED = "failed", "Failed a check"
        REOPENED = "reopened", "Decision undone"
        RELEASED = "released", "Released unreviewed"
        UNCHECKED = "unchecked", "Not checked"
        GUESSED = "guessed", "Reading unconfirmed"
        AUDIT = "audit", "Spot check"

    # The student has been told that they will hear from their teacher.
    WAITING = (Reason.HELD, Reason.SENT, Reason.DISPUTED, Reason.FAILED, Reason.REOPENED)
    # The card names the student, and a private reply reaches them. The rest only saw the answer.
    PERSONAL = (*WAITING, Reason.COMMENTED)

    card = models.ForeignKey(Card, models.CASCADE, related_name="concerns")
    question = models.ForeignKey(Question, models.CASCADE, related_name="concerns")
    reason = models.CharField(max_length=10, choices=Reason)
    comment = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_reason_display()

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self.Reason(self.reason)]


_EXPLANATIONS = {
    Concern.Reason.HELD: "Nobody sees this answer until you decide.",
    Concern.Reason.SENT: "A student has asked for your help.",
    Concern.Reason.DISPUTED: "A student thinks that the answer is wrong.",
    Concern.Reason.COMMENTED: "A student has written to you about the answer.",
    Concern.Reason.FAILED: "The working failed Axiom's check, so students have no answer.",
    Concern.Reason.REOPENED: "Students saw a change that was then taken back.",
    Concern.Reason.RELEASED: "Students got this held answer when the review policy changed.",
    Concern.Reason.UNCHECKED: "Students have seen this answer, and no check covers all of it.",
    Concern.Reason.GUESSED: "The calculation passed, but the question may have been misread.",
    Concern.Reason.AUDIT: "A verified answer, drawn at random to test the green tick.",
}


class Photo(SchoolOwned):
    """A student's written work, for their teacher. No model reads it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    concern = models.ForeignKey(Concern, models.CASCADE, related_name="photos")
    content = models.BinaryField()  # a JPEG that Axiom encoded, with no metadata

    def __str__(self) -> str:
        return f"Photo {self.pk}"


class Rating(SchoolOwned):
    class Opinion(models.TextChoices):
        HELPFUL = "helpful"
        UNHELPFUL = "unhelpful", "Not helpful"
        WRONG = "wrong", "I think it's wrong"

    delivery = models.OneToOneField(Delivery, models.CASCADE, related_name="rating")
    opinion = models.CharField(max_length=10, choices=Opinion)
    comment = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.get_opinion_display()


class Digest(SchoolOwned):
    """A teacher's subscription to the daily e-mail about their queue."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="digest")
    sent_on = models.DateField(null=True)

    def __str__(self) -> str:
        return f"Digest for {self.member}"
