"""The numbers of a question, and the quantities that each of them may be."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from solver.answer import Conventions
from solver.stories.grammar.lexicon import VERBS, class_at
from solver.stories.physics.catalogue import Name, catalogue
from solver.stories.physics.parsing.naming import LINKS, fits, measured_in, suggested_by
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import Mention, listed_as, stem
from solver.stories.science.measures import Measure
from solver.stories.science.unit_grammar import unit

_UNNAMED = {"often": 1.0, "sometimes": 2.0}
_NAMED_ELSEWHERE = 5.0
_HINTED = 2.0
_DESCRIBED = 5.0  # by the word after it, as in "a 100 N crate"
_WRONG_END = 4.0
_REACH = 6  # how many words before a number may say what it is
_NEXT_TO_THE_NUMBER = {"for", "in", "by", "to", "from", "through", "over", "after", "into", "of"}
_NEXT_TO_THE_NUMBER |= {"at", "x", "×", "within", "every"}
_ARTICLES = {"a", "an", "the", "about", "only", "just"}


@dataclass(frozen=True)
class Role:
    """One thing that a number may be. The likeliest of its roles costs nothing."""

    measure: Measure
    cost: float
    places: frozenset[int] = frozenset()  # of the words that point to this role
    guess: str = ""

    @property
    def is_a_bare_length(self) -> bool:
        """So many things are lengths that one with no word to point to it is a guess."""
        is_a_length = self.measure.unit.dimension == unit("m").dimension
        return is_a_length and self.cost > 0 and not self.places


@dataclass(frozen=True)
class Given:
    place: int
    measure: Measure
    roles: Mapping[str, Role] = field(hash=False)
    named: bool = False

    def among(self, quantities: Collection[str]) -> Self:
        """Without the roles that only a stray word suggested, and that no law has a use for."""
        kept = {key: role for key, role in self.roles.items() if key in quantities}
        if self.named or not kept:
            return self
        least = min(role.cost for role in kept.values())
        return replace(self, roles={k: replace(r, cost=r.cost - least) for k, r in kept.items()})

    @property
    def likeliest(self) -> set[str]:
        return {key for key, role in self.roles.items() if not role.cost}

    @property
    def likely(self) -> set[str]:
        return {key for key, role in self.roles.items() if role.cost <= _HINTED}


class Casting:
    """`tied` are the names right beside a number, and `free` all the others but the unknown's."""

    def __init__(
        self,
        text: Text,
        tied: Mapping[int, Mention[Name]],
        free: list[Mention[Name]],
        conventions: Conventions,
    ) -> None:
        self._text, self._tied, self._free, self._conventions = text, tied, free, conventions
        self._book = book = catalogue()
        self._before = [*book.words_before.everywhere(text.stems)]
        self._after = [*book.words_after.everywhere(text.stems)]
        self._stages = text.mentions("at_the_start", "at_the_end")

    def given(self, place: int) -> Given:
        measure = self._text.numbers[place]
        hints = self._hints(place)
        named, places = self._named(place)
        costs = named or self._unnamed(measure, hints)
        if self._is_a_change(place):
            costs = {
                k: 0.0 for k in measured_in(measure.unit) if "by" in self._book.wordings[k].before
            }
        if changes := [k for k in hints if k in costs and self._book.wordings[k].change_of]:
            costs = {key: costs[key] for key in changes}
        costs = self._staged(place, costs)
        described = {key for key in hints.keys() & costs.keys() if max(hints[key]) > place}
        for key in described or hints.keys() & costs.keys():
            costs[key] -= _DESCRIBED if described and not named else _HINTED
        least = min(costs.values(), default=0)
        roles = {
            key: self._role(key, measure, cost - least, places | hints.get(key, frozenset()))
            for key, cost in costs.items()
        }
        return Given(place, measure, roles, bool(named))

    def _role(self, key: str, measure: Measure, cost: float, places: frozenset[int]) -> Role:
        quantity, guess = self._book.variables[key].quantity, ""
        if self._book.wordings[key].size_only:
            measure = replace(measure, value=abs(measure.value))
        if quantity.unit.is_angular and measure.unit and not measure.unit.is_angular:
            measure = replace(measure, unit=quantity.unit)  # an angular frequency in s⁻¹
        elif (
            not measure.unit and quantity.unit and (str(quantity.unit) != "%" or measure.value > 1)
        ):
            angles = self._conventions.angles if str(quantity.unit) == "°" else None
            measure = replace(measure, unit=unit("rad") if angles == "radians" else quantity.unit)
            if not (angles or measure.value == 0 or self._is_a_constant(key, measure)):
                guess = f"I took the {quantity.name} to be in ${measure.unit.latex}$."
        return Role(measure, cost, places, guess)

    def _is_a_constant(self, key: str, measure: Measure) -> bool:
        """No one means another unit by "g = 10" or "c = 4200"."""
        known = (values[key] for values in self._book.measures.values() if key in values)
        return any(abs(m.si - measure.value) < 0.03 * measure.value for m in known)

    def _named(self, place: int) -> tuple[dict[str, float], frozenset[int]]:
        text, number = self._text, self._text.numbers[place]
        name = self._tied.get(place)
        if not name and (by_symbol := self._by_symbol(place)):
            return by_symbol
        if not (name := name or self._name_before(place)):
            return {}, frozenset()
        meanings = sorted(name.meanings, key=lambda meaning: -meaning.loose)
        costs = {m.quantity: float(m.loose) for m in meanings}
        fitting = {key: cost for key, cost in costs.items() if key in measured_in(number.unit)}
        unit_left_out = not number.unit and place in self._tied and text.word(place + 1) != "times"
        return fitting or (costs if unit_left_out else {}), frozenset(name.places)

    def _by_symbol(self, place: int) -> tuple[dict[str, float], frozenset[int]] | None:
        text, number = self._text, self._text.numbers[place]
        at = place - 1 - (text.word(place - 1) in ("=", "is", ":", "as", "≈"))
        if text.word(at - 1) == "g" and text.word(at).isalpha() and at < place - 1:
            at -= 1  # g there is 1.6
        if at < 0 or (text.word(place - 1) != "=" and text.word(at) in ("a", "i", "x")):
            return None
        variables = self._book.variables
        costs = {
            name.quantity: name.loose
            + float(bool(variables[name.quantity].quantity.unit) and not number.unit)
            for name in self._book.symbols.get(text.tokens[at].text, ())
            if not number.unit
            or variables[name.quantity].quantity.unit.dimension == number.unit.dimension
        }
        return (costs, frozenset([at])) if costs else None

    def _name_before(self, place: int) -> Mention[Name] | None:
        """As in "the radius of the wheel is 2 m", or "its speed rises from 2 m/s to 5 m/s"."""
        text, number = self._text, self._text.numbers[place]
        last = text.word(place - 1)
        earlier = text.numbers.get(place - 2)
        if earlier and earlier.unit.dimension == number.unit.dimension and last in ("to", "and"):
            return self._tied.get(place - 2) or self._name_before(place - 2)
        if last not in LINKS | {"from", "to"} or last == "at":
            return None
        alike = [p for p, m in text.numbers.items() if m.unit.dimension == number.unit.dimension]
        start = max([place - 14, *(p for p in alike if p < place)])
        near = [n for n in self._free if start < n.start < place and text.together(n.start, place)]
        return next((name for name in reversed(near) if fits(name, number.unit)), None)

    def _unnamed(self, measure: Measure, hints: Mapping[str, frozenset[int]]) -> dict[str, float]:
        keys = suggested_by(measure.unit)
        mentioned = {m.quantity for name in self._free for m in name.meanings if not m.loose}
        costs = {key: _NAMED_ELSEWHERE for key in keys if key in mentioned}
        costs |= {key: _HINTED for key in measured_in(measure.unit) if key in hints}
        usually = {key: self._book.wordings[key].unnamed for key in keys if measure.unit}
        return costs | {key: _UNNAMED[how] for key, how in usually.items() if how in _UNNAMED}

    def _hints(self, place: int) -> dict[str, frozenset[int]]:
        hints: dict[str, frozenset[int]] = {}
        for mention in self._hinting(place):
            for key in mention.meanings:
                hints[key] = hints.get(key, frozenset()) | {*mention.places}
        return hints

    def _hinting(self, place: int) -> Iterator[Mention[str]]:
        text = self._text
        start, adjacent = self._reach(place), place - (text.word(place - 1) in _ARTICLES)
        for mention in self._before:
            weak = (
                mention.end - mention.start == 1 and text.word(mention.start) in _NEXT_TO_THE_NUMBER
            )
            if start < mention.end <= place and (not weak or mention.end == adjacent):
                yield mention
        following = text.word(place + 1)
        is_adjective = (
            following.isalpha() and following not in VERBS and not class_at([following], 0)
        )
        for mention in self._after:
            if mention.end in text.numbers and text.word(place - 1) not in _ARTICLES | LINKS:
                continue  # in "input 5 W output 4 W", the word belongs to the next number
            if mention.start == place + 1 or (mention.start == place + 2 and is_adjective):
                yield mention

    def _reach(self, place: int) -> int:
        """The place before the first word that may speak of this number."""
        text = self._text
        dimension = text.numbers[place].unit.dimension
        for earlier in range(place - 1, max(place - _REACH, 0) - 1, -1):
            other = text.numbers.get(earlier)
            if not text.together(earlier, place) or (other and other.unit.dimension == dimension):
                return earlier + 1
        return max(place - _REACH, 0)

    def _is_a_change(self, place: int) -> bool:
        before = self._text.stems[max(place - 2 * _REACH, 0) : place]
        verb = self._text.word(place - 2)
        if verb.endswith("ed") and not listed_as("changes").longest([stem(verb)]):
            return False  # separated by, pulled by
        return self._text.word(place - 1) == "by" and bool(listed_as("changes").longest(before))

    def _staged(self, place: int, costs: dict[str, float]) -> dict[str, float]:
        """A speed may be the one at the start of a change, or the one at its end."""
        starts = {self._book.starts[k]: cost for k, cost in costs.items() if k in self._book.starts}
        stage, name = self._stage(place), self._tied.get(place)
        says_final = name and self._text.word(name.start) in ("final", "muzzle", "impact")
        if stage == "at_the_end" or says_final or self._by_symbol(place):
            return dict(costs)
        if stage == "at_the_start":
            wrong = _HINTED if self._text.word(place - 1) == "from" else _WRONG_END
            costs = costs | {k: c + wrong for k, c in costs.items() if k in self._book.starts}
        return costs | {key: costs.get(key, cost) for key, cost in starts.items()}

    def _stage(self, place: int) -> str:
        text, name = self._text, self._tied.get(place)
        first = min(name.start, place) if name else place
        while text.word(first - 1) in _ARTICLES:
            first -= 1
        if preposition := {"from": "at_the_start", "to": "at_the_end"}.get(text.word(first - 1)):
            return preposition
        start = self._reach(place)
        near = [stage for stage in self._stages if start < stage.end <= place]
        return near[-1].meanings[0] if near else ""
