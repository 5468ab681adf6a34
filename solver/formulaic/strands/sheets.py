"""Topics that are a few named quantities and the formulas between them, in each `sheets.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

from solver.errors import Unsolved
from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Form, Formulaic, Plan
from solver.formulaic.reading import Lexicon, declined
from solver.formulaic.strands.geometry.measures import (
    COMPARED,
    POWERS,
    Measures,
    comparison,
    degrees,
)
from solver.formulaic.tokens import Token
from solver.topics.school.entries import Entry
from solver.topics.school.numbers import Number

CUES = ""


class Quantity(Entry):
    words: str
    kind: str = "number"  # or count, percent, amount, angle, length, area or volume
    is_signed: bool = False
    below: float | None = None
    given: list[str] = []  # each has a slot with the quantity's own name, and may have others'
    asked: list[str] = []


class Sheet(Lexicon):
    cue: str
    title: str
    concept: str
    quantities: dict[str, Quantity]
    laws: dict[str, str]
    compared: tuple[str, str] | None = None  # the first may be told by comparison with the second
    ascending: list[str] = []  # these are given in any order, and take the values sorted
    in_order: list[str] = []  # none of these may be less than the one before
    defaults: dict[str, int] = {}
    may_spare: bool = False  # a given need not be used
    asks_of_what_is_told: bool = False  # what is asked may use no new word
    form: Form = "decimal"
    guess: str = ""


@cache
def sheets() -> list[Sheet]:
    paths = sorted(Path(__file__).parent.glob("*/sheets.toml"))
    files = (tomllib.loads(path.read_text("utf-8")) for path in paths)
    return [Sheet.model_validate(table) for tables in files for table in tables.values()]


def read(question: str) -> Formulaic:
    for sheet in sheets():
        if re.search(sheet.cue, question, re.IGNORECASE):
            try:
                return _read(Passage(question, sheet), sheet)
            except (Unsolved, ArithmeticError, ValueError):
                continue
    raise declined()


def _read(passage: Passage, sheet: Sheet) -> Formulaic:
    relations, measures, plan = Relations(pi=passage.pi), Measures(passage), Plan()
    told, units = [], set()
    passage.facts()
    if sheet.compared:
        one, other = (sheet.quantities[name].asked[0] for name in sheet.compared)
        for found in passage.take(f"{one} ... {COMPARED} {other}"):
            told.append(f"You are told that the {passage.said(found)}")
            relations.add(told[-1], f"{sheet.compared[0]} = {comparison(found, sheet.compared[1])}")
    for name, quantity in sheet.quantities.items():
        relations.words[name] = quantity.words
        relations.signed |= {name} if quantity.is_signed else set()
        relations.limits |= {name: quantity.below} if quantity.below else {}
        for found in passage.take(*quantity.given):
            for slot in found.slots.keys() & sheet.quantities.keys():
                kind = sheet.quantities[slot].kind
                relations.give(slot, _size(found[slot], kind, measures))
                units |= {found[slot].unit} - {""} if kind == "amount" else set()
    sizes = sorted(relations.givens[name] for name in sheet.ascending if name in relations.givens)
    relations.givens = (
        sheet.defaults | relations.givens | dict(zip(sheet.ascending, sizes, strict=True))
    )
    relations.givens = {
        name: relations.givens[name] for name in sheet.quantities if name in relations.givens
    }
    goals = [
        name
        for name, quantity in sheet.quantities.items()
        if any(found.last in passage.asked for found in passage.take(*quantity.asked))
        and name not in relations.givens
    ]
    if len(goals) != 1 or len(units) > 1:
        raise declined()
    for fact, law in sheet.laws.items():
        relations.add(fact, law)
    if sheet.asks_of_what_is_told:
        passage.require_told(passage.asked)
    relations.find(goal := goals[0], plan, may_spare=sheet.may_spare)
    ordered = [relations.values[name] for name in sheet.in_order if name in relations.values]
    if ordered != sorted(ordered):
        raise declined("These values cannot all be right.")
    counts = [name for name, quantity in sheet.quantities.items() if quantity.kind == "count"]
    if any(abs((size := relations.values.get(name, 0)) - round(size)) > 1e-9 for name in counts):
        raise declined("These values give no whole number.")
    kind = sheet.quantities[goal].kind
    unit = (
        measures.unit(POWERS[kind])
        if kind in POWERS
        else {"angle": "°", "percent": "%", "amount": "".join(units)}.get(kind, "")
    )
    passage.guesses += filter(None, [sheet.guess])
    said = " ".join([f"{sheet.title}.", *(f"{each}." for each in told), relations.told(goal)])
    return passage.problem(plan, said, sheet.concept, unit=unit, form=sheet.form)


def _size(token: Token, kind: str, measures: Measures) -> Number | str:
    if kind in POWERS:
        return measures.size(token, POWERS[kind])
    if token.unit and kind in ("number", "count", "percent"):
        raise declined()
    return degrees(token) if kind == "angle" else token.value
