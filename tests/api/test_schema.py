import os
import re

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from axiom.accounts.models import ApiKey

# For each operation, of valid requests and again of invalid ones.
EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 4))
ORDER = ["get", "post", "patch", "put", "delete"]  # a new rating can remove the review
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.django_db(transaction=True)
def test_schemathesis_finds_no_server_error_and_no_departure(north, ids, openapi):
    north.classmate.ask("I want to hurt myself")
    with north.scope():
        ApiKey.objects.update(scopes=" ".join(ApiKey.Scope.values), made_by=north.admin.member)
    schema, app = schemathesis.openapi.from_dict(openapi), get_wsgi_application()
    schema.app = app
    operations = [result.ok() for result in schema.get_all_operations()]
    succeeded = set()

    def names_real_things(case):
        """Or nearly every call would stop at a 404, or at a login that nobody has."""
        real = {"course": "maths", "id": str(ids.get(case.path.split("/")[3]))}
        case.path_parameters = {name: real[name] for name in case.path_parameters or ()}
        real = {"course": "maths", "student": "north-student", "teacher": "north-teacher"}
        if isinstance(case.body, dict):
            case.body |= {name: real[name] for name in real.keys() & case.body.keys()}

    for operation in sorted(operations, key=lambda each: ORDER.index(each.method)):
        for mode in schemathesis.GenerationMode:

            @given(operation.as_strategy(mode), st.sampled_from([True, True, True, False]))
            @settings(
                max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck
            )
            def call(case, is_real):
                if is_real:
                    names_real_things(case)
                headers = {"X-API-Key": north.api_key, "Host": "testserver"}
                if case.call_and_validate(headers=headers, checks=CHECKS).status_code < 300:
                    succeeded.add(case.operation.label)

            call()
    assert {each.label for each in operations if each.method == "get"} <= succeeded


def test_the_interactive_docs_need_no_key_and_nothing_from_elsewhere(client):
    page = client.get("/api/docs").text
    sources = re.findall('(?:src|href)="([^"]+)"', page)
    assert sources
    assert all(source.startswith(("/static/", "/api/")) for source in sources)
    assert "/api/v1/solve" in client.get("/api/schema").content.decode()
