"""Sorts a question into what it asks, what it is about, and what it gives."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path

from solver.errors import Unsolved
from solver.maths.rounding import (
    rounding_asked,
    with_unit_of_rounding,
    without_rounding,
)
from solver.notation import tree
from solver.notation.parser import plain_characters
from solver.notation.tree import Node
from solver.reading.request import Request
from solver.reading.vocabulary import LINKING, Vocabulary, owners
from solver.reading.wording import Maths, instructions_in, not_understood, read_wording
from solver.topics.expressions.rules.logarithms import as_log

_VOCABULARY = Vocabulary(LINKING, Path(__file__).with_name("vocabulary.toml"))
_SPOKEN = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text("utf-8"))
_LONE_NUMBER = (
    r"-?[0-9]+(?:\.[0-9]+)?(?=[?.]?\s*$|[?.,] | [a-z]{2})(?! (?:plus|minus|times|div|over))"
    r"(?!, -?[0-9.]+(?:,| and|[?.]?$))"  # before a list, the words may be said of every item
)
_BASE = r"(?<![-0-9./])[0-9.]+|\)|(?<![a-z])[a-z]"
_SPELLINGS = [
    (
        re.compile(pattern.replace("NUMBER", _LONE_NUMBER).replace("BASE", _BASE), re.IGNORECASE),
        replacement,
    )
    for pattern, replacement in _SPOKEN["spellings"]
]
_TASKS = (
    "simplify",
    "evaluate",
    "synthetic",
    "standard_form",
    "operation.",
    "apply.",
    "form.",
    "angles.",
    "common.",
    "measure.",
    "vectors.",
)
_ONE_AT_A_TIME = ("apply.", "common.", "measure.", "vectors.", "form.PRIMES", "form.DIVISORS")
_ROUNDS_FIRST = re.compile(
    r"\bby (?:first )?rounding"
    r"|\bround(?:ing)? (?:each|every|both|all)\b(?! (?:your )?(?:answer|result))",
    re.IGNORECASE,
)
_NOUNS = ("describing", "advice", "names.")
_DETERMINERS = ("a", "an", "the", "any", "your", "my")
_WORDS_IN_LATEX = re.compile(r"\\text\{\s*(when|if|for|where|from|by|and)\s*\}")
_ASIDES = re.compile("|".join(_SPOKEN["asides"]), re.IGNORECASE)
_BRACKETED_WORDS = re.compile(
    r"\(((?!sin|cos|tan|sec|csc|cot|log|ln|sqrt|pi)[A-Za-z]{2,} [A-Za-z]{2,}[^()]*"
    r"|exact|radians|degrees)\)"
)
_LISTED = re.compile(r"(?<=[0-9])(?:,| +)(?=-?[0-9])(?![0-9]+/)")
_DECIMAL_COMMAS = re.compile(r"[0-9],[0-9]+(?:;| +-?[0-9])|[0-9](?:; ?| )-?[0-9]+,[0-9]")
_SPACED_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))")
# An ellipsis, times of day, and the comma of "100,200 and 300".
_NO_PLAIN_LIST = re.compile(r"\.\.|…|[0-9]:[0-9]|\b[0-9]{3},[0-9]{3} and [0-9]{1,3}\b(?!,)")
_TIGHT_LIST = re.compile(r"[0-9],-?[0-9]|[0-9] +-?[0-9]")


@dataclass
class ExpressionRequest(Request):
    subjects: list[Maths] = field(default_factory=list)
    values: dict[Node, Node] = field(default_factory=dict)
    positive: set[Node] = field(default_factory=set)
    rounds_first: bool = False  # as in "estimate by rounding each number"
    respelt: bool = False  # whether words such as "plus" were turned into signs

    @property
    def other_method(self) -> str:
        named = (said for said in self.wording.instructions if said.meaning == "other_method")
        return next((said.words.text.lower() for said in named), "")

    def words_between(self, first: Maths, last: Maths) -> list[str]:
        words = (said.words for said in self.wording.instructions)
        return [w.text.lower() for w in words if first.piece.end <= w.start < last.piece.start]

    def refusal(self, why: str) -> Unsolved:
        return self.wording.refusal(f"I can't solve this one: {why}.")


def read_request(question: str) -> ExpressionRequest:
    spoken = question = plain_characters(question)
    if re.search(r"[0-9%] of[ .?]*$", question):
        raise Unsolved("I can't solve this one: it breaks off after “of”.")
    if re.search(r"\b(?:numbers|values) (?:below|above) the\b", question):  # not "the list below"
        raise Unsolved("I can't solve this one: I don't know which numbers are meant.")
    for pattern, replacement in _SPELLINGS:
        if pattern.search(spoken):  # `sub` would prepare the replacement regardless
            spoken = pattern.sub(replacement, spoken)
    if spoken == question:
        return _read(question)
    try:
        return replace(_read(spoken), respelt=True)
    except Unsolved as failure:
        _read(question)  # so that the place of a fault is a place in what was typed
        raise Unsolved(str(failure), understood=failure.understood) from None


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _read(question: str) -> ExpressionRequest:
    text = _BRACKETED_WORDS.sub(r" \1;", _ASIDES.sub(_blank, question))
    if "$" in text and "$$" not in text:
        text = _WORDS_IN_LATEX.sub(r"$ \1 $", text)
    rounding = rounding_asked(text)
    text = without_rounding(with_unit_of_rounding(text))
    if _NO_PLAIN_LIST.search(text) and _asks_about_a_list(text):
        raise Unsolved("List every number, with a comma and a space after each.", understood=0.9)
    if _TIGHT_LIST.search(text) and _asks_about_a_list(text):
        if _DECIMAL_COMMAS.search(text):
            raise Unsolved("Write decimals with a point when they are in a list.", understood=0.9)
        text = _with_thousands_joined(text)
        has_thousands = re.search(r"[0-9],[0-9]{3}\b", text) and re.search(r", | and [0-9]", text)
        text = text if has_thousands else _LISTED.sub(", ", text)
    request = ExpressionRequest(read_wording(text, _VOCABULARY), rounding)
    request.rounds_first = bool(_ROUNDS_FIRST.search(question))
    if "FACTORED" in request.choices("form"):  # a pattern's name only hints at the factors
        request.wording = replace(request.wording, unread=())
    for maths in request.wording.maths:
        _sort(request, maths)
    for first, second in owners(request.wording.instructions):
        if all((each.meaning or "").startswith(_ONE_AT_A_TIME) for each in (first, second)):
            raise not_understood(first.words)  # "the mean of the median"
    _refuse_what_is_ruled_out(request)
    if request.subjects:
        _refuse_idle_nouns(request)
    return request


def _with_thousands_joined(text: str) -> str:
    """Where commas part the items, the space of `36 000, 40 000` is inside a number."""
    items = re.findall(r"[0-9]+(?:[. ][0-9]+)*", text)
    grouped = [item for item in items if _SPACED_THOUSANDS.search(item)]
    has_leading_zero = any(" 0" in item for item in grouped)
    if items[1:] and (has_leading_zero or grouped == items):
        return _SPACED_THOUSANDS.sub("", text)
    in_pairs = any(re.fullmatch(r"(?:[0-9]{1,2} [0-9]{3} ?){2,}", item) for item in grouped)
    if has_leading_zero or in_pairs or (grouped and re.search(r"[0-9], ", text)):
        raise Unsolved("Put commas between the numbers, and no spaces inside them.", understood=0.9)
    return text


def _refuse_what_is_ruled_out(request: ExpressionRequest) -> None:
    """Doing without a formula changes no answer, but doing without BIDMAS or radians does."""
    said = [
        each for each in request.wording.instructions if each.words.text.lower() not in _DETERMINERS
    ]
    for without, what in zip_longest(said, said[1:]):
        is_harmless = what and (
            (what.meaning or "").startswith(_NOUNS) or what.words.text.lower() == "calculator"
        )
        if without.meaning == "without" and not is_harmless:
            raise not_understood(without.words)


def _refuse_idle_nouns(request: ExpressionRequest) -> None:
    """A noun that describes nothing in the question is part of what is asked."""
    said, start = request.wording.instructions, request.subjects[0].piece.start
    nouns = [each for each in said if (each.meaning or "").startswith(_NOUNS)]
    if not nouns:
        return
    if not request.rounding and not any((each.meaning or "").startswith(_TASKS) for each in said):
        raise not_understood(nouns[0].words, understood=0.7)
    parts = [part for maths in request.subjects for part in tree.walk(maths.node)]
    present = {"Log" if as_log(part) else type(part).__name__ for part in parts}
    exponents = (part.exponent for part in parts if isinstance(part, tree.Power))
    present |= {"Root"} if None in map(tree.as_integer, exponents) else set()
    present |= {"Endless"} if {tree.DOTS, tree.INFINITY} & {*parts} else set()
    before = [each for each in said if each.words.end <= start]
    measured, common = (request.choices(table) for table in ("measure", "common"))
    for noun in nouns:
        table, _, kind = (noun.meaning or "").partition(".")
        owns_subject = before[-2:-1] == [noun] and before[-1].words.text.lower() in ("of", "in")
        picks_some = owns_subject and before[-1].words.text.lower() == "in"
        if measured:
            changes_the_task = table != "describing_data" or picks_some
        else:
            changes_the_task = owns_subject and not common
            if table == "describing_data" and not common:  # "17 ÷ 5 in whole numbers"
                changes_the_task |= noun.words.start > start
        if changes_the_task or (table == "names" and kind not in present):
            raise not_understood(noun.words, understood=0.7)


def _asks_about_a_list(text: str) -> bool:
    meanings = (said.meaning or "" for said in instructions_in(text, _VOCABULARY))
    return any(meaning.startswith(("common.", "measure.")) for meaning in meanings)


def _sort(request: ExpressionRequest, maths: Maths) -> None:
    node = maths.node
    parts = node.children() if isinstance(node, tree.AllOf | tree.Listing) else [node]
    before = [s.meaning for s in request.wording.instructions if s.words.end <= maths.piece.start]
    if before[-1:] == ["in_terms_of"] and _names_the_usual_form(node):
        return
    if not any(isinstance(part, tree.Relation) for part in parts):
        request.subjects.append(maths)
        return
    for part in parts:
        match part:
            case tree.Relation(tree.Symbol() as letter, value, "=") if (
                letter not in request.values and letter not in tree.symbols(value)
            ):
                request.values[letter] = value
            case tree.Relation(tree.Symbol() as letter, tree.ZERO, ">" | "≥"):
                request.positive.add(letter)
            case tree.Relation(tree.Symbol(), tree.ZERO, "≠"):
                pass
            case _:
                raise Unsolved("That is an equation, not an expression.")


def _names_the_usual_form(node: Node) -> bool:
    a, b = tree.Symbol("a"), tree.Symbol("b")
    return node in (tree.IMAGINARY, tree.PI, tree.Sum((a, tree.Product((b, tree.IMAGINARY)))))
