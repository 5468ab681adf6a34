"""Reads the questions that are only a row of numbers: a ratio, or the start of a sequence."""

import re
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from solver.errors import Unsolved
from solver.maths.numeric import exact
from solver.notation import tree
from solver.notation.parser import parse
from solver.reading.vocabulary import Vocabulary
from solver.reading.wording import read_wording
from solver.topics.expressions.problems import FindTerm, SimplifyRatio

_VOCABULARY = Vocabulary(Path(__file__).with_name("patterns.toml"))
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_RATIO = re.compile(rf"(?<![\w.])\$?({_NUMBER}(?: ?: ?{_NUMBER})+)\$?")
_TERMS = re.compile(rf"(?<![\w.])\$?(-?{_NUMBER}(?:, ?-?{_NUMBER}){{2,}})(?:,? ?(?:\.\.\.|…))?\$?")
_POSITION = re.compile(
    r"\b(?:(next)|nth|([1-9][0-9]{0,3})(?:st|nd|rd|th)) (?:term|number)\b"
    r"|\bterm number ([1-9][0-9]{0,3})\b",
    re.IGNORECASE,
)


def read_pattern(question: str) -> SimplifyRatio | FindTerm | None:
    if (asked := _POSITION.search(question)) and (listed := _TERMS.search(question)):
        said = _said(question, asked, listed)
        if said is not None and not said & {"ratio", "simplify"}:
            return _term(asked, listed[1], said)
    elif ratio := _RATIO.search(question):
        said = _said(question, ratio)
        if said and "simplify" in said and said <= {"simplify", "ratio", "linking", "chatter"}:
            node = tree.Ratio(tuple(parse(part).node for part in ratio[1].split(":")))
            return SimplifyRatio(node) if all(exact(p, {}) for p in node.children()) else None
    return None


def _said(question: str, *taken: re.Match[str]) -> set[str] | None:
    """The meanings of the other words. None if one is unknown, or there is more maths."""
    for found in taken:
        question = question.replace(found[0], ";".ljust(len(found[0])), 1)
    try:
        wording = read_wording(question, _VOCABULARY)
    except Unsolved:
        return None
    return None if wording.maths else {said.meaning or "" for said in wording.instructions}


def _term(asked: re.Match[str], listed: str, said: set[str]) -> FindTerm:
    if re.search(r"[0-9],[0-9]", listed) and ", " in listed:
        raise Unsolved("Write the terms with commas only between them.", understood=0.9)
    terms = tuple(parse(term).node for term in listed.split(","))
    pairs = list(pairwise(exact(term, {}) for term in terms))
    differences = {after - before for before, after in pairs}
    ratios = {after / before if before else Fraction(0) for before, after in pairs}
    geometric = len(differences) > 1
    kind = "geometric" if geometric else "arithmetic"
    named = {meaning.removeprefix("kind.") for meaning in said if meaning.startswith("kind.")}
    if (geometric and (len(ratios) > 1 or 0 in ratios)) or named - {kind}:
        raise Unsolved(
            "I can't find a steady difference or ratio that fits those terms.", understood=0.9
        )
    position = len(terms) + 1 if asked[1] else int(asked[2] or asked[3] or 0) or None
    guesses = () if named else (f"I took it that the sequence stays {kind}.",)
    return FindTerm(terms, geometric, position, guesses=guesses)
