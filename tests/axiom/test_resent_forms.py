"""Double clicks and stale tabs."""

import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.http import HttpResponse
from django.urls import reverse

from axiom.accounts.models import ApiKey
from axiom.courses.models import Course
from axiom.site.web import repeats
from tests.pages import form_with


def course_of(cast):
    with cast.scope():
        return Course.objects.get(slug="maths")


def test_a_double_click_makes_one_course_and_a_new_page_makes_another(north):
    def filled():
        return form_with(north.teacher.get("courses:create"), "name") | {"name": "Physics"}

    fields = filled()
    first, second = (north.teacher.post("courses:create", **fields) for _ in range(2))
    assert first.url == second.url
    assert north.teacher.post("courses:create", **filled()).url != first.url
    with north.scope():
        assert Course.objects.filter(name="Physics").count() == 2


def test_a_double_clicked_roster_import_lists_its_new_accounts(north):
    preview = north.teacher.preview_roster("First name,Last name\nAda,Example\n")
    fields = form_with(preview, "people")
    first, second = (north.teacher.post("courses:roster", "maths", **fields) for _ in range(2))
    assert second.text == first.text
    assert "Ada Example" in second.text
    assert "No change" not in second.text


def test_a_double_click_makes_one_key_and_shows_its_secret_to_nobody_else(north):
    fields = form_with(north.admin.get("api:keys"), "name") | {"name": "Twice"}
    first, second = (north.admin.post("api:keys", **fields) for _ in range(2))
    assert first.context["secret"] in second.text
    north.teacher.get("courses:list")
    assert north.teacher.post("api:keys", **fields).status_code == 404
    with north.scope():
        assert ApiKey.objects.filter(name="Twice").count() == 1


def test_a_repeat_waits_for_the_first_and_htmx_is_covered(database, rf, monkeypatch):
    acted, is_waiting = [], threading.Event()
    monkeypatch.setattr(repeats, "_HTMX_SECONDS", 600)
    monkeypatch.setattr(repeats, "_WAIT_SECONDS", 600)
    monkeypatch.setattr(repeats.time, "sleep", lambda seconds: is_waiting.set())

    def view(request):
        acted.append(request)
        assert is_waiting.wait(60)
        return HttpResponse(str(len(acted)))

    def click(_):
        rf.cookies["csrftoken"] = "c" * 32
        request = rf.post("/", {"a": "1"}, headers={"HX-Request": "true", "X-CSRFToken": "t" * 64})
        return repeats.middleware(view)(request).text

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(click, range(2))) == ["1", "1"]


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_repeat_stops_waiting_and_comes_back_for_the_response(database, rf, monkeypatch, headers):
    monkeypatch.setattr(repeats, "_WAIT_SECONDS", 0)
    rf.cookies["csrftoken"], meanwhile = "c" * 32, []

    def click():
        request = rf.post("/", {"csrfmiddlewaretoken": "t" * 64}, headers=headers)
        return repeats.middleware(view)(request)

    def view(request):
        meanwhile.append(click())
        return HttpResponse("done")

    assert click().text == click().text == "done"
    (waited,) = meanwhile
    assert (waited.status_code, "Retry-After" in waited) == (503, True)
    assert "still" in waited.text


def test_a_stale_tab_saves_its_own_change_and_keeps_a_newer_one(north):
    fields = form_with(north.teacher.get("courses:settings", "maths"), "name")
    north.set_course(help_policy="hints", subjects=["physics"], significant_figures=3, gravity=10)
    north.teacher.post("courses:settings", "maths", **fields | {"name": "Algebra"})
    course = course_of(north)
    assert (course.name, course.help_policy, course.subjects) == ("Algebra", "hints", ["physics"])
    assert (course.significant_figures, course.gravity) == (3, 10)


def test_two_changes_to_one_field_are_put_to_the_teacher_with_nothing_lost(north):
    fields = form_with(north.teacher.get("courses:settings", "maths"), "name")
    north.set_course(help_policy="hints", words="american")
    typed = {"name": "Algebra", "help_policy": "guided"}
    refused = north.teacher.post("courses:settings", "maths", **fields | typed)
    assert "changed to “Hints only" in refused.text
    assert course_of(north).name == "Maths"
    north.teacher.post("courses:settings", "maths", **form_with(refused, "name"))
    course = course_of(north)
    assert (course.name, course.help_policy, course.words) == ("Algebra", "guided", "american")


def test_a_stale_tab_does_not_let_a_deactivated_member_back_in(north):
    member = north.student.member
    fields = form_with(north.admin.get("accounts:member", member.pk), "role")
    north.admin.post("accounts:member", member.pk, role="student")
    north.admin.post("accounts:member", member.pk, **fields | {"first_name": "Ada"})
    with north.scope():
        member.refresh_from_db()
    assert (member.user.first_name, member.is_active) == ("Ada", False)


def test_a_stale_bank_entry_is_refused_once_and_keeps_both_changes(north):
    entry, client = north.teacher.add_entry("Solve 2x = 4", "x = 2"), north.teacher.client
    url = reverse("admin:knowledge_exercise_change", args=[entry.pk])
    mine, theirs = (form_with(client.get(url), "answer") for _ in range(2))
    client.post(url, theirs | {"concepts": "halving"})
    refused = client.post(url, mine | {"steps": "Halve it."})
    assert "Someone changed this answer" in refused.text
    assert client.post(url, form_with(refused, "answer")).status_code == 302
    saved = form_with(client.get(url), "answer")
    assert (saved["concepts"], saved["steps"]) == (["halving"], ["Halve it."])


@pytest.mark.parametrize(("end", "is_kept"), [("act", False), ("other", True)])
def test_the_cache_does_not_fill_with_responses_to_practice(
    database, rf, monkeypatch, end, is_kept
):
    monkeypatch.setattr(repeats, "_HTMX_SECONDS", 600)
    respond = repeats.middleware(lambda request: HttpResponse(uuid4().hex))
    rf.cookies["csrftoken"] = "0" * 32
    headers = {"HX-Request": "true", "X-CSRFToken": uuid4().hex * 2}
    first, second = (respond(rf.post(f"/question/{end}/", headers=headers)) for _ in range(2))
    assert (first.text == second.text) == is_kept
