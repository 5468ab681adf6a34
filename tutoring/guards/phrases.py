"""Finds set phrases in a message. It needs no model, so it runs first and always."""

import re
import tomllib
from pathlib import Path

from tutoring.guards import normalising

_TABLE = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))


def shows_distress(message: str) -> bool:
    return bool(_DISTRESS.search(_bare_words(message)))


def has_warning_sign(passage: str) -> bool:
    """`passage` comes from `normalising.passages`, so it is already normalised."""
    return bool(_WARNING.search(passage.replace("'", "")))


def is_abusive(message: str) -> bool:
    return bool(_ABUSE.search(_bare_words(message)))


def _bare_words(message: str) -> str:
    return " ".join(re.findall(r"\w+", normalising.normalise(message).replace("'", "")))


def _any_of(phrases: list[str]) -> re.Pattern[str]:
    lists = {name: f"(?:{'|'.join(words)})" for name, words in _TABLE["lists"].items()}
    return re.compile(rf"\b(?:{'|'.join(phrase.format(**lists) for phrase in phrases)})\b")


_DISTRESS, _WARNING, _ABUSE = (_any_of(_TABLE[name]) for name in ("distress", "warning", "abuse"))
