"""Practice's tables. Only `services` writes to them."""

from dataclasses import fields
from functools import cached_property
from typing import Literal
from uuid import uuid4

from django.db import models
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course, HelpPolicy
from solver.answer import Record
from solver.skills.records import PracticeQuestion
from tutoring.chat.models import ProblemSet, SetProblem
from tutoring.practice.planning import Kind
from tutoring.practice.tracing import PRIOR, Grasp


class Body(Record):
    """What `Task.body` holds. A change that old rows do not fit needs a new version."""

    version: Literal[1] = 1
    question: PracticeQuestion
    example: PracticeQuestion | None = None  # once the student has asked for one
    # An entry has its teacher's words and key, and a long one does not fit the box. A varied
    # entry has other numbers, and the solver's answer. A taught one follows an approved reading,
    # and is untaught if that approval is taken back.
    origin: Literal["skill", "entry", "long entry", "varied", "taught", "untaught"] = "skill"
    accepted: tuple[str, ...] = ()  # the other keys of a teacher's entry


class Mastery(SchoolOwned):
    """How far one student has got with one skill. `Grasp` says what its fields mean."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="masteries")
    skill = models.CharField(max_length=100)
    practised_at = models.DateTimeField()
    misconception = models.TextField(blank=True)  # the latest, until it has been tested again
    known = models.FloatField(default=PRIOR)
    steps = models.PositiveSmallIntegerField(default=0)
    trouble = models.PositiveIntegerField(default=0)
    misses = models.PositiveIntegerField(db_default=0, default=0)
    mastered_at = models.DateTimeField(null=True)
    stability = models.FloatField(null=True)
    difficulty = models.FloatField(null=True)
    reviewed_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "skill"], name="one_mastery")]

    def __str__(self) -> str:
        return f"{self.member} in {self.skill}"

    @property
    def grasp(self) -> Grasp:
        return Grasp(**{field.name: getattr(self, field.name) for field in fields(Grasp)})


class Slot(SchoolOwned):
    """A place in a set, which each student fills with a question of their own.

    It is on a `skill`, or is the teacher's `problem`. With neither, it is for revision.
    """

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="slots")
    skill = models.CharField(max_length=100, blank=True)
    level = models.PositiveSmallIntegerField(default=1)
    form = models.PositiveIntegerField(default=0)  # picks one of the skill's types of question
    problem = models.OneToOneField(SetProblem, models.CASCADE, null=True, related_name="slot")
    # The entry with other numbers, for the teacher to see. None until tried, empty if it failed.
    samples = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Slot {self.pk} of {self.problem_set}"

    @property
    def is_revision(self) -> bool:
        return not (self.skill or self.problem_id)


class Round(SchoolOwned):
    """A run of questions with one purpose. It can be left, and taken up again."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    member = models.ForeignKey(Member, models.CASCADE, related_name="rounds")
    course = models.ForeignKey(Course, models.CASCADE, related_name="rounds")
    kind = models.CharField(max_length=10, choices=Kind)
    skills = models.JSONField()  # a list of ids
    finished_at = models.DateTimeField(null=True)
    start_age = models.PositiveSmallIntegerField(null=True)  # what a placement quiz found
    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, null=True, related_name="rounds")
    ends_at = models.DateTimeField(null=True)  # when a test stops taking answers
    marked_at = models.DateTimeField(null=True)  # a test is marked only once it has closed

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["problem_set", "member", "kind"], name="one_sitting")
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def seconds_left(self) -> int:
        return max(int((self.ends_at - timezone.now()).total_seconds()), 0) if self.ends_at else 0

    @property
    def is_being_sat(self) -> bool:
        """It is a test that has not been handed in, and has time left."""
        return bool(self.seconds_left and not self.finished_at)

    @property
    def help_policy(self) -> str:
        if self.kind != Kind.HOMEWORK or not self.problem_set:
            return self.course.help_policy
        return self.problem_set.help_policy if self.problem_set.is_running else HelpPolicy.FULL


class Task(SchoolOwned):
    """A question that one student was given, and what they did with it."""

    class Outcome(models.TextChoices):
        ALONE = "alone", "Right, by yourself"
        HELPED = "helped", "Right, with help"
        RETRIED = "retried", "Right, after another try"
        SHOWN = "shown", "Solution opened"
        SKIPPED = "skipped", "Skipped"
        WRONG = "wrong", "Not right"  # where there is only one try
        UNSURE = "unsure", "For your teacher to mark"

    RIGHT = (Outcome.ALONE, Outcome.HELPED, Outcome.RETRIED)

    id = models.UUIDField(primary_key=True, default=uuid4)
    round = models.ForeignKey(Round, models.CASCADE, related_name="tasks")
    number = models.PositiveIntegerField()
    skill = models.CharField(max_length=100)
    level = models.PositiveSmallIntegerField()
    text = models.TextField()  # the question's, which unlike `body` the student may export
    body = models.JSONField()
    retests = models.TextField(blank=True)  # the misconception that it was chosen for
    hints = models.PositiveSmallIntegerField(default=0)
    had_help = models.BooleanField(default=False)
    wrong_tries = models.PositiveIntegerField(default=0)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)  # blank while open
    earned_mastery = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)
    slot = models.ForeignKey(Slot, models.CASCADE, null=True, related_name="tasks")
    key = models.TextField(blank=True)  # the body's, to compare with classmates' answers
    left_mastered = models.BooleanField(default=False)  # right alone, and the skill is mastered
    # Of a set that needs working: whether Axiom could follow a line of it. None if none was due.
    working_followed = models.BooleanField(null=True)
    # A test's answer waits here unmarked, so that there is no mark to leak.
    # So does homework that was typed, and left for later.
    saved_answer = models.TextField(blank=True)
    saved_working = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_task_a_place")]
        # All that a class's trend reads, so that it need not fetch a term of whole questions.
        indexes = [
            models.Index(
                fields=["round", "finished_at", "skill", "outcome", "earned_mastery", "school"],
                name="tasks_in_brief",
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def content(self) -> Body:
        return Body.model_validate(self.body)

    @cached_property
    def question(self) -> PracticeQuestion:
        return self.content.question

    @cached_property
    def latest_attempt(self) -> "Attempt | None":
        return self.attempts.last()

    @property
    def example(self) -> PracticeQuestion | None:
        return self.content.example

    @property
    def is_right(self) -> bool:
        return self.outcome in self.RIGHT

    @property
    def is_unmarked(self) -> bool:
        return self.outcome == self.Outcome.UNSURE

    @property
    def is_test(self) -> bool:
        return self.round.kind == Kind.TEST

    @property
    def is_quiz(self) -> bool:
        """It has one try and no help, and says nothing about mastery."""
        return self.round.kind == Kind.PLACEMENT


class Attempt(SchoolOwned):
    """An answer and its mark. With nothing `given`, it is working that was checked by itself."""

    class Result(models.TextChoices):
        CORRECT = "correct"
        INCORRECT = "incorrect"
        NEARLY = "nearly"
        UNSURE = "unsure"

    BY_THE_TEACHER = "Your teacher marked this."

    task = models.ForeignKey(Task, models.CASCADE, related_name="attempts")
    given = models.TextField(blank=True)
    working = models.TextField(blank=True)
    result = models.CharField(max_length=10, choices=Result)
    feedback = models.TextField()
    mistake = models.TextField(blank=True)
    line_marks = models.JSONField(default=list)  # one for each line of `working`, or none

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.given or self.working

    @property
    def marked_lines(self) -> list[tuple[str, str]]:
        marked = zip(self.working.splitlines(), self.line_marks, strict=False)
        return [(line, mark) for line, mark in marked if line.strip()]

    @property
    def is_overruled(self) -> bool:
        return self.feedback == self.BY_THE_TEACHER
