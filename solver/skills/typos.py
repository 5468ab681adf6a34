"""Tells a slip of the thumb from a mistake in the maths, and says how to put it right."""

import math
import re

from solver.marking.keys import Key
from solver.skills.records import PracticeQuestion

_LETTER = re.compile(r"(?<![A-Za-z\\])[A-Za-z](?![A-Za-z])")
_LETTER_FOR_ZERO = re.compile(r"[£$]?[0-9][0-9., ]*(?<! )[Oo][0-9Oo.]*")
_LIST_OF_NUMBERS = re.compile(r"[0-9]+(?:(?:, ?| and )[0-9]+)+")
_FRACTION = re.compile(r"-?([0-9]+) ?/ ?([0-9]+)")
_POINT = re.compile(r"\([^(),]+,[^(),]+\)")
_INEQUALITY = re.compile("[<>≤≥]")


def in_small_letters(question: PracticeQuestion, given: str) -> str:
    """A phone starts with a capital. Where the maths has none, 8A can only mean 8a."""
    if re.search("[A-Z]", f"{question.expected} {_maths_in(question)}"):
        return given
    letters = _variables(question)
    return re.sub("[A-Z]", lambda m: m[0].lower() if m[0].lower() in letters else m[0], given)


def how_to_retype(question: PracticeQuestion, key: Key, given: str) -> str:
    """A retry is free, so this must never depend on whether the value is right."""
    text, expected = question.question, question.expected
    may_mean_o = question.unit == "°" or re.search(r"O(?![a-z])", text)  # degrees, or oxygen
    if _LETTER_FOR_ZERO.fullmatch(given) and not may_mean_o:
        return "That has the letter O in it. Type the number 0 instead."
    if "prime" in text and re.search(r"[×^]", expected) and _LIST_OF_NUMBERS.fullmatch(given):
        return "Write the numbers as a product, with × between them."
    ours, theirs = _variables(question), set(_LETTER.findall(given))
    is_algebra = "=" not in expected + given and not re.search(r"[0-9] ?x ?[0-9]", given)
    if is_algebra and len(ours) == len(theirs) == 1 and not theirs & set(_maths_in(question)):
        (letter,), (typed,) = ours, theirs
        if not key.judge(_LETTER.sub(typed, expected)).right:
            return f"This question uses the letter ${letter}$, but you typed ${typed}$."
    return ""


def why_unread(question: PracticeQuestion, given: str) -> str:
    if given.count("(") != given.count(")"):
        return "A bracket is missing. Each ( needs its )."
    if re.search(r"[-−+×÷*/^=]$", given):
        return f"Your answer stops at {given[-1]}. Finish it, or take that off."
    for letter, power in re.findall("([a-z])([2-9])", given):
        if letter in _variables(question):
            return f"If you mean ${letter}^{power}$, type {letter}^{power}, or use the power keys."
    if _POINT.fullmatch(question.expected):
        return "Write it as two numbers in brackets, with a comma between them."
    return "I can't tell whether that is right. Write just your answer in the box."


def missing_form(question: PracticeQuestion, given: str) -> str:
    """What to do to an answer whose value is right, where that is plain."""
    if not _FRACTION.fullmatch(question.expected):
        return ""
    if (found := _FRACTION.fullmatch(given)) and math.gcd(int(found[1]), int(found[2])) > 1:
        return "That fraction can be simplified: divide the top and the bottom by the same number."
    return "Write it as a fraction." if re.fullmatch(r"-?[0-9]*\.[0-9]+", given) else ""


def lacks_an_inequality(question: PracticeQuestion, given: str) -> bool:
    is_a_value = re.fullmatch(r"(?:[A-Za-z] ?= ?)?[-−]?[0-9./]+", given)
    return bool(is_a_value and _INEQUALITY.search(question.expected))


def _maths_in(question: PracticeQuestion) -> str:
    return re.sub(r"\\[A-Za-z]+", " ", " ".join(question.question.split("$")[1::2]))


def _variables(question: PracticeQuestion) -> set[str]:
    """The letters that the key takes from the question's maths. A unit is not one."""
    if question.unit or not question.is_exact:
        return set()
    letters = re.findall("[A-Za-z]", re.sub("[a-z]{3,}|pi|ln", "", question.expected))
    return set(letters) & set(_maths_in(question))
