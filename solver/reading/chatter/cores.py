"""Offers the readers what is left of a message without its talk, and says what was done to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from solver.errors import Unsolved
from solver.reading.chatter.gaps import has_no_story, ways_to_cut
from solver.reading.chatter.outline import outline_of
from solver.reading.chatter.remarks import Span
from solver.reading.chatter.rewording import rewordings
from solver.reading.chatter.spelling import WORDS
from solver.reading.pasting import refuse_pasting_slips
from solver.reading.presentation import ROUNDED_UP
from solver.reading.source import Source

_GREETING = rf"(?:{'|'.join(WORDS['greetings'])})\b"
_FACES = r"[\U0001F300-\U0001FAFF\u2600-\u2712\u2764\ufe0f]+|(?<= ):'?-?[()D]+(?= |$)"
_GREETINGS = re.compile(
    rf"^(?:{_GREETING}[ ,.!?:]+)+(?!with|me\b|on\b|to\b)"
    rf"|(?:(?<=[.?])| ?,| )(?: ?{_GREETING}[,.!?]*)+$",
    re.IGNORECASE,
)
_DECORATION = re.compile(rf" ?(?:{_FACES})|(?<=\?)[?!]+")
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])['’](?=(?:s|t|m|d|ve|re|ll)\b)", re.IGNORECASE)
_ENGLISH = (
    r"(?:(?!sin|cos|tan|log|sqrt|exp|abs|theta)[a-z]{3}"
    r"|(?:i|im|my|we|it|is|no|in|to|as|do|so) [a-z0-9])"
)
# Brackets, dashes and arrows that part words from maths, as a comma would.
_AS_A_COMMA = re.compile(
    rf" \((?P<words>{_ENGLISH}[^()]*)\)"
    rf"| ?(?: [-\u2013\u2014]|<-+|←|-+>|→|(?<![0-9 ])\.\.\.+) ?(?={_ENGLISH})",
    re.IGNORECASE,
)
# What followed these was part of the task, as in "the interest in the last year".
_BREAKS_OFF = re.compile(r"\b(?:the|of|in|per|each|after|before)[ .?]*$")
_LOOSE_ENDS = re.compile(r'["“”]|^[\s,.:;!?]*(?:- )?|[\s,;:]+$')
_STORY = re.compile(
    r"(?:^|[.,?] | and )(?i:an?|the|he|she|they|it|i|we|there|my)\b(?! (?i:mean|answer))[^.?]*[0-9]"
    r"|\b[A-Z][a-z]+ (?:has|had|is|was|\w+s|\w+ed) [^.?]*[0-9].*[.?,] "
    r"|[a-z] [A-Z][a-z]+ [a-z]{2}|(?i:\b(?:s?he|his|her|they|their|shares?)\b)"
    r"|^[0-9.]+ ?[a-z]* [a-z]{3,} [a-z]{3,}"
)
_LONGEST = 400
_MOST_TRIES = 40


@dataclass(frozen=True)
class Core:
    """What may be the task alone. `note` tells the student what was done to reach it."""

    source: Source
    note: str
    may_be_in_words: bool  # and so may go to the readers of stories


def without_greetings(source: Source) -> Source:
    source = source.sub(_DECORATION, "").stripped()
    bare = source.sub(_GREETINGS, "").stripped()
    return bare if bare.text else source


def is_story(text: str) -> bool:
    """Its words carry its meaning, so none may be set aside."""
    return bool(_STORY.search(text))


def without_chatter(source: Source) -> Iterator[Core]:
    """Those that keep the most come first."""
    if len(source.text) > _LONGEST or ROUNDED_UP.search(source.text):
        return
    tidied = source.sub(_APOSTROPHE, "").sub(_AS_A_COMMA, _with_commas)
    if not _may_be_mispasted(tidied.text):
        yield from islice(_cores(source, tidied), _MOST_TRIES)


def _cores(source: Source, tidied: Source) -> Iterator[Core]:
    seen = {source.text}
    for cuts, is_at_the_ends in ways_to_cut(tidied.text):
        core = _cut(tidied, cuts)
        if _BREAKS_OFF.search(core.text):
            continue
        said = (_as_typed(source, tidied.part(*cut)) for cut in cuts)
        quoted = " and ".join(f"“{words}”" for words in said if words)
        for each in (core, *rewordings(core)) if quoted else (*rewordings(core), core):
            if each.text not in seen:
                seen.add(each.text)
                notes = [f"I set aside {quoted}."] if quoted else []
                if each is not core or not quoted:
                    notes.append(f"I read this as “{each.text}”.")
                is_whole = is_at_the_ends and each is core and not is_story(each.text)
                yield Core(each, " ".join(notes), is_whole or has_no_story(each.text))


def _may_be_mispasted(text: str) -> bool:
    """Cutting "question" off "question 3 - 5" would hide the doubt about its 3."""
    marked = zip(text, outline_of(text), strict=True)
    try:
        refuse_pasting_slips("".join(";" if mark == "~" else each for each, mark in marked))
    except Unsolved:
        return True
    return False


def _with_commas(found: re.Match[str]) -> str:
    return f", {found['words']}," if found["words"] else ", "


def _cut(source: Source, cuts: list[Span]) -> Source:
    for start, end in reversed(cuts):
        before, after = source.text[:start].rstrip(), source.text[end:].lstrip()
        parts_maths = after and before and not re.search(r"[A-Za-z]{3}$", before)
        source = source.replace(
            len(before), len(source.text) - len(after), ", " if parts_maths else " "
        )
    return source.sub(_LOOSE_ENDS, "").stripped()


def _as_typed(source: Source, part: Source) -> str:
    first, last = min(part.origins), max(part.origins)
    typed = (
        each for each, at in zip(source.text, source.origins, strict=True) if first <= at <= last
    )
    return "".join(typed).strip(' ,.:;?!-<>()"“”\n')
