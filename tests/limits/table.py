"""Each row of docs/limits.md, with the values in the code and how each is tried."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from openpyxl.utils import get_column_letter
from twisted.web.http import HTTPChannel

from axiom.api import forms as api_forms
from axiom.api import idempotency
from axiom.courses.rosters import forms as roster_forms
from axiom.courses.rosters import reading as rosters
from axiom.lib import nesting, outbound, subprocesses, tables, workbook
from axiom.llm import config as llm_config
from axiom.llm import http_client, web
from axiom.lms.lti import rosters as lms_rosters
from axiom.lms.lti import tokens
from axiom.site.management import json_lines
from axiom.site.web import bodies, rates, socket_limits
from feedback import forms as feedback
from feedback.services import MAX_PHOTOS_A_DAY
from knowledge.bank import pictures, variants, writing
from knowledge.bank.importing import files, items, markup, questions
from knowledge.documents import limits as documents
from knowledge.documents.forms import QueryForm
from knowledge.documents.reading import extracting
from knowledge.documents.reading.pdf import read as read_pdf
from knowledge.documents.reading.word import read as read_word
from solver import limits as solver
from solver.stories.chemistry.species import reactions
from solver.stories.science import prose
from solver.topics.expressions import rulebook
from tests.documents import pdfs
from tests.knowledge.quizzes import moodle
from tests.limits import inputs as give
from tutoring.agents import output_guard, sandbox
from tutoring.assignments import services as sets
from tutoring.assignments.forms import MAX_MINUTES
from tutoring.assignments.setting import MAX_QUESTIONS
from tutoring.assignments.worksheets import checking
from tutoring.assignments.worksheets import splitting as worksheets
from tutoring.chat.answering import photos
from tutoring.chat.forms import AskForm
from tutoring.chat.services import screening
from tutoring.guards import checks

MB = 1024**2


@dataclass(frozen=True)
class Tried:
    """`attempt(limit)` must pass, and `attempt(limit + step)` be refused with the limit's value."""

    module: object
    name: str
    attempt: Callable[[int], object]
    unit: int = 1  # what the value is divided by, to be stated
    small: int | None = None  # the tests lower the limit to this, where its real size is slow
    step: int = 1

    @property
    def stated(self):
        return [getattr(self.module, self.name) / self.unit]


class Elsewhere:
    """It needs a database, a server or a clock, so this test of its own tries it."""

    def __init__(self, test, *stated):
        self.test, self.stated = test, stated


def _rate(rate, test="limits/test_rates.py::test_each_rate"):
    return Elsewhere(test, rate.most, *[rate.minutes] * (rate.minutes > 1))


def _allauth(test, *actions):
    counts = [
        rate.split("/") for a in actions for rate in settings.ACCOUNT_RATE_LIMITS[a].split(",")
    ]
    return Elsewhere(test, *(int(n) for most, per, _ in counts for n in (most, per[:-1]) if n))


def _sum(letter, count):
    return "+".join(f"{letter}^{n}" for n in range(1, count + 1))


_SERVER = "browser/test_portal.py::test_the_server_refuses"
_SOCKETS = "limits/test_rates.py::test_sockets"
_COUNTS = "limits/test_counts.py::test_"
_WORD = give.zipped({"word/document.xml": give.LAUGHS})
_CSV = "problem,answer\nHalve 4,2"

# fmt: off
TABLE = {
    "A request's address and headers": [Elsewhere(_SERVER, HTTPChannel.totalHeadersSize / 1024)],
    "The body of a form or an API call": [
        Elsewhere(_SERVER, settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MB),
        Elsewhere(_COUNTS + "a_form", settings.DATA_UPLOAD_MAX_NUMBER_FIELDS),
    ],
    "A request with files": [
        Elsewhere(_SERVER, bodies.MAX_UPLOAD_BYTES / MB, bodies.MAX_ARRIVING_BYTES / MB),
        Elsewhere(_COUNTS + "a_form", settings.DATA_UPLOAD_MAX_NUMBER_FILES),
    ],
    "JSON, in a call, a line or a bank": [
        Tried(nesting, "MAX_JSON_LEVELS", lambda n: give.api_body(give.nested(n))),
        Tried(nesting, "MAX_JSON_LEVELS", lambda n: give.command_line(give.nested(n))),
        Tried(nesting, "MAX_JSON_LEVELS", lambda n: give.bank(
            "a.jsonl", '{"problem": "Halve 4", "answer": 2, "more": ' + give.nested(n - 1) + "}")),
    ],
    "An `Idempotency-Key`": [Elsewhere(_COUNTS + "a_form", idempotency.MAX_LENGTH)],
    "A line for `axiom solve` or `axiom mark`": [
        Tried(json_lines, "MAX_LINE_BYTES", lambda n: give.command_line("{}".ljust(n)), MB),
    ],
    "A socket's frames": [
        Elsewhere(_SERVER, socket_limits.MAX_FRAME_BYTES),
        Elsewhere(_SOCKETS, socket_limits.MAX_FRAMES_A_MINUTE),
    ],
    "The sockets of one sign-in": [
        Elsewhere(_SOCKETS, socket_limits.MAX_OPEN), _rate(socket_limits.OPENINGS, _SOCKETS),
    ],

    "A user's chat messages and steps in practice": [_rate(rates.QUESTIONS)],
    "A user's previews of maths": [_rate(rates.PREVIEWS)],
    "A user's searches of documents": [_rate(rates.SEARCHES)],
    "A user's graphs": [_rate(rates.GRAPHS)],
    "A user's uploads": [_rate(rates.UPLOADS)],
    "A user's downloads of their data": [_rate(rates.DOWNLOADS)],
    "A user's other requests": [_rate(rates.REQUESTS)],
    "A user's questions that need a model": [
        Elsewhere("llm/test_budget.py::test_each_student", settings.MODEL_QUESTIONS_PER_HOUR),
    ],
    "Calls with one API key": [
        Elsewhere("api/test_calls.py::test_each_key_is_throttled", settings.API_CALLS_PER_MINUTE),
    ],
    "LTI and single sign-on requests": [_rate(rates.SIGNED_OUT)],
    "Failed sign-ins": [_allauth("accounts/test_sign_in.py::test_guessing", "login_failed")],
    "Sign-ins and sign-ups": [_allauth(None, "login", "signup")],
    "Password resets": [_allauth(None, "reset_password")],
    "Join codes tried by a user": [
        _allauth("courses/test_courses.py::test_guessing", "join_course"),
    ],

    "A question, or a search of documents": [
        Tried(solver, "MAX_CHARACTERS", lambda n: give.solve("2x = 4".ljust(n))),
        Tried(solver, "MAX_CHARACTERS", lambda n: give.fill(AskForm, text="a" * n)),
        Tried(solver, "MAX_CHARACTERS", lambda n: give.fill(QueryForm, query="a" * n)),
    ],
    "What the distress check reads of a text that is too long": [
        Elsewhere("safety/test_paths.py::test_words_in_the_middle", checks.READ_FROM_EACH_END,
                  screening.MAX_STORED_CHARACTERS),
    ],
    "Work to mark": [
        Tried(solver, "MAX_CHARACTERS", lambda n: solver.limit_work("1", "1" * n, "")),
        Tried(solver, "MAX_WORKING", lambda n: solver.limit_work("1", "1", "1" * n)),
    ],
    "A comment or a teacher's note": [
        Tried(feedback, "MAX_COMMENT", lambda n: give.fill(feedback.CommentForm, comment="a" * n)),
        Tried(feedback, "MAX_COMMENT", lambda n: give.fill(feedback.RejectionForm, note="a" * n)),
    ],
    "Nesting of brackets, fractions and powers": [
        Tried(solver, "MAX_NESTING", lambda n: give.solve("(" * n + "1 + 1" + ")" * n)),
    ],
    "A number": [Tried(solver, "MAX_DIGITS", lambda n: give.solve("1" * n + " + 1"))],
    "A measurement": [
        Tried(prose, "_MOST_DIGITS", lambda n: prose.read_measure("1" * n + " m")),
        Tried(prose, "_LARGEST_EXPONENT", lambda n: prose.read_measure(f"1e{n} m")),
    ],
    "The power of an unknown": [
        Tried(solver, "MAX_DEGREE", lambda n: give.solve(f"expand (x + 1)^{n}")),
    ],
    "Working": [
        Tried(rulebook, "MAX_STEPS", lambda n: give.solve(
            "evaluate " + " + ".join(["|-2|"] * (n - 2))), small=20),
    ],
    "Multiplying out": [
        Tried(solver, "MAX_TERMS", lambda n: give.solve(
            f"expand ({_sum('x', n // 40)})({_sum('y', 40)})"), small=80, step=40),
        Elsewhere("limits/test_findings.py::test_multiplying", solver.MAX_PRODUCTS),
    ],
    "A number to factor into primes": [
        Tried(solver, "MAX_FACTORED", lambda n: give.solve(f"prime factorisation of {n}")),
    ],
    "The solutions listed for an equation": [
        Elsewhere("limits/test_findings.py::test_solutions", solver.MAX_SOLUTIONS),
    ],
    "A chemical equation": [
        Tried(reactions, "MOST_SPECIES", lambda n: reactions.reaction_at(
            " + ".join(["H2"] * (n - 1)) + " → H2O", 0)),
    ],
    "One operation of the solver": [
        Elsewhere("solver/test_pool.py::test_a_stuck", solver.MAX_SECONDS,
                  solver.MAX_MEMORY_BYTES / MB),
    ],

    "Reading a bank, a workbook, a document or a photo": [
        Elsewhere(_COUNTS + "a_reader", subprocesses.MAX_MEMORY_BYTES / MB,
                  subprocesses.MAX_SECONDS,
                  files.MAX_SECONDS, subprocesses.MAX_AT_ONCE),
    ],
    "A bank's file": [
        Tried(files, "MAX_BYTES", lambda n: give.bank("a.csv", _CSV.ljust(n), files.read_safely),
              MB, small=MB),
        Tried(files, "MAX_PROBLEMS", lambda n: give.bank("a.csv", _CSV + "\na,2" * (n - 1)),
              small=1000),
    ],
    "A bank entry": [
        Tried(items, "MAX_CHARACTERS", lambda n: give.entry(problem="a" * n)),
        Tried(items, "MAX_CHARACTERS", lambda n: give.entry(answer="a" * n)),
        Tried(items, "MAX_SOLUTION_CHARACTERS", lambda n: give.entry(solution="a" * n)),
        Tried(writing, "MAX_STEP_LINES", lambda n: give.entry(solution="a\n" * n)),
        Tried(items, "MAX_REF", lambda n: give.entry(id="a" * n)),
        Tried(items, "MAX_CONCEPT_CHARACTERS", lambda n: give.entry(concepts="a" * n)),
        Tried(markup, "MAX_CHARACTERS", lambda n: markup.plain_text("a".ljust(n))),
    ],
    "A bank entry's answers": [
        Tried(items, "MAX_ACCEPTED", lambda n: give.entry(accepted=["a"] * n)),
        Tried(variants, "MAX_VARIANTS", give.sets_of_numbers),
        Tried(questions, "MAX_GAPS", lambda n: give.bank(
            "a.xml", moodle("cloze", "{1:NM:=2}" * n))),
    ],
    "A bank entry's picture": [
        Tried(pictures, "MAX_BYTES", lambda n: give.picture(size=n), MB),
        Tried(pictures, "MAX_PIXELS", lambda n: give.picture(n // 5000, 5000), 10**6, 10**6, 5000),
    ],
    "A workbook, a Word file or a zipped quiz": [
        Tried(tables, "MAX_UNPACKED_BYTES", lambda n: tables.open_zip(give.zipped({"a": bytes(n)})),
              MB, small=MB),
    ],
    "Moodle's or Canvas's XML": [
        Tried(files, "MAX_XML_TAGS", lambda n: give.bank(
            "a.xml", give.MOODLE.format("a", "<a/>" * (n - give.MOODLE.count("<")))), small=1000),
        Tried(files, "MAX_XML_LEVELS", lambda n: give.bank(
            "a.xml", give.MOODLE.format("a", "<a>" * (n - 1) + "</a>" * (n - 1)))),
    ],
    "A table in CSV or Excel": [
        Tried(workbook, "MAX_COLUMNS", lambda n: give.bank("a.csv", "a," * (n - 2) + _CSV.replace(
            "\n", "\n" + "," * (n - 2)))),
        Tried(workbook, "MAX_COLUMNS", lambda n: workbook.sheets(
            give.xlsx(give.row(2, **{get_column_letter(n): "a"})))),
    ],
    "A workbook's cells": [
        Tried(workbook, "MAX_ROWS", give.sheet_rows, small=100),
        Tried(workbook, "MAX_CHARACTERS", give.sheet_characters, small=1000),
    ],
    "A roster": [
        Tried(roster_forms, "MAX_BYTES", give.roster_file, MB),
        Tried(rosters, "MAX_ROWS", lambda n: give.roster("name" + "\nAda Byron" * n), small=100),
        Tried(rosters, "_MAX_CELL", lambda n: give.roster("name\n" + "a" * n)),
    ],
    "A document": [
        Tried(extracting, "MAX_BYTES", lambda n: give.document(
            pdfs.pdf(pdfs.text("a")).ljust(n), "a.pdf"),
            MB, small=MB),
        Tried(documents, "MAX_PAGES", lambda n: give.document("\f".join("a" * n))),
        Tried(documents, "MAX_PAGES", lambda n: read_pdf(pdfs.pdf(*[pdfs.text("a")] * n)), small=5),
        Tried(documents, "MAX_CHARACTERS", lambda n: give.document("a" * n)),
    ],
    "A worksheet": [
        Tried(worksheets, "MAX_CHARACTERS", lambda n: worksheets.split(["1. a".ljust(n)])),
        Tried(worksheets, "MAX_ROWS", lambda n: worksheets.split(["1. a\n" * n])),
    ],
    "Changed questions that one press checks, when a worksheet is set": [
        Elsewhere(
            "assignments/test_worksheets.py::"
            "test_setting_a_sheet_solves_only_what_was_changed_and_only_so_much_at_once",
            checking.MAX_SOLVED_IN_A_REQUEST,
        )
    ],
    "A photo": [
        Tried(photos, "MAX_BYTES", lambda n: give.photo(size=n), MB),
        Tried(photos, "MAX_PIXELS", lambda n: give.photo(n // 5000, 5000), 10**6, 10**6, 5000),
    ],

    "A student's photos for teachers": [
        Elsewhere("feedback/test_photos.py::test_photos_are_limited", MAX_PHOTOS_A_DAY)
    ],
    "A student's own documents": [Elsewhere(_COUNTS + "counts", documents.MAX_PRIVATE_DOCUMENTS)],
    "A school's webhooks": [Elsewhere(_COUNTS + "counts", api_forms.MAX_WEBHOOKS)],
    "A problem set": [
        Elsewhere("assignments/test_sets.py::test_a_full_set", sets.MAX_PROBLEMS),
        Elsewhere("assignments/test_editor.py::test_a_set_takes_only", MAX_QUESTIONS),
    ],
    "A test's time limit, and a student's extra time": [
        Elsewhere(_COUNTS + "a_tests_time", MAX_MINUTES),
    ],

    "A reply from a model or a web search": [
        Tried(http_client, "MAX_BYTES", give.service_reply, MB),
        Elsewhere("llm/test_providers.py::test_a_reply_over", settings.MODEL_SECONDS,
                  llm_config.LOCAL_SECONDS),
    ],
    "A model's answer": [
        Tried(output_guard, "MAX_CHARACTERS",
              lambda n: give.refuse(output_guard.objection_to("a" * n))),
    ],
    "A model's program": [
        Elsewhere("tutoring/agents/test_sandbox.py::test_a_program_is_halted", sandbox.MAX_SECONDS,
                  sandbox.MAX_MEMORY_BYTES / MB, sandbox.MAX_OUTPUT_BYTES),
    ],
    "What is kept of a web search": [Elsewhere(None, web.MAX_PAGES, web.MAX_PAGE_CHARACTERS)],
    "A reply from an LMS or a sign-on provider": [
        Elsewhere("accounts/test_outbound.py::test_a_reply_is_limited", outbound._MAX_BYTES / MB,
                  outbound.TIMEOUT_SECONDS),
    ],
    "An LMS's roster": [Elsewhere("lms/test_rosters.py::test_a_roster_that_fails",
                                  lms_rosters.MAX_PAGES)],
    "An LTI launch": [
        Elsewhere("lms/test_launch.py::test_each_bad_launch", tokens.LOGIN_SECONDS / 60,
                  tokens._CLOCK_SKEW_SECONDS),
    ],
}


def _safely(name, content):
    return give.bank(name, content, files.read_safely)


def _past_unpacking():
    return bytes(tables.MAX_UNPACKED_BYTES + 1)


# Small files that ask for a great deal, each with words of its refusal. None is for one that reads.
BOMBS = {
    "entities in Moodle's XML": (
        lambda: give.bank("a.xml", give.LAUGHS + give.MOODLE.format("&a9;", "")), "entities"),
    "entities in a zipped quiz": (
        lambda: give.bank("a.zip", give.zipped({"a.xml": give.LAUGHS + "<a>&a9;</a>"})),
        "entities"),
    "entities in a workbook": (
        lambda: workbook.sheets(give.xlsx(give.row(2, A="&a9;"), give.LAUGHS)), "damaged"),
    "a zipped quiz that unpacks": (
        lambda: give.bank("a.zip", give.zipped({"a.xml": _past_unpacking()})), "unpacks"),
    "a workbook that unpacks": (
        lambda: give.bank("a.xlsx", give.xlsx("", padding=len(_past_unpacking()))), "unpacks"),
    "a Word file of entities": (lambda: give.document(_WORD, "a.docx"), "damaged"),
    "a Word file that unpacks": (
        lambda: read_word(give.zipped({"word/document.xml": _past_unpacking()})), "unpacks"),
    "a Word file as a bank": (
        lambda: give.bank("a.docx", _WORD), "not an Excel"),
    "a workbook with a trillion empty rows": (
        lambda: _safely("a.xlsx", give.xlsx(give.row(10**12, A="Halve 4", B=2))), None),
    "a workbook with a cell in its last corner": (
        lambda: workbook.sheets(give.xlsx(give.row(2**20, XFD=1))), "1,000 columns"),
    "a long namespace on many tags": (
        lambda: _safely("a.xml", f'<quiz xmlns="{"a" * 10**6}">'
                        + "".join(f"<a{n}/>" for n in range(10**4)) + "</quiz>"), "memory"),
    "a million levels of JSON": (lambda: give.api_body("[" * 10**6), "100 levels"),
    "a text of empty pages": (lambda: give.document("a" + "\f" * 10**7), "1,500"),
    "a power of a long bracket": (lambda: give.solve("expand (x+y+z+w)^30"), "4,000 products"),
}
# fmt: on
