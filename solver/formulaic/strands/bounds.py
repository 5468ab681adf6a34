"""The bounds of a rounded value, its error interval, and the bounds of a formula."""

from fractions import Fraction

from solver.formulaic import units
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, Reading, declined, lexicon
from solver.formulaic.tokens import Token
from solver.topics.school.numbers import exact, exponent, written

CUES = r"bound|error interval"


def read(question: str) -> Formulaic:
    reading = Reading(question, lexicon("bounds"))
    facts = reading.facts()
    if sorted(fact.name for fact in facts) != ["accuracy", "bound", "value"]:
        raise declined()
    accuracy, goal, given = sorted(facts, key=lambda fact: fact.name)
    value, plan = given["value"], Plan()
    step, upper = _step(accuracy, value), goal.says("upper")
    if accuracy.says("truncated") or not goal.says("upper lower"):
        raise declined()
    plan.then("bound_of_a_measurement", value=value.value, accuracy=step, upper=upper, unit="")
    said = f"{value.text}, to the nearest {written(step).plain}"
    return Formulaic(
        said=f"Find the {'upper' if upper else 'lower'} bound of {said}.",
        results=(plan.result(unit=value.unit),),
        concept="bounds",
        guesses=reading.settle(),
    )


def _step(accuracy: Found, value: Token) -> Fraction:
    if "places" in accuracy:
        return exact(Fraction(10) ** -accuracy["places"].value)
    if "figures" in accuracy:
        return exact(Fraction(10) ** (exponent(value.value) + 1 - accuracy["figures"].value))
    near = accuracy.slots.get("nearest")
    if not near or near.kind not in ("number", "unit"):
        raise declined()
    if not (scale := units.factor(near.unit or value.unit, value.unit)):
        raise declined()
    return exact((near.value or 1) * scale)
