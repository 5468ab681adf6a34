"""Axiom in the frame of Open edX's LTI platform, with third-party cookies blocked.

The platform is at localhost and Axiom at 127.0.0.1, which a browser takes for different sites.
"""

import json
import re
import subprocess
import sys
import time

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import chromium_path
from tests.browser.people import Visitor

KEEPS_A_THIRD_PARTY_COOKIE = """() => {
    document.cookie = "probe=1; SameSite=None; Secure";
    return document.cookie.includes("probe");
}"""


@pytest.fixture
def open_edx(tmp_path):
    command = [sys.executable, "-m", "tests.lms.open_edx_site", tmp_path / "edx.sqlite3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.fixture
def visitor(browser, tmp_path):
    """A profile with the setting "Block third-party cookies"."""
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(
        json.dumps({"profile": {"cookie_controls_mode": 1}})
    )
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium_path()
    ) as context:
        yield Visitor(context.new_page())


def register(page, axiom, open_edx):
    axiom.environment |= {"AXIOM_SITE_URL": axiom.url, "AXIOM_PRIVATE_NETWORKS": "127.0.0.1,::1"}
    axiom.skip_first_migration()
    said = axiom.output("create_school", "example", "--name", "Example", "--admin", "admin")
    axiom.start()
    page.goto(f"{axiom.url}/s/example/lms/")
    page.get_by_label("Login").fill("admin")
    page.get_by_label("Password").fill(said.split()[-1])
    page.keyboard.press("Enter")
    page.get_by_label("Name").fill("Open edX")
    page.get_by_label("Address").fill(open_edx)
    page.get_by_role("button", name="Add").click()
    expect(page.locator("dd")).to_have_count(3)
    tool = dict(zip(["launch", "login", "keys"], page.locator("dd").all_inner_texts(), strict=True))
    for name, value in httpx.post(f"{open_edx}/install", json=tool, timeout=60).json().items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()


def test_launch_deep_linking_and_a_score_in_a_cross_site_frame(visitor, axiom, open_edx):
    page, frame = visitor.page, visitor.page.frame_locator("iframe")
    register(page, axiom, open_edx)

    page.goto(f"{open_edx}/course/ada")
    frame.get_by_role("link", name="Ask", exact=True).click()
    expect(frame.get_by_label("Your question")).to_be_visible()
    page.frames[1].wait_for_load_state()
    frame.get_by_label("Your question").fill("Solve 3x + 2 = 14")
    assert not page.frames[1].evaluate(KEEPS_A_THIRD_PARTY_COOKIE)
    page.keyboard.press("Enter")
    expect(frame.locator(".reply")).to_contain_text("Verified")
    assert any("Verified" in each for each in visitor.frames)

    page.goto(f"{open_edx}/course/tom")
    frame.get_by_role("link", name="Homework", exact=True).click()
    frame.get_by_role("link", name="Make a problem set").click()
    frame.get_by_label("Title").fill("Week 1")
    page.keyboard.press("Enter")
    expect(frame.get_by_role("heading", name="Its questions")).to_be_visible()
    editing = page.frames[1].url
    page.frames[1].goto(f"{axiom.url}/admin/knowledge/exercise/add/")
    frame.locator("[name=course]").select_option(label="Year 9 Algebra")
    frame.locator("[name=text]").fill("2x = 8")
    frame.get_by_label("Final answer").fill("x = 4")
    frame.locator("[name=_save]").click()
    expect(frame.locator(".messagelist")).to_be_visible()
    page.frames[1].goto(editing)
    frame.get_by_role("checkbox", name="2x").check()
    frame.get_by_role("button", name="Add the ticked problems").click()
    expect(frame.get_by_role("button", name="Remove")).to_be_visible()

    page.goto(f"{open_edx}/course/tom?choose")
    frame.get_by_role("button", name="Choose Week 1").click()
    expect(frame.locator("body")).to_contain_text("successfully")

    page.goto(f"{open_edx}/course/ada")
    frame.get_by_role("button", name="Start").click()
    expect(frame.locator(".reply")).to_contain_text("Hint", ignore_case=True)
    frame.get_by_label("Your question").fill("x = 4")
    page.keyboard.press("Enter")
    deadline = time.monotonic() + 60
    while (scores := httpx.get(f"{open_edx}/gradebook").json()) != {"ada": [1, 1]}:
        assert time.monotonic() < deadline, scores
        page.wait_for_timeout(200)

    # The admin is still signed in outside the frame. Ben never launched: the roster brought him.
    page.goto(f"{axiom.url}/s/example/lms/")
    visitor.click("Open edX", "link")
    expect(page.get_by_text("Roster read")).to_be_visible()
    page.goto(f"{axiom.url}/s/example/members/")
    expect(page.get_by_text(re.compile(r"user-\w{10}")).first).to_be_visible()
    assert visitor.problems == []
    assert "Traceback" not in axiom.log, axiom.log
