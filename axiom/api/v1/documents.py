from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Action, Endpoint
from axiom.api.keys import key_of
from axiom.api.v1.fields import CareField, CourseField, ForStudentSerializer
from axiom.lib.subprocesses import BadFile
from knowledge.documents import access, asking, services
from knowledge.documents.models import Document
from knowledge.documents.reading.extracting import extract, limit_size
from knowledge.documents.retrieval import Excerpt
from solver.limits import MAX_CHARACTERS
from tutoring.chat.services.screening import Screening

# A student's own uploads are reached only in a call for them, by a key that is not narrow.
_SHARED = Document.objects.filter(private_to=None).select_related("course")


class DocumentSerializer(serializers.Serializer[Document]):
    id = serializers.UUIDField(read_only=True)
    doc_id = serializers.CharField(read_only=True)
    course = serializers.CharField(source="course.slug", read_only=True)
    title = serializers.CharField(read_only=True)
    pages = serializers.IntegerField(read_only=True)
    hidden = serializers.BooleanField(help_text="From students.")
    updated_at = serializers.DateTimeField(read_only=True)


class UploadedSerializer(DocumentSerializer):
    blank_pages = serializers.ListField(
        child=serializers.IntegerField(), help_text="They have no text, so cannot be searched."
    )


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(max_length=200, help_text="PDF, Word, Markdown or text.")
    course = CourseField(help_text="Its slug.")
    doc_id = serializers.CharField(
        required=False, max_length=200, help_text="By default, the file's name."
    )
    hidden = serializers.BooleanField(default=False, help_text="From students.")


class QuerySerializer(ForStudentSerializer):
    query = serializers.CharField(max_length=MAX_CHARACTERS)
    doc_id = serializers.CharField(default=None, allow_null=True)


class ExcerptSerializer(serializers.Serializer[Excerpt]):
    doc_id = serializers.CharField(source="document.doc_id")
    course = serializers.CharField(source="document.course.slug")
    page = serializers.IntegerField()
    score = serializers.FloatField(help_text="From 0 to 1.")
    text = serializers.CharField()


class FindingSerializer(serializers.Serializer[asking.Finding]):
    answer = serializers.CharField(
        allow_null=True, help_text="A language model's, which nothing has checked."
    )
    reason = serializers.SerializerMethodField(help_text="Why there is no answer.")
    sources = ExcerptSerializer(many=True)
    care = CareField()

    def get_reason(self, finding: asking.Finding) -> str | None:
        no_model = "No language model is set up, so here are the passages."
        return None if finding.answer else finding.note or no_model


class Upload(Endpoint):
    area, parser_classes = "documents", [MultiPartParser]

    @extend_schema(request=UploadSerializer, responses={201: UploadedSerializer})
    def post(self, request: Request) -> Response:
        """Add a document to a course, or replace the one with its `doc_id`."""
        fields = self.validated(UploadSerializer)
        file = fields["file"]
        try:
            limit_size(file.size)
            extracted = extract(file.name, file.read())
        except BadFile as error:
            raise ValidationError({"file": str(error)}) from None
        doc_id = fields.get("doc_id", file.name)
        document = services.store(fields["course"], doc_id, extracted, hide=fields["hidden"])
        shown = DocumentSerializer(document).data
        return Response({**shown, "blank_pages": extracted.blank_pages}, 201)


class ChatDoc(Action):
    scope, serializer_class = "solve", FindingSerializer

    def screen(self) -> Screening:
        return self.screen_for_student("query")

    @extend_schema(request=QuerySerializer)
    def post(self, request: Request) -> Response:
        """Answer from the documents that a student, a course's students or the school's students
        may read. Sources come best first."""
        if self.screened.reply:
            return self.respond(asking.Finding([], note=self.care))
        fields = self.validated(QuerySerializer)
        course, student, doc_id = fields["course"], fields["student"], fields["doc_id"]
        documents = access.readable_by(student) if student else _SHARED.filter(hidden=False)
        if key_of(request).is_narrow:
            documents = documents.filter(private_to=None)
        if course:
            documents = documents.filter(course=course)
        if doc_id and not (documents := documents.filter(doc_id=doc_id)).exists():
            raise ValidationError({"doc_id": f"There is no document “{doc_id}”, or it is hidden."})
        # Nothing in the response says whose it is, so erasure could not find a stored copy.
        self.stores_response = not student
        return self.respond(asking.ask(course, documents, fields["query"], student))


class Documents(ListModelMixin, Endpoint):
    area, serializer_class = "documents", DocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        return _SHARED.filter(course=self.course)

    def get(self, request: Request, course: str) -> Response:
        return self.list(request)


class OneDocument(Endpoint):
    area, serializer_class, queryset = "documents", DocumentSerializer, _SHARED

    def get(self, request: Request, pk: UUID) -> Response:
        return self.respond(self.get_object())

    def patch(self, request: Request, pk: UUID) -> Response:
        """Hide it from students, or show it."""
        document, fields = self.get_object(), self.validated(DocumentSerializer, partial=True)
        if "hidden" in fields:
            services.set_hidden(document, fields["hidden"])
        return self.respond(document)

    def delete(self, request: Request, pk: UUID) -> Response:
        services.delete(self.get_object())
        return Response(status=204)
