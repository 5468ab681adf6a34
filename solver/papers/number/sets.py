"""Reads "the largest three-digit multiple of 17" as properties, and a choice by them."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from solver.formulaic.accounting import has_strangers, settle
from solver.formulaic.reading import Found, declined
from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node
from solver.papers.number.properties import KINDS, Property, factor_of, multiple_of, one_of, within
from solver.papers.number.selecting import Common, IsPrime, MakePower, Pick, Select, Total
from solver.papers.sheet import Sheet, nodes, whole
from solver.topics.problem import Problem

_WORDS = Path(__file__).with_name("sets.toml")
_PICKS = {
    "smallest": Pick.SMALLEST, "largest": Pick.LARGEST, "first": Pick.FIRST, "nth": Pick.NTH,
    "just": Pick.ONLY,
}  # fmt: skip
_TOTALS = {"count": Total.COUNT, "sum": Total.SUM, "product": Total.PRODUCT}
_PLURAL = re.compile(
    r"\b(?:all|list|numbers|integers|values|primes|factors|multiples|squares|cubes|solutions?|solve)\b",
    re.I,
)
_LARGEST = 10**9


def read(question: str) -> Problem:
    sheet = Sheet(question, _WORDS)
    said = sheet.facts()
    if said and said[0].name in ("make_power", "divides", "is_divided", "is_prime"):
        problem = _by_prime_factors(sheet, *said)
    else:
        problem = _selection(sheet, said)
    if has_strangers(sheet):
        raise declined()
    return replace(problem, guesses=(*problem.guesses, *settle(sheet)))


def _whole(node: Node) -> int:
    value = numeric.exact(node, {})
    if value % 1 or not 0 < value <= _LARGEST:
        raise declined()
    return int(value)


def _several(said: Found) -> tuple[Node, ...]:
    if "last" in said:
        return tuple(
            map(tree.integer, range(whole(said["start"], 30), whole(said["last"], 30) + 1))
        )
    return nodes(said["items"]) if "items" in said else (said["first"].node, said["second"].node)


def _by_prime_factors(sheet: Sheet, said: Found, *others: Found) -> Problem:
    if any(other.name not in ("positive", "integer") for other in others):
        raise declined()
    if said.name == "is_prime":
        if (number := _whole(said["n"].node)) == 1:
            raise declined()
        return IsPrime(number)
    if said.name == "make_power":
        factors = tree.factors_of(said["product" if "product" in said else "n"].node)
        numbers = [factor for factor in factors if not isinstance(factor, tree.Symbol)]
        if len(factors) - len(numbers) != ("product" in said) or any(map(tree.symbols, numbers)):
            raise declined()
        named = [said["letter"]] if "letter" in said else []
        if any(token.node not in factors for token in named + sheet.rest("letter")):
            raise declined()
        return MakePower(
            tree.multiply(*numbers), 3 if said.says("cube") else 2, said.says("divided")
        )
    items = _several(said)
    left = (
        said["lefts"].items if "lefts" in said else [said[s] for s in ("left", "also") if s in said]
    )
    remainders = tuple(map(whole, left)) * (len(items) if len(left) == 1 else 1)
    if left and len(remainders) != len(items):
        raise declined()
    return Common(items, said.name == "is_divided", remainders)


def _selection(sheet: Sheet, phrases: list[Found]) -> Problem:
    picks = [said for said in phrases if said.name in _PICKS]
    totals = [said for said in phrases if said.name in _TOTALS]
    limits = [token.node for token in sheet.rest("inequality")]
    letters = {token.node for token in sheet.rest("letter")} | {
        s for n in limits for s in tree.symbols(n)
    }
    names = {said.name for said in phrases}
    describes = names & {
        "kind",
        "factor",
        "multiple",
        "common_factor",
        "common_multiple",
        "integer",
        "digits",
    }
    if picks[1:] or totals[1:] or len(letters) > 1 or not (describes or "positive" in names):
        raise declined()
    if totals and totals[0] != phrases[0] and phrases[0].name != "integer":
        raise declined()  # "the factors of the sum"
    is_counted = any(said.name == "nth" or said.says("next") for said in picks)
    if is_counted and "below" in names and not names & {"above", "at_least", "between"}:
        raise declined()  # "the first prime below 20" may be counted from either end
    properties = [each for said in phrases for each in _properties(said)]
    properties += [one_of([*map(whole, token.items)]) for token in sheet.rest("list")]
    stated = (
        p
        for p in properties
        if p.words.startswith(("between", "from", "greater", "at least", "among"))
    )
    goes_below_one = any(each.low < 1 for each in stated)
    if (goes_below_one or "negative" in names) and names & {
        "factor",
        "multiple",
        "common_factor",
        "common_multiple",
    }:
        raise declined()  # books differ on whether 0 and -3 are multiples of 3
    may_be_negative = limits or goes_below_one or names & {"integer", "negative"}
    if not may_be_negative and all(each.low < 1 for each in properties):
        properties.append(within("positive", 1))
    elif not limits and any(said.says("whole") for said in phrases):
        properties.append(within("not negative", 0))
    pick = (
        _PICKS[picks[0].name]
        if picks
        else Pick.ALL
        if totals or _PLURAL.search(sheet.text)
        else Pick.ONLY
    )
    slots = [token for said in picks for token in said.slots.values()]
    if not (properties or limits) or (slots and not 0 < whole(slots[0]) <= 1000):
        raise declined()
    if totals and pick not in (Pick.ALL, Pick.FIRST, Pick.ONLY):
        raise declined()
    problem = Select(
        tuple(properties),
        pick,
        whole(slots[0]) if slots else 1,
        _TOTALS[totals[0].name] if totals else Total.NONE,
        tree.AllOf(tuple(limits)) if limits[1:] else next(iter(limits), None),
    )
    return replace(problem, guesses=tuple(_doubts(phrases, properties, problem)))


def _doubts(phrases: list[Found], properties: list[Property], problem: Select) -> Iterator[str]:
    for said in phrases:
        if said.name == "kind" and said.says("and") and not said.says("also both"):
            yield "I took the numbers to be of both kinds at once."
        if said.name == "between" and not said.says("inclusive from"):
            others = [each for each in properties if not each.words.startswith("between")]
            ends = (said[end].value for end in ("low", "high"))
            if any(n % 1 == 0 and all(p.low <= n and p.fits(int(n)) for p in others) for n in ends):
                yield "I took “between” to leave out the two ends."
    names = {said.name for said in phrases}
    if problem.total and "factor" in names and any(said.says("prime") for said in phrases):
        yield "I counted each different prime once."


def _properties(said: Found) -> Iterator[Property]:
    size = numeric.exact(said["n"].node, {}) if "n" in said else 0
    shown = said["n"].text if "n" in said else ""
    match said.name:
        case "kind":
            yield from (kind for name, kind in KINDS.items() if said.says(name))
        case "factor":
            yield factor_of(_whole(said["n"].node))
        case "multiple":
            yield multiple_of(_whole(said["n"].node))
        case "common_factor" | "common_multiple":
            make = factor_of if said.name == "common_factor" else multiple_of
            yield from (make(_whole(node)) for node in _several(said))
        case "digits":
            count = whole(said["count"], 9)
            yield within(f"{count} digits long", 10 ** (count - 1), 10**count - 1)
        case "between":
            low, high = sorted(said[end].value for end in ("low", "high"))
            if said.says("inclusive from"):
                yield within(f"from {low} to {high}", low, high)
            else:
                yield within(f"between {low} and {high}", math.floor(low) + 1, math.ceil(high) - 1)
        case "below":
            yield within(f"less than {shown}", high=math.ceil(size) - 1)
        case "above":
            yield within(f"greater than {shown}", math.floor(size) + 1)
        case "at_most":
            yield within(f"at most {shown}", high=math.floor(size))
        case "at_least":
            yield within(f"at least {shown}", math.ceil(size))
        case "positive":
            yield within("positive", 1)
        case "negative":
            yield within("negative", high=-1)
        case "make_power" | "divides" | "is_divided" | "is_prime" | "of_each":
            raise declined()
