"""Three resistors, of which two make a pair: which two, and how the third is joined to them."""

from dataclasses import replace

from solver.stories.physics.parsing.givens import Given, Role
from solver.stories.physics.parsing.text import Text

_JOINS = ("series", "parallel")


def grouped(text: Text, givens: list[Given]) -> list[Given]:
    """The third is joined "in series with" or "in parallel with" the pair, and stands beyond it."""
    resistors = sorted((g for g in givens if "first_resistance" in g.roles), key=lambda g: g.place)
    joins = {word: place for place, word in enumerate(text.words) if word in _JOINS}
    if len(resistors) != 3 or [text.words.count(word) for word in _JOINS] != [1, 1]:
        return givens
    linking = [word for word, place in joins.items() if text.word(place + 1) in ("with", "to")]
    if len(linking) != 1:
        return givens
    outer = joins.pop(linking[0])
    (inner,) = joins.values()
    before = [resistor for resistor in resistors if resistor.place < outer]
    if len(before) != (2 if inner < outer else 1):
        return givens
    keys = ["first_resistance", "second_resistance"]
    keys.insert(2 if inner < outer else 0, f"resistance_in_{linking[0]}")
    cast = [
        replace(resistor, roles={key: Role(resistor.measure, 0.0)})
        for resistor, key in zip(resistors, keys, strict=True)
    ]
    return [given for given in givens if given not in resistors] + cast
