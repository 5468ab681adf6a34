from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from axiom.courses.access import students_of
from knowledge.bank.models import Exercise
from tutoring.assignments import access, results, services
from tutoring.chat.models import ProblemSet
from tutoring.chat.progress.standings import Standing

_SETS = ProblemSet.objects.select_related("course").prefetch_related("problems")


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

    class Meta:
        model = ProblemSet
        fields = ["id", "course", "title", "help_policy", "solutions_open_on", "entries"]


class ResultSerializer(serializers.Serializer[results.Row]):
    student = serializers.CharField(source="member.user.username")
    solved = serializers.IntegerField()
    standings = serializers.ListField(
        child=serializers.ChoiceField(Standing.choices),
        help_text="One for each of the set's entries, in their order.",
    )


def _save(problem_set: ProblemSet, fields: dict[str, Any]) -> ProblemSet:
    ids = fields.pop("entry_ids", None)
    for name, value in fields.items():
        setattr(problem_set, name, value)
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

    @extend_schema(responses={201: ProblemSetSerializer})
    def post(self, request: Request, course: str) -> Response:
        problem_set = ProblemSet(course=self.course)
        return self.respond(_save(problem_set, self.validated(ProblemSetSerializer)), 201)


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
        """How each of the course's students stands."""
        problem_set = self.get_object()
        students = self.paginate_queryset(students_of(problem_set.course).select_related("user"))
        rows = results.rows(results.problems_of(problem_set), students or ())
        return self.get_paginated_response(self.get_serializer(rows, many=True).data)
