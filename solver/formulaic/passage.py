"""A question that tells a short story: its clauses, what it asks, and how it wants the answer."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from solver.formulaic import units
from solver.formulaic.accounting import settle
from solver.formulaic.problems import Form, Formulaic, Plan
from solver.formulaic.reading import (
    FILLERS,
    GLUE,
    WEIGHTY,
    Found,
    Lexicon,
    Reading,
    declined,
    stems,
)
from solver.formulaic.tokens import Token, tidied, tokenise
from solver.formulaic.working import CURRENCIES
from solver.maths.rounding import Rounding
from solver.topics.school import method
from solver.topics.school.numbers import Number, Written

_MONEY = {"pound": "£", "dollar": "$", "euro": "€", "rupee": "₹", "pence": "p"}
_WORTH = {  # sizes that `units` does not relate
    "litres": ("cm^3", Fraction(1000)), "ml": ("cm^3", Fraction(1)), "p": ("£", Fraction(1, 100)),
}  # fmt: skip
_RESPELLINGS = (
    (
        r"\b[Aa] (third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)(?= (?!of|the)[a-z])",
        r"the \1",
    ),
    (r"(?<=[a-z]s)'(?![a-z])", ""),
    (r"\b(the|its|whose) foot\b", r"\1 base"),
    (r"\b(Mrs?|Ms|Dr)\. ", r"\1 "),
    (r"(?:^|(?<=[.,] ))(?:[Cc]hange|[Cc]onvert)\b", "Express"),
)
_ASKING = stems("find what whats how calculate determine compute state estimate express evaluate")
COMPARATIVES = stems("more fewer less extra other additional further times")
_REPORTING = stems("record ask show count")  # as in "she recorded how many"
_FORMS: dict[Form, tuple[str, ...]] = {
    "pi": ("[leave|leaving|give|giving] [your] [answer] in terms of π|pi", "as multiple of π|pi"),
    "fraction": (
        "[write|give|giving|express] [your] [answer] as [simplified|single] fraction"
        " [in (simplest|lowest) (form|terms)]",
    ),
    "decimal": ("[write|give|giving] [your] [answer] (as [exact] decimal|exact decimal)",),
    "number": ("exact", "(in|as) [simplified] surd [form]", "in simplest radical form"),
}
_ANGLES = {"acute": (0, 90), "obtuse": (90, 180), "reflex": (180, 360)}
_TO_A_COIN = "[give|giving] [your] [answer] [correct] [to] nearest penny|cent|pound|dollar|rupee"
_UNIT_ASKED = (
    "[give|giving] [your] [answer] in <unit:unit>",
    f"[give|giving] [your] [answer] in {'|'.join(_MONEY)}",
)


def size_in(unit: str, into: str) -> Fraction | None:
    """How many of `into` make one `unit`, where a litre is a volume and a penny is money."""
    (unit, mine), (into, theirs) = (_WORTH.get(one, (one, Fraction(1))) for one in (unit, into))
    factor = units.factor(unit, into)
    return factor and factor * mine / theirs


def money_named(token: Token) -> str:
    return _MONEY.get(token.text.lower().removesuffix("s"), "")


def _deleted(text: str, pattern: str, replacement: str) -> Iterator[str]:
    """The words that a respelling takes out, if it puts nothing of its own in their place."""
    for found in () if re.sub(r"\\[0-9]| ", "", replacement) else re.finditer(pattern, text):
        kept = found.expand(replacement)
        yield from (word for word in re.findall("[A-Za-z]{3,}", found[0]) if word not in kept)


class Passage(Reading):
    """The accuracy, form and unit that are asked for are taken first. Lists come as their items."""

    def __init__(self, question: str, words: Lexicon) -> None:
        text, deleted = tidied(question), list[str]()
        for pattern, replacement in (*_RESPELLINGS, *words.respellings):
            deleted += _deleted(text, pattern, replacement)
            text = re.sub(pattern, replacement, text)
        super().__init__(text, words)
        self.deleted = deleted
        self.tokens = tuple(each for token in self.tokens for each in self._apart(token))
        self.guesses: list[str] = []
        coins = self.take(_TO_A_COIN)
        self._is_to_a_coin = bool(coins)
        self.accuracy = Rounding(2 * coins[0].says("penny cent")) if coins else self.rounding()
        taken = self.take("[take|taking|use|using] π|pi [as|to|≈] <value>", "use <value> for π|pi")
        self.pi: Number | None = taken[0]["value"].value if taken else None
        if self.pi and abs(self.pi - Fraction("3.14")) > Fraction(1, 5):
            raise declined("That is not near to π.")
        forms = [form for form, wordings in _FORMS.items() if self.take(*wordings)]
        self.form = forms[0] if forms else None
        named = {self._unit_of(found) for found in self.take(*_UNIT_ASKED)}
        self._passed |= self.used
        for found in self.peek("how many <unit:unit>", f"how many {'|'.join(_MONEY)}"):
            named.add(self._unit_of(found))
            self.pass_over([found.last])
            self.words = self.words.model_copy(update={"scenery": f"{words.scenery} many"})
        if len(named) > 1:
            raise declined("I can't tell which unit the answer is to be in.")
        self.unit = named.pop() if named else ""

    def _apart(self, token: Token) -> Iterator[Token]:
        if token.kind != "list" or token.stem == "+":
            yield token
            return
        at = token.start
        for item in token.items:
            for gap in tokenise(self.text[at : item.start]):
                yield replace(gap, start=gap.start + at, end=gap.end + at)
            yield item
            at = item.end

    def _unit_of(self, found: Found) -> str:
        return found["unit"].unit if "unit" in found else money_named(self.tokens[found.last])

    def take(self, *wordings: str, name: str = "") -> list[Found]:
        """A slot for any noun does not account for a word such as the "more" of "3 more men"."""
        found = super().take(*wordings, name=name)
        filling = [token for one in found for token in one.slots.values()]
        self.used -= {self.tokens.index(one) for one in filling if one.stem in COMPARATIVES}
        return found

    def peek(self, *wordings: str) -> list[Found]:
        """The matches of these phrases, whose tokens stay free."""
        before = set(self.used), set(self.skipped), set(self.spelt)
        found = self.take(*wordings)
        self.used, self.skipped, self.spelt = before
        return found

    def pass_over(self, places: Iterable[int]) -> None:
        """Uses these tokens, and lets a phrase run across them."""
        self._passed.update(places := list(places))
        self.use(places)

    def skip(self, places: Iterable[int]) -> None:
        """Uses these tokens, but gives them no role: they are still to be accounted for."""
        self.skipped.update(places := list(places))
        self.use(places)

    @cached_property
    def asked(self) -> range:
        """From "find" or "what" to the end of its sentence, or to a condition that has numbers."""
        starts = [
            at
            for at, token in enumerate(self.tokens)
            if (token.stem in _ASKING and token.kind == "word")
            or (token.stem, self.stem(at + 1)) in (("work", "out"), ("writ", "down"))
        ]
        starts = [at for at in starts if self.stem(at - 1) not in _REPORTING]
        if not starts:  # a hurried question is all one ask
            if self.sentence(0).stop < len(self.tokens) - 1:
                raise declined()
            return range(len(self.tokens))
        end = self.sentence(starts[0]).stop
        if starts[-1] >= end:
            raise declined("I can answer only one question at a time: label them (a) and (b).")
        conditions = (at for at in range(starts[0], end) if self.stem(at) in stems("if given"))
        return range(starts[0], next(conditions, end))

    def stem(self, at: int) -> str:
        return self.tokens[at].stem if 0 <= at < len(self.tokens) else ""

    def sentence(self, at: int) -> range:
        return self.between(at, ".")

    def clause(self, at: int) -> range:
        return self.between(at, ". , and but if when while whereas then")

    def between(self, at: int, marks: str) -> range:
        """The tokens round this one, up to the nearest of these marks on each side."""
        stops = [p for p, token in enumerate(self.tokens) if token.stem in stems(marks)]
        start = max((stop + 1 for stop in stops if stop < at), default=0)
        return range(start, min((stop for stop in stops if stop > at), default=len(self.tokens)))

    def free(self, within: Iterable[int] | None = None, kinds: str = "") -> list[int]:
        places = range(len(self.tokens)) if within is None else within
        return [
            at
            for at in places
            if at not in self.used and (not kinds or self.tokens[at].kind in kinds.split())
        ]

    def runs(self, kinds: str = "number") -> list[list[int]]:
        """The free tokens of these kinds, in runs that only commas, spaces and "and" part."""
        runs: list[list[int]] = []
        for at in self.free(kinds=kinds):
            between = range(runs[-1][-1] + 1, at) if runs else None
            if between is not None and all(self.stem(p) in (",", "and", "or") for p in between):
                runs[-1].append(at)
            else:
                runs.append([at])
        return runs

    def where(self, words: str, within: Iterable[int] | None = None) -> list[int]:
        """The places of any of these words, used or not."""
        places, wanted = range(len(self.tokens)) if within is None else within, stems(words)
        return [at for at in places if self.stem(at) in wanted]

    def where_stem(self, word: str, within: Iterable[int] | None = None) -> list[int]:
        places = range(len(self.tokens)) if within is None else within
        return [at for at in places if self.stem(at) == word]

    def after(self, at: int, count: int = 1) -> range:
        return range(at + 1, min(at + 1 + count, len(self.tokens)))

    def is_weighty(self, at: int) -> bool:
        return self.stem(at) in WEIGHTY | stems(self.words.weighty)

    def claim(self, words: str, within: Iterable[int] | None = None) -> list[int]:
        """`where`, and the words are then accounted for."""
        self.use(places := self.where(words, within))
        return places

    def content(self, within: Iterable[int]) -> list[int]:
        """The free words and names that are more than grammar."""
        plain = FILLERS | GLUE | stems(self.words.fillers) | stems(self.words.scenery)
        return [
            at
            for at in self.free(within, "word name")
            if self.stem(at) not in plain or self.tokens[at].kind == "name"
        ]

    def require_told(self, within: range) -> None:
        """Declines if a word here speaks of something that the rest of the question does not."""
        told = {token.stem for at, token in enumerate(self.tokens) if at not in within}
        for at in self.content(within):
            if self.stem(at) not in told:
                raise declined(f"Nothing is said about “{self.tokens[at].text}”.")

    def skip_if_reordered(self, asked: Iterable[int], told: Iterable[int]) -> None:
        """Words that are said again mean the same only in the same order: "Bo beats Al"."""
        said = [*map(self.stem, told)]
        again = [at for at in self.content(asked) if self.stem(at) in said]
        rest = iter(said)
        if not all(self.stem(at) in rest for at in again):
            self.skip(again)

    def problem(
        self,
        plan: Plan,
        said: str,
        concept: str,
        *,
        unit: str = "",
        form: Form = "number",
        written: Written | None = None,
    ) -> Formulaic:
        """Ends the reading. The plan's last stage has found the answer, in `unit`."""
        if self.unit and unit and self.unit != unit:
            if not (factor := size_in(unit, self.unit)):
                raise declined("I can't give the answer in that unit.")
            plan.then("change_of_unit", size=plan.value, old=unit, new=self.unit, factor=factor)
        if not all(method.check(stage, method.solve(stage).value) for stage in plan.stages):
            raise declined()  # such as data with two modes
        if unit == "°":
            self._require_the_kind_of_angle(plan.value)
        unit = self.unit or unit
        if self._is_to_a_coin and unit not in CURRENCIES:
            raise declined()
        if self.form == "number" and form == "decimal":
            self.form = "pi"  # which falls back on a fraction or a surd
        return Formulaic(
            said=f"{said} Answer in {unit.replace('$', 'dollars')}." if unit else said,
            results=(plan.result(unit=unit, form=self.form or form, written=written),),
            concept=concept,
            rounding=self.accuracy,
            guesses=(*self.guesses, *settle(self)),
        )

    def _require_the_kind_of_angle(self, size: Number) -> None:
        """Two clock hands at five o'clock make no acute angle."""
        for at in self.where("angle", self.asked)[:1]:
            low, high = _ANGLES.get(self.tokens[at - 1].text, (-math.inf, math.inf))
            if self.stem(self.asked.start) in _ASKING and not low < size < high:
                raise declined(f"That angle is not {self.tokens[at - 1].text}.")


def sole(found: list[Found], name: str) -> Found | None:
    """The one fact of this name, if there is one. With two, the question is declined."""
    named = [fact for fact in found if fact.name == name]
    if named[1:]:
        raise declined()
    return named[0] if named else None
