"""Gives each number of a question its quantity and its owner, and finds what is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.stories.chemistry.belonging.bystanders import require_a_part_for_each
from solver.stories.chemistry.belonging.moments import with_clause_marks
from solver.stories.chemistry.belonging.ownership import require_one_sample
from solver.stories.chemistry.catalogue import QUANTITIES
from solver.stories.chemistry.parsing.fitting import (
    MASSES_OF_ONE,
    PER_MOLE,
    USUAL,
    first_fit,
    fitted,
)
from solver.stories.chemistry.parsing.passage import Passage
from solver.stories.chemistry.parsing.scenery import refusal, scenery_guesses
from solver.stories.chemistry.parsing.story import ChemistryStory, Fact, foreground
from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.chemistry.species.atomic_masses import AtomicMasses
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import Unit

_CHANGES = (
    "temperature_change", "enthalpy", "entropy", "free_energy", "heat", "freezing_depression",
    "boiling_elevation",
)  # fmt: skip
_NEVER_SPARE = (
    "particles", "atoms", "ions", "limiting_reactant", "theoretical_yield", "actual_yield",
)  # fmt: skip
_QUALIFYING = ("before", "after", "total", "extreme")
_COLLIGATIVE = ("freezing_point", "boiling_point", "freezing_depression", "boiling_elevation")
_WITH = ("at", "with")
_TURNS = ("change", "rise", "fall", "dilute", "make", "add", "mix", "to", "from", "before")


def read_story(tokens: Sequence[Token], rounding: Rounding, masses: AtomicMasses) -> ChemistryStory:
    return _Reader(tokens).story(rounding, masses)


class _Reader(Passage):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tuple(tokens))
        self.guesses: list[str] = []
        self.used: set[int] = set()
        self.asked = self._asked_names()

    def story(self, rounding: Rounding, masses: AtomicMasses) -> ChemistryStory:
        givens = [self._given(i, t.measure) for i, t in enumerate(self.tokens) if t.measure]
        unknown, wanted = self._unknown(givens)
        if self._asks_for_a_change(unknown.place):
            if unknown.kind != "temperature":
                raise refusal("I can find the new value, but not the size of the change.", 0.6)
            unknown = unknown.as_kind("temperature_change")
        kinds = {fact.kind for fact in [*givens, unknown]}
        spare = [
            token
            for index, token in enumerate(self.tokens)
            if token.kind in ("name", "unit") and index not in self.used
            if not kinds & set(token.meanings)
            if not (token.means("particles", "atoms") and self.at(index - 1).formula)
            if not (token.means("empirical_formula") and unknown.kind == "molecular_formula")
        ]
        for token in spare:
            if token.means("empirical_formula") and unknown.kind != "mass_fraction":
                raise refusal("An empirical formula gives only the ratio of the atoms.", 0.6)
            if token.means(*_NEVER_SPARE) and token in foreground(self.tokens):
                raise refusal(f"I can't tell how “{token.text}” affects this problem.")
        if self.has("co"):
            self.guesses.append("I read “co” as carbon monoxide, not cobalt.")
        guesses = (*self.guesses, *scenery_guesses(self.tokens, spare))
        *givens, unknown = with_clause_marks(self.tokens, [*givens, unknown])
        story = ChemistryStory(self.tokens, (*givens,), unknown, wanted, rounding, guesses, masses)
        require_one_sample(story)
        require_a_part_for_each(story)
        return story

    def _asks_for_a_change(self, place: int) -> bool:
        """As in "the change in volume" and "how much does the pressure rise"."""
        if self.at(place).means(*_CHANGES):
            return False
        start = place
        while self.at(start - 1).kind == "link" or self.at(start - 1).means(*_QUALIFYING):
            start -= 1
        before, opener = self.at(start - 1), self.at(start - 2)
        follows = self.at(place + 1 + len(list(self.phrase(place))))
        rest = [token for _, token in self.walk(place, 1)]
        by_how_much = self.has("by how much")
        noun = follows.text in ("change", "increase", "decrease", "rise", "drop", "fall")
        to_what = noun and any(t.means("to") for t in rest[rest.index(follows) + 1 :][:1])
        named = opener.means("change", "rise", "fall") and before.text == "in"
        return by_how_much or named or (noun and not to_what)

    def _asked_names(self) -> list[int]:
        """The name or unit that each asking word leads to, and any name set equal to "?"."""
        asked = []
        for start, token in enumerate(self.tokens):
            if token.kind == "name" and self.at(start + 1).text + self.at(start + 2).text == "=?":
                asked.append(start)
            for index, later in self.walk(start, 1) if token.kind == "ask" else ():
                if later.kind in ("name", "unit"):
                    asked.append(index)
                    if self.at(index - 1).kind == "unknown":
                        raise refusal(
                            f"I don't know the {self.at(index - 1).text} {later.text}.", 0.4
                        )
                if later.kind in ("name", "unit", "value", "break", "ask", "reaction"):
                    break
                if token.text == "how much" and later.kind in ("substance", "owner"):
                    break
        return asked

    def _given(self, place: int, measure: Measure) -> Fact:
        measure = self._as_meant(measure)
        for index, token in self._possible_names(place):
            if not (token.text or measure.unit):  # square brackets say "in moles per litre"
                measure = replace(measure, unit=unit("M"))
            if found := first_fit(token.meanings, measure.unit):
                self.used.add(index)
                self._require_an_atom(index, place)
                kind = "molar_mass" if found[0] in MASSES_OF_ONE else found[0]
                if token.means("level") and self.means("bohr"):
                    kind = "level"
                return self._fact(kind, replace(measure, unit=found[1]), place, index)
        usual = ["mass_fraction", "angle", *USUAL] if measure.unit else []
        for kind in usual:
            if (meant := fitted(kind, measure.unit)) is not None and (
                kind not in PER_MOLE or meant == measure.unit
            ):
                return self._fact(kind, replace(measure, unit=meant), place, None)
        raise refusal(f"I can't tell what ${measure.latex}$ measures.", 0.4)

    def _require_an_atom(self, name: int, place: int) -> None:
        """An atomic mass of 16 is not the molar mass of O2."""
        formulas = [token.formula for token in self.tokens if token.formula]
        if "atomic" in self.at(name).text and any(sum(f.atoms.values()) > 1 for f in formulas):
            value = self.at(place).text
            raise refusal(f"Tell me which element has that atomic mass, as in “Ar: X = {value}”.")

    def _as_meant(self, measure: Measure) -> Measure:
        """Units that mean something else in chemistry: 25 C, 25 degrees and 0.1 m."""
        written = str(measure.unit)

        if written == "C" and not self.means("electrolysis", "charge", "current"):
            return replace(measure, unit=unit("°C"))
        if written == "°" and not self.means("diffraction", "angle"):
            return replace(measure, unit=unit("°C"))
        if written == "°C/m":
            return replace(measure, unit=unit("K·kg/mol"))
        if written == "m" and not self.means("wavelength", "radius", "edge", "spacing"):
            if self.means(*_COLLIGATIVE) or self.has_part("molal"):
                return replace(measure, unit=unit("mol/kg"))
            self.guesses.append("I read “m” as M, moles per litre.")
            return replace(measure, unit=unit("M"))
        return measure

    def _possible_names(self, place: int) -> Iterator[tuple[int, Token]]:
        """A name just after the value, as in "85% yield", and then those before it."""
        for index, token in self.walk(place, 1):
            follows = self.at(index + 1)
            names_the_next = follows.kind == "value" or follows.text in ("=", "is", ":")
            counts = token.means("particles", "atoms", "ions")
            before = self.at(place - 1)
            named = before.kind == "name" or (before.kind == "is" and before.text not in _WITH)
            beside = index == place + 1 and not named
            free = token.kind == "name" and index not in self.asked
            if free and (counts or (beside and not names_the_next)):
                yield index, token
            if token.kind != "substance":
                break
        passed = False
        # In "mass of NH3 from 28 g of N2" the 28 g is not the mass that is named.
        opener = next((t for _, t in self.walk(place, -1) if t.kind != "link"), self.at(-1))
        described = any(t.kind in ("substance", "owner") for _, t in self.phrase(place))
        sourced = described and opener.means("in", "from")
        for index, token in self.walk(place, -1):
            if token.kind in ("ask", "break") or (token.kind == "name" and index in self.asked):
                return
            if sourced and token.kind in ("substance", "owner"):
                return
            passed = passed or token.kind == "value"
            if token.kind == "name" and (not passed or self._reaches(index, place)):
                yield index, token

    def _reaches(self, name: int, place: int) -> bool:
        """Whether a name serves a value beyond another: "the pH of 1 M HF is 1.6"."""
        stated = self.at(place - 1).text in ("is", "was", "=", "be", "found to be")
        return (stated and name not in self.used) or self._continues(name, place)

    def _continues(self, name: int, place: int) -> bool:
        """Whether a name serves a list of values: "masses of 3 u and 4 u", "from pH 3 to 4"."""
        joined = self.at(place - 1).means("and", "to") or self.at(place - 1).text == ","
        return (joined and name in self.used) or self.at(name).means("abundance")

    def _unknown(self, givens: Sequence[Fact]) -> tuple[Fact, Unit | None]:
        free = [
            index
            for index, token in enumerate(self.tokens)
            if token.kind in ("name", "unit") and index not in self.used
        ]
        given_kinds = {fact.kind for fact in givens}
        # In "moles of O atoms", the atoms only say what the moles are of.
        free = [i for i in free if not self._is_measured_in_moles(i)]
        fresh = [i for i in free if not given_kinds & set(self.at(i).meanings)]
        names = self.asked or [i for i in fresh if self.at(i).kind == "name"] or fresh or free
        asking = next((i for i, token in enumerate(self.tokens) if token.text == "how much"), None)
        if not names or (not self.asked and asking is not None and names[-1] < asking):
            return self._how_much(), None
        queried = [index for index in names if self.at(index + 1).text == "?"]
        place = names[-1] if self.asked else (queried or names)[0]
        self._require_one_question(place, free)
        token = self.at(place)
        following = self.at(place + 1)
        if token.means("mass_fraction") and following.means("mass", "mass_fraction", "abundance"):
            self.used.add(place + 1)
        self.used |= {place, *names} if self.asked else {place}
        kind, wanted = self._in_its_unit(place, [i for i in free if self.at(i).unit is not None])
        return self._fact(kind, None, place, place), wanted

    def _in_its_unit(self, place: int, units: Sequence[int]) -> tuple[str, Unit | None]:
        """The quantity that is asked for, which a unit that is asked for may settle."""
        token = self.at(place)
        for index in sorted(units, key=lambda index: index != place):
            written = self.at(index).unit or Unit()
            is_asked = self.at(index - 1).text in ("in", "to", "into")
            sizes = ("mass", "volume") if is_asked and token.means("amount") else ()
            if found := first_fit(
                (*(token.meanings or ("mass_fraction", *USUAL)), *sizes), written
            ):
                self.used.add(index)
                if found[0] in MASSES_OF_ONE:
                    return "molecular_mass" if str(written) == "u" else "molar_mass", None
                return found
            if is_asked:
                raise refusal(f"I can't give that in {self.at(index).text}.")
        if not token.meanings:
            raise refusal(f"I can't tell what should be found in {token.text}.", 0.3)
        return token.meanings[0], None

    def _is_measured_in_moles(self, place: int) -> bool:
        measure, link, substance = (self.at(place - back) for back in (3, 2, 1))
        is_an_amount = (measure.means("amount") or measure.unit == unit("mol")) and link.means("of")
        return is_an_amount and bool(substance.formula) and self.at(place).means("atoms")

    def _require_one_question(self, place: int, free: Sequence[int]) -> None:
        def kinds(index: int) -> set[str]:
            token = self.at(index)
            if token.unit is None:
                return set(token.meanings)
            return {kind for kind in QUANTITIES if fitted(kind, token.unit) is not None}

        others = [
            i
            for i in self.asked
            if not kinds(i) & kinds(place) or self.owner(i, i) != self.owner(place, place)
        ]
        for index, token in self.walk(place, 1):
            if token.kind in ("value", "break", "reaction") or token.means(
                "in", "from", "react", "produce"
            ):
                break
            if token.means("and") or token.text == ",":
                later = next((i for i, t in self.walk(index, 1) if t.kind != "link"), index)
                bracket = self.at(later).formula and self.at(later + 1).kind == "name"
                listed_owner = self.at(later).formula and self.at(index - 1).formula
                if (later + 1 if bracket else later) in free or (
                    listed_owner and token.means("and")
                ):
                    others.append(later)
        if others:
            raise refusal("That asks for more than one thing. Ask for one at a time.", 0.6)

    def _how_much(self) -> Fact:
        """With no quantity named, "how much" is the volume of a solution, or else a mass."""
        place = next((i for i, token in enumerate(self.tokens) if token.text == "how much"), None)
        if place is None:
            raise refusal("I can't tell what this question asks for.", 0.3)
        following = [token for _, token in self.walk(place, 1) if token.kind != "link"][:1]
        diluting = self.means("dilute", "before", "add")
        liquid = any(
            t.measure or t.means("solution", "before") or (diluting and t.text == "water")
            for t in following
        )
        if not liquid:
            self.guesses.append("I took “how much” to ask for a mass.")
        return self._fact("volume" if liquid else "mass", None, place, place)

    def _fact(self, kind: str, measure: Measure | None, place: int, name: int | None) -> Fact:
        turns = [
            t.kind in ("stop", "break", "ask") or t.means(*_TURNS) for t in self.tokens[:place]
        ]
        marks = self.marks(place)
        if name is not None and name < place and not self.between(name, place):
            # In "to raise its temperature from 20 °C", the "to" is not the value's.
            marks |= self.marks(name) - ({"to", "from"} if marks & {"to", "from"} else set())
        return Fact(kind, measure, self.owner(place, name), frozenset(marks), place, sum(turns))
