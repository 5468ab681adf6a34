from functools import cached_property
from typing import Any, Literal, Self
from uuid import UUID, uuid4

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from axiom.accounts.models import Member
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course
from knowledge.bank import variants
from knowledge.bank.writing import (
    answer_line,
    as_typed,
    is_handwritten,
    step_lines,
    without_readings,
)
from knowledge.search.vectors import VectorField
from solver import client as solver
from solver.answer import ASK_AGAIN, Answer, Check, Draft, Record, Source, Status, Verdict
from solver.marking import choices
from solver.verbatim.wording import Wording

_STEPS_UNCHECKED = (
    "Only the final answer was checked. Nobody has checked the steps that lead to it."
)
_UNTAUGHT = f"This answer followed one that a teacher has since taken back. {ASK_AGAIN}"


class Body(Record):
    """What `Solution.body` holds. A change that old rows do not fit needs a new version."""

    version: Literal[1] = 1
    draft: Draft
    checks: tuple[Check, ...] = ()
    basis: str = ""  # a digest of all that a language model was told
    numbers: tuple[dict[str, str], ...] = ()  # the sets of values that fill the gaps of `variants`
    taught_by: UUID | None = None  # the approved solution whose reading it follows: see `wordings`

    @property
    def has_reading(self) -> bool:
        """One that an approval could teach, or a rejection put in doubt."""
        return bool(self.draft.situation or self.draft.guessed or self.taught_by)


class Exercise(SchoolOwned):
    """One problem in one course, however many students ask it and however they type it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="exercises")
    text = models.TextField("question")
    fingerprint = models.CharField(max_length=64, editable=False)
    solver_version = models.CharField(max_length=12, editable=False)  # made the fingerprint
    in_bank = models.BooleanField(default=False, editable=False)
    # Its answer drew on this student's own uploads or conversations, so it never enters the bank.
    private_to = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="+", editable=False
    )
    solution = models.ForeignKey(
        "Solution", models.SET_NULL, null=True, related_name="+", editable=False
    )
    given_ref = models.CharField("id", max_length=200, blank=True, editable=False)  # in a file
    shared = models.BooleanField(default=False, editable=False)  # with the school's other courses
    retired = models.BooleanField(default=False, editable=False)
    served = models.PositiveIntegerField("times served", default=0, editable=False)

    class Meta:
        verbose_name = "bank entry"
        verbose_name_plural = "bank entries"
        constraints = [
            models.UniqueConstraint(fields=["course", "fingerprint"], name="one_exercise_a_problem")
        ]
        indexes = [
            models.Index(fields=["school", "fingerprint"], name="exercises_by_problem"),
            models.Index(fields=["school", "given_ref"], name="exercises_by_ref"),
        ]

    def __str__(self) -> str:
        """Not the question: admin shows this where maths cannot be typeset."""
        return f"Entry {self.given_ref or self.pk.hex[:8]}"

    @property
    def ref(self) -> str:
        return self.given_ref or str(self.pk)

    def text_for(self, member: Member) -> str:
        """The question, with this student's own numbers if it has several sets."""
        values = self.solution.values_for(member.pk) if self.solution else {}
        return variants.fill(self.text, values) if values else self.text


class AddedOnly(SchoolOwned):
    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {type(self).__name__} is never changed. Add another.")
        super().save(*args, **kwargs)


class Solution(AddedOnly):
    class Origin(models.TextChoices):
        SOLVER = "solver"
        MODEL = "model", "Language model"
        DOCUMENT = "document"
        WEB = "web"
        TEACHER = "teacher"
        IMPORT = "import"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="solutions")
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    body = models.JSONField()
    source = models.CharField(max_length=10, choices=Origin)
    checks_passed = models.BooleanField(null=True)  # what the body says, to filter by
    topic = models.TextField(blank=True)  # the body's first concept, to group by
    solver_version = models.CharField(max_length=12)  # wrote or checked it
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # `knowledge.bank.conventions` keeps these three, which are no part of what the solution says.
    conventions = models.JSONField(null=True)  # that it was made under, once the course's change
    stands_in_for = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    keeps = models.TextField(blank=True, db_default="", default="")  # such as "g = 9.81 m/s²"

    may_be_judged = True  # unless it was loaded with word that it has no endorsement

    def __str__(self) -> str:
        return self.content.draft.answer.text or self.content.draft.answer.latex

    @classmethod
    def of(cls, exercise: Exercise, body: Body, source: Origin, author: Member | None) -> Self:
        """An unsaved version, to follow the exercise's current one."""
        return cls(
            school_id=exercise.school_id,
            exercise=exercise,
            replaces=exercise.solution,
            body=body.model_dump(mode="json"),
            source=source,
            checks_passed=all(check.passed for check in body.checks) if body.checks else None,
            topic=next(iter(body.draft.concepts), ""),
            solver_version=solver.version(),
            author=author,
        )

    @cached_property
    def content(self) -> Body:
        return Body.model_validate(self.body)

    @property
    def answer_line(self) -> str:
        return answer_line(self.content.draft.answer)

    @property
    def approved(self) -> bool | None:
        """The latest decision of a teacher, or None if there is none."""
        decisions = self.endorsements.all() if self.may_be_judged else ()
        latest = max(decisions, key=lambda e: e.pk, default=None)
        return latest.approved if latest else None

    @cached_property
    def is_untaught(self) -> bool:
        """It rests on an approval that has since been undone, rejected or corrected."""
        if not (source := self.content.taught_by):
            return False
        current = models.Q(solution__exercise__solution=source)
        current |= models.Q(solution__exercise__solution__stands_in_for=source)
        decisions = Endorsement.objects.filter(current, solution=source).order_by("pk")
        return not decisions.values_list("approved", flat=True).last()

    def values_for(self, member_id: int) -> variants.Values:
        sets = self.content.numbers
        return sets[variants.number_for(member_id, self.exercise_id, len(sets))] if sets else {}

    def posed(self, asked: str, member_id: int = 0, is_set: bool = False) -> tuple[str, Answer]:
        """The problem that a question was taken as, without any options, and its solution.

        A variant is the one that was asked. In set work, or if none was, it is the student's own.
        """
        if values := self.values_for(member_id):
            text, wording = self.exercise.text, Wording.of(asked)
            sets = [values] if is_set else [values, *self.content.numbers]
            same = (s for s in sets if wording.is_same_as(Wording.of(variants.fill(text, s))))
            found = next(same, None)
            asked, answer = variants.fill(text, found or values), self.as_answer(found or values)
            if not found:
                answer = answer.but(reading=choices.split(asked)[0])
        else:
            answer = self.as_answer()
        return choices.split(asked)[0] if answer.choices else asked, answer

    def as_answer(self, values: variants.Values | None = None) -> Answer:
        """The whole solution, before any help policy, with the verdict that it has now."""
        draft = self.content.draft
        if values:
            steps, (line, *accepted) = (
                [variants.fill(text, values) for text in texts]
                for texts in (step_lines(draft), [self.answer_line, *draft.accepted])
            )
            draft = as_typed(steps, line, draft.concepts, accepted)
        answer = self._judged(draft)
        if self.keeps and answer.answer:
            own = f"This answer was written for {self.keeps}."
            answer = answer.but(caveat=" ".join(filter(None, [own, answer.caveat])))
        if not (answer.answer and answer.source and answer.source.kind == "knowledge_base"):
            return answer
        text = variants.fill(self.exercise.text, values) if values else self.exercise.text
        options = choices.split(text)[1]
        return answer.but(choices=options) if answer.answer.text in options else answer

    def _judged(self, draft: Draft) -> Answer:
        checks, approved = self.content.checks, self.approved
        if approved is None and self.is_untaught:
            return Answer(status=Status.UNANSWERED, reason=_UNTAUGHT)
        if approved is None and self.source in ("solver", "model", "document", "web"):
            made_by = Source.model_validate({"kind": self.source})
            return Answer.of(draft, checks, draft.verdict(checks), made_by)
        source = Source(kind="knowledge_base", ref=self.exercise.ref)
        if approved is None:
            answer = Answer.of(draft, checks, draft.verdict(checks), source)
            if answer.verdict is Verdict.FAILED:
                return answer.but(reason="Your teacher's bank has an answer that fails my check.")
            checked = answer.verdict is not Verdict.UNVERIFIED
            return answer.but(
                caveat=_STEPS_UNCHECKED if checked and is_handwritten(draft) else None
            )
        if approved:
            if not all(check.passed for check in checks):
                # The teacher overruled the solver, so its reading and its checks are set aside.
                draft, checks = without_readings(draft), ()
            return Answer.of(draft, checks, Verdict.TEACHER_APPROVED, source)
        reason = "Your teacher has withdrawn the answer to this question."
        return Answer(status=Status.UNANSWERED, reason=reason)


class Endorsement(AddedOnly):
    solution = models.ForeignKey(Solution, models.CASCADE, related_name="endorsements")
    teacher = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    approved = models.BooleanField(null=True)  # None undoes the previous decision

    def __str__(self) -> str:
        word = {True: "Approved", False: "Rejected", None: "Undone"}[self.approved]
        return f"{word} by {self.teacher or 'a teacher'}"


class Listing(SchoolOwned):
    """A bank entry's text in the full-text index. Questions outside the bank have no listing."""

    exercise = models.OneToOneField(Exercise, models.CASCADE, related_name="listing")
    text = models.TextField()
    key = models.CharField(max_length=64)  # of its wording

    class Meta:
        indexes = [models.Index(fields=["school", "key"], name="listings_by_wording")]

    def __str__(self) -> str:
        return Truncator(self.text).chars(80)


class Alias(SchoolOwned):
    """What else leads to an entry: its text without the options, a variant, or its story."""

    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="aliases")
    fingerprint = models.CharField(max_length=64)

    class Meta:
        verbose_name_plural = "aliases"
        indexes = [models.Index(fields=["school", "fingerprint"], name="aliases_by_problem")]

    def __str__(self) -> str:
        return f"Alias of {self.exercise}"


class Picture(SchoolOwned):
    """A picture that a course's entries show. It never changes, as it is named by its content."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=20)
    content = models.BinaryField()  # WebP

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "course"], name="picture_once")]

    def __str__(self) -> str:
        return self.name


class Embedding(SchoolOwned):
    exercise = models.OneToOneField(Exercise, models.CASCADE, related_name="embedding")
    model = models.CharField(max_length=100)  # so that a change of model is noticed
    vector = VectorField()

    class Meta:
        indexes = [models.Index(fields=["school", "model"], name="embeddings_by_model")]

    def __str__(self) -> str:
        return f"Embedding of {self.exercise}"


class BankImport(SchoolOwned):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    teacher = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    name = models.CharField("file", max_length=255)
    content = models.BinaryField()  # here, as a worker may not share a disk; emptied at the end
    lease_until = models.DateTimeField()
    runs = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    finished = models.BooleanField(default=False)
    report = models.JSONField(null=True)  # of the rows that are `done`
    error = models.TextField(blank=True)

    class Meta:
        verbose_name = "import"

    def __str__(self) -> str:
        return self.name

    @property
    def is_interrupted(self) -> bool:
        return bool(self.runs) and not self.finished and self.lease_until <= timezone.now()
