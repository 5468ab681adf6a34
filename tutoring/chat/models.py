"""The chat's tables. Only `services` writes to them."""

from dataclasses import fields
from functools import cached_property
from typing import Literal, Self
from uuid import UUID, uuid4

from django.db import models
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course, HelpPolicy
from knowledge.bank.finding.close_match import CloseMatch, similar
from knowledge.bank.models import Exercise, Solution
from knowledge.documents.models import Document
from knowledge.search.vectors import VectorField
from solver.answer import Answer, Record, Similar
from tutoring.agents.tracing import Span
from tutoring.coach.inputs import PartProgress


class Miss(Record):
    """What `Question.miss` holds. A change that old rows do not fit needs a new version."""

    version: Literal[1] = 1
    answer: Answer


class Spans(Record):
    """What `Trace.body` holds."""

    version: Literal[1] = 1
    spans: tuple[Span, ...]


class ProblemSet(SchoolOwned):
    """Homework or a test. Its policy holds wherever one of its questions is asked.

    Its bank entries are `problems`. What is answered in a box, and not in the chat, has a `Slot`.
    """

    class Kind(models.TextChoices):
        HOMEWORK = "homework"
        TEST = "test"

    id = models.UUIDField(primary_key=True, default=uuid4)
    course = models.ForeignKey(Course, models.CASCADE, related_name="problem_sets")
    title = models.CharField(max_length=100)
    help_policy = models.CharField(max_length=20, choices=HelpPolicy, default=HelpPolicy.GUIDED)
    solutions_open_on = models.DateField(null=True, blank=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.HOMEWORK)
    is_draft = models.BooleanField(default=False)
    opens_at = models.DateTimeField(null=True, blank=True)  # before which no student sees it
    due_at = models.DateTimeField(null=True, blank=True)  # when a test closes
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)  # a test's time limit
    until_mastered = models.BooleanField(default=False)
    needs_working = models.BooleanField(default=False)
    entries_in_chat = models.BooleanField(default=True)  # even those that would fit a box
    varies_entries = models.BooleanField(default=False)
    is_for_some = models.BooleanField(default=False)  # only those who have an `Assignee`

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    @property
    def entry_ids(self) -> list[UUID]:
        return [problem.exercise_id for problem in self.problems.all()]

    @property
    def is_test(self) -> bool:
        return self.kind == self.Kind.TEST

    @property
    def is_scheduled(self) -> bool:
        return bool(self.opens_at and self.opens_at > timezone.now())

    @property
    def is_past_due(self) -> bool:
        return bool(self.due_at and self.due_at <= timezone.now())

    @property
    def is_out(self) -> bool:
        """Students can see it."""
        return not (self.is_draft or self.is_scheduled)

    @property
    def is_running(self) -> bool:
        """Its solutions have yet to open."""
        return not self.solutions_open_on or self.solutions_open_on > timezone.localdate()


class SetProblem(SchoolOwned):
    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="problems")
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="set_problems")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["problem_set", "exercise"], name="set_once")]

    def __str__(self) -> str:
        return f"{self.exercise} in {self.problem_set}"

    @property
    def is_withdrawn(self) -> bool:
        """Its entry was rejected or retired, or now fails a check, so nobody can finish it."""
        if self.exercise.retired or not (solution := self.exercise.solution):
            return True
        return solution.approved is False or (
            solution.approved is None and solution.checks_passed is False
        )


class Conversation(SchoolOwned):
    id = models.UUIDField(primary_key=True, default=uuid4)
    course = models.ForeignKey(Course, models.CASCADE, related_name="conversations")
    member = models.ForeignKey(Member, models.CASCADE, related_name="conversations")
    problem_set = models.ForeignKey(ProblemSet, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=60, blank=True)
    last_seq = models.PositiveIntegerField(default=0)
    # The problem that messages are about. It changes only when the student starts another.
    in_hand = models.ForeignKey("Question", models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["course", "member", "id"], name="conversations_by_member")]

    def __str__(self) -> str:
        return self.title or "New conversation"


class Question(SchoolOwned):
    class State(models.TextChoices):
        PENDING = "pending"
        HELD = "held"
        SETTLED = "settled"

    class Referral(models.TextChoices):
        WAITING = "waiting", "Sent to your teacher. This page will update when they reply."
        DECLINED = "declined", "Your teacher has looked at this, and has not given an answer."

    id = models.UUIDField(primary_key=True, default=uuid4)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="questions")
    client_id = models.UUIDField()
    text = models.TextField()
    in_portal = models.BooleanField(db_default=False, default=False)  # and not through the API
    # It came with an API key that may not read the student's uploads or other messages.
    by_narrow_key = models.BooleanField(db_default=False, default=False)
    # What the distress check made of it: a `Concern`, or blank if it has yet to be checked.
    concern = models.CharField(max_length=10, blank=True, db_default="", default="")
    # It is part of a safety alert, and so only for its student and those who may read alerts.
    is_private = models.BooleanField(db_default=False, default=False)
    restated = models.TextField(blank=True)  # the problem, where the text only led to it
    practice = models.BooleanField(default=False)  # the student wants to try it themselves
    is_problem = models.BooleanField(default=True)  # so later messages may follow it up
    about = models.ForeignKey("self", models.CASCADE, null=True, related_name="follow_ups")
    remark = models.JSONField(null=True)  # the coach's
    move = models.CharField(max_length=10, blank=True, db_default="", default="")  # a `Move`
    # Of a problem that a skill wrote, so that the next can be harder or easier.
    skill = models.CharField(max_length=100, blank=True, db_default="", default="")
    level = models.PositiveSmallIntegerField(null=True)
    # The ids of the skills that the problem seems to be about, best first, between spaces.
    recognised = models.TextField(blank=True, db_default="", default="")
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    lease_until = models.DateTimeField()
    runs = models.PositiveSmallIntegerField(default=0)
    needs_model = models.BooleanField(default=False)  # so it waits in a queue of its own
    exercise = models.ForeignKey(Exercise, models.SET_NULL, null=True, related_name="questions")
    # The homework whose question, with this student's own numbers, the answer would give away.
    gives_away = models.ForeignKey(ProblemSet, models.SET_NULL, null=True, related_name="+")
    miss = models.JSONField(null=True)  # why there was no solution to deliver
    # The student says that an amber answer read it rightly, which proves nothing.
    accepts_reading = models.BooleanField(db_default=False, default=False)
    referral = models.CharField(max_length=10, choices=Referral, blank=True)
    teacher_note = models.TextField(blank=True)  # with the latest decision, to all who asked
    teacher_reply = models.TextField(blank=True)  # to this student
    unread = models.BooleanField(default=False)  # something from the teacher is new

    loaded_deliveries: "list[Delivery] | None" = None  # by `load_answers`

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["conversation", "client_id"], name="asked_once")
        ]
        indexes = [
            models.Index(
                fields=["school", "lease_until"],
                condition=models.Q(state="pending"),
                name="pending_questions",
            ),
            models.Index(fields=["conversation"], condition=models.Q(unread=True), name="unread"),
            models.Index(fields=["school"], condition=models.Q(is_private=True), name="private"),
            # All that the insights read of a message, so that they need not fetch its row.
            models.Index(
                fields=["conversation", "created_at", "is_problem", "exercise", "school", "id"],
                name="messages_in_brief",
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def problem(self) -> str:
        return self.restated or self.text

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f"{self.skill} {self.recognised}".split()))[:3]

    @property
    def delivery(self) -> "Delivery | None":
        return max(self.delivery_list, key=lambda delivery: delivery.pk, default=None)

    @property
    def delivery_list(self) -> "list[Delivery]":
        loaded = self.loaded_deliveries
        return list(self.deliveries.all()) if loaded is None else loaded

    @cached_property
    def offer_list(self) -> "list[Offer]":
        """`load_answers` sets this for many questions at once."""
        return list(self.offers.all())


class Event(SchoolOwned):
    """Something that happened to a question. It holds no text, so replay obeys today's policy."""

    class Kind(models.TextChoices):
        ASKED = "asked"
        AGENT_START = "agent_start"
        AGENT_DONE = "agent_done"
        REPLY = "reply"  # what the student sees in reply has arrived or changed

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="events")
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    question = models.ForeignKey(Question, models.CASCADE, related_name="events")
    agent = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["conversation", "seq"], name="one_a_seq")]

    def __str__(self) -> str:
        return f"{self.seq} {self.kind} {self.agent}".strip()


class Delivery(SchoolOwned):
    """A solution that was given in reply to a question. A correction adds another."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="deliveries")
    solution = models.ForeignKey(Solution, models.CASCADE, related_name="deliveries")

    may_be_rated = True  # unless it was loaded with word that it is not

    def __str__(self) -> str:
        return f"Delivery {self.pk}"


class Reliance(SchoolOwned):
    """A solution whose writer was shown a document."""

    solution = models.ForeignKey(Solution, models.CASCADE, related_name="reliances")
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Reliance on {self.document}"


class Trace(SchoolOwned):
    question = models.OneToOneField(Question, models.CASCADE, related_name="trace")
    body = models.JSONField()

    def __str__(self) -> str:
        return f"Trace {self.pk}"

    @property
    def spans(self) -> tuple[Span, ...]:
        return Spans.model_validate(self.body).spans


class Memory(SchoolOwned):
    """The meaning of a problem that a student asked, by which it is recalled for them alone."""

    question = models.OneToOneField(Question, models.CASCADE, related_name="memory")
    model = models.CharField(max_length=100)  # that made the vector
    vector = VectorField()

    def __str__(self) -> str:
        return f"Memory {self.pk}"


class Offer(SchoolOwned):
    """A bank entry that is close to a question, and was not given as its answer."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="offers")
    entry = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    score = models.FloatField()
    reworded = models.BooleanField()
    # The entry is set work that the question's answer would give away. It is not shown.
    given_away = models.BooleanField(db_default=False, default=False)

    class Meta:
        ordering = ["-score"]

    def __str__(self) -> str:
        return f"Offer of {self.entry}"

    @classmethod
    def of(cls, question: Question, close: CloseMatch) -> Self:
        score, reworded = close.similarity.score, not close.similarity.difference
        return cls(question=question, entry=close.entry, score=score, reworded=reworded)

    def as_similar(self) -> Similar:
        return similar(self.entry, self.score, self.reworded)


class Progress(SchoolOwned):
    """How far one student has got with an exercise, or with one part of it.

    The coach works on a `PartProgress`, which has the same fields and says what each means.
    """

    member = models.ForeignKey(Member, models.CASCADE, related_name="progress")
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="progress")
    part = models.CharField(max_length=10, blank=True)
    rung = models.PositiveSmallIntegerField(default=0)
    hint_level = models.PositiveSmallIntegerField(default=0)
    saw_example = models.BooleanField(default=False)
    hints = models.PositiveIntegerField(default=0)
    lines = models.TextField(blank=True)
    tries = models.PositiveIntegerField(default=0)
    guesses = models.PositiveIntegerField(default=0)
    solved = models.BooleanField(default=False)
    opened = models.BooleanField(default=False)
    warned = models.BooleanField(db_default=False, default=False)
    answered = models.BooleanField(db_default=False, default=False)
    went_wrong = models.BooleanField(db_default=False, default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "exercise", "part"], name="one_progress")
        ]

    def __str__(self) -> str:
        return f"{self.member} at rung {self.rung}"

    def for_coach(self) -> PartProgress:
        return PartProgress(**{f.name: getattr(self, f.name) for f in fields(PartProgress)})


class Attempt(SchoolOwned):
    """A student's own working or answer, and how it was marked."""

    class Result(models.TextChoices):
        CORRECT = "correct"
        INCORRECT = "incorrect"
        UNSURE = "unsure"

    message = models.OneToOneField(Question, models.CASCADE, related_name="attempt")
    problem = models.ForeignKey(Question, models.CASCADE, related_name="attempts")
    part = models.CharField(max_length=10, blank=True)
    working = models.TextField()
    solution = models.ForeignKey(Solution, models.CASCADE, null=True, related_name="attempts")
    is_stale = models.BooleanField(default=False)  # it has yet to be marked against the latest
    result = models.CharField(max_length=10, choices=Result, blank=True)
    mistake = models.CharField(max_length=100, blank=True)
    final = models.BooleanField(default=False)  # it ends with an answer

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["school"], condition=models.Q(is_stale=True), name="stale_attempts"
            ),
            models.Index(fields=["school", "created_at"], name="attempts_by_date"),
        ]

    def __str__(self) -> str:
        return self.working
