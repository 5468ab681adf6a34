"""Keeps what each agent did for a question, and exports it where the operator asks."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

from axiom.accounts import plain_sql
from tutoring.agents.tracing import Span
from tutoring.chat.models import Question, Spans, Trace

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider


def save(question: Question, spans: Sequence[Span]) -> None:
    """Store a run's trace. `answers.save` calls this with the question locked."""
    body = Spans(spans=tuple(spans)).model_dump(mode="json")
    plain_sql.insert(Trace(question=question, body=body))


def export(spans: Sequence[Span]) -> None:
    """Send times, tokens and the names of checks. No text of a question or an answer leaves."""
    if not (settings.EXPORTS_TRACES and spans):
        return
    from opentelemetry.trace import set_span_in_context

    tracer = provider().get_tracer("axiom")
    whole = tracer.start_span("question", start_time=_nanoseconds(spans[0].started))
    for span in spans:
        attributes: dict[str, int | str | list[str]] = {
            "gen_ai.usage.total_tokens": span.tokens,
            "axiom.checks.passed": [check.name for check in span.checks if check.passed],
            "axiom.checks.failed": [check.name for check in span.checks if not check.passed],
        }
        if span.models:
            attributes["gen_ai.response.model"] = span.models[-1]
        tracer.start_span(
            span.agent,
            set_span_in_context(whole),
            attributes=attributes,
            start_time=_nanoseconds(span.started),
        ).end(_nanoseconds(span.started + span.seconds))
    whole.end()


@cache
def provider() -> "TracerProvider":
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    tracing = TracerProvider(resource=Resource.create({"service.name": "axiom"}))
    tracing.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return tracing


def _nanoseconds(seconds: float) -> int:
    return int(seconds * 1e9)
