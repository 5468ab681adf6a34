"""What holds on every route: keys, scopes, errors, paging, throttling and idempotency."""

import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from axiom.accounts.models import ApiKey, AuditEntry
from axiom.api import tasks
from axiom.api.models import Receipt
from axiom.courses.models import Course
from tutoring.chat.answering import runs
from tutoring.chat.models import Question

NEW_COURSE = {"name": "Optics", "teacher": "north-teacher"}
ONCE = {"Idempotency-Key": "first"}


def operations(openapi, ids):
    for path, methods in openapi["paths"].items():
        route = path.removeprefix("/api/v1/")
        route = route.format(course="maths", id=ids.get(route.split("/")[0]))
        for method, operation in methods.items():
            yield method, route, re.search("Scope: `(.+)`", operation["description"])[1], path


def test_each_route_needs_its_scope_and_stays_in_its_school(north, south, ids, openapi):
    needed = set()
    for method, route, scope, path in operations(openapi, ids):
        needed.add(scope)
        with north.scope():
            ApiKey.objects.update(scopes=" ".join(set(ApiKey.Scope.values) - {scope}))
        refusal = north.call(method, route, {})
        assert (refusal.status_code, scope in refusal.json()["detail"]) == (403, True), route
        assert north.call(method, route, **{"X-API-Key": ""}).status_code == 401
        if "{id}" in path:
            assert south.call(method, route, {}).status_code == 404, route
        elif method == "get":
            # The lesson on bearings has a north of its own.
            text = re.sub(r'"lesson":"(\\.|[^"\\])*"', "", south.call(method, route).text)
            assert "north" not in text, route
    assert needed == set(ApiKey.Scope.values)


def test_a_key_is_shown_once_stored_hashed_and_can_be_revoked(north):
    page = north.admin.post("api:keys", name="Moodle", scopes=["solve", "bank:read"]).text
    secret = north.api_key = re.search(r"axiom_[\w-]{40,}", page)[0]
    assert north.solve(question="1 + 1").status_code == 200
    assert north.call("get", "courses").status_code == 403
    assert secret not in north.admin.get("api:keys").text
    with north.scope():
        assert secret not in str([*ApiKey.objects.values(), *AuditEntry.objects.values()])
        key = ApiKey.objects.get(name="Moodle")
    north.admin.post("api:revoke", key.pk)
    assert north.solve(question="1 + 1").status_code == 401
    assert "Revoked an API key" in north.admin.get("accounts:audit_log").text


def test_every_error_is_a_problem(north, monkeypatch):
    def raw(body, kind="application/json"):
        return Client().post("/api/v1/solve", body, kind, headers={"X-API-Key": north.api_key})

    monkeypatch.setattr(runs, "answer_once", lambda *args: 1 / 0)
    responses = [
        (400, raw("{")),
        (400, raw("[]")),
        (400, raw("[" * 100_000)),
        (400, north.call("post", "courses/maths/problem-sets", {"title": "A", "entries": [[]]})),
        (404, north.call("post", "nowhere")),
        (404, north.call("get", "courses/art")),
        (404, north.call("get", "courses?cursor=cD1ub3c=")),
        (405, north.call("delete", "courses")),
        (415, raw("a", "text/plain")),
        (500, north.solve(question="1 + 1")),
    ]
    for status, response in responses:
        assert response["Content-Type"] == "application/problem+json"
        assert response.status_code == response.json()["status"] == status
        assert response.json()["detail"]


def test_pages_give_each_row_once_even_when_rows_share_a_time(north):
    with north.scope():
        Course.objects.bulk_create(Course(name="C", slug=f"c{n}") for n in range(6))
        Course.objects.update(created_at=timezone.now())
    route, slugs = "courses?limit=3", []
    while route:
        page = north.call("get", route).json()
        slugs.append([course["slug"] for course in page["results"]])
        route = page["next"] and page["next"].partition("/api/v1/")[2]
    assert slugs == [["maths", "c0", "c1"], ["c2", "c3", "c4"], ["c5"]]


def test_each_key_is_throttled_and_told_how_long(north, south, settings):
    settings.API_CALLS_PER_MINUTE = 2
    *allowed, refused = (north.call("get", "courses") for _ in range(3))
    assert [each.status_code for each in (*allowed, refused)] == [200, 200, 429]
    assert 0 < int(refused["Retry-After"]) <= 60
    assert south.call("get", "courses").status_code == 200


def test_a_write_sent_twice_is_done_once(north):
    assert north.call("post", "courses", {"name": ""}, **ONCE).status_code == 400
    first, second = (north.call("post", "courses", NEW_COURSE, **ONCE) for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())
    assert second["Idempotent-Replayed"] == "true"
    assert north.call("post", "courses", NEW_COURSE | {"name": "B"}, **ONCE).status_code == 422
    assert len(north.call("get", "courses").json()["results"]) == 2
    with north.scope():
        Receipt.objects.update(created_at=timezone.now() - timedelta(hours=25))
    tasks.forget_old_calls()
    assert north.call("post", "courses", NEW_COURSE, **ONCE).json()["slug"] == "optics-2"


def test_a_repeat_waits_for_the_first_call_and_takes_over_if_that_died(north):
    body = {"question": "2x = 4", "course": "maths", "student": "north-student"}
    north.call("post", "solve", body, **ONCE)
    for minutes, status in ((1, 409), (-1, 200)):
        with north.scope():
            lease = timezone.now() + timedelta(minutes=minutes)
            Receipt.objects.update(status=None, lease_until=lease)
        assert north.call("post", "solve", body, **ONCE).status_code == status
    with north.scope():
        assert Question.objects.count() == 1
