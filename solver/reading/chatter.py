"""Finds the task amid a student's talk: "my homework says 2x + 1 = 5 and i dont get it".

No list could hold all that is harmless, so talk is known by its shape. It is about the speaker, it
joins the task only as a clause does, and it has no number and no word that could be part of a task.
"""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path

from solver.english.numbers import find_numbers
from solver.reading.pieces import split
from solver.reading.presentation import ROUNDED_UP
from solver.reading.source import Source

_WORDS = tomllib.loads(Path(__file__).with_name("chatter.toml").read_text("utf-8"))
_PERSONAL, _LEADS_IN, _LEADS_OUT, _COMMANDS, _NOT_TASKS, _TASK_WORDS = (
    frozenset(_WORDS[key].split())
    for key in ("personal", "leads_in", "leads_out", "commands", "not_tasks", "task_words")
)
_TASK_STEMS = tuple(_WORDS["task_stems"].split())
_GREETING = rf"(?:{'|'.join(_WORDS['greetings'])})\b"
_FACES = r"[\U0001F300-\U0001FAFF\u2600-\u2712\u2764\ufe0f]+|(?<= ):'?-?[()D]+(?= |$)"
_GREETINGS = re.compile(
    rf"^(?:{_GREETING}[ ,.!?:]+)+(?!with|me\b|on\b|to\b)"
    rf"|(?:(?<=[.?])| ?,| )(?: ?{_GREETING}[,.!?]*)+$",
    re.IGNORECASE,
)
_DECORATION = re.compile(rf" ?(?:{_FACES})|(?<=\?)[?!]+")
_POINTS_BACK = re.compile(
    r"^(?P<maths>[^<←]*?[0-9][^<←]*?) *(?:(?P<arrow><-+|←|-+>|→)|[.,:] | - | )"
    r" *(?P<task>[a-z']{3,}(?: [a-z']+){0,5}?)"
    r"(?: (?:this|these|that|those|it|them)(?: numbers| one)?|(?(arrow)|(?!)))[.?]*$",
    re.IGNORECASE,
)
# What `_POINTS_BACK` cannot do without, and is far quicker to look for.
_POINTER = re.compile(r"[<←>→]| (?:th(?:is|ese|at|ose|em)|it)(?: numbers| one)?[.?]*$", re.I)
# Between a command and its maths, as in "factorise stuff like x² - 9".
_POINTS_ON = re.compile(
    r" (?:this|these|stuff|things?|something|ones?|it|for me)(?: [a-z']+){0,4}:? "
)
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_CLAUSE = re.compile(r"[^.,;:!?\n]+[.,;:!?\n]*")
_BREAK = re.compile(r"[.,;:!?\n\"“”)(]|\s-\s")
_IDIOMS = re.compile(rf"\b(?:{'|'.join(_WORDS['idioms'])})\b", re.IGNORECASE)
_RULES_OUT = re.compile(
    r"(?:\bnot|n'?t|never|no) (?:want|need|have|supposed|allowed|meant|asked)\b"
    r"|\b(?:do not|don'?t|never) *$|\b(?:me and|of|by|from|in|into|than|the|an?) *$",
    re.IGNORECASE,
)
# What followed these was part of the task, as in "the interest in the last year".
_BREAKS_OFF = re.compile(r"\b(?:the|of|in|per|each|after|before)[ .?]*$")
_DASH = re.compile(r" - (?=(?:i|im|my|we|this|its|can|any|please|pls) [a-z]{2})", re.IGNORECASE)
_BRACKETED_WORDS = re.compile(
    r"(?<= )\(([A-Za-z']{2,}(?<!sin|cos|tan|log) [^()]*|[a-z]{4,}|i [^()]*)\)"
)
# Before the task, a clause of its own is talk unless it starts as "In base two," does.
_QUALIFIES = re.compile(
    r"(?:^|[.,:;!?] *)(?:in|us(?:e|ing)|with|as|by|to|for|at|under) ", re.IGNORECASE
)
_STORY = re.compile(
    r"(?:^|[.,?] | and )(?i:an?|the|he|she|they|it|i|we|there|my)\b(?! (?i:mean|answer))[^.?]*[0-9]"
    r"|\b[A-Z][a-z]+ (?:has|had|is|was|\w+s|\w+ed) [^.?]*[0-9].*[.?,] "
    r"|[a-z] [A-Z][a-z]+ [a-z]{2}|(?i:\b(?:s?he|his|her|they|their|shares?)\b)"
    r"|^[0-9.]+ ?[a-z]* [a-z]{3,} [a-z]{3,}"
)
_MOST_TRIES = 6
_LONGEST = 400


def without_greetings(source: Source) -> Source:
    source = source.sub(_DECORATION, "").stripped()
    bare = source.sub(_GREETINGS, "").stripped()
    return bare if bare.text else source


def is_story(text: str) -> bool:
    """Its words carry its meaning, so none may be set aside."""
    return bool(_STORY.search(text))


def without_chatter(source: Source) -> Iterator[tuple[Source, str]]:
    """What may be the task alone, each with a sentence on what was set aside. The most is kept."""
    if len(source.text) > _LONGEST or ROUNDED_UP.search(source.text):
        return
    if turned := _turned_round(source):
        yield turned, f"I read this as “{turned.text}”."
    masked = _IDIOMS.sub(lambda idiom: "me".ljust(len(idiom[0]), "e"), source.text)
    masked = _BRACKETED_WORDS.sub(r",\1,", masked)
    masked = _DASH.sub(" , ", masked)
    if not (anchors := _anchors(masked)):
        return
    first, last = min(anchors)[0], max(anchors)[1]
    inner = [
        clause.span()
        for clause in _CLAUSE.finditer(masked, first, last)
        if not any(start < clause.end() and end > clause.start() for start, end in anchors)
        and _is_talk(clause[0])
    ]
    for (start, end), (following, _) in pairwise(sorted(anchors)):
        if masked[start:end].lower() in _COMMANDS and _POINTS_ON.fullmatch(masked, end, following):
            inner = sorted([*inner, (end, following - 1)])
    starts, ends = _starts(masked, first), _ends(masked, last)
    for start, end in list(product(starts, ends))[:_MOST_TRIES]:
        spans = [span for span in [(0, start), *inner, (end, len(masked))] if span[0] < span[1]]
        core = source
        for span in reversed(spans):
            core = core.replace(*span)
        core = core.sub(re.compile(r'["“”]|^\s*- '), " ").stripped()
        said = [source.text[start:end].strip(' ,.:;?!-()"“”\n') for start, end in spans]
        if _BREAKS_OFF.search(core.text):
            continue
        if quoted := " and ".join(f"“{words}”" for words in said if words):
            yield core, f"I set aside {quoted}."
            if turned := _turned_round(core):
                yield turned, f"I set aside {quoted}."


def _turned_round(source: Source) -> Source | None:
    """ "4, 8, 1 <- mean of these" is "mean of 4, 8, 1"."""
    found = _POINTER.search(source.text) and _POINTS_BACK.match(source.text)
    if not found or any(piece.kind == "word" for piece in split(found["maths"].replace("and", ""))):
        return None
    task, maths = (slice(*found.span(name)) for name in ("task", "maths"))
    return Source(
        f"{source.text[task]} {source.text[maths]}",
        (*source.origins[task], source.origins[maths.start], *source.origins[maths]),
    )


def _anchors(text: str) -> list[tuple[int, int]]:
    """Where there is maths, a number or a word that may belong to the task."""
    found = [(number.start, number.end) for number in find_numbers(text)]
    for piece in split(text):
        word = piece.text.lower()
        if piece.kind == "word":
            is_anchor = word in _TASK_WORDS or (
                word.startswith(_TASK_STEMS) and word not in _NOT_TASKS
            )
        else:
            is_anchor = piece.kind != "punctuation" and word.strip("!'() -") not in (
                "",
                "i",
                "u",
                "q",
                "r",
            )
        if is_anchor:
            found.append((piece.start, piece.end))
    return found


def _is_one_of(word: str, words: frozenset[str] = frozenset()) -> bool:
    """A personal word counts too, as does an idiom, which stands as "meee"."""
    return word.lower() in words | _PERSONAL or bool(re.fullmatch("me+", word))


def _is_talk(words: str) -> bool:
    return any(map(_is_one_of, _WORD.findall(words)))


def _starts(text: str, first: int) -> list[int]:
    """Where the task may start: after the talk's last word, or after its last break."""
    breaks = [found.end() for found in _BREAK.finditer(text, 0, first) if found[0] != "("]
    clause = breaks[-1] if breaks else 0
    words = _WORD.finditer(text, clause, first)
    hinges = [word.end() for word in words if _is_one_of(word[0], _LEADS_IN)][-1:]
    opening = split(text[first:])[0].text
    if opening.lower() in _COMMANDS or "=" in opening:
        hinges.append(first)
    hinges = [hinge for hinge in hinges if not _RULES_OUT.search(text, clause, hinge)]
    starts = [start for start in (*hinges, *breaks[-1:]) if _is_talk(text[:start])]
    if breaks and len(text[:clause].split()) > 2 and not _QUALIFIES.search(text, 0, clause):
        starts.append(clause)
    return [*dict.fromkeys(starts), 0]


def _ends(text: str, last: int) -> list[int]:
    """Where the task may end: at the first word that starts talk, or at the first break."""
    stop = _BREAK.search(text, last)
    words = _WORD.finditer(text, last, stop.start() if stop else len(text))
    hinges = [word.start() for word in words if _is_one_of(word[0], _LEADS_OUT)]
    ends = [*hinges[:1], *([stop.start()] if stop else [])]
    return [end for end in ends if _is_talk(text[end:])] + [len(text)]
