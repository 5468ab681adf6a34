"""The base class of every route: school scope, key scope, screening, paging and idempotency."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any, ClassVar
from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from django.core.exceptions import SuspiciousOperation, ValidationError
from django.http import HttpRequest, HttpResponseBase
from rest_framework.exceptions import APIException, NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from axiom.api import idempotency
from axiom.api.access import member_with_login
from axiom.api.keys import key_of
from axiom.api.models import Receipt
from axiom.courses.models import Course
from tutoring.chat.models import Conversation
from tutoring.chat.services.asking import conversation_in
from tutoring.chat.services.screening import Screening, screen
from tutoring.chat.sources import Source
from tutoring.guards import checks, replies
from tutoring.guards.care import Concern

_WORDS_FIELDS = ("question", "text", "comment", "query", "answer", "working")


class _Pagination(CursorPagination):
    ordering = ("created_at", "pk")
    page_size, max_page_size, page_size_query_param = 50, 200, "limit"

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        try:
            return super().paginate_queryset(queryset, request, view)
        except ValidationError:  # DRF leaves it to the database to read a cursor's position
            raise NotFound(self.invalid_cursor_message) from None


class _SingleFormatNegotiation(DefaultContentNegotiation):
    """Each route has one format, so Accept has nothing to choose between."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(GenericAPIView[Any]):
    area: ClassVar[str]  # the key needs `area:read` or `area:write`
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    pagination_class, content_negotiation_class = _Pagination, _SingleFormatNegotiation
    screened = Screening()
    stores_response = True  # for a retry with the same Idempotency-Key, which otherwise runs again
    _receipt: Receipt | None = None

    def scope_for(self, method: str) -> str:
        return f"{self.area}:{'read' if method in ('GET', 'HEAD') else 'write'}"

    @property
    def may_read(self) -> bool:
        """Without this, the response to a write must hold no words that a student wrote."""
        return key_of(self.request).has_scope(self.scope_for("GET"))

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._exit_stack:
            response = super().dispatch(request, *args, **kwargs)
            if self._receipt:
                idempotency.settle(self._receipt, response, self.stores_response)
        response["Cache-Control"] = "no-store"
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not self.screened.reply:
            self._receipt = idempotency.claim(request)

    def check_throttles(self, request: Request) -> None:
        """Enter the school's scope and screen the student's words, then apply the rate limit.

        DRF calls this after it has checked the key, and before anything else can refuse the call. A
        message that needs a caring reply is never throttled.
        """
        self._exit_stack.enter_context(school_scope(key_of(request).school_id))
        try:
            if request.method in ("POST", "PUT") and request.method in self.allowed_methods:
                self.screened = self.screen()
        finally:
            if not self.screened.reply:
                super().check_throttles(request)

    def screen(self) -> Screening:
        """A route that takes a student's words passes them to `screen_field` here."""
        return Screening()

    def screen_field(
        self,
        name: str,
        member: Member | None,
        find_conversation: Callable[[], Conversation | None],
        beside: Sequence[str] = (),
    ) -> Screening:
        if not member:
            return Screening()
        once = self.request.headers.get(idempotency.HEADER)
        client_id = uuid5(NAMESPACE_URL, f"{key_of(self.request).pk} {once!a}") if once else None
        text = "\n".join(map(self.raw_field, [*beside, name]))
        return screen(member, text, Source.API, find_conversation, client_id)

    def screen_for_student(self, name: str) -> Screening:
        """Screen the field `name`, if the body also names a `student` of this school."""
        login = self.raw_field("student").strip()
        if not (member := login.isprintable() and login and member_with_login(login)):
            return Screening()
        slug = "".join(filter(str.isprintable, self.raw_field("course").strip()))
        return self.screen_field(name, member, lambda: conversation_in(member, slug))

    def raw_field(self, name: str) -> str:
        """A field of the body before validation, so that an invalid call is still screened."""
        body = self.request.data
        value = body.get(name) if isinstance(body, Mapping) else None
        return str(value) if isinstance(value, str | int) else ""

    @property
    def care(self) -> str | None:
        """What the student must be shown, in a response that has no answer to carry it."""
        if self.screened.reply:
            return self.screened.reply.reason
        if self.screened.concern is Concern.UNSURE:
            return replies.with_contacts(replies.OFFER, key_of(self.request).school)
        return None

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, idempotency.AlreadyDone):
            return exc.response
        response = super().handle_exception(exc)
        if care := self.care or (response.status_code >= 500 and self._care_without_database()):
            response.data["care"] = care
        return response

    def _care_without_database(self) -> str | None:
        """The call may have failed before its key was known, and so before it was screened."""
        with suppress(APIException, SuspiciousOperation, OSError):
            words = "\n".join(filter(None, map(self.raw_field, _WORDS_FIELDS)))
            if words and checks.classify(words)[0] is Concern.DISTRESS:
                return replies.DISTRESS.reason
        return None

    @cached_property
    def call_id(self) -> UUID:
        """An id for this call, which stays the same when it is retried with its Idempotency-Key."""
        return self._receipt.pk if self._receipt else uuid4()

    @cached_property
    def course(self) -> Course:
        """The course that the URL names."""
        if course := Course.objects.filter(slug=self.kwargs["course"]).first():
            return course
        raise NotFound(f"This school has no course “{self.kwargs['course']}”.")

    def validated(
        self, serializer_class: type[BaseSerializer[Any]], **options: Any
    ) -> dict[str, Any]:
        """The valid fields of the body or, for a GET, of the query."""
        request = self.request
        given = request.query_params if request.method in ("GET", "HEAD") else request.data
        serializer = serializer_class(data=given, **options)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def respond(self, instance: object, status: int = 200) -> Response:
        return Response(self.get_serializer(instance).data, status)


class Action(Endpoint):
    """A POST that is not a write to its area, and names its scope in full."""

    scope: ClassVar[str]

    def scope_for(self, method: str) -> str:
        return self.scope
