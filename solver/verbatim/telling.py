"""A story, split into its words and what another telling may change: its numbers and names."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from solver.verbatim.wording import digest

NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?")
_TOKEN = re.compile(rf"{NUMBER.pattern}|[^\W\d]+|\S")
_FILE = Path(__file__).with_name("names.toml")
NAMES = frozenset(tomllib.loads(_FILE.read_text("utf-8"))["names"].split())
_HE = {"he": "she", "him": "her", "his": "her", "himself": "herself"}


@dataclass(frozen=True)
class Telling:
    key: str  # equal for two tellings of one story
    names: tuple[str, ...]  # in the order in which they first appear

    @classmethod
    def of(cls, question: str) -> Self:
        tokens = _TOKEN.findall(question.replace("’", "'").strip().rstrip(".?"))
        names = list(dict.fromkeys(token for token in tokens if token in NAMES))
        said = {token.lower() for token in tokens}
        genders = sum(not said.isdisjoint(each) for each in (_HE, _HE.values()))
        if genders and len(names) + genders > 2:  # The names decide who "she" is.
            names = []

        def masked(token: str) -> str:
            if token in names:
                return f"<name {names.index(token)}>"
            if names and token.lower() in (*_HE, *_HE.values()):
                return _HE.get(token.lower(), token.lower())
            return "<number>" if NUMBER.fullmatch(token) else token

        return cls(digest(" ".join(["<story>", *map(masked, tokens)])), tuple(names))
