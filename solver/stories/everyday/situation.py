"""Situations, such as a circle or a discount: their quantities, laws and words, from TOML."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from solver.stories.everyday.words import stem

_FILES = (
    "solids",
    "triangles",
    "flat_shapes",
    "interest",
    "percentages",
    "shares",
    "rates",
    "scales",
)


@dataclass(frozen=True)
class Role:
    """What a number can be. Roles with several symbols, such as a triangle's legs, are alike."""

    key: str
    symbols: list[str]
    kind: str
    name: str = ""
    names: list[str] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    likely: list[str] = field(default_factory=list)
    unless: list[str] = field(default_factory=list)  # said of a number, these outweigh `likely`
    asked: list[str] = field(default_factory=list)
    signed: bool = False
    moment: str = ""  # "earlier" or "later", for an amount before or after a change
    only_if: list[str] = field(default_factory=list)  # it exists only if one of these is said
    guess: str = ""  # what is taken for granted when it is asked for,
    sure_if: list[str] = field(default_factory=list)  # unless one of these is said
    unit_of: str = ""  # the role whose unit suits it, when it is asked for


@dataclass(frozen=True)
class Formula:
    name: str
    equation: str
    finds: list[str] = field(default_factory=list)  # the only symbols that it is solved for
    when: str = ""  # an inequality, without which it has a second solution
    said: list[str] = field(default_factory=list)  # it holds only if one of these is said
    angles: str = ""  # it holds only in this unit


@dataclass(frozen=True)
class Setting:
    """Who and what a story may speak of, besides the quantities."""

    nouns: str = ""  # what is part of the situation itself, as an account is of saving
    verbs: str = ""
    bodies: int = 1  # how many things or people the values may belong to
    has_goods: bool = False  # a person, and the thing that they sell
    has_an_observer: bool = False  # a person who looks on, and whose own height is left out
    counts_a_part: bool = False
    things: str = ""  # what has this shape without saying so
    in_stages: bool = False
    is_shape: bool = False


@dataclass(frozen=True)
class Situation:
    title: str
    concept: str
    about: list[str]
    roles: dict[str, Role]
    formulas: list[Formula]
    setting: Setting
    needs: list[str] = field(default_factory=list)  # one of these must be said as well
    allows: list[str] = field(default_factory=list)
    never: list[str] = field(default_factory=list)
    requires: list[str] = field(default_factory=list)
    requires_if: dict[str, str] = field(default_factory=dict)  # a phrase, and what it implies
    placed: list[str] = field(default_factory=list)  # words that say where a measurement is taken
    placings: list[str] = field(default_factory=list)  # the only phrases that they may stand in
    period: list[str] = field(default_factory=list)  # the units of time that a rate may be for
    guess: str = ""


@cache
def _tables() -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for name in _FILES:
        path = Path(__file__).with_name("situations") / f"{name}.toml"
        tables |= tomllib.loads(path.read_text("utf-8"))
    return tables


@cache
def situation_named(name: str) -> Situation:
    return _situation(_inherited(name, _tables()))


@cache
def situations() -> list[Situation]:
    """A table with no `about` only lends its keys to those that are `like` it."""
    return [situation_named(name) for name, table in _tables().items() if "about" in table]


def technical_words() -> set[str]:
    """Words that mean something in one situation, and so cannot be passed over in another."""
    phrases = [
        phrase
        for situation in situations()
        for phrase in situation.about + [n for r in situation.roles.values() for n in r.names]
    ]
    return {stem(word) for phrase in phrases if " " not in phrase for word in phrase.split("|")}


def _inherited(name: str, tables: dict[str, Any]) -> dict[str, Any]:
    own = dict(tables[name])
    parents = own.pop("like", [])
    table: dict[str, Any] = {}
    for parent in [parents] if isinstance(parents, str) else parents:
        table = _merged(table, _inherited(parent, tables) | {"about": []})
    return dict(_merged(table, own))


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {
            key: value if key == "symbols" else _merged(old.get(key), value)
            for key, value in new.items()
        }
    return old + new if isinstance(old, list) and isinstance(new, list) else new


def _situation(table: dict[str, Any]) -> Situation:
    roles = {key: Role(key, **entry) for key, entry in table.pop("quantities").items()}
    formulas = [
        Formula(name, law) if isinstance(law, str) else Formula(name, **law)
        for name, laws in table.pop("laws").items()
        for law in (laws if isinstance(laws, list) else [laws])
    ]
    setting = Setting(**table.pop("setting", {}))
    return Situation(roles=roles, formulas=formulas, setting=setting, **table)
