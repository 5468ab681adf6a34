"""What a question asks of its answer besides the value: its accuracy, unit, order and domain.

This reads only set phrases, so it also serves for questions that the solver cannot read.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from solver.errors import NoAnswer
from solver.maths.rounding import Rounding, rounding_asked
from solver.notation.printer import latex
from solver.notation.tree import Node, Number, Symbol, walk
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import Unit

_IN_ORDER = re.compile(
    r"\bin (?:\w+ )?order\b|^order\b|ascending|descending|(?:smallest|largest) first"
    r"|(?<!in )(?<!lowest )\bterms\b",
    re.I,
)
# In "12.3 cm to 1 decimal place: find its lower bound", the accuracy is that of a given value.
_ABOUT_BOUNDS = re.compile(
    r"bound|error|(?:greatest|least|smallest|largest|maximum|minimum) possible|could|measured"
    r"|(?:is|was|been|are|were|when) (?:rounded|given|correct)",
    re.IGNORECASE,
)
# In "Round each number to 1 significant figure to estimate...", the result is not rounded.
_ROUNDS_FIRST = re.compile(r"(?=.*estimat).*\bround(?:ing)? (?:each|every|all|both)\b", re.I)
_SENTENCES = re.compile(r"(?<=[a-z0-9C][.?!]) +(?=[A-Z])")
_WAIVED = re.compile(
    r"\b(?:need not|needn't|no need to|do not|don't|not (?:necessary|required)|without simplif)"
    r"[^.;,?]*|\bunsimplified|\w+ (?:is|are) (?:optional|allowed|accept\w+|fine)"
    r"|\bin (?:either )?[\w/°]+ or (?:in )?[\w/°]+|\b(?:in )?any (?:\w+ )?form"
    r"|\bas (?:(?:an? )?(?:fraction|decimal|percentage|mixed number),? )+or[^.;,?]*",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"\b(?:convert|change|give|giving|write|express|leave|find|calculate|work out|simplify|expand"
    r"|factori[sz]e|solve|answers?)\b|\?",
    re.IGNORECASE,
)
_BEFORE_A_UNIT = re.compile(r"\b(?:in|into|to|[Hh]ow many) (?![A-Za-z] [a-z]++(?!\^-)|moles)")
_TO_CHANGE = (
    r"\b(?:solve|simplify|expand|factori[sz]e|convert|rewrite|write(?! down)|express|evaluate"
    r"|work out|calculate)\b"
)
_ALL_POSITIVE = re.compile(
    r"\b(?:are|is|for|all) positive|non-?negative|positive (?:real|number|value)"
)
_ALL_REALS = re.compile(
    r"\b(?:all|every|any) (?:(?:non-?zero )?real|non-?zero [a-z]\b"
    r"|(?:values? of )?[a-z](?: ?(?:≠|!=|\\ne)| except|[.?]?$))"
)
_LAWS_OF_LOGARITHMS = re.compile(
    r"laws? of log|\b(?:expand|condense|combine|simplify|express|write)\b.*\b(?:ln|log)", re.I
)
_BOUND = re.compile(
    r"\b(?:for|all|every|where|when|given|that|if|and|assume|assuming)"
    r" ([a-z]) ?([<>≤≥])=? ?(-?[0-9]+)"
)
_A_READING = re.compile(
    r"(?:final|new|initial|what|the) temperature(?! (?:rise|change|diff|[di][en]crease|drop|fall))"
    r"|^(?:convert|change)",
    re.IGNORECASE,
)
_A_CHANGE = re.compile(
    r"\b(?:rise|rose|change|difference|increase|decrease|fall|drop|warmer|colder)|Δ", re.I
)
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_LETTERS = r"\b(?:[a-z]|[A-Z]{1,3})\b"
_RATIO_ASKED = re.compile(rf"{_LETTERS}(?:(?: ?: ?| to ){_LETTERS})++(?! ?=)")
_ABOUT_INTEGRALS = re.compile(r"integra|antideriv|∫|\\int|general solution", re.IGNORECASE)


@dataclass(frozen=True)
class Asked:
    question: str = ""
    slack: float = 0  # the share by which a measured value may differ, besides its own rounding
    key_is_exact: bool = False  # so 1.243 is not a better value of 1.24
    takes_rounding: bool = True  # of a key that ends, as 130 cm for 126 cm

    @cached_property
    def rounding(self) -> Rounding | None:
        sentences = _SENTENCES.split(self.question)
        if _ABOUT_BOUNDS.search(self.question) or _ROUNDS_FIRST.match(self.question):
            sentences = [each for each in sentences if re.search(r"\banswers?\b", each)]
        with suppress(NoAnswer):
            return rounding_asked(" ".join(sentences))
        return None

    @cached_property
    def demands(self) -> str:
        """The sentences that ask for something, without what they leave to the student."""
        *earlier, last = _SENTENCES.split(self.question)
        return _WAIVED.sub("", " ".join([*filter(_ASKS.search, earlier), last]))

    @property
    def in_order(self) -> bool:
        return bool(_IN_ORDER.search(self.question))

    @property
    def is_integral(self) -> bool:
        return bool(_ABOUT_INTEGRALS.search(self.question))

    @property
    def wants_a_subject(self) -> bool:
        return bool(re.search(r"subject|\bsolve\b|in terms of|in the form", self.question, re.I))

    def names(self, letter: Node) -> bool:
        """Where the question has no letter for the unknown, the student may choose one."""
        name = re.escape(letter.name) if isinstance(letter, Symbol) else ""
        alone = rf"(?<![A-Za-z']){name}(?![A-Za-z]| [a-z]{{3}})"
        return not self.question or bool(name and re.search(alone, self.question))

    def has_numbers_of(self, node: Node) -> bool:
        """Whether it has numbers, and all of them are in the question."""
        own = {part.value for part in walk(node) if isinstance(part, Number)}
        return bool(own) and own <= set(map(Fraction, _NUMBER.findall(self.question)))

    def allows_ratio(self, name: Node) -> bool:
        """A question that asks for a:b is not answered by b:a."""
        wanted = [re.sub(" to | ", "", each) for each in _RATIO_ASKED.findall(self.question)]
        letters = re.sub("[^A-Za-z]", "", latex(name))
        return not wanted or letters in (each.replace(":", "") for each in wanted)

    @cached_property
    def units(self) -> list[Unit]:
        """Those that it names for the answer, as "in metres" and "how many minutes" do."""
        text = plain(self.demands)  # or cm² would be read as cm
        leads = _BEFORE_A_UNIT.finditer(text)
        return [found[0] for lead in leads if (found := read_unit(text, lead.end()))]

    def restates(self, given: str) -> bool:
        """The answer is copied from a question that asks for something to be done to it."""
        copy = " ?".join(map(re.escape, re.sub(r"[ *]", "", given)))
        found = rf"{_TO_CHANGE}[^.?]*?(?<![-+*/^(=]) {copy}(?:[.,?]?$|[.,?] | [a-z]{{2}})"
        return bool(re.search(found, self.question.replace("*", ""), re.IGNORECASE))

    def allows(self, point: Mapping[Symbol, float]) -> bool:
        """Whether the letters may have these values."""
        if _ALL_POSITIVE.search(self.question) and not self.is_for_all_reals:
            return min(point.values(), default=1) > 0
        return all(
            (point[Symbol(name)] > float(bound)) == (sign in ">≥")
            for name, sign, bound in _BOUND.findall(self.question)
            if Symbol(name) in point
        )

    @property
    def rewrites_logarithms(self) -> bool:
        """At school, that is done only where all of them exist."""
        return bool(_LAWS_OF_LOGARITHMS.search(self.question)) and not self.is_for_all_reals

    @property
    def is_for_all_reals(self) -> bool:
        return bool(_ALL_REALS.search(self.question))

    @property
    def is_algebra(self) -> bool:
        """Then the g of 6g is a letter, and not a gram."""
        return bool(re.match(r"simplify|expand|factor|collect|differentiate", self.question, re.I))

    @property
    def wants_a_change(self) -> bool | None:
        """Of temperature, and not a reading. None where the question does not tell."""
        last = _SENTENCES.split(self.question)[-1]
        if re.search(r"\b(?:by how (?:much|many)|how many degrees)", last, re.IGNORECASE):
            return True
        if _A_READING.search(last):
            return False
        if _A_CHANGE.search(last):
            return True
        return None if not last or _A_CHANGE.search(self.question) else False
