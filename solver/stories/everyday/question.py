"""A question's tokens, apart from its instructions, and the account of every one of them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from solver.errors import UNREAD_STORY, Unsolved
from solver.stories.everyday.amounts import PERCENT, Amount, kind_of
from solver.stories.everyday.phrases import FILLERS, Match, find, places, present_in
from solver.stories.everyday.situation import technical_words
from solver.stories.everyday.tokens import Token, tokenise, word
from solver.stories.everyday.words import VOCABULARY, lemma, stem, stems
from solver.stories.grammar.lexicon import VERBS
from solver.stories.science.measures import Rounding
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import Unit

MOST_TOKENS = 150
MOST_AMOUNTS = 14
ASKING = stems("asking")
GRAMMAR = FILLERS | ASKING | stems("grammar")
_ORDINARY = GRAMMAR | stems("ordinary")
_MILD = stems("mild")
_DECISIVE = stems("weighty") - GRAMMAR
_MOMENTS = {stem(word) for word in ("now", "then", "new", "after", "later", "today", "to")}
_YEAR = re.compile("(?:19|20)[0-9]{2}")
_MOST_UNKNOWN_WORDS = 14
_MOST_PLACES = 10


@dataclass(frozen=True)
class Form:
    """How the answer is to be given."""

    unit: Unit | None = None
    rounding: Rounding = Rounding()  # noqa: RUF009
    pi: float | None = None  # a value to use instead of π
    exact: bool = False
    whole: str = ""  # "up" or "down", where only whole things count


@dataclass(frozen=True)
class Question:
    tokens: tuple[Token, ...]
    form: Form

    @cached_property
    def amounts(self) -> dict[int, Amount]:
        return {place: token.amount for place, token in enumerate(self.tokens) if token.amount}

    def stem(self, place: int) -> str:
        """Empty past the last word."""
        return self.tokens[place].stem if place < len(self.tokens) else ""

    def stems(self, within: Iterable[int]) -> set[str]:
        return {self.tokens[place].stem for place in within}

    def where(self, *wanted: str) -> set[int]:
        return {place for place, token in enumerate(self.tokens) if token.stem in wanted}

    def is_about(self, place: int, *phrases: str) -> bool:
        """Whether the amount at this place is the `#` of one of the phrases."""
        return any(match.subject == place for match in self.find(*phrases))

    def find(self, *phrases: str) -> list[Match]:
        return find(phrases, self.tokens, weighty_words(), self.present)

    @cached_property
    def present(self) -> frozenset[str]:
        return present_in(self.tokens)

    def said(self, name: str) -> list[Match]:
        """The matches of a list of phrases in the vocabulary."""
        return self.find(*VOCABULARY["phrases"][name])

    def sentence(self, place: int) -> range:
        stops = [index for index, token in enumerate(self.tokens) if token.stem == "."]
        start = max((stop + 1 for stop in stops if stop < place), default=0)
        return range(start, min((s for s in stops if s >= place), default=len(self.tokens)))

    @cached_property
    def asked(self) -> range:
        """From "what" or "find" up to the end of its sentence, or to a condition."""
        start = next((at for at, token in enumerate(self.tokens) if token.stem in ASKING), None)
        if start is None:
            return range(0)
        stop = self.sentence(start).stop
        ends = (at for at in range(start, stop) if self.tokens[at].stem in ("if", stem("given")))
        return range(start, next(ends, stop))

    def account(self, used: Collection[int], requests: int = 1) -> tuple[str, ...]:
        """Refuses unless all that could matter is `used`. Any other word left over is a guess."""
        self.require_nothing_weighty(used, requests)
        spare = self._spare(used)
        first = min(self.amounts, default=0)
        for place in spare:
            sentence = self.sentence(place)
            is_an_aside = not any(at in self.amounts or at in self.asked for at in sentence)
            if sentence.start > first and is_an_aside:
                raise refusal(f"I can't tell what “{self.tokens[place].text}” changes here.")
        self.require_told([at for at in spare if at in self.asked and self.asked.start > first])
        self._require_the_goal_unqualified(spare, used)
        if len({self.tokens[place].text for place in spare}) > _MOST_UNKNOWN_WORDS:
            raise refusal("There is too much in this story that I don't understand.")
        return set_aside(self.tokens[place] for place in spare)

    def _require_the_goal_unqualified(self, spare: list[int], used: Collection[int]) -> None:
        """ "Find the flat surface area" does not ask for the surface area."""
        start = self.asked.start
        if self.stem(start + 1) != "the":
            return
        goal = next((at for at in self.asked if at > start + 1 and at in used), start)
        told = {token.stem for token in self.tokens[:start]}
        for token in (self.tokens[at] for at in spare if start < at < goal):
            if token.stem not in told and not token.text.endswith("'s"):
                raise refusal(f"I don't know what to do with “{token.text}”, and I won't guess.")

    def require_nothing_weighty(self, used: Collection[int], requests: int = 1) -> None:
        if sum(token.stem in ASKING for token in self.tokens) > requests:
            raise refusal("I can answer only one question at a time: label them (a) and (b).")
        idioms = places(self.said("idioms"))
        in_the_way = (
            token
            for place in self._spare(used)
            if (token := self.tokens[place]).amount
            or not token.text[0].isalnum()
            or (place not in idioms and self._could_matter(place, used))
        )
        if first := next(in_the_way, None):
            # A word is named only where changing that one word would help.
            if first.amount or len(first.text) == 1 or next(in_the_way, None):
                raise refusal(UNREAD_STORY)
            raise refusal(f"I don't know what to do with “{first.text}”, and I won't guess.")

    def require_told(self, within: Iterable[int]) -> None:
        """Refuses if any of these words speaks of something that no earlier word did."""
        for place in within:
            token = self.tokens[place]
            told = {lemma(earlier.text) for earlier in self.tokens[:place]}
            is_general = token.stem in GRAMMAR | stems("general_words") or token.amount
            if not is_general and lemma(token.text) not in told:
                raise Unsolved(
                    f"The numbers that are given say nothing about “{token.text}”.", understood=0.5
                )

    def _spare(self, used: Collection[int]) -> list[int]:
        return [
            place
            for place, token in enumerate(self.tokens)
            if place not in used and (token.amount or token.stem not in GRAMMAR)
        ]

    def require_one_currency(self) -> None:
        if len({amount.currency for amount in self.amounts.values()} - {""}) > 1:
            raise refusal("Those amounts are in different currencies, and no rate is given.")

    def is_a_description(self, place: int) -> bool:
        """In "the pond is a circle", the circle is no second thing."""
        before = [token.stem for token in self.tokens[:place] if token.stem not in ("a", "an")]
        return before[-1:] in (["is"], ["like"]) or before[-2:] == [stem("shape"), "of"]

    def is_weighty(self, place: int) -> bool:
        return bool(self.tokens[place].unit) or self.tokens[place].stem in weighty_words()

    def is_decisive(self, place: int) -> bool:
        """Whether it is a word, such as "twice", that matters wherever it stands."""
        return self.tokens[place].stem in _DECISIVE

    def is_a_name(self, place: int) -> bool:
        """At the start of a sentence, a capital letter shows nothing unless a verb follows."""
        token = self.tokens[place]
        if not token.text.removesuffix("'s").istitle() or token.stem in GRAMMAR or token.amount:
            return False
        following = self.tokens[place + 1].text if place + 1 < len(self.tokens) else ""
        acts = following in VERBS or stem(following) in GRAMMAR - {"of", "."}
        is_a_verb = token.text.lower() in VERBS or token.text.endswith("ing")
        is_a_subject = (acts or following.endswith(("s", "ed"))) and not is_a_verb
        return place > self.sentence(place).start or is_a_subject or token.text.endswith("'s")

    def _could_matter(self, place: int, used: Collection[int]) -> bool:
        """A milder word is passed over if it repeats one that was used, or only sets the scene."""
        token, sentence = self.tokens[place], self.sentence(place)
        if token.unit and kind_of(token.unit) == "length" and self.tokens[place - 1].stem == "the":
            return False  # "the yard"
        if token.stem in stems("period_words") and self._is_the_only_time(place):
            return False
        if not self.is_weighty(place) or self.is_decisive(place):
            return self.is_decisive(place)
        if any(self.tokens[other].stem == token.stem for other in used):
            return False
        is_asked = any(self.tokens[other].stem in ASKING for other in range(sentence.start, place))
        if token.unit and self.tokens[place - 1].stem not in ("last", "this"):
            return is_asked or any(self.tokens[other].amount for other in sentence)
        return is_asked or not (token.unit or token.stem in _MILD)

    def _is_the_only_time(self, place: int) -> bool:
        """The "hourly" of "her hourly pay" is only a name if no other time is spoken of."""
        others = (*self.tokens[:place], *self.tokens[place + 1 :])
        units = [token.amount.unit if token.amount else token.unit for token in others]
        timed = any("[time]" in dict(one.dimension) for one in units if one)
        is_of_a_rate = any(amount.kind == "percent" for amount in self.amounts.values())
        periods = stems("period_words") & {token.stem for token in others}
        return not (timed or is_of_a_rate or periods)


def set_aside(tokens: Iterable[Token]) -> tuple[str, ...]:
    words = ", ".join(dict.fromkeys(f"“{token.text}”" for token in tokens))
    return (f"I took it that {words} did not change the maths.",) * bool(words)


def refusal(reason: str) -> Unsolved:
    return Unsolved(reason, understood=0.45)


def not_this_kind() -> Unsolved:
    return Unsolved("I can't solve this one: it is not a kind of problem that I know.")


@cache
def weighty_words() -> frozenset[str]:
    return (_DECISIVE | _MILD | technical_words()) - _ORDINARY


@lru_cache(maxsize=16)
def read_question(text: str) -> Question:
    tokens = tokenise(text)
    if len(tokens) > MOST_TOKENS:
        raise not_this_kind()
    tokens = _without_repeats(_dates(_one_request(tokens)))
    tokens, form = _rounding(_without(tokens, find(VOCABULARY["phrases"]["chatter"], tokens)))
    for name in ("exact", "pi"):
        if found := find(VOCABULARY["phrases"][name], tokens):
            values = [tokens[m.subject].amount for m in found if m.subject is not None]
            if values and values[0] and abs(values[0].value - 3.1) > 0.11:
                raise refusal(f"I can't take π to be ${values[0].latex}$.")
            pi = values[0].value if values and values[0] else None
            form = replace(form, pi=pi) if pi else replace(form, exact=True)
            tokens = _without(tokens, found)
    question = Question(*_wanted_unit(tokens, form))
    if len(question.amounts) > MOST_AMOUNTS:
        raise not_this_kind()
    _require_plain_percentages(question)
    return question


def _require_plain_percentages(question: Question) -> None:
    """With no "what" or "find", the percent of "was 80 now 60 percent off" may be what is asked."""
    if question.asked or not question.amounts:
        return
    place = max(question.amounts)
    last, follows_a_moment = question.tokens[place], question.tokens[place - 1].stem in _MOMENTS
    if question.amounts[place].kind == "percent" and " " in last.text and follows_a_moment:
        raise refusal(f"Is “{last.text}” given, or is a percentage what you want to find?")


def _one_request(tokens: list[Token]) -> list[Token]:
    """Without the words that only look as if they ask, as in "find how much" and "when he sold"."""
    tokens = [
        token
        for before, token, after in zip(
            [Token(""), *tokens], tokens, [*tokens[1:], Token("")], strict=False
        )
        if not (token.stem in ASKING and token.stem != "how" and after.stem == "how")
        and not (token.stem == "what" and before.stem in stems("before_a_plain_what"))
    ]
    if not any(token.stem in ASKING - {"when"} for token in tokens):
        return tokens
    return [Token(token.text, "if") if token.stem == "when" else token for token in tokens]


def _dates(tokens: list[Token]) -> list[Token]:
    """Years are labels. Where something happens every year, two of them give a length of time."""
    years = {
        place: int(token.text)
        for place, token in enumerate(tokens)
        if _YEAR.fullmatch(token.text)
        and place
        and tokens[place - 1].stem in stems("before_a_year")
    }
    is_yearly = find([*VOCABULARY["periods"]["year"], "compound"], tokens)
    dated, distinct = list(tokens), sorted(set(years.values()))
    if is_yearly and list(years.values()) != distinct:
        return tokens
    for place, year in sorted(years.items(), reverse=True):
        start = place - 1 if tokens[place - 1].stem == "year" else place
        dated[start : place + 1] = [word(str(year))]
        if len(distinct) == 2 and is_yearly and year == distinct[1]:
            span = Amount(year - distinct[0], unit("year"))
            dated[start] = Token(str(year), amount=span)
        elif len(distinct) == 2 and find(["percent|percentage"], tokens):
            when = "now" if year == distinct[1] else "originally"
            dated[start - 1 : start + 1] = [Token(str(year), stem(when))]
    return dated


def _without_repeats(tokens: list[Token]) -> list[Token]:
    """In "he paid back the $500", the price is not a new amount."""
    kept: list[Token] = []
    for token in tokens:
        is_price = token.amount and token.amount.currency
        kept.append(word("it") if is_price and token in kept and kept[-1].stem == "the" else token)
    return kept


def _without(tokens: list[Token], matches: list[Match]) -> list[Token]:
    """The small words inside a phrase go with it, as the "of" of "in terms of π" does."""
    inside = (at for match in matches for at in range(match.places[0], match.places[-1]))
    dropped = places(matches) | {at for at in inside if tokens[at].stem in FILLERS}
    return [token for place, token in enumerate(tokens) if place not in dropped]


def _rounding(tokens: list[Token]) -> tuple[list[Token], Form]:
    """Two instructions to round are left as they are, and so refused."""
    table = VOCABULARY["rounding"]
    forms: dict[Form, list[Match]] = {}
    counted = [
        replace(token, amount=Amount(1)) if token.stem == "one" else token for token in tokens
    ]
    for key in ("places", "figures"):
        for match in find(table[key], counted):
            amount = counted[match.subject or 0].amount
            if amount and amount.value in range(key == "figures", _MOST_PLACES + 1):
                form = Form(rounding=Rounding(**{key: int(amount.value)}))
                forms.setdefault(form, []).append(match)
    for count, names in table["nearest"].items():
        for match in find([f"nearest {name}" for name in names], tokens):
            forms.setdefault(Form(rounding=Rounding(places=int(count))), []).append(match)
    for place, token in enumerate(tokens[1:]):
        if token.unit and tokens[place].stem == word("nearest").stem and not forms:
            forms[Form(token.unit, Rounding(places=0))] = [Match((place, place + 1))]
    if len(forms) != 1:
        return tokens, Form()
    ((form, matches),) = forms.items()
    start, end = min(places(matches)), max(places(matches)) + 1
    if [t.stem for t in tokens[end : end + 2]] == ["of", "a"] and end + 2 < len(tokens):
        of = tokens[end + 2].unit
        form, end = replace(form, unit=None if of == PERCENT else of), end + 3
    while start and tokens[start - 1].stem in stems("before_rounding"):
        start -= 1
    return tokens[:start] + tokens[end:], form


def _wanted_unit(tokens: list[Token], form: Form) -> tuple[tuple[Token, ...], Form]:
    wanted = {
        place: token.unit
        for place, token in enumerate(tokens)
        if place and token.unit and tokens[place - 1].stem in ("in", "into", "to", "many")
        if token.unit.parts[0].name != "percent"
    }
    if len({*wanted.values(), form.unit} - {None}) != 1:
        return tuple(tokens), form
    for place, asked in sorted(wanted.items(), reverse=True):
        form = replace(form, unit=asked)
        if tokens[place - 1].stem != "many":
            del tokens[place - 1 : place + 1]
        else:
            tokens[place - 1 : place + 1] = [word("long" if kind_of(asked) == "time" else "much")]
    return tuple(tokens), form
