"""The worked solution of a `System`. Relations that need each other go to the rules of algebra."""

import math
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction

import sympy

from solver.answer import FinalAnswer, Step
from solver.errors import NoAnswer, Unsolved
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import printer, tree
from solver.stories.science.formula import Formula, Operation, latex
from solver.stories.science.laws import Law, Variable
from solver.stories.science.measures import Measure, Rounding, number_latex, rounded, shortened
from solver.stories.science.own_units import is_same_size
from solver.stories.science.problem import listed
from solver.stories.systems.problem import Block, System
from solver.stories.systems.solving import Values, direct, expression, numbers, scale, solve
from solver.topics.equations.solving import roots_of, solve_for, solve_system
from solver.topics.topic import Worked

_FRACTION = re.compile(r"(?<![0-9])\\frac\{([0-9]{1,9})\}\{([0-9]+)\}")
_USUAL_FIGURES = 3
_WORKING_FIGURES = 6
_MOST_FIGURES_IN_FULL = 10


def work(system: System) -> Worked:
    solved = solve(system)
    first = solved.solutions[0]
    steps = [
        Step(
            rule="convert_units",
            text=f"Convert the {known.variable.words}.",
            latex=f"{known.variable.latex} = {known.measure.latex} = "
            + _shown(known.variable, first),
            hint=f"Is the {known.variable.words} in the unit that the formula needs?",
        )
        for known in system.used
        if not is_same_size(known.variable, known.measure.unit, known.variable.quantity.unit)
    ]
    for block in system.blocks:
        for values in solved.solutions:
            steps += [step for step in _steps(system, block, values) if step not in steps]
    lines = [
        r",\quad ".join(f"{goal.latex} = {_result(system, goal, values)}" for goal in system.goals)
        for values in solved.solutions
    ]
    line, value, unit = r" \text{ or } ".join(lines), None, None
    if len(lines) == len(system.goals) == 1:
        goal = system.goals[0]
        measured = system.written[goal].measured
        value = rounded(reported(system, goal, first), measured, system.rounding).value
        unit = measured.pint(difference=goal.quantity.difference)
    text = " ".join([*solved.notes, "Answer the question that was asked."])
    if not solved.notes and steps[1:] and steps[-1].latex == line:
        steps.pop()
    steps.append(Step(rule="conclude", text=text, latex=line, hint="What were you asked to find?"))
    concepts = ("systems of equations",) if any(b.laws[1:] for b in system.blocks) else ()
    return Worked(FinalAnswer(latex=line, value=value, unit=unit), tuple(steps), concepts)


def reported(system: System, goal: Variable, values: Values) -> float:
    """In the unit that the answer is given in."""
    if system.is_bare:
        return float(values[goal])
    si = goal.to_si(Measure(float(values[goal]), goal.quantity.unit))
    return goal.from_si(si, system.written[goal].measured)


def _result(system: System, goal: Variable, values: Values) -> str:
    written, value = system.written[goal], reported(system, goal, values)
    rounding = system.rounding
    if rounding == Rounding() and written.has_cents:
        rounding = Rounding(places=2)
    if rounding != Rounding():
        return written.currency + rounded(value, written.measured, rounding).latex
    is_exact = system.is_bare or math.isclose(value, round(value), rel_tol=1e-12)
    in_full = shortened(value, written.measured, _MOST_FIGURES_IN_FULL if is_exact else 4)
    if in_full.figures is None:
        return in_full.latex
    near = shortened(value, written.measured, _USUAL_FIGURES).latex
    surd = _exact_latex(values[goal]) if system.is_bare else ""
    return rf"{surd} \approx {near}" if surd else near


def _exact_latex(value: sympy.Expr) -> str:
    """A short fraction, surd or multiple of π. Empty for anything else."""
    if value.atoms(sympy.Float, sympy.Function) or len(str(value)) > 24:
        return ""
    is_short = all(each.q < 10_000 for each in value.atoms(sympy.Rational))
    return printer.latex(from_sympy(value)) if is_short else ""


def _shown(variable: Variable, values: Values, *, exactly: bool = False) -> str:
    measure = shortened(float(values[variable]), variable.quantity.unit, _WORKING_FIGURES)
    if exactly and measure.figures:
        in_full = shortened(float(values[variable]), measure.unit, _MOST_FIGURES_IN_FULL)
        return _exact_latex(values[variable]) if in_full.figures else in_full.latex
    return measure.latex


def _steps(system: System, block: Block, values: Values) -> Iterator[Step]:
    def shown(variable: Variable) -> str:
        return _shown(variable, values, exactly=system.is_bare) or _shown(variable, values)

    for law in block.laws:
        unknowns = listed([f"the {v.words}" for v in law.variables.values() if v in block.unknowns])
        is_law = not law.name.startswith("$")
        yield Step(
            rule="write_equation",
            text=f"{law.name}." if is_law else "Write what the question says in symbols.",
            latex=law.latex,
            hint=f"What links {unknowns} to what you know?",
        )
    found = r",\quad ".join(f"{each.latex} = {shown(each)}" for each in block.unknowns)
    if (formula := direct(block)) is None:
        yield from _by_the_rules(block, values)
    elif len((law := block.laws[0]).variables) > 1 or law.equation.right != formula:
        known = {name: rf"\left({shown(each)}\right)" for name, each in law.variables.items()}
        yield Step(
            rule="substitute",
            text="Substitute the values." if law.equation.right == formula else
            f"Rearrange for ${block.unknowns[0].latex}$, and substitute the values.",
            latex=f"{block.unknowns[0].latex} = {latex(formula, known)}",
            hint="Put each value in place of its symbol.",
        )  # fmt: skip
    yield Step(rule="calculate", text="Work it out.", latex=found, hint="Work out the numbers.")


def _by_the_rules(block: Block, values: Values) -> list[Step]:
    """No steps where the rules know no way. Where they find other roots, no answer."""
    letters = _letters(block.unknowns)
    known = {each: value for each, value in values.items() if each not in letters}
    try:
        equations = [_equation(law, known, letters) for law in block.laws]
        if equations[1:]:
            page = solve_system(equations, list(letters.values()))
        else:
            page = solve_for(equations[0], letters[block.unknowns[0]])
        points = [root.children() if equations[1:] else [root] for root in roots_of(page.line)]
        found = [[float(to_sympy(each)) for each in point] for point in points]
    except (NoAnswer, TypeError, KeyError):
        return []
    wanted = [float(values[each]) for each in letters]
    slack = 1e-4 * max(map(abs, wanted))
    if not any(math.dist(point, wanted) <= slack for point in found):
        raise Unsolved("I solved these equations in two ways, which do not agree.")
    renamed = [
        f"{printer.inline(letter)} for ${each.latex}$"
        for each, letter in letters.items()
        if letter.name != each.quantity.symbol
    ]
    text = "Substitute the values" + (f", and write {listed(renamed)}." if renamed else ".")
    line = printer.latex(tree.AllOf(tuple(equations)) if equations[1:] else equations[0])
    hint = "Put each value in place of its symbol."
    steps = map(_in_decimals, page.steps) if "." in line else page.steps
    return [Step(rule="substitute", text=text, latex=line, hint=hint), *steps]


def _in_decimals(step: Step) -> Step:
    """The rules keep fractions, but a price or a force of 6/5 is written 1.2."""

    def decimal(found: re.Match[str]) -> str:
        top, bottom = int(found[1]), int(found[2])
        return found[0] if 10**4 % bottom else number_latex(top / bottom)

    return step.but(
        text=_FRACTION.sub(decimal, step.text),
        latex=_FRACTION.sub(decimal, step.latex),
        substeps=tuple(map(_in_decimals, step.substeps)),
    )


def _letters(unknowns: tuple[Variable, ...]) -> dict[Variable, tree.Symbol]:
    """The rules take single letters, of which e and i are numbers."""
    names = [each.quantity.symbol for each in unknowns]
    spare = (letter for letter in "xyzwpqrs" if letter not in names)
    own = (name if len(name) == 1 and name not in "ei" else next(spare) for name in names)
    return dict(zip(unknowns, map(tree.Symbol, own), strict=True))


def _equation(law: Law, known: Values, letters: Mapping[Variable, tree.Symbol]) -> tree.Relation:
    """Raises KeyError for an unknown inside a function, which is not for these rules."""
    unknown = {
        n: letters[v] for n, v in law.variables.items() if v in letters and scale(law, v) == 1
    }
    values = numbers(law, known)

    def node(formula: Formula) -> tree.Node:
        if isinstance(formula, str) and formula in unknown:
            return unknown[formula]
        try:
            return _number(expression(formula, values))
        except KeyError:
            if not isinstance(formula, Operation):
                raise
        first, last = node(formula.operands[0]), node(formula.operands[-1])
        factors = [
            f for n in (first, last) for f in (n.factors if isinstance(n, tree.Product) else [n])
        ]
        factors = [each for each in factors if each != tree.Number(Fraction(1))] or factors[:1]
        factors.sort(key=lambda each: bool(tree.symbols(each)))
        return {
            "add": tree.Sum((*tree.terms_of(first), last)),
            "sub": tree.Sum((*tree.terms_of(first), tree.Negative(last))),
            "mul": tree.Product(tuple(factors)) if factors[1:] else factors[0],
            "div": tree.Quotient(first, last),
            "pow": tree.Power(first, last),
            "neg": tree.Negative(first),
        }[formula.name]

    return tree.Relation(node(law.equation.left), node(law.equation.right))


def _number(value: sympy.Expr) -> tree.Node:
    if value.is_Rational and value.q < 100 and 10**6 % value.q:
        return from_sympy(value)
    if not 1e-6 < abs(value or 1) < 1e12:
        raise TypeError(f"{number_latex(float(value))} is too long to write out")
    digits = Decimal(f"{abs(float(value)):.{12 if value.is_Rational else 7}g}")
    number = tree.Number(Fraction(digits), len(f"{digits:f}".partition(".")[2]))
    return tree.Negative(number) if value < 0 else number
