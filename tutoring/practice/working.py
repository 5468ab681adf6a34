"""Tells working from a bare answer, for a set that asks for working.

This comes before any marking, so it says nothing of whether the answer is right.
"""

import re
import unicodedata

from knowledge.bank.pictures import PICTURE
from solver.marking import choices
from tutoring.practice.models import Task

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_OPERATION = re.compile(r"[\w)][-+*/×÷^:·][-\w(√]|√|[0-9]\(")
_DONE_TO_IT = re.compile(r"[-+*/×÷x][0-9]")  # a line such as "÷ 3"
_IN_WORDS = re.compile(
    r"\b(?:add(?:ed|ing)?\b|plus|subtract|minus|t(?:ake|ook) (?:away|off|[0-9])|times|multipl"
    r"|lots of|divid|shared? by|doubl|tripl|hal[fv]|square|cube|root|expand|factori|cancel"
    r"|substitut|rearrang|flip)",
    re.IGNORECASE,
)


def is_due(task: Task) -> bool:
    """A skill's question that takes one step, such as reading a scale, has no working to show."""
    problem_set = task.round.problem_set
    if not (problem_set and problem_set.needs_working):
        return False
    if task.skill:
        return len(task.question.steps) > 1
    return task.content.origin != "long entry" and not choices.split(task.text)[1]


def is_missing(task: Task, given: str, working: str) -> bool:
    return is_due(task) and not steps_in(task, given, working)


def steps_in(task: Task, given: str, working: str) -> list[int]:
    """The places of the lines that are about the question, and do more than copy or answer it.

    A line in doubt counts: the teacher is told of working that Axiom cannot follow.
    """
    question = task.question
    asked = _compact(f"{question.question} {question.in_symbols}")
    solved = " ".join(f"{step.text} {step.latex}" for step in question.steps)
    known = _numbers(f"{question.question} {solved} {given}")
    is_readable = known and not PICTURE.search(question.question)

    reasons = _words(solved) - _words(f"{question.question} {given}")

    def is_a_step(line: str) -> bool:
        if len(_words(line) & reasons) > 1:  # as in "alternate angles are equal"
            return True
        rest = _compact(line).removesuffix(_compact(given))
        numbers = _numbers(line)
        does_something = (
            _OPERATION.search(rest)
            or _DONE_TO_IT.match(rest)
            or _IN_WORDS.search(line.replace(given, ""))
            or (_NUMBER.search(rest) and len(_NUMBER.findall(line)) > 1)
        )
        # A sum done partly in the head has numbers of its own, but leads to the answer.
        is_about_it = not is_readable or not numbers or numbers & known or "=" not in line
        return bool(does_something and is_about_it and _compact(line) not in asked)

    return [at for at, line in enumerate(working.splitlines()) if is_a_step(line)]


def _compact(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.replace("²", "^2").replace("³", "^3"))
    return re.sub(r"[\s${}]", "", plain.replace("−", "-")).lower().rstrip(".")


def _words(text: str) -> set[str]:
    return set(re.findall(r"(?<![\\a-z])[a-z]{4,}", text.lower())) - {"answer", "that", "this"}


def _numbers(text: str) -> set[str]:
    return set(re.findall("[0-9]+", text))
