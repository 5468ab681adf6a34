"""A few numbers over OTLP/HTTP. Until `start` sets a provider, OpenTelemetry drops them."""

import logging
from collections.abc import Iterator
from uuid import uuid4

from django.conf import settings
from django.db.models import Min
from django.utils import timezone
from opentelemetry import metrics
from opentelemetry.metrics import CallbackOptions, Observation

from axiom.accounts.access import all_school_ids
from axiom.accounts.scope import school_scope
from axiom.lib.connections import brief_connection
from tutoring.chat.models import Question
from tutoring.chat.views import missed_events

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120)
_meter = metrics.get_meter("axiom")
_requests = _meter.create_histogram(
    "http.server.request.duration", "s", explicit_bucket_boundaries_advisory=_SECONDS
)
_replies = _meter.create_histogram(
    "axiom.reply.duration", "s", explicit_bucket_boundaries_advisory=_SECONDS
)
_errors = _meter.create_counter("axiom.errors")


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _requests.record(
        seconds,
        {"http.request.method": method, "http.route": route, "http.response.status_code": status},
    )


def count_reply(outcome: str, waited_for: str, seconds: float) -> None:
    _replies.record(seconds, {"axiom.outcome": outcome, "axiom.waited_for": waited_for})


def start() -> None:
    if not settings.EXPORTS_METRICS:
        return
    from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
    from opentelemetry.sdk.metrics import MeterProvider
    from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
    from opentelemetry.sdk.resources import Resource

    # Without an id of its own, each process's totals would overwrite the others'.
    resource = Resource.create({"service.name": "axiom", "service.instance.id": str(uuid4())})
    reader = PeriodicExportingMetricReader(OTLPMetricExporter())
    metrics.set_meter_provider(MeterProvider([reader], resource))
    _meter.create_observable_gauge("axiom.question.longest_wait", [_longest_wait], "s")
    _meter.create_observable_up_down_counter(
        "axiom.sockets", [lambda options: [Observation(len(missed_events.sockets))]]
    )
    logging.getLogger().addHandler(_ErrorCounter(logging.ERROR))


def flush() -> None:
    if settings.EXPORTS_METRICS:
        metrics.get_meter_provider().force_flush()  # type: ignore[attr-defined]


def _longest_wait(options: CallbackOptions) -> Iterator[Observation]:
    """A duration is counted when its reply comes, so this is what shows that none is coming."""
    since = now = timezone.now()
    with brief_connection():
        for school_id in all_school_ids():
            with school_scope(school_id):
                pending = Question.objects.filter(state=Question.State.PENDING)
                since = min(since, pending.aggregate(first=Min("created_at", default=now))["first"])
    yield Observation((now - since).total_seconds())


class _ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _errors.add(1, {"axiom.logger": record.name})
