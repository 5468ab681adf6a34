"""Screens what a student types on any page, before a rate, a form or a view can refuse it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, cast
from uuid import UUID, uuid4

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from axiom.accounts.access import signed_in_member
from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from tutoring.chat.models import Conversation
from tutoring.chat.services import asking
from tutoring.chat.services.screening import ScreenedRequest, Screening, Source, screen
from tutoring.guards import replies
from tutoring.guards.care import Concern


@dataclass(frozen=True)
class Field:
    name: str
    source: Source
    is_optional: bool = False  # If so, the rest of its form is still acted on.
    beside: tuple[str, ...] = ()  # the form's other boxes, which are screened with it


# Every view that takes a student's own words.
FIELDS = {
    "tutoring:ask": Field("text", Source.CHAT),
    "tutoring:ask_anew": Field("text", Source.CHAT),
    "tutoring:home": Field("q", Source.HISTORY),
    "practice:act": Field("text", Source.PRACTICE, beside=("working",)),
    "feedback:rate": Field("comment", Source.COMMENT, is_optional=True),
    "feedback:send": Field("comment", Source.COMMENT, is_optional=True),
    "documents:ask": Field("query", Source.SEARCH),
    "documents:library": Field("title", Source.TITLE, is_optional=True),
}
_FULL_PAGE_SOURCES = (Source.HISTORY, Source.TITLE)
# How each id in a URL leads to a conversation.
_CONVERSATION_LOOKUPS = {
    "conversation_id": "pk",
    "question_id": "questions",
    "delivery_id": "questions__deliveries",
}


class ScreeningMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, route: dict[str, Any]
    ) -> HttpResponse | None:
        if not ((field := _field_of(request)) and request.user.is_authenticated):
            return None
        request = cast(ScreenedRequest, request)
        request.member = member = signed_in_member(request, route["school"])
        with school_scope(member.school_id):
            screened = screen(
                member,
                _text(request, field),
                field.source,
                lambda: _conversation(member, route),
                _client_id(request),
                is_for_a_test=field.source == Source.PRACTICE and "in_test" in request.POST,
            )
        request.concern = screened.concern
        if not screened.reply:
            return None
        if field.is_optional:
            rest = request.POST.copy()
            del rest[field.name]
            request.POST = rest  # type: ignore[assignment]
            with suppress(Http404):
                view(request, **route)
        return _caring_response(request, field, screened)

    def process_response(self, request: ScreenedRequest, response: HttpResponse) -> HttpResponse:
        """Add an offer of help, unless the message was accepted and will get one in its reply."""
        if getattr(request, "concern", None) is not Concern.UNSURE:
            return response
        field = _field_of(request)
        if field and field.source not in _FULL_PAGE_SOURCES:
            words = replies.with_contacts(replies.OFFER, request.member.school)
            offer = render_to_string("tutoring/care.html", {"words": words})
            if response.status_code == HTTPStatus.NO_CONTENT:
                return HttpResponse(offer)
            if response.status_code != HTTPStatus.ACCEPTED:
                response.write(offer)
        return response


def _field_of(request: HttpRequest) -> Field | None:
    assert request.resolver_match
    return FIELDS.get(request.resolver_match.view_name)


def _text(request: HttpRequest, field: Field) -> str:
    if field.source != Source.HISTORY:
        return "\n".join(request.POST.get(name, "") for name in (*field.beside, field.name))
    # This search is in the address, and a link from someone else is not the student's words.
    is_typed = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    return request.GET.get(field.name, "") if is_typed else ""


def _client_id(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.POST.get("client_id", ""))
    except ValueError:
        return None


def _conversation(member: Member, route: dict[str, Any]) -> Conversation | None:
    """The conversation that a URL names, even in a course that the student has just left."""
    if "course" in route:
        return asking.conversation_in(member, route["course"])
    named = {
        _CONVERSATION_LOOKUPS[name]: value
        for name, value in route.items()
        if name in _CONVERSATION_LOOKUPS
    }
    return Conversation.objects.filter(member=member, **named).first()


def _caring_response(request: HttpRequest, field: Field, screened: Screening) -> HttpResponse:
    assert screened.reply
    context = {"words": screened.reply.reason, "question": screened.question}
    if field.source in _FULL_PAGE_SOURCES:
        return render(request, "safety/care.html", context)
    if field.source in (Source.SEARCH, Source.COMMENT, Source.PRACTICE):
        return render(request, "tutoring/care.html", context)
    body = render_to_string("tutoring/care.html", context)
    body += render_to_string("tutoring/ask_status.html", {"client_id": uuid4()})
    return HttpResponse(body, status=HTTPStatus.ACCEPTED)
