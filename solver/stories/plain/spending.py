"""One person's money. What is left is what they had, plus what they save, less what they buy."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solver.stories.grammar.lexicon import singular
from solver.stories.plain.goods import Lot, Money, count_of, money_in, thing_in, with_dollars
from solver.stories.plain.marking import Mark, marked, require, runs
from solver.stories.plain.sheet import Sheet
from solver.stories.science.measures import Measure
from solver.stories.systems.problem import System
from solver.topics.problem import Context

_PERIODS = ("hour", "day", "week", "month", "year")
# Otherwise the tokeniser takes "per week" for a part of the number's unit.
_PER = re.compile(r"(?<=[0-9])(p?)(?: per | ?/ ?(?=[a-z])| an? (?=[a-z]))")
_SCENE = re.compile(r"^(?:At|In) (?:a|the) [a-z ]+,|\b(?:Mrs?|Ms|Miss)\.? ")
_VERBS = {"buy", "want", "hand", "have", "save", "get"}
_ASKING = {"ask", "when", "short"}
_PERSONS = {"i": "i", "me": "i", "my": "i", "he": "he", "him": "he", "his": "he", "she": "she"}
_PERSONS |= {"her": "she", "you": "you", "your": "you", "they": "they", "their": "they"}
_GUESS = "I took it that nothing else is bought, spent or received."


@dataclass
class _Clause:
    """`verb` is carried through a list: "buys a pen, 2 pads and a rubber"."""

    verb: str = ""
    said: set[str] = field(default_factory=set)  # meanings, and prepositions
    lot: Lot | None = None
    money: Money | None = None
    notes: float = 1  # "two £20 notes"
    per: str = ""  # a period or a unit, or "one" for "each"
    span: Lot | None = None


def read(question: str, context: Context) -> System:
    text = _PER.sub(r"\1 each ", with_dollars(_SCENE.sub("", question)))
    story = marked(text, "spending", "buy", "save", "want")
    sentences = runs(_without_the_holder(story.marks), "stop")
    told = [clause for marks in sentences[:-1] for clause in _clauses(marks)]
    asked = [*_clauses(sentences[-1])]
    signs = {clause.money.sign for clause in told + asked if clause.money}
    require(len(signs) == 1 and not any(clause.said & _ASKING for clause in told))
    account = _Account(signs.pop())
    for clause in told:
        account.tell(clause)
    account.ask(asked)
    return account.sheet.posed(story.rounding)


def _without_the_holder(marks: Sequence[Mark]) -> list[Mark]:
    """Whoever has, saves or buys is one person throughout."""

    def holds(at: int) -> bool:
        kinds = (mark.kind for mark in marks[at + 1 :] if not _is_between(mark))
        acts = next(kinds, "") in _VERBS | {"enough"} and marks[at + 1].text != "towards"
        is_a_period = singular(marks[at].text) in _PERIODS
        return marks[at].kind == "noun" and not is_a_period and (acts or "'s" in marks[at].text)

    holders = {at for at in range(len(marks) - 2) if holds(at)}
    names = {marks[at].text.removesuffix("'s") for at in holders}
    persons = {_PERSONS[mark.text] for mark in marks if mark.text in _PERSONS}
    require(len(names) < 2 and len(persons) < 2 and (not names or persons <= {"he", "she"}))
    require(not any(at and marks[at - 1].text in _PERSONS for at in holders))  # "her brother"
    return [mark for at, mark in enumerate(marks) if at not in holders]


def _is_between(mark: Mark) -> bool:
    """Whether it may stand between a subject and its verb."""
    return mark.kind == "filler" or mark.text == "is"


def _clauses(marks: Sequence[Mark]) -> Iterator[_Clause]:
    clause, at = _Clause(), 0
    while at < len(marks):
        mark = marks[at]
        is_told = clause.lot or clause.money or clause.span
        is_tendered = clause.money and mark.text in ("with", "from")
        if mark.kind == "and" or is_tendered or (is_told and mark.kind in _VERBS | _ASKING):
            yield clause
            clause = _Clause(clause.verb if mark.kind == "and" else "")
        if mark.kind in _VERBS and "want" not in clause.said:
            clause.verb = mark.kind
        elif mark.text.startswith("need") and money_in(marks[at + 1 :]):
            clause.verb = "want"
        at += _take(clause, marks[at:])
    yield clause


def _take(clause: _Clause, marks: Sequence[Mark]) -> int:
    """Notes what the first marks say, and returns how many they are."""
    mark, *rest = marks
    count = count_of(mark) or float(mark.text in ("a", "an"))
    period = singular(rest[0].text) if rest else ""
    if mark.measure and mark.has("s"):
        period = mark.measure.unit.parts[0].name
    thing, length = _thing(rest if count else marks, mark.measure)
    if money := money_in(marks):
        require(not clause.money)
        clause.money = money
        return 2
    if mark.kind == "each":
        require(not clause.per)
        is_named = bool(rest) and rest[0].kind == "noun"
        clause.per = period if is_named else "one"
        return 1 + is_named
    if count and period in _PERIODS:
        require(not clause.span)
        clause.span = Lot(count, (period,), True)
        return 1 if mark.measure and mark.measure.unit else 2
    if thing:
        require(not clause.lot)
        clause.lot = Lot(count, thing, mark.measure is not None)
        clause.said |= {"measured"} if mark.measure and mark.measure.unit else set()
        return length + bool(count)
    if count and money_in(rest):
        clause.notes = count
        return 1
    require(mark.kind not in ("other", "number", "unit", "then") and mark.text != "by")
    clause.said.add(mark.text if mark.kind == "grammar" else mark.kind)
    return 1


def _thing(marks: Sequence[Mark], count: Measure | None) -> tuple[tuple[str, ...], int]:
    """With what it comes in, since a box of eggs is not an egg."""
    if [(mark.kind, mark.text) for mark in marks[1:2]] == [("grammar", "of")]:
        thing, length = thing_in(marks[2:], None)
        if thing and marks[0].kind == "noun":
            return (f"{singular(marks[0].text)} of", *thing), length + 2
    return thing_in(marks, count)


class _Account:
    def __init__(self, sign: str) -> None:
        self.sheet, self._sign = Sheet(), sign
        self.sheet.guesses.append(_GUESS)
        self._prices: dict[tuple[str, ...], str] = {}
        self._basket: dict[tuple[str, ...], str] = {}  # what each line of the bill comes to
        self._verbs: set[str] = set()
        self._periods: set[str] = set()

    def tell(self, clause: _Clause, *, is_asked: bool = False) -> None:
        money, verb = clause.money, clause.verb
        require(clause.notes == 1 or ("note" in clause.said and not clause.lot))
        if clause.span:
            require(is_asked or verb in ("save", "get", "want"))
            self._periods.add(clause.span.thing[0])
            self._give("t", f"number of {clause.span.thing[0]}s", clause.span.count, "")
        if clause.lot:
            self._tell_of_a_thing(clause, clause.lot)
        elif not money:
            if verb in ("buy", "want") and "it" in clause.said and not self._basket:
                require(len(self._prices) == 1)
                self._tell_of_a_thing(clause, Lot(0, min(self._prices), False))
        elif clause.per:
            require(verb in ("save", "get") and clause.per in _PERIODS)
            self._periods.add(clause.per)
            self._give("r", f"amount saved each {clause.per}", money.amount)
        elif "cost" in clause.said:  # "It costs £180."
            require("it" in clause.said and len(self._basket) == 1)
            self._tell_of_a_thing(
                _Clause(said={"cost"}, money=money), Lot(0, min(self._basket), False)
            )
        elif verb == "get" and "change" in clause.said and not clause.said & _ASKING:
            self._give("L", "change", money.amount)
        elif verb in ("hand", "have") or clause.said & {"from", "with"}:
            is_later = "t" in self.sheet.quantities or "buy" in self._verbs or "left" in clause.said
            require(not (verb == "have" and is_later) or "from" in clause.said)
            self._tell_the_purse(clause.notes, money)
        else:
            require(verb == "want" or (verb == "save" and is_asked))
            self._tell_of_a_thing(_Clause("want", money=money), Lot(1, ("target",), False))

    def _tell_the_purse(self, notes: float, money: Money) -> None:
        if notes == 1:
            self._give("M", "money at the start", money.amount)
            return
        require("M" not in self.sheet.quantities)
        self._give("m", "value of one note", money.amount)
        self.sheet.add("M", "money at the start", self._sign)
        self.sheet.relate(f"M = {self._counted(Lot(notes, ('note',), True))} * m", "Add the notes")

    def _tell_of_a_thing(self, clause: _Clause, lot: Lot) -> None:
        money, is_bought = clause.money, clause.verb in ("buy", "want")
        require(is_bought or (not clause.verb and money and "cost" in clause.said))
        require(not clause.said & {"from", "with", "change", "left"})
        require(not ("measured" in clause.said and clause.per == "one"))
        alike = [one for one in self._prices if (one[0].removesuffix(" of"),) == lot.thing]
        thing = alike[0] if len(alike) == 1 else lot.thing  # "bottles", once milk has a price
        portion = thing[0].removesuffix(" of")
        if not lot.count and clause.per not in ("", "one", *thing):  # "Figs cost £3 per kg."
            thing = (f"{clause.per} of", *thing)
        else:
            require(clause.per in ("", "one", portion, thing[-1] * (portion == thing[0])))
        price = self._prices.setdefault(thing, f"p_{len(self._prices) + 1}")
        is_for_all = bool(money and lot.count not in (0, 1) and not clause.per)
        require(not is_for_all or (is_bought and clause.said & {"for", "on"}))
        name = " ".join(thing)
        meaning = f"cost of the {name}s" if is_for_all else f"price of one {name}"
        if money:
            self._give(price, meaning, money.amount)
        self.sheet.add(price, meaning, self._sign)
        if is_bought and (lot.count or thing not in self._basket):
            require(thing not in self._basket and (lot.count or not clause.per))
            is_several = lot.count not in (0, 1) and not is_for_all
            self._basket[thing] = f"{self._counted(lot)} * {price}" if is_several else price
            self._verbs.add(clause.verb)

    def _counted(self, lot: Lot) -> str:
        if not lot.is_stated:
            return f"{lot.count:g}"
        name = f"n_{sum(name.startswith('n_') for name in self.sheet.quantities) + 1}"
        self._give(name, f"number of {' '.join(lot.thing)}s", lot.count, "")
        return name

    def _give(self, name: str, meaning: str, value: float, unit: str | None = None) -> None:
        require(name not in self.sheet.quantities or self.sheet.quantities[name].value is None)
        self.sheet.add(name, meaning, self._sign if unit is None else unit)
        self.sheet.give(name, Measure(value))

    def ask(self, clauses: Sequence[_Clause]) -> None:
        said = {word for clause in clauses for word in (*clause.said, clause.verb)}
        named = [clause.lot for clause in clauses if clause.lot and not clause.money]
        require(sum(bool(clause.said & _ASKING) for clause in clauses) == 1)
        if "L" in self.sheet.quantities:  # The change is given, so a price is asked for.
            require("cost" in said and len(named) == 1 and named[0].thing in self._prices)
            require(named[0].count == 1 or any(clause.per == "one" for clause in clauses))
            require(not any(clause.money or clause.span for clause in clauses))
            self._balance("L", "change")
            self.sheet.ask(self._prices[named[0].thing])
            return
        pace = {clause.per for clause in clauses if clause.per and not clause.money}
        self._periods |= pace
        for clause in clauses:
            if clause.lot and clause.lot.thing[0] in _PERIODS and "when" in said:
                self._periods.add(clause.lot.thing[0])
                clause.lot = None
            if clause.verb == "have" and "when" in said:  # "How many weeks until she has £60?"
                clause.verb = "want"
            self.tell(clause, is_asked=True)
        if pace or said & {"when", "short"}:
            require(
                not said & {"change", "left", "cost"} and not (pace and said & {"when", "short"})
            )
            self._reach("r" if pace else "t" if "when" in said else "S")
            return
        require(all(lot.count for lot in named) and self._verbs <= {"buy"} and "enough" not in said)
        if said & {"change", "left"} or ("have" in said and not said & {"save", "buy", "did"}):
            require("M" in self.sheet.quantities and not said & {"cost"})
            require(not any(clause.verb == "buy" and "ask" in clause.said for clause in clauses))
            self._balance("L", "change" if "change" in said else "money at the end")
            self.sheet.ask("L")
        else:
            require(said & {"cost", "buy"} and len(self._basket) > 1 and not self._funds())
            self.sheet.ask(self._cost())

    def _balance(self, name: str, meaning: str) -> None:
        require(self._funds() and (self._basket or self._periods))
        spent = f" - {self._cost()}" if self._basket or self._prices else ""
        self.sheet.add(name, meaning, self._sign, "not negative")
        reason = "Take the cost from the money" if spent else "Add what is saved"
        self.sheet.relate(f"{name} = {self._funds()}{spent}", reason)

    def _reach(self, goal: str) -> None:
        """What it takes to afford the things: how long, how much each time, or how much more."""
        cost, period = self._cost(), min(self._periods, default="")
        lacking = f"({cost} - M)" if "M" in self.sheet.quantities else cost
        if goal == "S":
            require(self._funds())
            self.sheet.add("S", "amount still needed", self._sign)
            self.sheet.relate(f"S = {cost} - ({self._funds()})", "Take the money from the cost")
        elif goal == "r":
            require(len(self._periods) == 1 and "t" in self.sheet.quantities)
            self.sheet.add("r", f"amount to save each {period}", self._sign)
            self.sheet.relate(f"r = {lacking} / t", "Share out what is still needed")
        else:
            require(len(self._periods) == 1 and "r" in self.sheet.quantities)
            self.sheet.add("x", f"time in {period}s", "")
            self.sheet.add("t", f"number of {period}s", "")
            self.sheet.relate(f"x = {lacking} / r", "Divide what is still needed by each saving")
            self.sheet.relate("t = ceil(x)", f"Round up to a whole number of {period}s")
        self.sheet.ask(goal)

    def _cost(self) -> str:
        """Every price that is given must be that of something in the basket."""
        require(
            self._basket and self._basket.keys() == self._prices.keys() and len(self._verbs) == 1
        )
        if (total := " + ".join(self._basket.values())) in self._prices.values():
            return total
        self.sheet.add("C", "total cost", self._sign)
        self.sheet.relate(f"C = {total}", "Add up what is bought")
        return "C"

    def _funds(self) -> str:
        known = self.sheet.quantities
        require(("r" in known) == ("t" in known) == bool(self._periods) and len(self._periods) < 2)
        return " + ".join(term for term in ("M", "r * t") if term[0] in known)
