"""When a verified question's meaning changes, its answer must change or its tick must go."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import NoAnswer
from tests.solver.meaning.changes import CHANGES

TESTS = Path(__file__).parent.parent


@cache
def questions():
    """Whatever may be a question in the solver's tests, so that a new test is hunted too."""
    found = set()
    for path in TESTS.rglob("*.txt"):
        lines = path.read_text("utf-8").splitlines()
        found |= {re.split(r" => | \| ", line)[0] for line in lines if not line.startswith("#")}
    for path in TESTS.rglob("test_*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        found |= {node.value for node in nodes if isinstance(node, ast.Constant)}
    return sorted(text for text in found if isinstance(text, str) and " " in text)


@cache
def verified_answer(question):
    try:
        draft = engine.draft(question)
    except NoAnswer:
        return None
    if draft.verdict(engine.check(question, draft.answer.latex)) is not Verdict.VERIFIED:
        return None
    return draft.answer.latex if draft.answer.value is None else draft.answer.value


@pytest.mark.parametrize("change", CHANGES)
def test_the_answer_changes_or_the_tick_goes(change):
    pairs = [
        (question, changed)
        for question in questions()
        for changed in change(question)
        if verified_answer(question) is not None
    ]
    assert pairs, "no verified question can take this change"
    unmoved = [
        changed
        for question, changed in pairs
        if verified_answer(changed) == verified_answer(question)
    ]
    assert not unmoved, "\n".join(unmoved)
