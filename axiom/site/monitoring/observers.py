"""Each request and each question gets a log line, and counts in the metrics."""

import logging
import time
from collections.abc import Callable
from http import HTTPMethod
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from structlog.contextvars import bound_contextvars

from axiom.site.monitoring import metrics
from tutoring.chat.models import Question

logger = logging.getLogger("axiom.monitoring")  # Operators filter their logs by this name.

Respond = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponseBase:
        request_id, started = uuid4().hex, time.perf_counter()
        with bound_contextvars(request_id=request_id):
            response = get_response(request)
            _note_request(request, response.status_code, time.perf_counter() - started)
        response["X-Request-ID"] = request_id
        return response

    return respond


def _note_request(request: HttpRequest, status: int, seconds: float) -> None:
    # A path or a query can hold a token, a join code or a question. A route is only its pattern.
    routine = next((p for p in ("/health", settings.STATIC_URL) if request.path.startswith(p)), "")
    route = f"/{request.resolver_match.route}" if request.resolver_match else routine
    method = request.method if request.method in HTTPMethod.__members__ else "_OTHER"
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000)}
    level = logging.DEBUG if routine and status < 400 else logging.INFO
    logger.log(level, "Request", extra={"fields": fields})
    metrics.count_request(str(method), route, status, seconds)


def request_failed(**kwargs: Any) -> None:
    logger.exception("The request failed")


def question_saved(instance: Question, created: bool, **kwargs: Any) -> None:
    if created:
        extra = {"fields": {"question": str(instance.pk), "school": instance.school_id}}
        transaction.on_commit(lambda: logger.info("Question accepted", extra=extra))


def reply_ready(question: Question, **kwargs: Any) -> None:
    seconds = (timezone.now() - question.created_at).total_seconds()
    outcome = "unanswered" if question.miss or question.referral else "answered"
    # Only a teacher's decision on a held answer arrives unread.
    wait = "teacher" if question.unread else "model" if question.needs_model else "solver"
    fields = {"question": str(question.pk), "school": question.school_id, "runs": question.runs}
    fields |= {"outcome": outcome, "waited_for": wait, "ms": round(seconds * 1000)}

    def note() -> None:
        logger.info("Reply ready", extra={"fields": fields})
        metrics.count_reply(outcome, wait, seconds)

    transaction.on_commit(note)
