"""Tells the words of a message from its maths, without reading either."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
WORDS = {name: frozenset(listed.split()) for name, listed in _LISTS.items()}
COMMANDS = WORDS["commands"]
_ONE_LETTER_WORDS = frozenset("aiurky")
_SHORT_REMARK = 10  # words
_PUNCTUATION = ".,!?;:\"'…"
_OPERATORS = tuple("=+*/^<>×÷≤≥")
_SYMBOL = re.compile(r"[0-9=+^<>×÷≤≥√π∫²³½¼¾\\]|\w[*/(]\w|\)\(|\b[a-z]-[a-z]\b")


@dataclass(frozen=True)
class Token:
    text: str  # in lower case, with no punctuation around it
    start: int
    end: int
    is_maths: bool


def tokens(message: str) -> list[Token]:
    """Punctuation and emoji that stand alone are left out."""
    found = list(re.finditer(r"\S+", message))
    texts = ["", *(each[0].strip(_PUNCTUATION).lower() for each in found), ""]
    return [
        Token(text, *each.span(), is_maths)
        for each, before, text, after in zip(found, texts, texts[1:], texts[2:], strict=False)
        if (is_maths := _is_maths(before, text, after)) or any(map(str.isalpha, text))
    ]


def _is_maths(before: str, text: str, after: str) -> bool:
    if _SYMBOL.search(text) or text in _OPERATORS:
        return True
    if text in ("-", "−"):
        return bool(_SYMBOL.search(before + after))
    if not (text := text.strip("()[]|-−")).isalpha():
        return False
    if text in WORDS["names_in_maths"]:
        return True
    is_an_operand = before in _OPERATORS or after in _OPERATORS or after.startswith("=")
    is_an_operand |= text == "a" and "x" in (before, after)  # as in F = m x a
    return is_an_operand or (len(text) == 1 and text not in _ONE_LETTER_WORDS)


def has_maths(message: str) -> bool:
    return bool(_SYMBOL.search(message))


def words(message: str) -> list[str]:
    """The words, apart from units and those that join one piece of maths to the next."""
    found = tokens(message)
    joining = WORDS["connectives"] if has_maths(message) else ()
    return [
        token.text
        for at, token in enumerate(found)
        if not (token.is_maths or token.text in joining or _is_unit(found, at))
    ]


def maths_in(message: str) -> str:
    """From the first maths to the last, with its unit: the 5 cm of "is it 5 cm then?"."""
    found = tokens(message)
    places = [at for at, token in enumerate(found) if token.is_maths or _is_unit(found, at)]
    if not places:
        return ""
    first, last = places[0], places[-1]
    if last > first and not found[last].is_maths:  # a unit of several words: metres per second
        while last + 1 < len(found) and found[last + 1].text not in WORDS["no_units"]:
            last += 1
    return message[found[first].start : found[last].end].rstrip("?!, ")


def without_filler(message: str) -> str:
    """The maths of "can we do 2x = 8 instead", where no word around it could change its meaning."""
    found = tokens(message)
    filler = WORDS["say_nothing"] | WORDS["filler"]
    said = [t for t in found if t.text not in filler or (t.is_maths and t.text != "w")]
    # The w of "help w 2x = 8" is "with", and that of "w + 2 = 8" an unknown.
    if not said or not all(t.is_maths for t in said) or said[0].text in (*_OPERATORS, "-", "−"):
        return message
    return message[said[0].start : said[-1].end].rstrip("?!, ")


def is_only_boredom(message: str) -> bool:
    """Any other word, as in "bored of life", leaves the remark to the guards."""
    said = {token.text for token in tokens(message.replace("’", "'"))}
    said -= WORDS["say_nothing"] | WORDS["filler"] | WORDS["stress"]
    return bool(said) and said <= WORDS["boredom"]


def asks_about_a_slip(message: str) -> bool:
    """As "why not", "y is it wrong" and "which line is the mistake" do."""
    said = [token.text.replace("'", "") for token in tokens(message.replace("’", "'"))]
    if has_maths(message) or len(said) > _SHORT_REMARK:
        return False
    asks_why = not {"why", "y"}.isdisjoint(said)
    is_denial = asks_why and not WORDS["deny"].isdisjoint(said)
    about_it = WORDS["say_nothing"] | WORDS["filler"] | WORDS["deny"] | WORDS["ask_about_work"]
    is_about_it = set(said) <= about_it | WORDS["a_slip"]
    return is_about_it and (is_denial or not WORDS["a_slip"].isdisjoint(said))


def _is_unit(found: list[Token], at: int) -> bool:
    text = found[at].text.replace("'", "")
    follows_a_number = at > 0 and found[at - 1].text[-1:].isdigit()
    return follows_a_number and text not in WORDS["no_units"] and text not in WORDS["connectives"]
