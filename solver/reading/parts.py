"""Splits a question with parts (a), (b), (c) into questions that stand alone, and joins answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from solver.answer import FinalAnswer, Part
from solver.notation.parser import plain_characters

_SERIES = (tuple(ascii_lowercase[:12]), ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"))
_LATEX = re.compile(r"\$\$.+?\$\$|\$[^$]+\$(?![0-9])|\\\(.+?\\\)|\\\[.+?\\\]", re.DOTALL)
_LABEL = re.compile(
    r"""
    (?: (?<![^\s.,:;?]) \(? (?P<bracketed>[a-z]{1,4}) \)  # (a) or a), but not f(a)
      | ^\ * (?P<dotted>[a-z]{1,4}) \. (?=\s)
    ) (?! \s* [+*/^=<>×÷·(] \s | [+*/^=] | \S*$ (?<=\)) )  # not (a) + (b)
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_REFERRING = re.compile(r"\b(?:parts?|in|from|to|of)\s*$", re.IGNORECASE)
_JOINER = re.compile(r"(?:[\s,;]|\band\b)+$")
_SENTENCE_END = re.compile(r"(?<=[.?])\s+|\n+")
_FOR_EVERY_PART = re.compile(
    r"\(?(?:use|take|assume|round|give|leave|express|ignore|neglect|let|hint|note)\b", re.IGNORECASE
)
_CONDITION = re.compile(r"\s(?:when|if|after|at|for|given|where|using|to|in|on|with)\s.*[0-9]")
_SIZE_AND_DIRECTION = re.compile(r"\b(magnitude|size) and (direction)(?= of the resultant)")
_ANSWER_LABEL = re.compile(r"(?:[,;]|\\quad)?\s*(?:\\text\{)?\(([a-z]{1,4})\) \}?")


@dataclass(frozen=True)
class Asked:
    label: str
    question: str
    guess: str | None = None


def split(question: str) -> list[Asked]:
    """Each part with the words that all share. Empty unless there are at least two."""
    text = plain_characters(question)
    labels = max((list(_labels(text, series)) for series in _SERIES), key=len)
    if len(labels) < 2:
        both = _SIZE_AND_DIRECTION.search(text)
        halves = zip("ab", both.groups(), strict=True) if both else ()
        return [Asked(label, _SIZE_AND_DIRECTION.sub(word, text)) for label, word in halves]
    stem = text[: labels[0].start()].strip()
    ends = [label.start() for label in labels[1:]] + [len(text)]
    own = [text[label.end() : end].strip() for label, end in zip(labels, ends, strict=True)]
    in_one_sentence = not any(part.endswith((".", "?")) for part in own[:-1])
    own[-1], closing = _closing_words(own[-1], in_one_sentence)
    condition = _CONDITION.search(own[-1]) if in_one_sentence else None
    parts = []
    for label, words in zip(labels, own, strict=True):
        words, guess = _JOINER.sub("", words), None
        if condition and not _CONDITION.search(words):
            shared = own[-1][condition.start() :]
            words += shared
            guess = f"I took “{shared.strip(' .?')}” to apply to this part too."
        if closing and not words.endswith((".", "?")):
            words += "."
        parts.append(Asked(_name(label), " ".join(filter(None, [stem, words, closing])), guess))
    return parts


def joined(parts: list[Part]) -> FinalAnswer:
    answers = (rf"\text{{({p.label}) }} {p.answer.latex}" for p in parts if p.answer)
    return FinalAnswer(latex=r" \quad ".join(answers))


def answers_by_label(answer: str) -> dict[str, str]:
    """The reverse of `joined`, which also reads "(a) 3, (b) 5"."""
    _, *pieces = _ANSWER_LABEL.split(answer)
    return {label: text.strip() for label, text in zip(pieces[::2], pieces[1::2], strict=True)}


def _labels(text: str, series: tuple[str, ...]) -> Iterator[re.Match[str]]:
    prose = _LATEX.sub(lambda maths: "_" * len(maths[0]), text)
    expected = iter(series)
    wanted, previous_end = next(expected), 0
    for match in _LABEL.finditer(prose):
        before = prose[previous_end : match.start()]
        closes_a_bracket = "(" not in match[0] and before.count("(") > before.count(")")
        refers_back = wanted != series[0] and _REFERRING.search(before[-10:])
        if _name(match) == wanted and not closes_a_bracket and not refers_back:
            yield match
            wanted, previous_end = next(expected, ""), match.end()


def _name(label: re.Match[str]) -> str:
    return (label["bracketed"] or label["dotted"]).lower()


def _closing_words(last: str, in_one_sentence: bool) -> tuple[str, str]:
    """Split off sentences that follow the last part but hold for all, such as "Take g = 10"."""
    for gap in _SENTENCE_END.finditer(last):
        if in_one_sentence or _FOR_EVERY_PART.match(last, gap.end()):
            return last[: gap.start()], last[gap.end() :]
    return last, ""
