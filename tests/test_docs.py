"""The docs link only to pages and headings that exist, and name only files that do."""

import re
from pathlib import Path

import pytest
from django.core.management import get_commands

ROOT = Path(__file__).parents[1]
PACKAGES = ("axiom", "feedback", "knowledge", "solver", "tutoring")
FOLDERS = (*PACKAGES, ".ci", "benchmarks", "deploy", "docs", "scripts", "templates", "tests")
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
# A path from the top of the repository, and not the end of a longer one, a URL or a link.
PATH = re.compile(rf"(?<![\w/.(-])(?:{'|'.join(map(re.escape, FOLDERS))})/[\w/.-]*[\w/]")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text(page):
    return page.read_text("utf-8")


def anchors(page):
    prose = re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


@each_page
def test_links_lead_to_files_and_headings(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@each_page
def test_paths_exist(page):
    assert [path for path in PATH.findall(text(page)) if not (ROOT / path).exists()] == []


@each_page
def test_commands_exist(page):
    named = re.findall(r"(?:^|`)axiom ([a-z_]+)", text(page), re.MULTILINE)
    assert set(named) <= set(get_commands())


def test_the_readme_links_to_every_page():
    linked = {target for target, _ in links(ROOT / "README.md")}
    assert set(PAGES) - linked == {ROOT / "README.md"}


def test_pages_that_the_source_points_to_exist():
    sources = [
        file
        for package in PACKAGES
        for pattern in ("*.py", "*.toml")
        for file in (ROOT / package).rglob(pattern)
    ]
    named = {path for file in sources for path in re.findall(r"docs/[\w/]+\.md", text(file))}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []
