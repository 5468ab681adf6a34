"""Chooses a story's laws with the shared search, and follows them with numbers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from solver.stories.everyday.amounts import DEGREE, Amount
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.everyday.question import refusal
from solver.stories.science import formula
from solver.stories.science.calculation import Impossible
from solver.stories.science.laws import Law, Quantity, Variable, make_law
from solver.stories.science.measures import Measure
from solver.stories.science.search import Known, Link, find_routes
from solver.stories.science.units import NO_UNIT, Unit

_MOST_LAWS = 5


def variable(symbol: str, name: str, unit: Unit = NO_UNIT, *, signed: bool = False) -> Variable:
    return Variable(Quantity(symbol, name, symbol, unit, "any" if signed else "positive"))


def law(name: str, equation: str, variables: Sequence[Variable]) -> Law:
    names = formula.parse_equation(equation).names()
    return make_law(name, name, equation, {v.key: v for v in variables if v.key in names})


def routes(
    laws: Sequence[Law], givens: Sequence[tuple[Variable, Amount]], wanted: Sequence[Variable]
) -> Iterator[tuple[Link, ...]]:
    """Each chain of laws that finds all that is wanted and uses every given, shortest first."""
    knowns = [Known(given, Measure(amount.value)) for given, amount in givens]
    options = [find_routes(laws, knowns, unknown, _MOST_LAWS) for unknown in wanted]
    for chosen in product(*options):
        links: dict[Variable, Link] = {}
        for link in (link for route in chosen for link in route.links):
            links.setdefault(link.finds, link)
        used = {other for link in links.values() for other in link.law.variables.values()}
        if used >= {given for given, _ in givens} and all(map(rearranged, links.values())):
            yield tuple(links.values())


def route(
    laws: Sequence[Law], givens: Sequence[tuple[Variable, Amount]], wanted: Sequence[Variable]
) -> tuple[Link, ...]:
    for links in routes(laws, givens, wanted):
        return links
    raise refusal(f"I can't find the {wanted[0].words} from just what is given.")


def rearranged(link: Link) -> formula.Equation | None:
    side = formula.isolate(link.law.equation, link.finds.key)
    return None if side is None else formula.Equation(link.finds.key, side)


def calculate(story: FormulaProblem) -> dict[Variable, float]:
    values = {given: amount.to(given.quantity.unit) for given, amount in story.givens}
    for given, amount in story.givens:
        if fault := given.quantity.fault(amount.value):
            raise Impossible(f"The {given.words} is given as ${amount.latex}$, but it {fault}.")
    for link in story.links:
        equation = rearranged(link)
        try:
            side = equation.with_pi(story.form.pi).right if equation else math.nan
            value = formula.evaluate(side, numbers(link.law, values))
        except (ValueError, ArithmeticError):
            value = math.nan
        if link.finds.quantity.fault(value):
            raise Impossible(f"These values give no possible {link.finds.words}.")
        values[link.finds] = math.degrees(value) if _in_radians(link.law, link.finds) else value
    return values


def numbers(used: Law, values: Mapping[Variable, float]) -> dict[str, float]:
    """What goes into the law for each name whose value is known."""
    return {
        name: math.radians(values[known]) if _in_radians(used, known) else values[known]
        for name, known in used.variables.items()
        if known in values
    }


def _in_radians(used: Law, angle: Variable) -> bool:
    return angle.quantity.unit == DEGREE and used.is_trigonometric
