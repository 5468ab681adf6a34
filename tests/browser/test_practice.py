import subprocess

import pytest
from playwright.sync_api import expect

_READER = """
import sys
from axiom.accounts.models import School
from axiom.accounts.scope import school_scope
from tutoring.practice.models import Task
with school_scope(School.objects.get().pk):
    for line in sys.stdin:
        print(Task.objects.get(pk=line.strip()).question.expected, flush=True)
"""


@pytest.fixture
def key_on(axiom, passwords):
    """Reads the key of the question on a page from the database, as no page holds it."""
    command = [*axiom.command, "shell", "--verbosity", "0", "--command", _READER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=axiom.environment, cwd=axiom.folder, **pipes) as reader:

        def key_on(page):
            print(page.url.split("/")[-2], file=reader.stdin, flush=True)
            return reader.stdout.readline().strip()

        yield key_on


def test_a_new_student_on_a_phone_goes_from_signing_in_to_a_mastered_skill(key_on, person):
    student = person("student")
    page = student.page
    page.set_viewport_size({"width": 360, "height": 740})
    student.click("Start today's practice in Maths", "link")
    expect(page.get_by_role("button", name="Start practising")).to_be_in_viewport()
    tabs = page.get_by_role("navigation", name="Maths").bounding_box()
    assert round(tabs["y"] + tabs["height"]) == 740
    assert student.violations() == []
    student.click("Start practising")

    box = page.get_by_label("Your answer")
    box.fill("98")
    page.wait_for_load_state()
    student.click("squared")
    student.click("Hint")
    expect(page.get_by_role("list", name="Hints")).to_be_visible()
    page.keyboard.type("+1")
    page.reload()
    expect(box).to_have_value("98²+1")
    assert student.violations() == []

    for dots in range(6):  # The first had a hint.
        box.fill(key_on(page))
        box.press("Enter")
        expect(page.locator("#verdict")).to_contain_text("Right!" if dots < 5 else "Mastered!")
        expect(page.locator(".task-head .filled")).to_have_count(dots)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        if dots < 5:
            address = page.url
            student.click("Next question")
            expect(page).not_to_have_url(address)
            expect(box).to_have_value("")
    expect(page.get_by_role("button", name="Start practising")).to_be_visible()

    student.click("Practise", "link")
    page.wait_for_load_state()
    page.get_by_label("Find a skill").fill("share ratios")
    found = page.locator("[data-strand] li:visible")
    expect(found.filter(has_text="Share in a ratio").first).to_be_visible()
    expect(found.filter(has_not_text="share")).to_have_count(0)
    for typed, skill in [
        ("fracions", "Add and subtract fractions"),
        ("angels", "Angles at a point"),
        ("solving equations", "Two-step equations"),
        ("rounding", "Round to a given place"),
    ]:
        page.get_by_label("Find a skill").fill(typed)
        expect(found.filter(has_text=skill)).to_be_visible()
        expect(found.filter(has_text="Tree diagrams")).to_have_count(0)


def test_an_answer_that_is_typed_while_a_hint_loads_is_kept_and_sent_as_it_arrives(key_on, person):
    student = person("student")
    page = student.page
    student.click("Start today's practice in Maths", "link")
    student.click("Start practising")
    page.wait_for_url("**/questions/*/")
    page.wait_for_load_state()
    address, held = page.url, []
    page.route("**/questions/**", lambda route: held.append(route), times=1)

    with page.expect_request("**/questions/**"):
        student.click("Hint")
    page.get_by_label("Your answer").fill(key_on(page))
    page.evaluate("""() => new MutationObserver((_, observer) => {
        if (!document.querySelector(".hints")) return;
        observer.disconnect();
        document.querySelector("button.primary[value=answer]").click();
    }).observe(document.querySelector("#task"), { childList: true, subtree: true })""")
    held[0].continue_()

    expect(page.locator("#verdict")).to_contain_text("Right")
    assert page.url == address
