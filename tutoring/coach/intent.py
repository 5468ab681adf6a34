"""Says what a message asks for, from its words alone, and takes out the maths that it offers."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from solver.english.numbers import CARDINALS, ORDINALS
from tutoring.coach import remarks, tokens
from tutoring.coach.classifier import Kind, classify
from tutoring.coach.remarks import Remark

LAST_STEP = -1
_MAX_REMARK_WORDS = 30  # anything longer is a problem
_MAX_REQUEST_WORDS = 12  # for practice on a topic
_MAX_CLAUSES = 4  # of talk, at each end of a message
_FEW_TOKENS = 4
_BUTTONS = {
    remarks.HINT: Kind.HINT,
    remarks.STEP: Kind.STEP,
    remarks.WHY: Kind.WHY,
    remarks.SOLUTION: Kind.SOLUTION,
    remarks.PRACTICE: Kind.PRACTICE,
    remarks.EXAMPLE: Kind.EXAMPLE,
    remarks.EASIER: Kind.EASIER,
    remarks.HARDER: Kind.HARDER,
    remarks.TEACHER: Kind.TEACHER,
}
_PLEASANTRIES = {Kind.GREETING, Kind.THANKS, Kind.YES}
_ABOUT_WORKING = {Kind.CHECK, Kind.WHY}
# What may stand around a problem or working, and be no part of it.
_TALK = _PLEASANTRIES | _ABOUT_WORKING | {Kind.HINT, Kind.PRACTICE, Kind.SOLUTION, Kind.WORRY}

_NEW = re.compile(rf"{remarks.NEW_PROBLEM}\s*", re.IGNORECASE)
_STEP = re.compile(
    rf"\b(?:(?:step|line) ?([0-9]{{1,3}}|{'|'.join(CARDINALS)})"
    rf"|(last|[0-9](?=st|nd|rd|th)|{'|'.join(ORDINALS)})\w* (?:step|line))\b"
)
_PART = re.compile(
    r"(?:\b(?:for|on|with|in) )?\bpart \(?([a-h])\b\)?[:,]?"
    r"|^\(?([a-h])\)|^for ([a-h])\b[:,]?(?= i )",
    re.IGNORECASE,
)
_LATER_PART = re.compile(r"\s\(?[b-h]\)\s")
_REPORTED = re.compile(r"\b(?:i (?:got|get)|my answer is)\b:?", re.IGNORECASE)
_RESULT = re.compile(r".*\b(?:got|get|gives)\b:?(?=.*[0-9])", re.IGNORECASE)
_SAID_EQUAL = re.compile(r"(?<=\b[a-z]) (?:is|equals|must be) (?=-?[0-9])", re.IGNORECASE)
_SAID_NEGATIVE = re.compile(r"(?<![0-9)] )(?<!\b[a-z] )\b(?:minus|negative) (?=[0-9])")
_OUT_OF = re.compile(r"(?:is it |it'?s )?([0-9]+) (?:out of|outta) ([0-9]+)\W*", re.IGNORECASE)
_ANOTHER_ROOT = re.compile(r"(?<=[0-9]) and (?=-?[0-9./]+$)")


@dataclass(frozen=True)
class Intent:
    kind: Kind
    text: str = ""  # the problem, the working or the change, without the talk around it
    is_sure: bool = True
    step: int | None = None  # counting from 1
    part: str | None = None
    goes_on: bool = False  # to later parts, which are not in `text`
    is_new: bool = False  # the student said that it is another problem


def intent_of(message: str, last: Remark | None = None) -> Intent:
    """`last` is what the tutor said last, whose question the message may answer."""
    text, part = message.strip().replace("’", "'"), None
    if share := _OUT_OF.fullmatch(text):
        return Intent(Kind.GUESS, f"{share[1]}/{share[2]}")
    if text in _BUTTONS:
        return Intent(_BUTTONS[text])
    if text.startswith(remarks.TEST_ME):
        return Intent(Kind.TOPIC, text)
    if new := _NEW.match(text):
        rest, talk = _without_talk(text[new.end() :])
        if talk & _ABOUT_WORKING:
            return Intent(Kind.CHECK, rest, is_new=True)
        return Intent(Kind.PROBLEM, text[new.end() :], is_new=True)
    if (named := _PART.search(text)) and not (_LATER_PART.search(text) and _asks(text)):
        part = next(filter(None, named.groups())).lower()
        text = f"{text[: named.start()]} {text[named.end() :]}".strip()
    intent = _classed(_with_answer_below(text), last.prompt if last else "")
    if last and last.completes and _completes(intent, text, last.completes):
        kind = Kind.CHANGE if tokens.has_maths(last.completes) else Kind.TOPIC
        return Intent(kind, f"{last.completes} {intent.text or text}")
    if intent.kind in (Kind.LINES, Kind.GUESS, Kind.CHECK):
        first, *later = _LATER_PART.split(intent.text, 1) if part else [intent.text]
        intent = replace(intent, text=_ANOTHER_ROOT.sub(", ", first), goes_on=bool(later))
    return replace(intent, part=part)


def _classed(text: str, asked: str) -> Intent:
    found, has_maths = tokens.tokens(text), tokens.has_maths(text)
    if not found:
        return Intent(Kind.HINT)  # "???", or an emoji
    if not (words := tokens.words(text)):
        return Intent(Kind.LINES, re.sub("(?i)^(?:and|or) ", "", text.rstrip("?")))
    if has_maths and "\n" in text:
        rest, talk = _without_talk(text)
        if talk & _ABOUT_WORKING:
            return Intent(Kind.CHECK, rest)
        is_working = not _asks(rest) and all(map(is_a_line, rest.splitlines()))
        return Intent(Kind.LINES if is_working else Kind.PROBLEM, rest)
    is_a_command = has_maths and tokens.COMMANDS.issuperset(words) and found[0].text in words
    if is_a_command or len(words) > _MAX_REMARK_WORDS:
        return Intent(Kind.PROBLEM, text if is_a_command else _without_talk(text)[0])
    likeliest = classify(text, asked, but_not=() if has_maths else (Kind.GUESS,))
    kind, is_sure = likeliest.kind, likeliest.is_sure
    if kind is Kind.TOPIC and len(words) > _MAX_REQUEST_WORDS:
        kind = Kind.PROBLEM
    if kind is Kind.WHY and (step := _step_named(text)) is not None:
        return Intent(kind, step=step)
    if not has_maths or kind in (Kind.CHANGE, Kind.METHOD):
        return Intent(kind, "" if kind is Kind.CHECK else text, is_sure)
    rest, talk = _without_talk(text)
    if kind is Kind.GUESS or (kind is Kind.CHECK and not _asks(rest)):
        return Intent(kind, _offered(text), is_sure)
    if not tokens.words(rest) and talk & _ABOUT_WORKING == {Kind.CHECK}:
        return Intent(Kind.CHECK, rest)
    if not tokens.words(rest) and talk <= _PLEASANTRIES:
        return Intent(Kind.LINES, rest)
    return Intent(kind, rest, is_sure)


def is_a_line(text: str) -> bool:
    """Tell a line of working from a problem in words, or from a remark."""
    return len(tokens.words(text)) <= _FEW_TOKENS


def _asks(text: str) -> bool:
    return not (tokens.COMMANDS | {"what", "how"}).isdisjoint(tokens.words(text))


def _completes(intent: Intent, text: str, sentence: str) -> bool:
    """Say whether the message is the value, or the topic, that the tutor's question asked for."""
    if tokens.has_maths(sentence):
        return len(tokens.tokens(text)) < _FEW_TOKENS and tokens.maths_in(text)[:1].isdigit()
    requests = {Kind.NO, Kind.TEACHER, Kind.EASIER, Kind.HARDER}
    is_a_name = intent.kind not in _TALK | requests or not intent.is_sure
    return is_a_name and len(tokens.tokens(text)) < _FEW_TOKENS and not tokens.has_maths(text)


def _with_answer_below(text: str) -> str:
    """Put the answer of "Solve 2x = 6. I got 3" on a line of its own, with its question."""
    *_, reported = None, *_REPORTED.finditer(text)
    if not reported or "\n" in text:
        return text
    problem, answer = text[: reported.start()].rstrip(" ,"), text[reported.end() :]
    is_worked = _asks(problem) and tokens.has_maths(problem) and tokens.has_maths(answer)
    if not is_worked or classify(problem).kind is not Kind.PROBLEM or _asks(answer):
        return text
    return f"{problem}\n{_offered(answer)}\nis this right?"


def _offered(text: str) -> str:
    """The answer or the line in a sentence: the x = 3 of "I think x is 3"."""
    text = _SAID_NEGATIVE.sub("-", _SAID_EQUAL.sub(" = ", _RESULT.sub("", text, 1)))
    if tokens.WORDS["change_a_value"].intersection(tokens.words(text)):
        return text.strip("?! ")
    return tokens.maths_in(text)


def _without_talk(text: str) -> tuple[str, set[Kind]]:
    """Take clauses such as "hi", "new one" and "is this right?" off both ends, and class them."""
    clauses, talk = _clauses(text), set()
    for end in (0, -1):
        for _ in range(min(_MAX_CLAUSES, len(clauses) - 1)):
            if not (kind := _talk_in(clauses[end])):
                break
            # After a story and not working, "Why was she pleased?" is the question itself.
            before = "".join(clauses[:end]).strip().rpartition("\n")[2]
            if kind is Kind.WHY and not is_a_line(before):
                break
            talk.add(kind)
            clauses.pop(end)
    rest = "".join(clauses).strip()
    return rest.rstrip(",") if talk else rest, talk


def _talk_in(clause: str) -> Kind | None:
    words = tokens.words(clause)
    if not words or len(words) > _MAX_REMARK_WORDS or tokens.has_maths(clause):
        return None
    likeliest = classify(clause, but_not=(Kind.GUESS, Kind.CHANGE))
    if words[0] in tokens.COMMANDS and likeliest.kind is not Kind.CHECK:
        return None
    return likeliest.kind if likeliest.is_sure and likeliest.kind in _TALK else None


def _clauses(text: str) -> list[str]:
    """Many students type no stops, so cut also at a command, and around maths that stands alone."""
    cuts = {0, len(text), *(stop.end() for stop in re.finditer(r"[.,:;?!] +|\n", text))}
    for line in re.finditer(".+", text):
        found, maths = tokens.tokens(line[0]), tokens.maths_in(line[0])
        before, _, after = line[0].partition(maths) if maths else (line[0], "", "")
        commands = [t for t in found if t.text in tokens.COMMANDS and t.start < len(before)]
        if maths and commands:
            cuts.add(line.start() + commands[0].start)
        elif maths and not tokens.words(maths):
            cuts.add(line.start() + len(before))
        if maths and tokens.words(after):
            cuts.add(line.end() - len(after.lstrip(".,:;?! ")))
    return [text[start:end] for start, end in pairwise(sorted(cuts))]


def _step_named(text: str) -> int | None:
    if not (named := _STEP.search(text.lower())):
        return None
    word = named[1] or named[2]
    return int(word) if word.isdigit() else (ORDINALS | CARDINALS).get(word, LAST_STEP)
