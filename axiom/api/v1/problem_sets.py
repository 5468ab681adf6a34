from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from axiom.api.errors import Conflict
from axiom.courses.access import students_of
from axiom.courses.models import Course
from knowledge.bank.models import Exercise
from tutoring.assignments import access, marks, services, setting
from tutoring.assignments.columns import Column, columns_of
from tutoring.chat.models import ProblemSet
from tutoring.chat.progress.standings import Standing
from tutoring.practice import curriculum

_MAX_CHOSEN = 1000
_SETS = ProblemSet.objects.select_related("course").prefetch_related("problems")


class SetQuestionSerializer(serializers.Serializer[Column]):
    title = serializers.CharField()
    skill = serializers.SerializerMethodField()
    entry = serializers.UUIDField(source="problem.exercise_id", allow_null=True)
    withdrawn = serializers.BooleanField(source="is_withdrawn", help_text="It counts for nobody.")

    def get_skill(self, column: Column) -> str | None:
        return (column.slot and column.slot.skill) or None


class ProblemSetSerializer(serializers.ModelSerializer[ProblemSet]):
    id = serializers.UUIDField(read_only=True)
    course = serializers.CharField(source="course.slug", read_only=True)
    entries = serializers.ListField(
        source="entry_ids",
        child=serializers.UUIDField(),
        required=False,
        max_length=services.MAX_PROBLEMS,
        help_text="The ids of bank entries, in order.",
    )
    questions = serializers.SerializerMethodField(
        help_text="Those on skills, then the entries, then revision, which has neither."
    )

    class Meta:
        model = ProblemSet
        read_only_fields = [
            "kind",
            "is_draft",
            "minutes",
            "until_mastered",
            "needs_working",
            "is_for_some",
        ]
        fields = [
            *("id", "course", "title", "help_policy", "solutions_open_on", "opens_at", "due_at"),
            *read_only_fields,
            *("entries", "questions"),
        ]

    @extend_schema_field(SetQuestionSerializer(many=True))
    def get_questions(self, problem_set: ProblemSet) -> Any:
        return [SetQuestionSerializer(each).data for each in self._columns[problem_set.pk]]

    @cached_property
    def _columns(self) -> dict[UUID, list[Column]]:
        """Of the whole page of sets, if this is one of many."""
        shown: Any = self.root.instance
        return columns_of(shown if self.parent else [shown])


class NewProblemSetSerializer(ProblemSetSerializer):
    skills = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=setting.MAX_QUESTIONS,
        help_text="Ids of skills, on which each student gets their own numbers.",
    )
    count = serializers.IntegerField(
        default=10,
        min_value=1,
        max_value=setting.MAX_QUESTIONS,
        help_text="Of questions on skills.",
    )
    students = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=_MAX_CHOSEN,
        help_text="Logins, if a set on skills is only for some of the class.",
    )

    class Meta(ProblemSetSerializer.Meta):
        read_only_fields = ["kind", "is_draft", "minutes", "is_for_some"]
        fields = [*ProblemSetSerializer.Meta.fields, "skills", "count", "students"]


class ResultSerializer(serializers.Serializer[marks.Row]):
    student = serializers.CharField(source="member.user.username")
    solved = serializers.IntegerField(source="score")
    out_of = serializers.IntegerField()
    marked = serializers.BooleanField(
        source="is_marked", help_text="False for a test that they have not sat, or has not closed."
    )
    late = serializers.BooleanField(source="is_late")
    due_at = serializers.DateTimeField(allow_null=True, help_text="With any extension.")
    standings = serializers.ListField(
        child=serializers.ChoiceField(Standing.choices),
        help_text="One for each of the set's questions, in their order.",
    )


def _create(course: Course, fields: dict[str, Any]) -> ProblemSet:
    skills, count = list(dict.fromkeys(fields.pop("skills", []))), fields.pop("count")
    logins = fields.pop("students", [])
    if unknown := set(skills) - curriculum.skills_of(course).keys():
        raise ValidationError({"skills": f"This course has no skill {', '.join(sorted(unknown))}."})
    if not skills and (logins or fields.get("until_mastered") or fields.get("needs_working")):
        raise ValidationError({"skills": "students, until_mastered and needs_working need skills."})
    students = {each.user.username: each for each in marks.class_of(course)} if logins else {}
    if unknown := set(logins) - students.keys():
        raise ValidationError({"students": f"Not in this course: {', '.join(sorted(unknown))}."})
    terms = {name: value for name, value in fields.items() if name != "entry_ids"}
    problem_set = ProblemSet(course=course, **terms)
    with transaction.atomic():
        if skills:
            chosen = [students[login] for login in dict.fromkeys(logins)]
            setting.set_work(problem_set, skills, count, only_for=chosen)
        return _save(problem_set, fields)


def _save(problem_set: ProblemSet, fields: dict[str, Any]) -> ProblemSet:
    ids = fields.pop("entry_ids", None)
    if problem_set.is_test and (ids is not None or fields.keys() - {"title"}):
        raise Conflict("Only a test's title can be changed here. Its teacher can change the rest.")
    for name, value in fields.items():
        setattr(problem_set, name, value)
    if problem_set.opens_at and problem_set.due_at and problem_set.due_at <= problem_set.opens_at:
        raise ValidationError({"due_at": "It must be due after it opens."})
    services.save_set(problem_set, None if ids is None else _entries(problem_set, ids))
    return _SETS.get(pk=problem_set.pk)


def _entries(problem_set: ProblemSet, ids: list[UUID]) -> list[Exercise]:
    # An entry that was retired after it was added to the set may stay in it.
    usable = {problem.exercise_id: problem.exercise for problem in problem_set.problems.all()}
    usable |= access.settable(problem_set.course).in_bulk(ids)
    if missing := [str(pk) for pk in ids if pk not in usable]:
        raise ValidationError({"entries": f"This course cannot set {', '.join(missing)}."})
    return [usable[pk] for pk in dict.fromkeys(ids)]


class ProblemSets(ListModelMixin, Endpoint):
    area, serializer_class = "problem-sets", ProblemSetSerializer

    def get_queryset(self) -> QuerySet[ProblemSet]:
        return _SETS.filter(course=self.course)

    def get(self, request: Request, course: str) -> Response:
        return self.list(request)

    @extend_schema(request=NewProblemSetSerializer, responses={201: ProblemSetSerializer})
    def post(self, request: Request, course: str) -> Response:
        """Set homework on skills, on bank entries, or on both."""
        return self.respond(_create(self.course, self.validated(NewProblemSetSerializer)), 201)


class OneProblemSet(Endpoint):
    area, serializer_class, queryset = "problem-sets", ProblemSetSerializer, _SETS

    def get(self, request: Request, pk: UUID) -> Response:
        return self.respond(self.get_object())

    def patch(self, request: Request, pk: UUID) -> Response:
        """`entries` replaces the whole list. Students keep their progress with each entry."""
        return self.respond(
            _save(self.get_object(), self.validated(ProblemSetSerializer, partial=True))
        )

    def delete(self, request: Request, pk: UUID) -> Response:
        services.delete_set(self.get_object())
        return Response(status=204)


class Results(Endpoint):
    area, serializer_class, queryset = "problem-sets", ResultSerializer, _SETS

    @extend_schema(responses=ResultSerializer(many=True))
    def get(self, request: Request, pk: UUID) -> Response:
        """How each student stands, of those whom the set is for."""
        problem_set = self.get_object()
        students = students_of(problem_set.course).select_related("user")
        if problem_set.is_for_some:
            students = students.filter(pk__in=problem_set.assignees.values("member"))
        rows = marks.sheet(problem_set, self.paginate_queryset(students) or ()).rows
        return self.get_paginated_response(self.get_serializer(rows, many=True).data)
