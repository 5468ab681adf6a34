"""tests/faults reads the logs of real processes. These are the kinds of line that it lacks."""

import json
import logging
import smtplib
from io import StringIO

import pytest
from pydantic import TypeAdapter, ValidationError

from axiom.site.monitoring import logs
from solver.process.worker import reply_to

SECRET = "zqmarker"


@pytest.fixture
def written():
    handler = logging.StreamHandler(stream := StringIO())
    handler.setFormatter(logs.Formatter(as_json=True))
    logging.getLogger().addHandler(handler)
    yield lambda: [json.loads(line) for line in stream.getvalue().splitlines()]
    logging.getLogger().removeHandler(handler)
    assert SECRET not in stream.getvalue()


def test_an_error_keeps_its_kind_its_causes_and_its_place_but_no_message(written):
    try:
        try:
            TypeAdapter(int).validate_python(SECRET)
        except ValidationError as error:
            raise KeyError(SECRET) from error
    except KeyError:
        logging.getLogger("tutoring.example").exception("The %s failed", "critic")
    (line,) = written()
    assert (line["event"], line["error"]) == ("The critic failed", "KeyError")
    assert "ValidationError" in line["exception"]
    assert "test_logs.py" in line["exception"]


def test_another_programs_error_is_named_by_its_code(written):
    logger = logging.getLogger("axiom.courses.tasks")
    logger.warning("Not sent: %s", smtplib.SMTPAuthenticationError(535, SECRET))
    logger.warning("Not sent: %s", ConnectionRefusedError(111, SECRET))
    assert written()[0]["event"] == "Not sent: smtplib.SMTPAuthenticationError (535)"
    assert written()[1]["event"].startswith("Not sent: ConnectionRefusedError (")


def test_a_library_keeps_its_own_words_and_none_of_its_values(written):
    library = logging.getLogger("library")
    library.warning("Cannot connect to %s", f"redis://:{SECRET}@cache")
    library.warning(f"Cannot read {SECRET}")
    library.warning("Task %(name)s failed", {"name": SECRET})
    assert [line["event"] for line in written()] == [
        "Cannot connect to %s",
        "A library's message was left out",
        "Task %(name)s failed",
    ]


def test_a_fault_in_the_solver_is_reported_without_its_message():
    reply = reply_to("variation", ["2x = 4", SECRET, "{}"])
    assert reply["fault"].endswith("ValueError")
    assert SECRET not in str(reply)
