"""Homework from a teacher's screen to three phones, and back to every place that reports it."""

import csv
import re
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network
from pathlib import Path

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright
from pypdfium2 import PdfDocument

from axiom.courses.services import enrol
from tests.browser.conftest import chromium_path
from tests.browser.people import Visitor
from tests.cast import PASSWORD
from tests.lms.platform import Lms
from tests.results.doing import gradebook, link_to_gradebook, results, slip_for
from tutoring.practice.models import Task

ALONE, HELPED, STUCK, UNTRIED = "Solved alone", "Solved with help", "Stuck", "Not started"
SKILLS = ["Two-step equations", "Unknowns on both sides"]
# What each does with the four questions, their score, and their row of the map.
PLANS = {
    "north-classmate": ([ALONE, HELPED, ALONE, ALONE], 4, ["Learning", "Learning"]),
    "north-student": ([ALONE, ALONE, ALONE, STUCK], 3, ["Learning", "Needs help"]),
    "north-third": ([STUCK, STUCK, UNTRIED, UNTRIED], 0, ["Needs help", "Not started"]),
}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture
def sign_in(live_server, north, settings, monkeypatch):
    """The server is in this process, so that the stand-in LMS shares its database."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs an event loop
    settings.PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    path, visitors = chromium_path(), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)

        def sign_in(person, **device):
            visitors.append(Visitor(browser.new_page(base_url=live_server.url, **device)))
            visitors[-1].page.route_web_socket("**", lambda socket: None)
            return visitors[-1].sign_in(person.user.username, PASSWORD)

        yield sign_in
    assert [problem for visitor in visitors for problem in visitor.problems] == []


def work(north, student, plan):
    """Returns the questions that they were given."""
    page, given = student.page, []
    student.click("Start today's practice", "link")
    student.click("Homework", "link")
    student.click(SKILLS[0], "link")
    page.wait_for_url("**/sets/*/")
    own_page = page.url
    for at, intent in enumerate(plan):
        if intent == UNTRIED:
            continue
        page.goto(own_page)
        page.locator(".questions button").nth(at).click()
        page.wait_for_url("**/questions/*/")
        with north.scope():
            task = Task.objects.get(pk=page.url.split("/")[-2])
        given.append(task.text)
        if intent == HELPED:
            student.click("Hint")
            expect(page.get_by_role("list", name="Hints")).to_be_visible()
        answer = slip_for(north, task).given if intent == STUCK else task.key
        page.get_by_label("Your answer").fill(answer)
        page.keyboard.press("Enter")
        expect(page.locator("#verdict")).to_contain_text("Not yet" if intent == STUCK else "Right")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    return given


def cells(page, login):
    row = page.get_by_role("row").filter(has_text=login)
    expect(row).to_be_visible()
    return row, [each.get_attribute("aria-label") for each in row.locator("[aria-label]").all()]


@pytest.mark.django_db(transaction=True)
def test_every_report_agrees_with_what_three_students_did(north, sign_in, tmp_path):
    people = [north.classmate, north.student, north.add("third", "student")]
    with north.scope():
        enrol(north.course, people[-1].member, "student")
    teacher = sign_in(north.teacher)
    page = teacher.page
    teacher.click("Set work in Maths", "link")
    page.locator("[data-strand=Algebra] summary").click()
    for name in SKILLS:
        page.locator("label", has=page.get_by_text(name, exact=True)).click()
    page.locator("[name=questions]").fill("4")
    teacher.click("Set it")
    page.wait_for_url(re.compile(r"/sets/[-\w]{36}/"))
    with north.scope():
        homework = north.course.problem_sets.get()

    with Lms(north) as lms:
        with ThreadPoolExecutor(1) as thread:  # a launch runs an event loop of its own
            thread.submit(link_to_gradebook, lms, homework, people).result()
            thread.submit(connections.close_all)
        given = [work(north, sign_in(p, **PHONE), PLANS[p.user.username][0]) for p in people]
        sent = gradebook(lms)
    assert [len(set(same_place)) for same_place in zip(*given, strict=False)] == [3, 3]

    page.goto(north.url("assignments:open", homework.pk))
    with page.expect_download() as download:
        teacher.click("Download as CSV", "link")
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    exported = {login: rest for _, login, *rest in csv.reader(lines)}
    for login, (plan, score, levels) in PLANS.items():
        page.goto(north.url("assignments:open", homework.pk))
        row, shown = cells(page, login)
        assert (row.locator(".score").inner_text(), shown) == (f"{score}/4", plan)
        assert exported[login] == [str(score), *plan]
        assert results(north, homework)[login]["solved"] == score
        assert sent.get(login, (0, 4)) == (score, 4)
        row.locator("td a").nth(1).click()
        expect(page.locator(".worked:target .tags")).to_have_text(plan[1])

        teacher.click("Mastery", "link")
        page.wait_for_url("**/mastery/")
        row, shown = cells(page, login)
        assert shown == levels
        row.get_by_role("link").click()
        expect(page.locator(".scores").first).to_contain_text(f"{score} of 4")
        expect(page.locator(".figures")).to_contain_text(f"{plan.count(ALONE)} right first time")
    expect(page.get_by_role("heading", name=f"To try together: {SKILLS[0]}")).to_be_visible()
    page.pdf(path=tmp_path / "report.pdf", prefer_css_page_size=True)
    assert len(PdfDocument(tmp_path / "report.pdf")) == 1
