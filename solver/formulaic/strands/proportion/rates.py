"""Changes one kind of amount into another through rates: prices, exchange, recipes and flows.

Each rate must be used once, and the kinds must cancel, as units do. Only a rate that the question
states as one is used: "3 eggs take 5 minutes" is not.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from solver.formulaic import units
from solver.formulaic.deducing import Relations
from solver.formulaic.passage import COMPARATIVES, Passage, money_named, size_in
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import declined, lexicon, stems
from solver.formulaic.working import CURRENCIES
from solver.topics.school.numbers import Number, exact, written

CUES = r"\bper\b|every|=|exchange|rupee|dollar|euro|/|recipe|\beach\b|scale"

_BETWEEN = re.compile(
    r"(?:\w+ ){0,3}(?:=|is|equals|is equal to|is worth|represents|buys|per|for every"
    r"|for each|to every|on|as)"
    r"(?: the same as| about)?"
)
_MOST_RATES = 3
_GOING = stems("walk run swim cycle drive")
_TIMES = stems("day week month year")


@dataclass(frozen=True)
class _Amount:
    value: Number
    unit: str  # a unit, or the stem of what is counted
    stuff: str  # the "sugar" of "2 cups of sugar"
    first: int
    last: int

    def said(self) -> str:
        unit = self.unit.replace("$", "dollars")
        unit = unit.removesuffix("s") if self.value == 1 and unit[4:] else unit
        size = written(self.value).plain
        size = unit + size if unit in CURRENCIES else f"{size} {unit}"
        return f"{size} of {self.stuff}" if self.stuff else size


_Rate = tuple[_Amount, _Amount]


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("proportion/rates")), Plan()
    rates, amounts = _amounts(passage)
    if len(amounts) != 1 or not 0 < len(rates) <= _MOST_RATES:
        raise declined()
    kinds = [{units.measures(amount.unit) or amount.unit for amount in rate} for rate in rates]
    if {"length", "time"} in kinds or any(kind & stems("mol mole") for kind in kinds):
        raise declined()  # the science readers know when these do not hold
    start, goal = amounts[0], _goal(passage, rates, amounts[0])
    told = {token.stem for token in passage.tokens[: passage.asked.start]}
    if told & _GOING and {passage.stem(at) for at in passage.asked} & _GOING - told:
        raise declined()
    chains = [chain for order in permutations(rates) if (chain := _chain(start, order, goal))]
    if len(chains) != 1:
        raise declined("I can't tell how those rates lead to the answer.")
    relations = Relations(shows_formulas=False)
    relations.give("q_0", start.value)
    for at, (factor, old, new) in enumerate(chains[0]):
        sizes = {"f": factor, "a": old.value, "b": new.value, "q": f"q_{at}", "r": f"q_{at + 1}"}
        amount = "q" if factor == 1 else "q f"
        law = (
            f"r = {amount} b"
            if old.value == 1
            else f"r = ({amount})/a"
            if new.value == 1
            else f"r = (({amount})/a) b"
        )
        relations.add(f"{old.said()} goes with {new.said()}", law, sizes)
    relations.find(f"q_{len(rates)}", plan)
    passage.take("how many|much|long|far")
    passage.guesses.append("I took each rate to stay the same, with nothing else to add.")
    said = "; ".join(f"{one.said()} goes with {other.said()}" for one, other in rates)
    last = chains[0][-1][2]
    is_a_unit = bool(units.measures(last.unit)) or len(last.unit) == 1
    if (
        not is_a_unit
        and plan.value % 1
        and last.unit not in stems("cup gallon tablespoon teaspoon ounce") | _TIMES
    ):
        raise declined("These values give no whole number.")
    passage.unit = goal.unit if is_a_unit else ""
    return passage.problem(
        plan,
        f"{said}. Find what {start.said()} goes with.",
        "proportion",
        unit=last.unit * is_a_unit,
    )


def _amount(passage: Passage, at: int, value: Number) -> _Amount:
    """The kind that is said at this place, which is a number's own or the one after "per"."""
    token, last = passage.tokens[at], at
    unit = token.unit or money_named(token)
    if not unit and token.kind == "number":
        words = passage.content(passage.after(at)) or [
            p for p in passage.after(at) if money_named(passage.tokens[p])
        ]
        if not words or passage.stem(words[0]) in COMPARATIVES:
            raise declined()
        last = words[0]
    unit = unit or money_named(passage.tokens[last]) or passage.stem(last)
    stuff = passage.content(passage.after(last + 1)) if passage.stem(last + 1) == "of" else []
    passage.use([*range(at, last + 1), *stuff])
    return _Amount(value, unit, passage.stem(stuff[0]) if stuff else "", at, max([last, *stuff]))


def _amounts(passage: Passage) -> tuple[list[_Rate], list[_Amount]]:
    rates: list[_Rate] = []
    amounts: list[_Amount] = []
    for at in passage.free(kinds="number"):
        token = passage.tokens[at]
        if token.unit == "%" or token.value <= 0:
            raise declined()
        amount = _amount(passage, at, token.value)
        link = passage.stem(amount.last + 1)
        following = passage.after(amount.last + 1)
        if "/" in token.unit:
            top, _, bottom = token.unit.partition("/")
            rates.append((_Amount(token.value, top, "", at, at), _Amount(1, bottom, "", at, at)))
        elif (
            link in ("per", "/", "a", "an", "each", "every")
            and passage.free(following, "word unit")
            and (
                link in ("per", "/")
                or passage.tokens[following[0]].unit
                or passage.stem(following[0]) in _TIMES
            )
        ):
            passage.use([amount.last + 1])
            rates.append((amount, _amount(passage, following[0], 1)))
        elif (
            amounts
            and _BETWEEN.fullmatch(_words(passage, amounts[-1].last + 1, at))
            and amounts[-1].last not in passage.asked
        ):
            passage.claim("per every each", range(amounts[-1].last, at))
            rates.append((amounts.pop(), amount))
        else:
            amounts.append(amount)
    return rates, amounts


def _words(passage: Passage, start: int, stop: int) -> str:
    return " ".join(token.text.lower() for token in passage.tokens[start:stop])


def _goal(passage: Passage, rates: list[_Rate], start: _Amount) -> _Amount:
    """Its kind. For "how long" or "the cost", the one of that sort that the rates have."""
    kinds = [amount for rate in rates for amount in rate]
    if passage.unit:
        return _Amount(1, passage.unit, "", 0, 0)
    for found in passage.peek(
        "many|much|into <kind:noun|unit>", "to|in <kind:unit>", "to euros|dollars|pounds|rupees"
    ):
        if found.last in passage.free():
            goal = _amount(passage, found.last, 1)
            if any(_factor(kind, goal) for kind in kinds):
                return goal
            if named := [kind for kind in kinds if kind.stuff == goal.unit]:
                return named[0]
            raise declined()
    sorts = {
        "cost pay earn much spend": ("£", "$", "€", "₹"),
        "long time": ("s",),
        "far distance": ("m",),
    }
    for words, examples in sorts.items():
        fitting = [
            k
            for k in kinds
            if any(size_in(k.unit, one) for one in examples) and not _factor(start, k)
        ]
        if passage.claim(words, passage.asked) and len(fitting) == 1:
            return fitting[0]
    raise declined()


def _factor(one: _Amount, other: _Amount) -> Fraction | None:
    is_other_stuff = one.stuff and other.stuff and one.stuff != other.stuff
    return None if is_other_stuff else size_in(one.unit, other.unit)


def _chain(
    start: _Amount, rates: tuple[_Rate, ...], goal: _Amount
) -> list[tuple[Number, _Amount, _Amount]]:
    """For each rate in turn: the change of unit before it, what it takes and what it gives."""
    chain = []
    for rate in rates:
        ways = [(f, old, new) for old, new in (rate, rate[::-1]) if (f := _factor(start, old))]
        ways = [way for way in ways if way[0] == 1] or ways
        if len(ways) != 1:
            return []
        chain.append((exact(ways[0][0]), *ways[0][1:]))
        start = ways[0][2]
    return chain if _factor(start, goal) else []
