"""Questions that are one piece of notation: a sigma, or three terms in a letter."""

import re

import sympy

from solver.formulaic import algebra
from solver.formulaic.accounting import settle
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, Reading, declined, lexicon
from solver.formulaic.strands.sequences.sequence import FURTHEST
from solver.formulaic.tokens import tidied
from solver.notation import tree

CUES = r"[Σ∑]|sigma|\bsum|consecutive|successive|three terms|\b[AG]\.?P\b|progression"
_LIMITS = r"_\{?\(?([a-z]) ?= ?([0-9]+)\)?\}? ?\^\{?\(?([0-9]+|∞)\)?\}?"
_MOST_LISTED = 12


def read(question: str) -> Formulaic:
    text = re.sub(r"[Σ∑]|\\sum|\bsum(?=_)", " sigma ", tidied(question).replace(r"\infty", "∞"))
    text = re.sub(rf"(?<=sigma )\s?{_LIMITS}", r"from \1 = \2 to \3 of ", text)
    reading = Reading(text, lexicon("sequences/sums"))
    facts, plan = reading.facts(), Plan()
    found = {fact.name: fact for fact in facts}
    rounding, guesses = reading.rounding(), settle(reading)
    if [*found] == ["sigma"] and len(facts) == 1:
        said = _sigma(plan, found["sigma"])
    elif {*found} - {"positive"} == {"consecutive", "unknown"}:
        said = _consecutive(plan, found["consecutive"], facts)
    else:
        raise declined()
    results = (plan.result(),)
    concept = "sequences and series"
    return Formulaic(
        said=said, results=results, concept=concept, rounding=rounding, guesses=guesses
    )


def _sigma(plan: Plan, fact: Found) -> str:
    index, low = fact["index"].text, fact["low"].value
    node = tree.substitute(fact["term"].node, tree.IMAGINARY, tree.Symbol("i"))
    term, n = algebra.expression(fact["term"].text), sympy.Symbol(index)
    count = fact["high"].value - low + 1 if "high" in fact else None
    is_counted = isinstance(low, int) and isinstance(count, int) and 1 < count <= FURTHEST
    if term.free_symbols != {n} or not (is_counted or count is None):
        raise declined()
    rule, later = tree.substitute(node, tree.Symbol(index), tree.Symbol("n")), term.subs(n, n + 1)
    is_linear, ratio = sympy.expand(later - term).is_number, sympy.powsimp(later / term)
    if not (is_linear or ratio.is_number):
        if not count or count > _MOST_LISTED:
            raise declined()
        listed = plan.then("terms_from_a_formula", rule=rule, positions=[*range(low, low + count)])
        plan.then("sum_of_listed_terms", listed=listed)
    else:
        a, second = plan.then("terms_from_a_formula", rule=rule, positions=[low, low + 1])
        if is_linear and count:
            plan.then("arithmetic_sum", a=a, d=second - a, n=count)
        elif count:
            plan.then(
                "geometric_sum",
                a=a,
                r=algebra.number(ratio),
                n=count,
                accuracy="exact",
                ratio_from="",
            )
        elif not is_linear and abs(ratio) < 1:
            plan.then("geometric_sum_to_infinity", a=a, r=algebra.number(ratio), is_listed=True)
        else:
            raise declined()
    end = fact["high"].value if count else "infinity"
    return f"Add up {algebra.shown(fact['term'].text)} from ${index} = {low}$ to {end}."


def _consecutive(plan: Plan, fact: Found, facts: list[Found]) -> str:
    a, b, c = (algebra.typed(item) for item in fact["terms"].items)
    (letter,) = algebra.letters(f"{a} + {b} + {c}")
    if any("letter" in other and other["letter"].text != letter for other in facts):
        raise declined()
    keep = "positive" if any(other.name == "positive" for other in facts) else "all"
    if is_arithmetic := fact.says("arithmetic ap"):
        why, sides = "The differences between the terms are equal.", (f"{b} - {a}", f"{c} - {b}")
    else:
        why, sides = "The ratios of the terms are equal.", (f"{b}/{a}", f"{c}/{b}")
    if algebra.solved(plan, why, *sides, keep) == []:
        raise declined()
    terms = ", ".join(map(algebra.shown, (a, b, c)))
    kind = "an arithmetic" if is_arithmetic else "a geometric"
    return f"{terms} are in {kind} sequence. Find {'a positive ' * (keep != 'all')}${letter}$."
