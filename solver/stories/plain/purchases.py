"""Things bought at unknown prices. What each purchase costs is the sum of what is in it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from solver.stories.plain.goods import Lot, Money, count_of, money_in, thing_in, with_dollars
from solver.stories.plain.marking import Mark, marked, not_plain, require, runs
from solver.stories.plain.sheet import Sheet
from solver.stories.science.measures import Measure
from solver.stories.systems.problem import System
from solver.topics.problem import Context

_PLACE = re.compile(
    r"\b(?:in|at|from) (?:a|an|the|the same) (?:\w+ )?[^\W\d]+\b(?!')", re.IGNORECASE
)
_GUESS = "I took each kind of thing to have one price throughout."


_Piece = Lot | Money | str


def read(question: str, context: Context) -> System:
    places = {found[0].split()[-1].lower() for found in _PLACE.finditer(question)}
    text = with_dollars(_PLACE.sub("", question))
    story = marked(text, "purchases", "cost", "buy", "pay")
    require(len(places) < 2)
    telling, asking = story.halves("cost")
    told = [[*_pieces(sentence)] for sentence in runs(telling, "stop")]
    signs = {p.sign for sentence in told for p in sentence if isinstance(p, Money)}
    require(len(signs) == 1 and not any("each" in sentence for sentence in told))
    prices = _Prices(signs.pop(), [p for s in told for p in s if isinstance(p, Lot)])
    waiting: list[_Piece] = []
    for sentence in told:  # "Ann buys 3 teas. She pays £6."
        waiting += sentence
        if any(isinstance(piece, Money) for piece in waiting):
            prices.tell(waiting)
            waiting = []
    require(not any(isinstance(piece, Lot) for piece in waiting))
    prices.ask([piece for sentence in runs(asking, "stop") for piece in _pieces(sentence)])
    system = prices.sheet.posed(story.rounding)
    require(any(block.laws[1:] for block in system.blocks))
    return system


def _pieces(marks: Sequence[Mark]) -> Iterator[_Piece]:
    """Lots, sums of money and meanings. The only other nouns are those of whoever buys."""
    at = 0
    while at < len(marks):
        mark, rest = marks[at], marks[at + 1 :]
        count, (thing, length) = count_of(mark), thing_in(rest, mark.measure)
        is_one = mark.text in ("a", "an") or mark.kind == "each"
        if money := money_in(marks[at:]):
            yield money
            length = 1
        elif thing and (count or (is_one and not _is_a_buyer(rest))):
            yield Lot(count or 1, thing, mark.measure is not None)
        else:
            require(mark.kind not in ("other", "number", "unit", "then"))
            require(mark.kind != "noun" or _is_a_buyer(rest))
            require(mark.text not in ("with", "from", "by", "over", "to"))
            length = 0
            yield mark.kind
        at += 1 + length


def _is_a_buyer(rest: Sequence[Mark]) -> bool:
    return next((mark.kind for mark in rest if mark.kind != "noun"), "") in ("buy", "pay")


class _Prices:
    def __init__(self, sign: str, lots: Sequence[Lot]) -> None:
        self.sheet, self._sign = Sheet(), sign
        self.sheet.guesses.append(_GUESS)
        things = dict.fromkeys(lot.thing for lot in lots)
        # In "2 adult and 3 child tickets", an adult is an adult ticket.
        self._things = [t for t in things if not any(o != t and o[: len(t)] == t for o in things)]
        require(1 < len(self._things) < 4)
        initials = [next(word for word in thing if " " not in word)[0] for thing in self._things]
        is_clear = len(set(initials) - set("eiol")) == len(initials) and "".join(initials).isascii()
        self._names = initials if is_clear else ["x", "y", "z"][: len(initials)]
        for thing, name in zip(self._things, self._names, strict=True):
            self.sheet.add(name, "price", sign, of=f"one {' '.join(thing)}")

    def tell(self, pieces: Sequence[_Piece]) -> None:
        parts = [
            piece for piece in pieces if not isinstance(piece, str) or piece in ("more", "less")
        ]
        groups = [list(group) for _, group in groupby(parts, type)]
        match groups:
            case [left, [Money() as gap], ["more" | "less" as way], right]:
                sign = "+" if way == "more" else "-"
                equation = f"{self._sum(left)} = {self._sum(right)} {sign} {self._paid(gap)}"
                self.sheet.relate(equation, "Write the comparison in symbols")
                return
        require(len(groups) % 2 == 0)
        for pair in zip(groups[::2], groups[1::2], strict=True):
            lots, (money, *more) = sorted(pair, key=lambda group: isinstance(group[0], Money))
            if more or not isinstance(money, Money):
                raise not_plain()
            self.sheet.relate(f"{self._sum(lots)} = {self._paid(money)}", "Add up what is bought")

    def ask(self, pieces: Sequence[_Piece]) -> None:
        """ "A tea and a coffee" asks for each price, unless it says "together"."""
        lots = [piece for piece in pieces if isinstance(piece, Lot)]
        require("cost" in pieces and not {"more", "less"} & {*pieces})
        require(not any(isinstance(piece, Money) for piece in pieces))
        if not lots:
            require("each" in pieces)
            self.sheet.goals += self._names
        elif all(lot.count == 1 for lot in lots) and "total" not in pieces:
            for lot in lots:
                self.sheet.ask(self._name(lot))
        else:
            require(pieces.count("ask") < 2)
            self.sheet.ask(self.sheet.add("C", "cost", self._sign))
            self.sheet.relate(f"C = {self._sum(lots)}", "Add up what is asked about")

    def _name(self, lot: Lot) -> str:
        shared = self._things[-1][-1]  # the "ticket" of "2 adult and 3 child tickets"
        meant = [
            at
            for at, thing in enumerate(self._things)
            if thing[: len(lot.thing)] == lot.thing or lot.thing == (*thing, shared)
        ]
        require(len(meant) == 1)
        return self._names[meant[0]]

    def _sum(self, lots: Sequence[_Piece]) -> str:
        terms = []
        for lot in lots:
            if not isinstance(lot, Lot):
                raise not_plain()
            count = f"{lot.count:g} * " * (lot.count != 1)
            if lot.is_stated:
                name = f"n_{sum(n.startswith('n_') for n in self.sheet.quantities) + 1}"
                self.sheet.add(name, "number", "", of=" ".join(lot.thing))
                self.sheet.give(name, Measure(lot.count))
                count = f"{name} * "
            terms.append(count + self._name(lot))
        return " + ".join(terms)

    def _paid(self, money: Money) -> str:
        name = self.sheet.add(f"C_{len(self.sheet.relations) + 1}", "cost", self._sign)
        self.sheet.give(name, Measure(money.amount))
        return name
