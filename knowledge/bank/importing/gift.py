"""GIFT, as Moodle reads it: ::title:: text {answers}, with a blank line after each question."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import groupby

from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import SEVERAL_CHOICES, Key, Number, decimal
from knowledge.bank.importing.questions import FEEDBACK, GAP, Question, place

_SIGN = re.compile(r"^[ \t]*(?:::|\$CATEGORY:)|\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])", re.M)
# An escaped character is swapped for a private one while the question is taken apart.
_ESCAPED = {f"\\{each}": chr(0xE100 + n) for n, each in enumerate("\\:#={}~n")}
_RESTORED = {ord(v): "\n" if k == r"\n" else k[1] for k, v in _ESCAPED.items()}
_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_ANSWER = re.compile(r"([=~]?)\s*(?:%(-?[0-9.,]+)%)?([^#]*)(?:#(.*))?", re.DOTALL)
_FULL = Decimal(100)


def is_gift(text: str) -> bool:
    return bool(_SIGN.search(text))


def from_text(text: str) -> Iterator[Item | Skipped]:
    numbered = enumerate(map(str.strip, text.splitlines()), 1)
    for is_blank, group in groupby(numbered, lambda line: not line[1]):
        lines = dict(group)
        kept = {n: line for n, line in lines.items() if not line.startswith(("//", "$CATEGORY:"))}
        if is_blank or not kept:
            continue
        source = re.sub(
            r"\\.", lambda pair: _ESCAPED.get(pair[0], pair[0]), "\n".join(kept.values())
        )
        title = _TITLE.match(source)
        comments = " ".join(line for line in lines.values() if line.startswith("//"))
        ref = re.search(r"\[id:([^\[\]]+)\]", comments)
        where = place(f"line {min(kept)}", title and title[1].translate(_RESTORED))
        question = Question(where, ref=ref[1].strip() if ref else "")
        yield from question.read(partial(_items, question, source[title.end() if title else 0 :]))


def _items(question: Question, source: str) -> Iterator[Item | Skipped]:
    if "{" not in source and "}" not in source:
        raise InvalidItem("It has no answers between { and }.")
    if not (parts := re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", source)):
        raise InvalidItem(
            r"It should have one { and one }. Write any other as \{ or \}, and leave a blank "
            "line between questions and none inside one."
        )
    named = _FORMAT.match(source)
    text = partial(_text, question, named[1] if named else "moodle")
    answers, _, general = parts[2].strip().partition("####")
    question.read_solution(lambda: text(general))
    stem = text(f"{parts[1]}{GAP}{parts[3]}")
    if answers.startswith("=") and "->" in answers and "~" not in answers:
        pairs = [each.partition("->") for each in answers.split("=")[1:]]
        if all(arrow for _, arrow, _ in pairs) and len(pairs) > 1:
            matched = [(text(left), _typed(right)) for left, _, right in pairs]
            return question.pairs(stem.replace(GAP, "").strip(), matched)
    return question.items(stem, [partial(_key, question, answers.strip(), text)])


def _key(question: Question, answers: str, text: Callable[[str], str]) -> Key:
    if not answers:
        raise InvalidItem("It is an essay, which Axiom cannot mark.")
    is_number = answers.startswith("#")
    is_choice = "~" in answers and not is_number
    marked = []
    for each in filter(str.strip, re.split("(?=[=~])", answers.removeprefix("#"))):
        found = _ANSWER.fullmatch(each.strip())
        assert found
        sign, share, answer, feedback = found.groups()
        if feedback and feedback.strip("# \n"):
            question.lose(FEEDBACK)
        marked.append((decimal(share or ("0" if sign == "~" else "100")), answer.strip()))
    if (word := answers.partition("#")[0].strip().upper()) in ("T", "TRUE", "F", "FALSE"):
        return Key.of_truth(word.startswith("T"))
    if is_choice and "=" not in answers and sum(mark > 0 for mark, _ in marked) > 1:
        raise InvalidItem(SEVERAL_CHOICES)
    right = question.with_full_marks(marked, _FULL)
    if is_number:
        return Key.of_numbers(list(map(_number, right)))
    if is_choice:
        return Key.of_choices([text(each) for _, each in marked], list(map(text, right)))
    return Key.of_words(question.without_patterns(list(map(_typed, right))))


def _number(answer: str) -> Number:
    low, dots, high = answer.partition("..")
    if dots:
        return Number.between(decimal(low), decimal(high))
    return Number.within(*answer.split(":", 1))


def _typed(source: str) -> str:
    return source.translate(_RESTORED).strip()


def _text(question: Question, usual_format: str, source: str) -> str:
    named = _FORMAT.match(source)
    text = _typed(source[named.end() if named else 0 :])
    match named[1] if named else usual_format:
        case "html":
            return question.text(text)
        case "moodle":  # HTML in which a line break counts
            return question.text(text.replace("\n", "<br>"))
    return text
