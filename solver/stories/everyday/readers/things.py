"""What each number in a story counts, such as dollars for each ticket, and what happens to it."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from solver.stories.everyday.amounts import Amount
from solver.stories.everyday.phrases import FILLERS, places
from solver.stories.everyday.question import ASKING, GRAMMAR, Question, not_this_kind
from solver.stories.everyday.tokens import Token
from solver.stories.everyday.words import stem
from solver.stories.science.units import Part, Unit

THINGS = tomllib.loads((Path(__file__).parents[1] / "things.toml").read_text("utf-8"))
MONEY = "money"
EACH = ("each", "every", "per")
_MEASURES = ("length", "area", "volume", "mass", "time")
_LONGEST_NOUN = 3
_VERBS: dict[str, str] = {
    stem(verb): kind for kind, verbs in THINGS["verbs"].items() for verb in verbs.split()
}


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(map(stem, THINGS[name].split()))


@dataclass(frozen=True)
class Counted:
    """`of` and `per` are labels: the stem of a noun, the name of a unit, or MONEY."""

    place: int
    amount: Amount
    of: str
    per: str = ""
    name: str = ""
    details: frozenset[str] = frozenset()  # the "red" of "red pens", the "rice" of "cups of rice"
    used: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Tale:
    """A question, in clauses."""

    question: Question
    clauses: tuple[range, ...]
    asking: range  # from "how" or "find" to the end of its sentence, or to an "if"

    @classmethod
    def of(cls, question: Question) -> Self:
        tokens = question.tokens
        ask = next((place for place, token in enumerate(tokens) if token.stem in ASKING), None)
        if ask is None:
            raise not_this_kind()
        breaks = sorted(question.where(*words("between_clauses")))
        starts = sorted({0, ask, *breaks})
        clauses = tuple(map(range, starts, [*starts[1:], len(tokens)]))
        end = min((at for at in question.where(".", ":", "if") if at > ask), default=len(tokens))
        return cls(question, clauses, range(ask, end))

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.question.tokens

    def stems(self, within: Iterable[int]) -> set[str]:
        return self.question.stems(within)

    def clause(self, place: int) -> range:
        return next(clause for clause in self.clauses if place in clause)

    def said(self, name: str, within: range | None = None) -> set[int]:
        found = self.question.find(*THINGS["phrases"][name])
        return places(m for m in found if within is None or m.places[0] in within)

    def asks(self, name: str) -> set[int]:
        return self.said(name, self.asking)

    def passable(self) -> set[int]:
        known = self.question.where(*words("passable"), *_VERBS)
        return known - {place for place in self.asking if self.tokens[place].unit}

    def noun(self, start: int, *, plural: bool = True) -> list[int]:
        """The places of "red" and "pens" in "red pens that"."""
        run: list[int] = []
        for place in range(start, min(start + _LONGEST_NOUN, len(self.tokens))):
            token = self.tokens[place]
            if token.stem in GRAMMAR or token.amount or not token.text.isalpha():
                break
            run.append(place)
            if not plural or is_plural(token):
                return run
        return []

    def asked_noun(self) -> list[int]:
        counting = self.question.find("how many", "how many more|fewer|total", "number of")
        starts = [match.places[-1] + 1 for match in counting if match.places[0] in self.asking]
        return self.noun(max(starts)) if starts else []

    def is_listed(self, place: int) -> bool:
        clause = self.clause(place)
        opening = self.stems(range(clause.start, place))
        return bool(opening & {",", "and"}) and opening <= {",", "and", "a", "an"}

    def subject(self, clause: range) -> list[str]:
        """The name or the relative that opens a clause."""
        skipped = words("between_clauses") | words("pronouns")
        first = [at for at in clause if self.tokens[at].stem not in skipped][:1]
        return self.names(first) or list(self.stems(first) & words("relatives"))

    def names(self, within: Iterable[int]) -> list[str]:
        return [self.tokens[place].stem for place in within if self.question.is_a_name(place)]

    def verb(self, place: int) -> str:
        """The kind of verb at this place, such as "gain", if there is one."""
        return _VERBS.get(self.tokens[place].stem, "")

    def asked_effect(self, money: bool) -> str:
        """That of the question's own verb. The "is" of "what is" says nothing."""
        effect = self.effect(self.asking.stop - 1, money)
        return "" if effect == "have" and not self.asks("having") else effect

    def effect(self, place: int, money: bool) -> str:
        """Whether the verb before this place says "have", "gain" or "loss". Empty if unknown."""
        clause = self.clause(place)
        before = range(clause.start, place + 1)
        has_a_verb = any(map(self.verb, before))
        if self.stems(before[:-1]) <= GRAMMAR | {"another"} and not has_a_verb:
            in_a_list = self.is_listed(place) or "another" in self.stems(before)
            before = range(self.question.sentence(place).start, place) if in_a_list else clause
        kinds = [_VERBS[self.tokens[at].stem] for at in before if self.tokens[at].stem in _VERBS]
        kind = next((kind for kind in reversed(kinds) if kind != "have"), "have" * bool(kinds))
        if kind in ("buy", "sell"):
            return "loss" if (kind == "buy") == money else "gain"
        is_given = place > 1 and self.tokens[place - 1].stem in ("him", "her", "me", "them")
        return "gain" if kind == "loss" and is_given else kind


def is_plural(token: Token) -> bool:
    text = token.text.lower()
    return text in THINGS["singulars"] or (text.endswith("s") and not text.endswith(("ss", "'s")))


def label(token: Token) -> str:
    if token.unit:
        return unit_labels(token.unit)[0]
    return stem(THINGS["singulars"].get(token.text.lower(), token.text))


def unit_labels(unit: Unit) -> tuple[str, str]:
    """What is above the line and what is below it."""
    if sorted(part.power > 0 for part in unit.parts) not in ([], [True], [False], [False, True]):
        raise not_this_kind()
    sides = {part.power > 0: _part_label(part) for part in unit.parts}
    return sides.get(True, ""), sides.get(False, "")


def _part_label(part: Part) -> str:
    return stem(part.prefix + part.name) + str(abs(part.power)) * (abs(part.power) > 1)


def counted_things(tale: Tale) -> list[Counted]:
    things: list[Counted] = []
    for place, amount in tale.question.amounts.items():
        things.append(_counted(tale, place, amount, things))
    for index in reversed(range(len(things) - 1)):
        thing, later = things[index : index + 2]
        if not thing.of and later.amount.kind == "plain" and tale.is_listed(later.place):
            things[index] = replace(thing, of=later.of)
        elif not thing.of and later.of == MONEY and tale.tokens[thing.place - 1].stem == "of":
            things[index] = replace(thing, of="item")  # "a pack of 12 for $3"
    asked = (label(tale.tokens[at]) for at in tale.asked_noun()[-1:])
    labels = {*asked, *(thing.of for thing in things)}
    for index, thing in enumerate(things):
        things[index] = thing if thing.per else _with_rate(tale, thing, things[:index], labels)
    return things


def _counted(tale: Tale, place: int, amount: Amount, earlier: list[Counted]) -> Counted:
    of, per = unit_labels(amount.unit)
    tokens, used = tale.tokens, frozenset([place])
    if amount.currency:
        return Counted(place, amount, MONEY, per, "amount", used=used)
    noun = [] if of else tale.noun(place + 1, plural=amount.value != 1)
    if not of and not noun:  # "He sold 15" counts what was counted last
        counts = [thing for thing in earlier if thing.amount.kind == "plain"]
        of, name = (counts[-1].of, counts[-1].name) if counts else ("", "number")
        kind = content(tale, tale.noun(place + 1, plural=False))  # "6 red and 4 blue pens"
        return Counted(place, amount, of, "", name, frozenset(kind), used)
    end = max([place, *noun]) + 1
    substance = tale.noun(end + 1, plural=False) if tale.question.stem(end) == "of" else []
    details = frozenset(tale.stems([*noun[:-1], *substance]))
    said = " ".join(tokens[at].text for at in noun)
    name = f"number of {said}" if noun else amount.kind if amount.kind in _MEASURES else "amount"
    used |= {at for at in noun if not tale.question.is_decisive(at)}
    return Counted(place, amount, of or label(tokens[noun[-1]]), per, name, details, used)


def _with_rate(tale: Tale, thing: Counted, earlier: list[Counted], labels: set[str]) -> Counted:
    """Finds the "box" of "24 pens in each box", "each box has 24 pens" and "6 boxes of 24 pens"."""
    tokens, place = tale.tokens, thing.place
    before, after = _surroundings(tale, place)
    labels = labels - {thing.of, ""}
    nearby = [label(tokens[at]) for at in reversed(before) if label(tokens[at]) in labels]
    others = [one.of for one in reversed(earlier) if one.of != thing.of]

    is_a_time = thing.amount.kind == "time"  # Three ships take no longer than "a ship" does.

    def rate(per: str, *used: int) -> Counted:
        return replace(thing, per=per, used=thing.used | set(used))

    for at in [*after, *before]:
        noun = [p for p in tale.noun(at + 1, plural=False) if tokens[p].stem not in _VERBS]
        named = label(tokens[noun[0]]) if noun else ""
        is_a_unit = bool(noun and tokens[noun[0]].unit)
        if tokens[at].stem in EACH:
            opens = at < place and not any(at - 1 in one.used for one in earlier)
            if named and (tokens[at].stem != "each" or named in labels or is_a_unit or opens):
                return rate(named, at, *noun)
            is_of_another = any(is_plural(tokens[p]) for p in before[:2] if not tale.verb(p))
            meant = nearby or ([] if is_of_another else others)
            return rate(meant[0], at) if meant else thing
        if tokens[at].stem in THINGS["periods"]:
            return rate(stem(THINGS["periods"][tokens[at].stem]), at)
        is_beside = at <= max(thing.used) + 1 or tokens[at - 2].stem == "of"
        if tokens[at].stem in words("one") and (
            is_a_unit and is_beside if at > place else named in labels and not is_a_time
        ):
            return rate(named, at, *noun)
    if len(before) > 1 and thing.of == MONEY and tale.stems(before[-1:]) == {"cost"}:
        is_general = is_plural(tokens[place - 2]) and not tale.stems(before) & words("definite")
        if is_general and nearby:  # "pens cost $2"
            return rate(nearby[0])
    if "-" in tokens[place].text[1:] and (noun := tale.noun(place + 1)):  # "4-ounce portions"
        return rate(label(tokens[noun[-1]]), *noun)
    if not earlier:
        return thing
    last = earlier[-1]
    if tokens[place - 1].stem == "of" and place - 2 in last.used - {last.place}:
        return rate(last.of)
    # "Each box has 6 red pens and 4 blue pens."
    is_shared = tale.is_listed(place) and last.of == thing.of and min(last.used) < last.place
    return rate(last.per) if is_shared else thing


def _surroundings(tale: Tale, place: int) -> tuple[range, range]:
    """The words before and after an amount that are about it, and not about its neighbours."""
    clause = tale.clause(place)
    others = [at for at in tale.question.amounts if at in clause]
    start = max([clause.start, *(at + 1 for at in others if at < place)])
    stop = min([clause.stop, *(at for at in others if at > place)])
    before, after = range(start, place), range(place + 1, stop)
    # Words between two amounts belong to the first, unless they have a verb.
    if start > clause.start and not tale.stems(before) & set(_VERBS):
        before = range(0)
    if stop < clause.stop and tale.stems(after) & set(_VERBS):
        after = range(0)
    return before, after


def content(tale: Tale, within: Iterable[int]) -> set[str]:
    """The stems that could tell one thing from another."""
    skipped = GRAMMAR | FILLERS | words("generic") | words("between_clauses") | set(_VERBS)
    tokens = (tale.tokens[place] for place in within)
    return {label(token) for token in tokens if not token.amount and token.stem not in skipped}
