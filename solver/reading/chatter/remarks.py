"""Finds the clauses that speak about the problem and ask for nothing, whatever words they use.

"i got 4", "why cant i just divide by x" and "fractions are hard" all hold a number or a word of a
task. What tells them from "i need it as a fraction" is how the clause opens.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from solver.reading.chatter.outline import maths_in, names_a_task, overwritten
from solver.reading.chatter.spelling import WORDS, meant

Span = tuple[int, int]

_TRY, _CLAIM, _DOUBT, _STATEMENT, _DEMAND, _SETTING, _PROPERTY, _AFTER_A_TOPIC = (
    re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?:(?<= )|(?![a-z]))")
    for patterns in WORDS["remarks"].values()
)
_OPENS = re.compile("|".join(each.pattern for each in (_TRY, _DOUBT, _STATEMENT)))
_ENDS = re.compile(
    r"[.,;:!?\n]|(?<![a-z])(?:but|because|so(?= [a-z]+ [a-z#~])|and(?= (?:then|now|it|its|the) )"
    r"|whats?|how|now(?= (?!i))|(?<!think )(?<!thought )its"
    r"|can (?:you|u)|(?:pls|plz|please)(?= [a-z]))(?![a-z])"
)
# The "do i" of "how do i" opens no clause, nor does the "i" of "why cant i".
_INSIDE_A_QUESTION = re.compile(
    r"\b(?:how|what|where|when|why|why [a-z]+|do|did|should|can|could|would|am|if|that|for|in|on) $"
)
_VALUE = re.compile(r"(?: (?:its|it is|just|only|like))* (#+)(?= *(?:$|[^ a-z]|[a-z]+))")
_BARE_VALUE = re.compile(r"(?:(?:[a-z] ?= ?)?-?[0-9./]++%?(?:,? *+| and | or ))+")
_SUM = re.compile(r"[0-9)] ?[-+x×*÷^] ?[-0-9(][^A-Za-wyz]*$")
_BEFORE_THE_PROBLEM = re.compile(
    r"(?<=#) (?:as the answer )?(?:for|on|to|when [a-z ]+?)(?= [a-z ]*#)| for(?= #)"
)
_DISPUTED = re.compile(
    r"\b(?:but|wrong|right|correct|tho|though|apparently|answer|keep|think|is|do|why|should)\b"
)
_LIST = re.compile(r"[0-9],? +-?[0-9.]+(?:,| and)? +-?[0-9]")
# What is done to an equation leaves its solution as it was. That is not so of a sum.
_WORKED_ON = re.compile(r"i(?:ve)? (?:[a-z]+ )?(?:[a-z]{3,}ed|took|made)\b")
_ASKS_THE_RESULT = re.compile(r"\bwhat(?:s| is| do| does) (?:i get|that|it)\b")
RELATION = re.compile("[=<>≤≥]")
_DONE_TO_IT = re.compile(r"[a-z]+ it\b")
_RETYPED = re.compile(r"(#+)(?:[ ,.]+(?:sorry|oops|no|wait|oh))*[ ,.]+i meant? (?=(#+))")
_NAME = re.compile(r"(?:^|(?<=[#.,;:!?] )|(?<=but )|(?<=\n))(?:[a-z~]+ ){1,3}$")
_WORD = re.compile(r"[a-z]+")
_NO_TASK_OF_ITS_OWN = re.compile(r"[^=<>≤≥]*[a-z][^=<>≤≥]*|(?:y|[a-z]\([a-z]\)) ?=[^=]*")
_TASK_IN_SYMBOLS = re.compile(r"∫|\\int|d[a-z]?/d[a-z]")
_OF_SOLVING = frozenset(WORDS["of_solving"].split())
_ALIKE = 0.7


def remarks_in(text: str, outline: str) -> list[Span]:
    """They never take the problem itself, nor the only word that says what to do with it."""
    is_an_equation = bool(RELATION.search(text)) and not _ASKS_THE_RESULT.search(outline)
    found = sorted(
        [
            *_clauses(outline, is_an_equation),
            *_topics(outline),
            *_claims(text, outline),
            *_retyped(text, outline),
        ]
    )
    if _LIST.search(text) and not _DISPUTED.search(outline):  # "and i got 10" may add to the list
        found = [span for span in found if "#" not in outline[slice(*span)]]
    if found and "#" not in without(outline, found):
        holds_it = max(found, key=lambda span: outline.count("#", *span))
        found = [span for span in found if span[1] <= holds_it[0] or span[0] >= holds_it[1]]
    rest = without(outline, found)
    if not RELATION.search(maths_in(text, rest)):  # "i got x = 4, now find 2x" uses that value
        found = [(a, b) for a, b in found if "=" not in text[a:b] or "#" not in rest[b:]]
    if _ASKS_THE_RESULT.search(outline) or not _says_what_to_do(text, without(outline, found)):
        found = [span for span in found if not _has_a_task(outline[slice(*span)])]
    return found


def mere_solving(text: str, outline: str) -> list[Span]:
    """Where the words and the lone letters ask no more than an equation does by itself."""
    maths = maths_in(text, outline)
    if not RELATION.search(maths) or _NO_TASK_OF_ITS_OWN.fullmatch(maths.lower()):
        return []
    found = [word.span() for word in _WORD.finditer(outline) if meant(word[0]) in _OF_SOLVING]
    letters = set(re.findall("[a-z]", maths))
    if len(letters) == 1:
        found += [
            (at, at + 1) for at, mark in enumerate(outline) if mark == "@" and text[at] in letters
        ]
    return found


def without(outline: str, spans: list[Span], mark: str = "~") -> str:
    for start, end in spans:
        outline = overwritten(outline, start, end, mark)
    return outline


def _clauses(outline: str, is_an_equation: bool) -> Iterator[Span]:
    opens = [
        found.start()
        for found in _OPENS.finditer(outline)
        if not _INSIDE_A_QUESTION.search(outline, 0, found.start())
    ]
    ends = [edge for found in _ENDS.finditer(outline) for edge in found.span()]
    ends = [end for end in ends if not any(_opened(outline, start, end) for start in opens)]
    for start, end in pairwise(sorted({0, *opens, *ends, len(outline)})):
        clause = outline[start:end].rstrip()
        if length := _remark(clause, is_an_equation):
            yield start + len(clause) - len(clause.lstrip()), start + length


def _opened(outline: str, start: int, place: int) -> bool:
    """Whether the place is inside the words that open a clause."""
    opening = _OPENS.match(outline, start)
    return bool(opening and start < place <= opening.end() and outline[place - 1].isalpha())


def _remark(clause: str, is_an_equation: bool) -> int:
    """How much of a clause is a remark."""
    if _DOUBT.match(clause):
        return 0 if _PROPERTY.search(clause) and not clause.startswith("why") else len(clause)
    if tried := _TRY.match(clause):
        stop = _BEFORE_THE_PROBLEM.search(clause) or _DEMAND.search(clause, tried.end() - 3)
        said = clause[: stop.start()] if stop else clause
        return len(said.rstrip())
    if is_an_equation and _WORKED_ON.match(clause) and not _DEMAND.search(clause):
        return 0 if _SETTING.search(clause) else len(clause)
    if _STATEMENT.match(clause):
        stops = [found.start() for each in (_DEMAND, _SETTING) if (found := each.search(clause))]
        said = clause[: min(stops, default=None)]
        acts_on_it = any(map(_has_a_task, _DONE_TO_IT.findall(said)))
        return 0 if "#" in said or acts_on_it else len(said.rstrip())
    return 0


def _topics(outline: str) -> Iterator[Span]:
    """The name in "fractions are hard" and in "indices homework"."""
    for verb in _AFTER_A_TOPIC.finditer(outline):
        name = _NAME.search(outline, 0, verb.start())
        if not name or _DEMAND.search(name[0]) or re.search(r"\b(?:wha|it|of)", name[0]):
            continue
        # After the maths, the "cubed" of "2 + 3 cubed is hard" belongs to it.
        is_general = name[0].endswith("s ") or re.match(
            r"(?:[a-z]+ ){1,2}me\b", outline[name.end() :]
        )
        if is_general or "#" not in outline[: name.start()]:
            yield name.start(), name.end() - 1


def _claims(text: str, outline: str) -> Iterator[Span]:
    for claim in _CLAIM.finditer(outline):
        value = _VALUE.match(outline, claim.end())
        is_of_a_sum = claim[0] not in ("is", "be") or _SUM.search(text, 0, claim.start())
        if value and is_of_a_sum and _BARE_VALUE.fullmatch(text, *value.span(1)):
            yield claim.start(), value.end()


def _retyped(text: str, outline: str) -> Iterator[Span]:
    """The first try of "12x/4x sorry i mean (12x)/(4x)"."""
    for found in _RETYPED.finditer(outline):
        first, second = (text[slice(*found.span(group))] for group in (1, 2))
        if SequenceMatcher(None, first, second).ratio() > _ALIKE:
            yield found.span()


def _has_a_task(words: str) -> bool:
    return any(map(names_a_task, _WORD.findall(words)))


def _says_what_to_do(text: str, outline: str) -> bool:
    """A sum does, and so does an equation. "2x + 6" and "y = x²" do not."""
    maths = maths_in(text, outline)
    letters = re.sub("sin|cos|tan|sqrt|log|ln|pi|of|(?<=[0-9]) ?x ?(?=[0-9(])", "", maths.lower())
    if _has_a_task(outline) or _TASK_IN_SYMBOLS.search(maths):
        return True
    return not _NO_TASK_OF_ITS_OWN.fullmatch(letters)
