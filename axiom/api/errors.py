"""The API's one error format: problem details, RFC 9457."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core import exceptions
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import serializers
from rest_framework.exceptions import APIException, NotFound, ParseError, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from axiom.lib import outages

logger = logging.getLogger(__name__)
MEDIA_TYPE = "application/problem+json"


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField()
    care = serializers.CharField(required=False, help_text="If it is here, show it to the student.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()), required=False
    )


class Conflict(APIException):
    status_code = HTTPStatus.CONFLICT


class Unprocessable(APIException):
    status_code = HTTPStatus.UNPROCESSABLE_ENTITY


class _TooLarge(APIException):
    status_code = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


def as_problem(error: Exception, context: dict[str, Any]) -> Response:
    match error:
        case exceptions.RequestDataTooBig():
            error = _TooLarge(f"The body is over {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes.")
        case exceptions.SuspiciousOperation():
            error = ParseError(str(error))
        case exceptions.ValidationError():  # a service refused what the school's state forbids
            error = Conflict(" ".join(error.messages))
        case Http404():
            error = NotFound("This school has nothing with that id.")
    if (response := exception_handler(error, context)) is None:
        logger.error("An API call failed", exc_info=error)
        response = Response({"detail": "Something went wrong on our side."}, 500)
        if outage := outages.outage_of(error):
            outages.note(outage)
            response = Response({"detail": outage.for_users}, 503)
            response["Retry-After"] = outages.RETRY_SECONDS
    if isinstance(error, ValidationError):
        errors = {field: list(_flatten_errors(faults)) for field, faults in response.data.items()}
        detail = " ".join(f"{field}: {' '.join(faults)}" for field, faults in errors.items())
        response.data = _problem(response.status_code, detail) | {"errors": errors}
    else:
        response.data = _problem(response.status_code, response.data["detail"])
    response.content_type = MEDIA_TYPE
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route, or an id in it is malformed. See /api/docs."
    return problem_response(404, detail)


def problem_response(status: int, detail: str) -> JsonResponse:
    """For an error outside DRF's views."""
    return JsonResponse(_problem(status, detail), status=status, content_type=MEDIA_TYPE)


def _problem(status: int, detail: str) -> dict[str, Any]:
    title = HTTPStatus(status).phrase
    return {"type": "about:blank", "title": title, "status": status, "detail": detail}


def _flatten_errors(faults: Any) -> Iterator[str]:
    """DRF nests the faults of a list's items under their indexes."""
    if isinstance(faults, dict):
        for index, inner in faults.items():
            yield from (f"Item {index}: {fault}" for fault in _flatten_errors(inner))
    elif isinstance(faults, list):
        for inner in faults:
            yield from _flatten_errors(inner)
    else:
        yield str(faults)
