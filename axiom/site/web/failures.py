"""What a request is answered with when it fails. Nothing here needs the database or Redis."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from axiom.api.errors import problem_response
from axiom.lib import outages
from axiom.lib.outages import RETRY_SECONDS, Outage, outage_of
from tutoring.safety.middleware import care_despite_failure

_OUR_FAULT = "Something went wrong on our side."


def server_error(request: HttpRequest) -> HttpResponse:
    outage, care = outage_of(sys.exception()), care_despite_failure(request)
    if not outage:
        return explain(request, HTTPStatus.INTERNAL_SERVER_ERROR, _OUR_FAULT, care)
    return unavailable(request, outage, care)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when it cannot save a session, whatever the cause."""
    if outage := outage_of(exception):
        return unavailable(request, outage)
    return defaults.bad_request(request, exception)


def unavailable(request: HttpRequest, outage: Outage, care: str | None = None) -> HttpResponse:
    outages.note(outage)
    return explain(request, HTTPStatus.SERVICE_UNAVAILABLE, outage.for_users, care)


def explain(
    request: HttpRequest, status: HTTPStatus, reason: str, care: str | None = None
) -> HttpResponse:
    # Rendered without the request, whose user and messages are in the database.
    context = {"reason": reason, "words": care, "was_sent": request.method == "POST"}
    response: HttpResponse
    if request.path_info.startswith("/api/v1/"):
        response = problem_response(status, reason)
    elif "HX-Request" in request.headers:
        response = HttpResponse(render_to_string("failure_notice.html", context), status=status)
        response["X-Axiom-Notice"] = "1"  # so that failures.js can tell it from a proxy's page
    else:
        response = HttpResponse(render_to_string("failure.html", context), status=status)
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = RETRY_SECONDS
    return response
