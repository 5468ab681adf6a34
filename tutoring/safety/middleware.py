"""Screens what a student types on any page, before a rate, a form or a view can refuse it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, cast
from uuid import UUID, uuid4

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from axiom.accounts.access import signed_in_member
from axiom.accounts.scope import school_scope
from tutoring.chat.services.screening import (
    ScreenedRequest,
    Screening,
    cleaned,
    disclosure_of,
    screen,
)
from tutoring.chat.sources import Source
from tutoring.guards import checks, replies
from tutoring.guards.care import Concern
from tutoring.safety import access, unstored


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
                lambda: access.conversation_at(member, route),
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
        if member := getattr(request, "member", None):
            unstored.note_sign_in(request.session.session_key or "", member)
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


def care_despite_failure(request: HttpRequest) -> str | None:
    """What to show a student whose request failed, if its words show distress.

    With no database, the request may have failed before anyone knew whose it was.
    """
    try:
        request.resolver_match = match = resolve(request.path_info)
        text = cleaned(_text(request, field)) if (field := _field_of(request)) else ""
    except (Resolver404, MultiPartParserError, SuspiciousOperation, OSError):
        return None
    if not (field and text):
        return None
    slug, (concern, piece) = match.kwargs["school"], checks.classify(text)
    if concern is not Concern.DISTRESS:
        # If it was screened before it failed, `process_response` adds the offer.
        is_owed_offer = concern is Concern.UNSURE and not hasattr(request, "concern")
        return replies.OFFER if is_owed_offer else None
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if session_key.isalnum() and _is_from_our_page(request):
        disclosure = disclosure_of(text, field.source, concern, piece)
        unstored.keep_for_session(session_key, match.kwargs, disclosure, _client_id(request))
    school = unstored.school_of_session(slug, session_key)
    return replies.caring_reply(replies.DISTRESS, school, alerted=False).reason


def _is_from_our_page(request: HttpRequest) -> bool:
    return request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"


def _field_of(request: HttpRequest) -> Field | None:
    assert request.resolver_match
    return FIELDS.get(request.resolver_match.view_name)


def _text(request: HttpRequest, field: Field) -> str:
    if field.source != Source.HISTORY:
        return "\n".join(request.POST.get(name, "") for name in (*field.beside, field.name))
    # This search is in the address, and a link from someone else is not the student's words.
    return request.GET.get(field.name, "") if _is_from_our_page(request) else ""


def _client_id(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.POST.get("client_id", ""))
    except ValueError:
        return None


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
