from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from axiom.api.v1.fields import (
    AnswerField,
    WorkingSerializer,
    as_form_data,
    require_valid,
    teacher_of,
)
from axiom.courses.models import Course
from knowledge.bank import services
from knowledge.bank.forms import EntryForm
from knowledge.bank.models import Exercise
from solver.limits import MAX_CHARACTERS

_ENTRIES = (
    Exercise.objects.filter(in_bank=True, retired=False)
    .select_related("course")
    .prefetch_related("solution__endorsements", "solution__exercise")
)


class EntrySerializer(serializers.Serializer[Exercise]):
    id = serializers.UUIDField()
    ref = serializers.CharField(help_text="Its id in the file that it came from, or else `id`.")
    course = serializers.CharField(source="course.slug")
    question = serializers.CharField(source="text")
    solution = AnswerField(source="solution.as_answer", allow_null=True)
    created_at = serializers.DateTimeField()


class WrittenEntrySerializer(WorkingSerializer):
    question = serializers.CharField(max_length=MAX_CHARACTERS)


class _EntryForm(EntryForm):
    class Meta:
        model, fields = Exercise, ["text"]


def _save(fields: dict[str, Any], course: Course, editing: Exercise | None = None) -> Exercise:
    teacher = teacher_of(course, fields["teacher"])
    entry = editing or Exercise(course=course)
    typed = as_form_data(fields) | {"text": fields["question"], "based_on": entry.solution_id}
    form = _EntryForm(typed, instance=entry)
    require_valid(form, text="question")
    return services.save_entry(course, form.identity, form.body, teacher, editing)


class Entries(ListModelMixin, Endpoint):
    area, serializer_class = "bank", EntrySerializer

    def get_queryset(self) -> QuerySet[Exercise]:
        return _ENTRIES.filter(course=self.course)

    def get(self, request: Request, course: str) -> Response:
        """The course's bank, with whole solutions."""
        return self.list(request)

    @extend_schema(request=WrittenEntrySerializer, responses={201: EntrySerializer})
    def post(self, request: Request, course: str) -> Response:
        """Add an entry. The solver checks its answer first."""
        return self.respond(_save(self.validated(WrittenEntrySerializer), self.course), 201)


class OneEntry(Endpoint):
    area, serializer_class, queryset = "bank", EntrySerializer, _ENTRIES

    def get(self, request: Request, pk: UUID) -> Response:
        return self.respond(self.get_object())

    @extend_schema(request=WrittenEntrySerializer)
    def put(self, request: Request, pk: UUID) -> Response:
        """Rewrite an entry. If it becomes another problem, it gets another id."""
        entry = self.get_object()
        return self.respond(_save(self.validated(WrittenEntrySerializer), entry.course, entry))

    def delete(self, request: Request, pk: UUID) -> Response:
        """Retire an entry. A teacher can restore it."""
        services.retire(Exercise.objects.filter(pk=self.get_object().pk))
        return Response(status=204)
