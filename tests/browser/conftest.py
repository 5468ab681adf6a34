import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import Visitor
from tests.installation import AXIOM, Installation, own_backends

expect.set_options(timeout=30_000)


def chromium_path():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium: put it on the PATH, or its path in CHROMIUM")
    return path


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def axiom(browser, tmp_path_factory, pytestconfig):
    """An installation with nothing in it, and not yet started."""
    command = pytestconfig.getoption("--serve-with")
    folder = tmp_path_factory.mktemp("axiom")
    with own_backends(folder) as backends:
        installation = Installation(folder, command.split() if command else AXIOM, **backends)
        yield installation
        installation.kill()


@pytest.fixture
def visit(browser, axiom):
    """Open a browser of one's own. A script error or a missing file fails the test."""
    visitors = []

    def visit(**device):
        visitors.append(Visitor(browser.new_context(base_url=axiom.url, **device).new_page()))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
    assert "Traceback" not in axiom.log, axiom.log


@pytest.fixture(scope="module")
def passwords(axiom):
    axiom.skip_first_migration()
    accounts = axiom.demo()["accounts"]
    axiom.start()
    return {account["login"]: account["password"] for account in accounts}


@pytest.fixture
def person(visit, passwords):
    return lambda name, **device: visit(**device).sign_in(f"demo-{name}", passwords[f"demo-{name}"])
