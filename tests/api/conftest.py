from pathlib import Path

import pytest
import yaml

from tests.practice.doing import begin

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="session")
def openapi():
    return yaml.load((DOCS / "openapi.yaml").read_text("utf-8"), yaml.CSafeLoader)


@pytest.fixture
def ids(north):
    """One of everything in the school, under the word that comes before its id in a route."""
    question = north.student.ask("2x = 4")
    north.student.rate(question, "wrong")
    problem_set, (problem,) = north.teacher.set_work({"5x = 10": "x = 2"})
    with north.scope():
        enrolment = north.classmate.member.enrolments.get()
    return {
        "enrolments": enrolment.pk,
        "conversations": question.conversation_id,
        "messages": question.pk,
        "entries": problem.exercise_id,
        "documents": north.teacher.upload("notes.txt", b"Speed is distance over time.").pk,
        "problem-sets": problem_set.pk,
        "practice": begin(north.student).pk,
        "reviews": north.open_cards()[0].pk,
    }
