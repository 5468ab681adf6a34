"""Practice, as its student would see and do it: no reply holds a key that the pages would not."""

from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from axiom.api.errors import Conflict
from axiom.api.v1.conversations import StudentFilterSerializer, StudentSerializer
from axiom.api.v1.fields import CareField, enrolled
from axiom.courses.access import students_of
from feedback.classes.mastery import Level, graded
from solver.errors import NoAnswer
from solver.limits import MAX_CHARACTERS, MAX_WORKING
from tutoring.chat.services.asking import latest_conversation
from tutoring.chat.services.screening import Screening, is_bare_answer
from tutoring.practice import curriculum, embargo, tracing
from tutoring.practice.models import Attempt, Mastery, Task
from tutoring.practice.planning import Kind
from tutoring.practice.reveal import Hint, Shown, Worked, lesson_of, reveal
from tutoring.practice.services import answers, rounds

# As on the pages, practice closes when its student leaves. Homework and tests are done only there.
_TASKS = Task.objects.filter(
    round__problem_set=None,
    round__member__is_active=True,
    round__member__enrolments__course=F("round__course"),
).select_related("round__course", "round__member__school")
_HELP = {
    "hint": answers.hint,
    "example": answers.show_example,
    "solution": answers.open_solution,
    "skip": answers.skip,
}


class SkillSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    strand = serializers.CharField()
    age = serializers.IntegerField(help_text="At which it is usually first taught.")
    levels = serializers.ListField(child=serializers.IntegerField())
    needs = serializers.ListField(child=serializers.CharField())
    curricula = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    lesson = serializers.CharField()


class SkillsSerializer(serializers.Serializer[Any]):
    skills = SkillSerializer(many=True)


class MasterySerializer(serializers.Serializer[Mastery]):
    student = serializers.CharField(source="member.user.username")
    skill = serializers.CharField()
    standing = serializers.SerializerMethodField()
    level = serializers.ChoiceField(Level.choices, help_text="As on the teacher's map.")
    dots = serializers.SerializerMethodField(help_text="Steps towards mastery, out of 5.")
    known = serializers.FloatField(help_text="The chance that they know it, from 0 to 1.")
    practised_at = serializers.DateTimeField()
    mastered_at = serializers.DateTimeField(allow_null=True)
    due_at = serializers.DateTimeField(allow_null=True, help_text="Of its next review.")

    @extend_schema_field({"type": "string", "enum": ["in_progress", "mastered", "due"]})
    def get_standing(self, mastery: Mastery) -> str:
        return curriculum.standing_of(mastery.grasp, timezone.now())

    def get_dots(self, mastery: Mastery) -> int:
        return tracing.dots(mastery.grasp)


class PracticeLineSerializer(serializers.Serializer[Hint]):
    text = serializers.CharField(allow_blank=True)
    latex = serializers.CharField(allow_blank=True)


class WorkedSerializer(serializers.Serializer[Worked]):
    question = serializers.CharField()
    figure = serializers.CharField(allow_null=True)
    steps = PracticeLineSerializer(many=True)
    answer = serializers.CharField(help_text="LaTeX.")


class PracticeAttemptSerializer(serializers.Serializer[Attempt]):
    answer = serializers.CharField(source="given", allow_blank=True)
    working = serializers.CharField(allow_blank=True)
    result = serializers.ChoiceField(Attempt.Result.choices)
    feedback = serializers.CharField()
    mistake = serializers.CharField(allow_blank=True)
    lines = serializers.ListField(
        source="line_marks",
        child=serializers.ChoiceField(["correct", "incorrect", "unsure"]),
        help_text="A mark for each line of `working`, or none.",
    )


class PracticeQuestionSerializer(serializers.Serializer[Shown]):
    id = serializers.UUIDField()
    skill = serializers.CharField()
    level = serializers.IntegerField()
    question = serializers.CharField(help_text="With LaTeX between dollar signs.")
    figure = serializers.CharField(allow_null=True, help_text="SVG.")
    unit = serializers.CharField(allow_blank=True, help_text="Show it beside the answer box.")
    outcome = serializers.ChoiceField(
        Task.Outcome.choices, allow_blank=True, help_text="Empty until it is finished."
    )
    attempt = PracticeAttemptSerializer(allow_null=True, help_text="The latest.")
    hints = PracticeLineSerializer(many=True, help_text="Those that have been given.")
    has_more_hints = serializers.BooleanField()
    may_open_solution = serializers.BooleanField()
    example = WorkedSerializer(allow_null=True)
    solution = WorkedSerializer(allow_null=True)
    dots = serializers.IntegerField(help_text="Steps towards mastery of the skill, out of 5.")
    earned_mastery = serializers.BooleanField(help_text="This answer mastered the skill.")
    care = CareField()


class NextQuestionSerializer(StudentSerializer):
    skill = serializers.CharField(required=False, help_text="By default, what Today suggests.")


class PracticeAnswerSerializer(serializers.Serializer[Any]):
    answer = serializers.CharField(default="", allow_blank=True, max_length=MAX_CHARACTERS)
    working = serializers.CharField(default="", allow_blank=True, max_length=MAX_WORKING)


class HelpSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(_HELP))


class Skills(Endpoint):
    area, serializer_class = "practice", SkillsSerializer

    def get(self, request: Request, course: str) -> Response:
        """The skills of the course's subjects, in its own words."""
        skills = [
            dict(skill)
            | {
                "name": curriculum.name_of(name, self.course),
                "levels": skill.levels,
                "lesson": lesson_of(name, self.course),
            }
            for name, skill in curriculum.skills_of(self.course).items()
        ]
        return self.respond({"skills": skills})


class Masteries(ListModelMixin, Endpoint):
    area, serializer_class = "practice", MasterySerializer

    def get_queryset(self) -> QuerySet[Mastery]:
        found = graded().filter(skill__in=curriculum.skills_of(self.course))
        if login := self.validated(StudentFilterSerializer).get("student"):
            return found.filter(member=enrolled(self.course, login)).select_related("member__user")
        return found.filter(member__in=students_of(self.course)).select_related("member__user")

    @extend_schema(parameters=[StudentFilterSerializer])
    def get(self, request: Request, course: str) -> Response:
        """How far each student has got with each of the course's skills that they have begun."""
        return self.list(request)


class _AboutAQuestion(Endpoint):
    area, serializer_class, queryset = "practice", PracticeQuestionSerializer, _TASKS

    def get_object(self) -> Task:
        task: Task = super().get_object()
        embargo.require_lifted(task.round)
        return task

    def show(self, task: Task, *, has_answered: bool = False) -> Response:
        """The latest attempt is the student's own words, unless this call has just made it."""
        shown = self.get_serializer(reveal(task)).data
        return Response(shown if self.may_read or has_answered else shown | {"attempt": None})

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(Conflict(str(exc)) if isinstance(exc, NoAnswer) else exc)


class NextQuestion(_AboutAQuestion):
    @extend_schema(request=NextQuestionSerializer)
    def post(self, request: Request, course: str) -> Response:
        """The student's open question, or else a new one. It may be on a prerequisite."""
        fields = self.validated(NextQuestionSerializer)
        student = enrolled(self.course, fields["student"])
        skills = [fields["skill"]] if "skill" in fields else []
        if not set(skills) <= curriculum.skills_of(self.course).keys():
            raise ValidationError({"skill": "This course has no skill with that id."})
        task = None
        while not task:  # The round that was left open may have nothing more to ask.
            round_ = rounds.start(student, self.course, Kind.SKILL, skills)
            embargo.require_lifted(round_)
            task = rounds.next_task(round_)
        return self.show(task)


class OneQuestion(_AboutAQuestion):
    def get(self, request: Request, pk: UUID) -> Response:
        return self.show(self.get_object())


class Answers(_AboutAQuestion):
    def screen(self) -> Screening:
        if is_bare_answer(self.raw_field("working") + self.raw_field("answer")):
            return Screening()  # or on the day of an alert it would join that, and go unmarked
        found = Task.objects.filter(pk=self.kwargs["pk"], round__member__is_active=True)
        if not (task := found.select_related("round__course", "round__member__school").first()):
            return Screening()
        member, course = task.round.member, task.round.course
        return self.screen_field(
            "answer", member, lambda: latest_conversation(member, course), beside=["working"]
        )

    @extend_schema(request=PracticeAnswerSerializer)
    def post(self, request: Request, pk: UUID) -> Response:
        """Mark an answer and its working. Working alone is checked too, and counts as help."""
        task = self.get_object()
        tries = task.attempts.count()
        if not self.screened.reply:
            fields = self.validated(PracticeAnswerSerializer)
            if fields["answer"]:
                answers.answer(task, fields["answer"], fields["working"])
            elif fields["working"]:
                answers.check_working(task, fields["working"])
            else:
                raise ValidationError({"answer": "Give an answer, or some working."})
        return self.show(task, has_answered=task.attempts.count() > tries)


class Help(_AboutAQuestion):
    @extend_schema(request=HelpSerializer)
    def post(self, request: Request, pk: UUID) -> Response:
        """After any of these, the question earns no mastery. The last two finish it."""
        task = self.get_object()
        _HELP[self.validated(HelpSerializer)["kind"]](task)
        return self.show(task)
