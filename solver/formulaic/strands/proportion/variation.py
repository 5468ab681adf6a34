"""One letter in direct or inverse proportion to a power of another."""

import re

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon
from solver.topics.school.functions.exactly import exactly
from solver.topics.school.numbers import Number, Written

CUES = r"proportion|varies|∝"

_POWERS = {"": "x", "2": "x^2", "3": "x^3", "1/2": "sqrt(x)", "1/3": "cbrt(x)"}
_LATEX = {
    "": "{}",
    "2": "{}^{{2}}",
    "3": "{}^{{3}}",
    "1/2": r"\sqrt{{{}}}",
    "1/3": r"\sqrt[3]{{{}}}",
}


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("proportion/variation")), Plan()
    facts = passage.facts()
    (law,) = (fact for fact in facts if fact.name == "law")
    y, (x, power) = law["y"].text, _power(law)
    values = [(fact["name"].text, fact["value"].value) for fact in facts if fact.name == "value"]
    (goal,) = (fact for fact in facts if fact.name in ("letter", "formula", "constant"))
    places = [fact.first for fact in facts if fact.name == "value"]
    pair, rest = values[:2], values[2:]
    if rest and places[0] > goal.first:  # "Find y when x = 2, if y = 6 when x = 3"
        if not passage.where("if given", range(places[0], places[1])):
            raise declined()
        pair, rest = values[1:], values[:1]
    if {name for name, _ in pair} != {x, y} or x == y or len(values) != 2 + (goal.name == "letter"):
        raise declined()
    is_inverse = law.says("inversely")
    relations = Relations()
    relations.signed.update(("k", "y_1", "y_2"))
    relations.symbols |= {f"{a}_{n}": b for a, b in (("x", x), ("y", y)) for n in "12"}
    formula = f"y = k/{_POWERS[power]}" if is_inverse else f"y = k {_POWERS[power]}"
    for at, known in enumerate((pair, rest), start=1):
        fact = "Use the same formula" if at > 1 else "Write the proportion with a constant"
        relations.add(fact, formula, {"x": f"x_{at}", "y": f"y_{at}"})
        for name, value in known:
            relations.give(f"{'x' if name == x else 'y'}_{at}", value)
    wanted = "k"
    if goal.name == "letter":
        if {goal["name"].text, rest[0][0]} != {x, y}:
            raise declined()
        wanted = "x_2" if goal["name"].text == x else "y_2"
        if wanted == "x_2" and power == "2" and not passage.claim("positive"):
            passage.guesses.append(f"I took ${x}$ to be positive.")
    constant = relations.find(wanted, plan)
    shown = _LATEX[power].format(x)
    how = "inversely" if is_inverse else "directly"
    said = f"${y}$ is {how} proportional to ${shown}$. {relations.told(wanted)}"
    if goal.name != "formula":
        return passage.problem(plan, said, "proportion")
    if "name" in goal and goal["name"].text != y:
        raise declined()
    written = _formula(y, constant, shown, is_inverse=is_inverse)
    plan.then("formula_of_a_proportion", k=constant, formula=written)
    return passage.problem(plan, f"{said} Write the formula.", "proportion", form="own")


def _power(law: Found) -> tuple[str, str]:
    """The other letter, and its power as a key of `_POWERS`."""
    found = re.fullmatch(r"(√)?([A-Za-z])(?:\^?([23²³]))?", law["x"].text)
    if not found or (found[0] != found[2] and law.says("square cube squared cubed")):
        raise declined()
    size = "2" if law.says("square squared") else "3" if law.says("cube cubed") else ""
    size = size or str(int(found[3].translate(str.maketrans("²³", "23")))) if found[3] else size
    if found[1] and size:
        raise declined()
    return found[2], "1/2" if found[1] else f"1/{size}" if law.says("root") else size


def _formula(y: str, constant: Number, power: str, *, is_inverse: bool) -> Written:
    size = exactly(constant).latex
    side = rf"\frac{{{size}}}{{{power}}}" if is_inverse else f"{size * (constant != 1)} {power}"
    return Written(f"{y} = {side}", f"{y} = {side}")
