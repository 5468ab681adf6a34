from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.local_server import LocalServer
from tests.tutoring.agents.replies import STORY, translation
from tutoring.chat.answering.runs import answer_once
from tutoring.chat.services import traces


def test_a_run_is_exported_over_otlp_without_its_text(script, settings, monkeypatch):
    script["form"] = translation()
    with LocalServer(lambda request: (200, b"")) as collector:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"{collector.url}/api/public/otel")
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "Authorization=Basic%20a2V5")
        settings.EXPORTS_TRACES = True
        answer_once(STORY)
        traces.provider().shutdown()
        traces.provider.cache_clear()
    (request,) = collector.requests
    assert (request.path, request.headers["Authorization"]) == (
        "/api/public/otel/v1/traces",
        "Basic a2V5",
    )
    spans = (
        ExportTraceServiceRequest.FromString(request.body).resource_spans[0].scope_spans[0].spans
    )
    assert {"question", "coordinator", "maths", "critic"} <= {span.name for span in spans}
    assert b"barge" not in request.body
