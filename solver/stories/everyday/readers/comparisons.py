"""Reads a story of compared amounts: "Noah has three more than twice as many as Maya"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from string import ascii_lowercase

from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.stories.everyday.amounts import Amount
from solver.stories.everyday.phrases import Match
from solver.stories.everyday.problems import Puzzle
from solver.stories.everyday.question import GRAMMAR, Form, Question, not_this_kind, refusal
from solver.stories.everyday.readers.sentences import number
from solver.stories.everyday.readers.things import THINGS, Tale, content, is_plural, label, words
from solver.stories.everyday.words import stem
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import NO_UNIT
from solver.topics.equations.relations import on_each_side

_MULTIPLIERS = {stem(name): value for name, value in THINGS["multipliers"].items()}
_COINS = {stem(name): value for name, value in THINGS["coins"].items()}
_POINTING_BACK = {"this", "that", "which", "it"}
_MOST_UNKNOWNS = 4
_GUESS = "I matched each sentence to an amount by its words."


@dataclass(frozen=True)
class _Comparison:
    """subject = factor × reference + shift. `things` is the "pens" of "more pens than"."""

    subject: Sequence[int]
    things: Sequence[int]
    reference: Sequence[int]
    factor: float
    shift: float
    used: set[int]


@dataclass
class _Reader:
    tale: Tale
    unknowns: dict[Symbol, frozenset[str]] = field(default_factory=dict)
    equations: list[Relation] = field(default_factory=list)
    prices: dict[Symbol, float] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)
    unnamed: list[Node] = field(default_factory=list)  # amounts that "this" or "which" stood for
    amounts: list[Amount] = field(default_factory=list)  # those that measure the unknowns
    owned: set[str] = field(default_factory=set)  # what is counted, if the unknowns are its owners

    @property
    def counted(self) -> set[str]:
        return content(self.tale, range(self.tale.asking.start))

    def compare(self, found: _Comparison, earlier: Node | None) -> Node:
        """Returns the reference, which a "who" in the next clause stands for."""
        tale = self.tale
        things, reference = content(tale, found.things), self._mention(found.reference)
        is_of_things = things and not self._owners(found.reference)
        if found.reference[1:] and not any(is_plural(tale.tokens[at]) for at in found.reference):
            is_of_things = is_of_things and bool(things & reference)
        subject = things if is_of_things else self._mention(found.subject)
        self.owned |= set() if is_of_things else things
        self.used |= found.used
        if earlier and "who" in tale.stems(found.subject):
            left = earlier
        else:
            left = self._side(subject - reference, found.subject, min(found.used))
        right = self._side(reference - subject, found.reference, min(found.used))
        if left == right:
            raise not_this_kind()
        side = right if found.factor == 1 else tree.multiply(_number(found.factor), right)
        shift = _number(abs(found.shift))
        if found.shift:
            side = tree.add(side, shift if found.shift > 0 else tree.Negative(shift))
        self.equations.append(Relation(left, side))
        return right

    def _owners(self, within: Sequence[int]) -> set[str]:
        """A relative before a name, as in "Tom's sister", and a name before a pronoun."""
        tale = self.tale
        named = tale.names(within) or self._antecedent(within)
        relatives = tale.stems(within) & words("relatives")
        is_introduced = named and any(  # "his sister Ava"
            tale.tokens[at - 1].stem in relatives and tale.question.is_a_name(at) for at in within
        )
        return set(named[-1:]) if is_introduced else set(relatives or named[:1])

    def _antecedent(self, within: Sequence[int]) -> list[str]:
        """ "He" is the name that last opened a clause."""
        tale = self.tale
        if not tale.stems(within) & words("pronouns"):
            return []
        owned = [at + 1 for at in within[:-1] if tale.tokens[at].stem in ("his", "her")]
        if content(tale, owned):
            return []  # "her dog"
        earlier = (clause for clause in tale.clauses if clause.start < within[0])
        return [name for one in earlier for name in tale.names(one) if name in tale.subject(one)][
            -1:
        ]

    def _mention(self, within: Sequence[int]) -> set[str]:
        return self._owners(within) or content(self.tale, within)

    def _side(self, mention: set[str], within: Sequence[int], place: int) -> Node:
        if mention and not self.tale.stems(within[:2]) & _POINTING_BACK:
            return self._unknown(mention)
        before = [at for at in self.tale.question.amounts if at < place]
        points_back = not within or self.tale.stems(within) & _POINTING_BACK
        if not (before and points_back) or before[-1] in self.used:
            raise not_this_kind()
        self.used.add(before[-1])
        self.amounts.append(amount := self.tale.question.amounts[before[-1]])
        self.unnamed.append(number(amount))
        return self.unnamed[-1]

    def _unknown(self, mention: set[str]) -> Symbol:
        if known := self._matching(mention):
            return _only(known)
        taken = {"e", "i", *(symbol.name for symbol in self.unknowns)}
        initials = [name[0] for name in sorted(mention) if name[0] in ascii_lowercase]
        symbol = Symbol(next(one for one in [*initials, *"xyzwv"] if one not in taken))
        self.unknowns[symbol] = frozenset(mention)
        return symbol

    def _matching(self, mention: set[str]) -> list[Symbol]:
        return [symbol for symbol, own in self.unknowns.items() if own & mention]

    def _about(self, within: Sequence[int]) -> list[Symbol]:
        return self._matching(self._owners(within)) or self._matching(content(self.tale, within))

    def read_prices(self) -> None:
        """The values of coins, and prices such as "adult tickets cost $8"."""
        tale = self.tale
        money = {at: amount for at, amount in tale.question.amounts.items() if amount.currency}
        for at, token in enumerate(tale.tokens):
            if token.stem in _COINS and is_plural(token) and money:
                self.prices[self._unknown({token.stem})] = _COINS[token.stem]
                self.used.add(at)
        if self.prices or len(money) != 3 or any(one.currency for one in self.amounts):
            return
        priced = sorted(money, key=lambda at: money[at].value)[:2]
        first, second = (content(tale, tale.clause(at)) for at in priced)
        for at, own in zip(priced, (first - second, second - first), strict=True):
            if own and any(amount.kind == "plain" for amount in tale.question.amounts.values()):
                self.prices[self._unknown(own)] = money[at].value
                clause = tale.clause(at)
                self.used |= {at, *(p for p in clause if tale.tokens[p].stem in ("each", "per"))}

    def read_fact(self, place: int, amount: Amount) -> None:
        tale, clause = self.tale, self.tale.clause(place)
        self.used.add(place)
        if amount.currency and self.prices:
            worth = [tree.multiply(_number(p), symbol) for symbol, p in self.prices.items()]
            self.used |= tale.said("total")
            self.equations.append(Relation(tree.add(*worth), number(amount)))
            return
        self.amounts.append(amount)
        about, cue = self._about(clause), tale.said("total", clause)
        sentence = tale.question.sentence(place)
        shared = tale.tokens[clause.start].stem == "and" and clause.start - sentence.start <= 2
        if tale.said("sharing", clause) and tale.stems(clause) & {"between", "among"}:
            self.used |= tale.said("sharing", clause)
            shared = True
        if cue or shared or (self.prices and not about):
            self.used |= tale.said("total", sentence)
            total = tree.add(*self.unknowns, *self.unnamed)
            self.equations.append(Relation(total, number(amount)))
            return
        self.equations.append(Relation(_only(about), number(amount)))
        if self._matching(self._owners(clause)):
            self.owned |= content(tale, tale.noun(place + 1))

    def wanted(self) -> Node:
        tale = self.tale
        about = self._matching(self._owners(tale.asking) | content(tale, tale.asking))
        if len(self._owners(tale.asking) & words("relatives")) == 1 and not tale.asks("total"):
            about = self._about(tale.asking)
        if self.owned:
            self.owned |= content(tale, tale.asked_noun())
        noun = content(tale, tale.asked_noun()[-1:])
        if not self.owned and not noun <= self.counted | words("general_nouns"):
            raise refusal("I can't tell what is being counted.")
        if (cue := tale.asks("difference")) and len(about) == 2:
            self.used |= cue | {at for at in tale.asking if tale.tokens[at].stem == "than"}
            return tree.Absolute(tree.add(about[0], tree.Negative(about[1])))
        if cue := tale.asks("total"):
            if len(about) == 1:
                raise refusal("I can't tell which amounts to add up.")
            self.used |= cue
            return tree.add(*about) if about else tree.add(*self.unknowns, *self.unnamed)
        if self.unnamed and noun and not self.unknowns[_only(about)] <= content(tale, tale.asking):
            raise refusal("I can't tell which of the amounts is asked for.")
        later = [m for m in tale.question.find("old * in #") if m.places[0] in tale.asking]
        if later and tale.question.amounts[place := later[0].subject or 0].unit == unit("year"):
            self.used.add(place)
            return tree.add(_only(about), number(tale.question.amounts[place]))
        return _only(about)


def read_comparisons(question: Question) -> Puzzle:
    tale = Tale.of(question)
    if question.form != Form(question.form.unit) or tale.said("another_time"):
        raise not_this_kind()
    reader, earlier = _Reader(tale), None
    for clause in tale.clauses:
        if clause.start not in tale.asking and (found := _comparison(tale, clause)):
            earlier = reader.compare(found, earlier)
            shifts = [question.amounts[at] for at in found.used if at in question.amounts]
            reader.amounts += [one for one in shifts if one.value == abs(found.shift)]
    if tale.said("as_many") - reader.used:
        raise not_this_kind()
    reader.read_prices()
    if not 1 <= len(reader.unknowns) <= _MOST_UNKNOWNS:
        raise not_this_kind()
    for match in question.find("the|all|these #"):  # "the three girls"
        if question.amounts[match.subject or 0] == Amount(len(reader.unknowns)):
            reader.used |= set(match.places)
    for place, amount in question.amounts.items():
        if place not in reader.used and place not in tale.asking:
            reader.read_fact(place, amount)
    return _puzzle(reader, reader.wanted())


def _comparison(tale: Tale, clause: range) -> _Comparison | None:
    tokens, comparing = tale.tokens, words("more") | words("less")
    start = next(
        (at for at in clause if tokens[at].amount or tokens[at].stem in _MULTIPLIERS), None
    )
    if start is None:
        return None
    at, factor, shift, things, used = start, 1.0, 0.0, [], set()
    than = next((p for p in clause if p > start and tokens[p].stem == "than"), None)
    if not than and tokens[clause[-1]].stem in comparing:  # "his sister is 4 years older"
        than = clause.stop
    if than and (amount := tokens[start].amount) and not _factor(tale, start, clause):
        ways = [p for p in range(start, than) if tokens[p].stem in comparing]
        if len(ways) != 1:
            return None
        shift = amount.value if tokens[ways[0]].stem in words("more") else -amount.value
        if amount.kind == "percent":
            factor, shift = 1 + shift / 100, 0
        things = [p for p in range(start + 1, than) if p not in ways]
        at, used = than + 1, {start, *ways, than} & set(clause)
    if factor == 1 and (found := _factor(tale, at, clause)):
        factor, after = found
        used |= set(range(at, after))
        at = after
        if at < clause.stop and tokens[at].stem in words("more") | {"as"}:
            opening = at + 1 + (tokens[at].stem == "as")
            ends = (p for p in range(opening, clause.stop) if tokens[p].stem in ("as", "than"))
            end = next(ends, clause.stop)
            things += range(opening, end)
            used |= {*range(at, opening), end} & set(clause)
            at = end + 1
    if not used:
        return None
    opening = clause.start + 2 * (tale.stems(clause[:2]) == {"so", "that"})  # It points at nothing.
    return _Comparison(range(opening, start), things, range(at, clause.stop), factor, shift, used)


def _factor(tale: Tale, at: int, clause: range) -> tuple[float, int] | None:
    """ "Twice", "3 times" or "two thirds", and the place after it."""
    if at >= clause.stop:
        return None
    token, following = tale.tokens[at], tale.stems(range(at + 1, min(at + 2, clause.stop)))
    if token.stem in _MULTIPLIERS:
        return _MULTIPLIERS[token.stem], at + 1
    if token.amount and token.amount.kind == "plain":
        if following == {"times"}:
            return token.amount.value, at + 2
        if token.amount.value < 1 and following <= {"of", "as", "the"}:
            return token.amount.value, at + 1
    return None


def _puzzle(reader: _Reader, wanted: Node) -> Puzzle:
    tale, question = reader.tale, reader.tale.question
    named = question.where(*set().union(*reader.unknowns.values()))
    used = reader.used | {at for at in named if not question.is_decisive(at)}
    if tale.asks("total"):  # "the three girls" are all those who were named
        used |= {at for match in question.find("the|all|these #") for at in _after(tale, match)}
    question.require_told(at for at in tale.asking if at not in used and tale.asking.start)
    question.account(used | tale.passable())
    question.require_one_currency()
    _require_one_measure(question)
    measures = {(one.unit, one.currency) for one in reader.amounts if one.kind != "plain"}
    if len(measures) > 1 or len(reader.owned) > 1 or len(reader.equations) != len(reader.unknowns):
        raise not_this_kind()
    measured_in, currency = measures.pop() if measures else (NO_UNIT, "")
    if measured_in and any(amount.kind == "plain" for amount in reader.amounts) and reader.owned:
        raise refusal("Those numbers measure different things.")
    effects = {tale.effect(at, bool(currency)) for at in question.amounts} - {""}
    asked = tale.asked_effect(bool(currency))
    is_held = question.find("has|have|had") and len(effects) > 1
    is_a_change = is_held or {"gain", "loss"} <= effects | {asked}
    if question.form.unit not in (None, measured_in) or (is_a_change and not reader.prices):
        raise not_this_kind()
    equations, wanted = _with_values_in(reader.equations, wanted)
    remaining = tree.symbols(tree.AllOf(equations))
    letters = [symbol for symbol in reader.unknowns if symbol in remaining]
    return Puzzle(
        tuple((symbol, _meaning(tale, reader.unknowns[symbol])) for symbol in letters),
        tuple(("", equation) for equation in equations),
        (wanted,),
        () if measured_in or currency else tuple(letters),
        tuple(letters),
        measured_in or None,
        currency,
        guesses=(_GUESS,),
    )


def _require_one_measure(question: Question) -> None:
    """Ages are compared with ages, and all at one time."""
    said = [group for group in THINGS["measures"] if question.find(group)]
    is_an_age = question.find(THINGS["measures"][0])
    has_another_unit = {one.kind for one in question.amounts.values()} - {
        "plain",
        "time",
        "percent",
    }
    if said[1:] or (is_an_age and has_another_unit):
        raise refusal("Those numbers measure different things.")
    mentions = Counter(token.stem for token in question.tokens)
    tokens = question.tokens
    for owner, owned, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_known = owned.stem in GRAMMAR | words("relatives") | words("generic")
        is_repeated = any(
            mentions[one.stem] > 1 for one in (owned, following) if one.stem not in GRAMMAR
        )
        if owner.text.endswith("'s") and not is_repeated and not is_known:
            raise refusal(f"Nothing is compared with {owner.text} {owned.text}.")
    texts = {token.text for token in question.tokens}
    if {"has", "had"} <= texts or (is_an_age and {"is", "was"} <= texts):
        raise refusal("I can't tell that those amounts are all from the same time.")


def _after(tale: Tale, match: Match) -> set[int]:
    return {at for at in tale.asking if at > match.places[-1] and not tale.question.is_decisive(at)}


def _with_values_in(
    equations: Iterable[Relation], wanted: Node
) -> tuple[tuple[Relation, ...], Node]:
    """An amount that is simply given needs no letter."""
    rows = list(equations)
    stated = (row for row in rows if isinstance(row.right, tree.Number))
    for fact in [row for row in stated if isinstance(row.left, Symbol)]:
        put_in = partial(tree.substitute, old=fact.left, new=fact.right)
        rows = [on_each_side(row, put_in) for row in rows if row != fact]
        wanted = tree.substitute(wanted, fact.left, fact.right)
    if not rows or not all(map(tree.symbols, [*rows, wanted])):
        raise not_this_kind()
    return tuple(rows), wanted


def _meaning(tale: Tale, mention: frozenset[str]) -> str:
    texts = {label(token): token.text.removesuffix("'s") for token in tale.tokens}
    return f"the amount for “{' '.join(text for name, text in texts.items() if name in mention)}”"


def _only(symbols: list[Symbol]) -> Symbol:
    if len(symbols) != 1:
        raise refusal("I can't tell which amount each sentence is about.")
    return symbols[0]


def _number(value: float) -> Node:
    return number(Amount(value))
