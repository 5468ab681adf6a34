"""axe-core on every page that staff can open. The table of routes lists them, so none is missed."""

from urllib.parse import urlsplit

from django.contrib.staticfiles import finders
from django.urls import get_resolver, reverse
from playwright.sync_api import sync_playwright

from axiom.api.models import Webhook
from tests.browser.conftest import chromium_path
from tests.browser.people import Visitor
from tests.isolation.calls import walk
from tests.isolation.table import PAGES
from tests.isolation.world import World

OURS_IN_ADMIN = ("admin:index", "admin:knowledge_")
ROSTER = "Name,Email,Form\nAl Ng,,9B\nBo Li,bo@example.org,9B\nCy Ho,not an address,9B"


def pages_of_the_school(world):
    """As a teacher, else as an admin. Problem sets look different to a student, so as one too."""
    for pattern in walk(get_resolver().url_patterns):
        is_ours = pattern.text.startswith("s/") or pattern.name.startswith(OURS_IN_ADMIN)
        routes = PAGES[pattern.name] if is_ours and "_history" not in pattern.name else []
        for route in routes if isinstance(routes, list) else [routes]:
            people = [who for who in ("teacher", "admin") if who in route.who][:1]
            if pattern.name.startswith("assignments:") and "student" in route.who:
                people.append("student")
            url = pattern.url([world.things[thing] for thing in route.things])
            for who in people:
                yield f"{pattern.name} as {who}", world.people[who].client.get(url)


def pages_after_a_post(world):
    teacher, admin = world.people["teacher"], world.people["admin"]
    yield "roster preview", teacher.preview_roster(ROSTER)
    yield "roster result", teacher.import_roster(ROSTER)
    yield "new password", teacher.post("courses:password", world.things["managed student"])
    trial = {"course": world.north.course.pk, "question": "7x = 7"}
    yield "a question tried", teacher.client.post(reverse("admin:knowledge_exercise_try"), trial)
    with world.north.scope():
        world.north.course.enrolments.filter(member__is_managed=True).update(is_confirmed=False)
    yield "students to confirm", admin.get("courses:people", "maths")
    with world.north.scope():
        teacher.post("courses:remove", world.people["classmate"].member.enrolments.get().pk)
    yield "removed students", teacher.get("courses:people", "maths")


def whole_pages(replies):
    ok = ((name, reply) for name, reply in replies if reply.status_code == 200)
    return {name: r.text for name, r in ok if not r.streaming and b"<html" in r.content}


def show(page, html, translations):
    """With its styles and scripts, and no server."""

    def answer(route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        elif path == reverse("admin:jsi18n"):
            route.fulfill(body=translations, content_type="text/javascript")
        elif route.request.is_navigation_request():
            route.fulfill(body=html, content_type="text/html; charset=utf-8")
        else:
            route.fulfill(status=204)

    page.unroute_all()
    page.route("**", answer)
    page.goto("http://testserver/")


def test_axe_finds_nothing_on_any_staff_page(database):
    path, world = chromium_path(), World()
    with world.north.scope():
        Webhook.objects.update(url="https://example.org/hook")  # which is paused, and never called
    pages = whole_pages([*pages_of_the_school(world), *pages_after_a_post(world)])
    assert {"feedback:card as teacher", "api:keys as admin", "roster result"} < pages.keys()
    assert {"admin:knowledge_exercise_change as teacher", "a question tried"} < pages.keys()
    found, translations = {}, world.people["teacher"].client.get(reverse("admin:jsi18n")).text
    # Not the `browser` fixture: Django makes no query while Playwright's event loop runs.
    with sync_playwright() as playwright:
        visitor = Visitor(playwright.chromium.launch(executable_path=path).new_page())
        visitor.page.route_web_socket("**", lambda socket: None)
        for name, html in pages.items():
            show(visitor.page, html, translations)
            found[name] = visitor.violations()
    assert {name: report for name, report in found.items() if report} == {}
    assert visitor.problems == []
