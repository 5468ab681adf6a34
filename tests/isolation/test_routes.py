"""Everything that Axiom serves, tried as everyone. calls.py checks every reply as it comes."""

from uuid import uuid4

import pytest
from django.core.management import call_command
from django.shortcuts import get_object_or_404
from django.test import override_settings
from django.urls import get_resolver, reverse

from axiom.accounts.admin_site import site
from axiom.site.web import sockets
from tests.caches import caches_with
from tests.isolation.calls import Caller, opens, socket, walk
from tests.isolation.smuggling import attempts
from tests.isolation.table import ADMIN_ACTIONS, API, BODIES, MEMBERS, PAGES, SIGNED_IN, SOCKETS
from tests.isolation.world import World
from tutoring.chat.models import Conversation

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Made once and really committed. Every call to it is rolled back."""
    with django_db_blocker.unblock(), override_settings(CACHES=caches_with(KEY_PREFIX=uuid4().hex)):
        try:
            yield World()
        finally:
            call_command("flush", interactive=False, verbosity=0)


@pytest.fixture
def caller(world):
    return Caller(world)


def is_api(pattern):
    return pattern.text.startswith("api/v1/") and hasattr(pattern.view, "cls")


def pages():
    return [pattern for pattern in walk(get_resolver().url_patterns) if not is_api(pattern)]


def api_calls():
    return {
        f"{method} {pattern.text.removeprefix('api/v1/')}": pattern
        for pattern in filter(is_api, walk(get_resolver().url_patterns))
        for method in pattern.view.cls().allowed_methods
    }


def test_everything_has_an_entry():
    assert {pattern.name for pattern in pages()} == PAGES.keys()
    assert api_calls().keys() == API.keys()
    assert {pattern.text for pattern in walk(sockets.routes)} == SOCKETS.keys()
    actions = {
        f"{model._meta.app_label}_{model._meta.model_name} {action.__name__}"
        for model, model_admin in site._registry.items()
        for action in model_admin.actions
    }
    assert actions == ADMIN_ACTIONS.keys()


def test_only_what_takes_no_cookie_takes_a_post_from_another_site():
    exempt = {each.name for each in pages() if getattr(each.view, "csrf_exempt", False)}
    from_an_lms = {f"lms:{page}" for page in ("login", "authorize", "launch", "keys", "register")}
    with_a_signed_ticket = "lms:chosen"  # in the LMS's frame, where no CSRF cookie is sent
    assert exempt == {"api/v1/", "api:docs", "api:schema", *from_an_lms, with_a_signed_ticket}


def people_to_try(world, pattern, route):
    """Those who should be let in come first, and find out whether the route takes the method."""
    people = set(world.people)
    if route.who >= SIGNED_IN:
        people = {"classmate", "nobody"}
    elif pattern.text.startswith("s/"):
        # Of the other school, it takes those who have this very right at home.
        people -= {f"south {role}" for role in MEMBERS - route.who}
    return sorted(people, key=lambda who: (who not in route.who, who))


def nearest_misses(people, route):
    """For a page's second method, which is behind the same door as its first."""
    misses = [
        next((who for who in kind if who in people and who not in route.who), "nobody")
        for kind in (("classmate", "visitor"), ("teacher", "colleague", "admin"))
    ]
    return [people[0], *dict.fromkeys(misses)]


def try_page(caller, pattern, route):
    things = [caller.world.things[thing] for thing in route.things]
    url, marks, tried = pattern.url(things), set(), False
    people = people_to_try(caller.world, pattern, route)
    for method in route.methods:
        for who in nearest_misses(people, route) if tried else people:
            reply = caller.expect(who in route.who, who, method, url, route.shows)
            if reply.status == 405:
                break
            marks, tried = marks | reply.marks, True
            if pattern.text.startswith("s/") and who.startswith("south"):
                # Their own school's page opens, unless its URL holds one of these ids.
                holds_no_id = set(route.things) <= {"course"}
                caller.expect(holds_no_id, who, method, pattern.url(things, "south"))
    assert tried, f"{pattern.name} takes none of {route.methods}"
    return marks


def test_each_page_lets_in_only_its_own_people_and_shows_only_what_is_theirs(world, caller):
    seen = set()
    for pattern in pages():
        entry = PAGES.get(pattern.name, [])
        for route in entry if isinstance(entry, list) else [entry]:
            seen |= try_page(caller, pattern, route)
    assert not caller.faults, "\n".join(caller.faults)
    assert seen == {mark for mark, readers in world.readers.items() if readers}


def test_a_broken_access_check_is_noticed(world, caller, monkeypatch):
    def anyones(member, conversation_id):
        return get_object_or_404(Conversation, pk=conversation_id)

    monkeypatch.setattr("tutoring.chat.access.own_conversation", anyones)
    (pattern,) = (each for each in pages() if each.name == "tutoring:conversation")
    try_page(caller, pattern, PAGES[pattern.name])
    assert any("as classmate was let in" in fault for fault in caller.faults)
    assert any("as classmate showed MarkedQuestion" in fault for fault in caller.faults)


def test_each_api_call_needs_its_scope_and_its_school(world, caller):
    for call, pattern in api_calls().items():
        method, (scope, *things) = call.split()[0], API[call]
        url = pattern.url([world.things[thing] for thing in things])
        body = {name: value.format(**world.things) for name, value in BODIES.get(call, {}).items()}
        reply = caller.call(f"only {scope}", method, url, body)
        assert reply.status < 300 or call == "POST upload", (call, reply)  # which takes no JSON
        caller.expect(set(things) <= {"course"}, "south key", method, url)
        for who in (f"all but {scope}", "revoked key", "admin", "nobody"):
            caller.expect(False, who, method, url)
        if things == ["document"]:
            caller.expect(False, "key", method, pattern.url([world.things["private document"]]))
        if things == ["task"]:
            caller.expect(False, "key", method, pattern.url([world.things["set task"]]))
    assert not caller.faults, "\n".join(caller.faults)


def test_an_admin_action_touches_only_its_teachers_own_rows(world, caller):
    for name, route in ADMIN_ACTIONS.items():
        model, action = name.split()
        url = reverse(f"admin:{model}_changelist")
        data = {"action": action, "_selected_action": world.things[route.things[0]]}
        for who in world.people:
            reply = caller.call(who, "POST", url, data)
            had_effect = (
                bool(reply.written - {"accounts_auditentry"}) or "MarkedAnswer" in reply.marks
            )
            assert had_effect == (who in route.who), (name, who, reply)
    assert not caller.faults, "\n".join(caller.faults)


def test_an_id_or_a_search_in_a_query_or_a_body_reaches_nobody_elses_rows(world, caller):
    for honest, *dishonest in attempts(world):
        # The same request works for someone who has the right, so it is well formed.
        reply = Caller(world).call(*honest)
        assert reply.marks or reply.written, (honest, reply)
        for attempt in dishonest:
            assert not caller.call(*attempt).written, attempt
    assert not caller.faults, "\n".join(caller.faults)


def test_each_socket_lets_in_only_its_own_people(world, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)  # it is the test's
    for pattern in walk(sockets.routes):
        route = SOCKETS[pattern.text]
        things = [world.things[thing] for thing in route.things]
        url, at_home = pattern.url(things), pattern.url(things, "south")
        assert {who for who, each in world.people.items() if opens(socket(each, url))} == route.who
        for who in route.who:
            assert not opens(socket(world.people[who], url, origin="https://elsewhere.example"))
            if set(route.things) - {"course"} and f"south {who}" in world.people:
                assert not opens(socket(world.people[f"south {who}"], at_home))


def test_a_students_stream_resumes_only_for_that_student(world, caller):
    def resume(key, login, question="question by key"):
        asked = {"question": "2x = 4", "course": "maths", "student": login}
        last = {"Last-Event-ID": f"{world.things[question].hex}-0"}
        return caller.call(key, "POST", "/api/v1/solve/stream", asked, last).status

    assert resume("key", "north-student") == 200
    assert resume("key", "north-classmate") == resume("south key", "south-student") == 404
    assert resume("key", None) == resume("key", "north-student", "question") == 404
    assert resume("only solve", "north-student") == 404
    assert not caller.faults
