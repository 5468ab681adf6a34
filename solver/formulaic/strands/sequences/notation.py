"""Puts a sequence question's subscripts, and a story's rows or weeks, in the lexicon's words."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

from solver.formulaic.reading import declined
from solver.formulaic.tokens import tidied, tokenise
from solver.topics.school.functions.sequences import nth_in_words

_STORIES = tomllib.loads(Path(__file__).with_name("stories.toml").read_text("utf-8"))
_INDEX = r"[0-9]+|n ?[-+] ?[12]|n"
_SUBSCRIPT = re.compile(
    rf"(?<![A-Za-z])(?P<letter>[aubtxUTSsPf])(?:_?\{{(?P<a>{_INDEX})\}}|_?\((?P<b>{_INDEX})\)"
    r"|_(?P<c>n[-+][12](?= ?=)|[0-9]+|n)"
    r"|(?P<d>[0-9]+|(?<!a)n(?:\+1(?= ?=))?|n(?= ?=)))(?![A-Za-z])"
)
# "The number of fish at the start of year n is Pₙ" says only what the letter stands for.
_MEANING = re.compile(r"[A-Za-z ,'£$]+ n (?:is|be) [£$]?[A-Za-z]_n(?: [a-z]+)?[.,]")
_COUNTED = (
    r"\b(?:first|1st|bottom|front|top) (?!term|few|two|three|four|five|six|and|neg|pos)([a-z]{3,})",
    r"\b([A-Za-z]{3,})(?: number)? 1\b.*\b(?i:\1)(?: number)? 2\b",
    r"\b(?:in|on) ([a-z]{3,}) 1\b",
    r"\b(?:[Ee]ach|every|per) ([a-z]{3,})\b.*(?:th|st|nd|rd|[0-9]) \1",
)
_MULTIPLES = re.compile(
    r"(?:all )?(?:the )?(?:first (?P<count>[0-9]+) )?(?:positive )?"
    r"(?:multiples of (?P<step>[0-9]+)"
    r"|(?P<parity>odd|even)(?: natural| positive)? (?:numbers|integers)"
    r"|(?:(?:natural|whole|counting) numbers|integers)(?: divisible by (?P<by>[0-9]+))?)"
    r"(?: (?P<word>from|between) (?P<low>[0-9]+) (?:to|and) (?P<high>[0-9]+)"
    r"(?P<ends>,? inclusive)?)?"
)
_RANGES = (
    (r"(?:natural |whole |positive )?(?:numbers|integers) (between [0-9]+ and [0-9]+|from [0-9]+ to"
     r" [0-9]+) (?:that |which )?(?:are )?(?:divisible by|multiples of) ([0-9]+)",
     r"multiples of \2 \1"),
    (r"(two|2|three|3)[- ]digit (?:natural )?(?:numbers (?:that |which )?(?:are )?divisible by"
     r"|multiples of) ([0-9]+)",
     lambda n: f"multiples of {n[2]} from {'10 to 99' if n[1] in ('two', '2') else '100 to 999'}"),
    (r"(?<=[0-9]) (?:lie |are there |that lie )(?=between)", " "),
    (r"(?<=multiples of )([0-9]+) (?:that are |which are )?(?:less than|below|under) ([0-9]+)",
     lambda n: f"{n[1]} from 1 to {int(n[2]) - 1}"),
)  # fmt: skip


def in_words(question: str) -> tuple[str, tuple[str, ...]]:
    """With what was taken for granted. Every term is then u_n, u_{n+1} or "the 5th term"."""
    text = re.sub(r"\bS_?(?:∞|\\infty|\{∞\}|\{\\infty\})", "sum to infinity", tidied(question))
    if meaning := _MEANING.match(text):
        rest, guesses = in_words(text[meaning.end() :])
        return rest, (f"I set aside “{meaning[0].strip()}”.", *guesses)
    if len({*map(str.lower, letters_of(text))}) > 1:
        raise declined()
    text = re.sub(r"(?<=[Ss]equence )[aut]\b(?! ?[=_(]| [a-z]{3})|[{(][aut]_n[})]", "", text)
    text = re.sub(r"(?<=, )(?:_+|\?|□|☐)(?=,)", "w", text)  # a blank in a list
    for said, tidy in _RANGES:
        text = re.sub(said, tidy, text)
    text = _MULTIPLES.sub(_as_a_list, _SUBSCRIPT.sub(_subscript, text))
    if "bounce" in text:
        return _bounces(text), ("I took the heights as a geometric sequence.",)
    counted = next(filter(None, (re.search(way, text, re.DOTALL) for way in _COUNTED)), None)
    if not counted or re.search(r"\bterms?\b(?<!in terms)", question):
        return text, ()
    text = re.sub(rf"(?i)\b{counted[1]}(s?)\b", r"term\1", text)
    for story, textbook in _STORIES["rewrites"]:
        pattern = re.sub(r"\{([a-z]+)\}", lambda name: _STORIES["pieces"][name[1]], story)
        text = re.sub(pattern, textbook, text)
    text = re.sub(r"100\+(-?[0-9.]+)%", lambda rise: f"{1 + float(rise[1]) / 100:.10g}", text)
    return text, (f"I took each {counted[1].lower()} as a term of a sequence.",)


def letters_of(text: str) -> set[str]:
    """Those that name its terms."""
    return {found["letter"] for found in _SUBSCRIPT.finditer(text)} - {"S", "s"}


def _bounces(text: str) -> str:
    def as_a_ratio(found: re.Match[str]) -> str:
        share, *_ = tokenise(found["share"])
        return f"common ratio = {Fraction(share.value or 0, 100 if share.unit == '%' else 1)}"

    def as_a_term(found: re.Match[str]) -> str:
        bounce, *_ = tokenise(found[2])
        return f"{found[1]} {nth_in_words(bounce.value + 1)} term" if bounce.value else found[0]

    text = re.sub(_STORIES["rebound"], as_a_ratio, re.sub(_STORIES["drop"], "1st term ", text))
    return re.sub(_STORIES["height"], as_a_term, text)


def _subscript(found: re.Match[str]) -> str:
    index = next(filter(None, found.group("a", "b", "c", "d"))).replace(" ", "")
    if found["letter"] in "Ss":
        return f"sum of first {index} terms"
    return f"{nth_in_words(int(index))} term" if index.isdigit() else f"u_{{{index}}}"


def _as_a_list(found: re.Match[str]) -> str:
    """The first 15 multiples of 8 are 15 terms of the arithmetic sequence 8, 16, 24."""
    step = 2 if found["parity"] else int(found["step"] or found["by"] or 1)
    first = 1 if found["parity"] == "odd" else step
    if bool(found["count"]) == bool(found["low"]) or not step:
        return found[0]
    if found["count"]:
        return f"first {found['count']} terms arithmetic {_three(first, step)}"
    low, high = int(found["low"]), int(found["high"])
    is_open = found["word"] == "between" and not found["ends"]
    if is_open and 0 in ((low - first) % step, (high - first) % step):
        return found[0]  # "between" may or may not take in its ends
    low, high = low + (first - low) % step, high - (high - first) % step
    return f"terms arithmetic {_three(low, step)}, …, {high}"


def _three(first: int, step: int) -> str:
    return f"{first}, {first + step}, {first + 2 * step}"
