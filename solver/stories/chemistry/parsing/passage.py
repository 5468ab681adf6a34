"""What the words around a value say of it: whose it is, and when."""

from collections.abc import Iterator
from itertools import pairwise

from solver.stories.chemistry.parsing.grammar import Stretch
from solver.stories.chemistry.parsing.story import STRANGER, Owner
from solver.stories.chemistry.parsing.tokens import Token

_ADJECTIVES = (
    "by_mass", "strong", "weak", "saturated", "dilute", "buffer", "before", "after", "excess",
    "nuclide", "equilibrium",
    "impure", "by_volume",
)  # fmt: skip
_STEPS = ("rise", "fall", "change")
_ASIDES = (",", "(", "whose", "which is", "which has")
_VAGUE = ("solution", "gas", "substance", "compound", "metal")


class Passage(Stretch):
    def walk(self, start: int, step: int) -> Iterator[tuple[int, Token]]:
        """From beside `start` to the edge of its sentence."""
        index = start + step
        while (token := self.at(index)).kind != "stop":
            yield index, token
            index += step

    def between(self, start: int, end: int) -> bool:
        return any(token.measure for token in self.tokens[start:end])

    def marks(self, place: int) -> set[str]:
        marks = {"by"} if self._is_a_step(place) else set()
        if self.at(place - 1).text == "until":
            return self._marks_after(place)  # "Until 20 g has gone" is not "to 20 g".
        for _, token in self.walk(place, -1):
            if token.kind in ("mark", "cue") and not token.means("and"):
                marks.update(token.meanings)
            elif token.kind not in ("link", "is", "name") and token.text != "by":
                break
            if token.means("to", "from", "in"):
                break
        return marks | self._marks_after(place)

    def _is_a_step(self, place: int) -> bool:
        """As in "by 5 °C", "a rise of 5 °C" and "warms 5 °C", but not "warms 5 g of water"."""
        before = self.at(place - 1)
        if before.text == "of":
            return self.at(place - 2).means(*_STEPS)
        moves = before.means(*_STEPS) and before.text != "reaches" and bool(self.at(place).measure)
        return before.text == "by" or (moves and not any(self.phrase(place)))

    def _marks_after(self, place: int) -> set[str]:
        marks: set[str] = set()
        phrase = [token for _, token in self.phrase(place)]
        for token in phrase:
            if token.means("solution", "gas", "aq", *_ADJECTIVES):
                marks.update(token.meanings)
        for index, token in self.walk(place + len(phrase), 1):
            of_another = token.means("excess") and self.at(index + 1).kind in ("substance", "link")
            if token.kind == "cue" and not of_another:
                marks.update(token.meanings)
            if token.kind not in ("is", "word"):
                break
        return marks

    def phrase(self, place: int) -> Iterator[tuple[int, Token]]:
        """What describes the value here: "of a 0.1 M solution of HCl"."""
        named = False
        for index, token in self.walk(place, 1):
            before = self.at(index - 1)
            trails = token.kind == "owner" or token.text in ("ion", "ions")
            trails |= bool(token.text) and token.means("particles", "atoms", "before")
            if token.kind == "break" or (named and not trails):
                return
            if token.kind == "name":
                belongs = token.means("particles", "atoms") or (
                    index == place + 1
                    and self.at(index + 1).text == "of"
                    and self.at(index + 2).kind != "value"
                )
            elif token.kind == "value":
                is_its_strength = index == place + 1 and token.is_molar
                belongs = before.kind in ("link", "ask") or is_its_strength
            elif token.kind in ("word", "unknown"):
                belongs = self.at(index + 1).text == "of" or (
                    token.kind == "unknown"
                    and (before.text == "of" or self.at(index + 1).kind == "substance")
                )
            else:  # A mark with no text is the "2" of the symbol that follows.
                is_adjective = bool(token.text) and token.means(*_ADJECTIVES)
                belongs = token.kind in ("link", "owner", "substance") or is_adjective
            if not belongs:
                return
            named = named or token.kind == "substance"
            yield index, token

    def owner(self, place: int, name: int | None) -> Owner:
        if name is not None and (name > place or self.between(name, place)):
            name = None
        if name is not None:
            for _, token in self.walk(name, -1):
                attached = token.formula and not self.at(name).text.startswith("weigh")
                if attached and token.formula and self._is_attribute(name):
                    return token.formula
                if token.kind == "owner" and token.means("acid", "base", "salt"):
                    return token.meanings[0]
                if token.text not in ("ion", "ions", "gas"):
                    break
        if owner := self._owner_after(place):
            return owner
        if name is not None and (owner := self._owner_after(name, before=place)):
            return owner
        return self._owner_before(place) if self.at(place).measure else ""

    def _is_attribute(self, name: int) -> bool:
        """In "H+ concentration" the substance describes the name; in "5 g NaCl volume" not."""
        start = name - 1 - (self.at(name - 1).formula is None)
        opener = self.at(start - 1 - (self.at(start - 1).text == "of"))
        counted = self.at(name).means("particles", "atoms")
        return not self.at(name).text or counted or opener.kind not in ("value", "unit")

    def _owner_after(self, place: int, before: int | None = None) -> Owner:
        phrase = [token for index, token in self.phrase(place) if before is None or index < before]
        if not phrase and self.at(place).kind == "name" and self.at(place + 1).text == "(":
            phrase = [self.at(place + 2)]
        parts = [token.meanings[0] for token in phrase if token.kind == "owner"]
        parts += [STRANGER for token in phrase[-1:] if token.kind == "unknown"]
        if not parts and phrase and phrase[-1].text in ("solid", "liquid"):
            parts = [phrase[-1].text]
        if any(a.means("salt") and b.text == "of" for a, b in pairwise(phrase)):
            return "salt"  # The salt of an acid is not that acid.
        specific = [part for part in parts if part not in _VAGUE]
        formulas: list[Owner] = [token.formula for token in phrase if token.formula]
        return next(iter([*formulas, *specific, *parts]), "")

    def _owner_before(self, place: int) -> Owner:
        for _, token in self.walk(place, -1):
            if token.formula:
                return token.formula
            if token.kind == "owner":
                return token.meanings[0]
            if token.kind not in ("link", "is", "name") and token.text not in _ASIDES:
                break
        return ""
