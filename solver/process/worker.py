"""A process of the pool: reads one JSON request a line, and writes one JSON reply a line."""

import faulthandler
import gc
import json
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from pydantic_core import to_json

from solver import engine, restating, retelling, situations
from solver.answer import Answer, Approved, Conventions, Draft, Graph, Situation
from solver.audit import results, steps
from solver.dialects import Dialect
from solver.errors import NoAnswer, TooLarge, Unsolved
from solver.graphs.sampling import sample
from solver.identity import identify
from solver.limits import MAX_MEMORY_BYTES, MAX_SECONDS
from solver.marking.accepted import mark
from solver.marking.attempts import mark_attempt
from solver.outlines import outline
from solver.reading.preview import preview
from solver.skills.blanks import forms_for
from solver.skills.generating import fresh_question
from solver.skills.marking import mark_practice
from solver.skills.records import PracticeQuestion
from solver.topics.problem import Context
from solver.translation.agreement import comes_to
from solver.translation.examples import worked_reading
from solver.translation.working import work_form, work_lines


def _practice_question(
    skill: str, level: str, seed: str, dialect: str, terms: str
) -> PracticeQuestion:
    avoid, form, taken_keys, checks_slips = json.loads(terms)
    words = Dialect.model_validate_json(dialect)
    return fresh_question(
        skill, int(level), seed, words, frozenset(avoid), form, frozenset(taken_keys), checks_slips
    )


OPERATIONS: dict[str, Callable[..., object]] = {
    "identify": identify,
    "identify_as_typed": lambda question: identify(question, tidied=False),
    "outline": lambda question, *working: outline(question, working),
    "draft": lambda question, course="{}": engine.draft(question, _context(course)),
    "review": lambda question, answer, course: engine.review(question, answer, _context(course)),
    "preview": preview,
    "typeset": engine.typeset,
    "mark": lambda question, given, expected, working, *accepted: mark(
        given, expected, question, working, accepted
    ),
    "mark_attempt": lambda question, solution, working, earlier: mark_attempt(
        question, Answer.model_validate_json(solution), working, json.loads(earlier)
    ),
    "variation": lambda question, seed, course: restating.variation(
        question, int(seed), _context(course)
    ),
    "amended": restating.amended,
    "work_situation": lambda question, situation, course: situations.work(
        question, Situation.model_validate_json(situation), _context(course)
    ),
    "work_mended": lambda question, situation, values, course: situations.work_mended(
        question, Situation.model_validate_json(situation), json.loads(values), _context(course)
    ),
    "retold": lambda question, approved, course: retelling.retold(
        question, Approved.model_validate_json(approved), _context(course)
    ),
    "retold_variation": lambda seed, approved, course: retelling.variation(
        Approved.model_validate_json(approved), int(seed), _context(course)
    ),
    "forms_for": lambda question, skill, course: forms_for(question, skill, _context(course)),
    "work_form": lambda question, form, course: work_form(question, form, _context(course)),
    "work_lines": lambda question, lines, course: work_lines(question, lines, _context(course)),
    "comes_to": comes_to,
    "worked_reading": lambda question, *skills: worked_reading(question, skills),
    "audit": lambda question, draft: steps.audit(question, Draft.model_validate_json(draft)),
    "audit_text": steps.audit_text,
    "read_result": results.read_result,
    "agree": results.agree,
    "tells": lambda text, question, solution: results.tells(
        text, question, Answer.model_validate_json(solution)
    ),
    "practice_question": _practice_question,
    "mark_practice": lambda given, working, question: mark_practice(
        PracticeQuestion.model_validate_json(question), given, working
    ),
    "sample": lambda graph: sample(Graph.model_validate_json(graph)),
}


def _context(conventions: str) -> Context:
    return Context(Conventions.model_validate_json(conventions))


def reply_to(operation: str, arguments: list[str]) -> dict[str, Any]:
    try:
        return {"result": OPERATIONS[operation](*arguments)}
    except NoAnswer as error:
        return {"no_answer": error.answer}
    except (MemoryError, RecursionError):
        return {"no_answer": TooLarge("That needs more memory than one question may use.").answer}
    except Exception as error:
        return {
            "no_answer": Unsolved("I can't solve this one: I hit a fault of my own.").answer,
            # For the pool to log. The error's message could quote the question.
            "fault": "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__,
        }


def settle() -> None:
    """What is loaded stays for good, so the collector need not look through it again."""
    gc.freeze()
    gc.set_threshold(20_000)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's; we end with its pipe
    warnings.simplefilter("ignore")  # SymPy's quote the question
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    # SymPy and the grammar load lazily, which should not count against the first question.
    engine.warm_up()
    settle()
    output = sys.stdout.buffer
    nowhere = os.open(os.devnull, os.O_WRONLY)
    output.write(b"ready\n")
    output.flush()
    for line in sys.stdin.buffer:
        # The pool kills a stuck worker. This ends one whose pool has been killed first.
        faulthandler.dump_traceback_later(2 * MAX_SECONDS, exit=True, file=nowhere)
        output.write(to_json(reply_to(*json.loads(line))) + b"\n")
        output.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:
        os._exit(0)  # The pool has gone, and a normal exit would flush to its pipe again.
