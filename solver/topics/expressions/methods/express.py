"""Writes an expression in the form that was asked for."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import sympy

from solver.errors import Unsolved
from solver.maths import cas
from solver.maths.numeric import NoValue
from solver.maths.rounding import Rounding
from solver.maths.rule import Change, Rule
from solver.maths.terms import as_rational, rational
from solver.maths.textbook import from_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.topics.expressions.assumptions import never_negative
from solver.topics.expressions.forms import in_form
from solver.topics.expressions.methods import algebra, books
from solver.topics.expressions.methods.factor import factor_changes
from solver.topics.expressions.polynomials import expanded, factorised, held, released
from solver.topics.expressions.problems import Express, Form
from solver.topics.expressions.rulebook import Rulebook, on_any_terms, write_changes
from solver.topics.expressions.rules import (
    arithmetic,
    brackets,
    division,
    exponents,
    factoring,
    fractions,
    logarithms,
    numbers,
    radicals,
)
from solver.topics.expressions.rules.rational import top_and_bottom

_APPROXIMATELY = Rounding(5, significant=True)
_POWERS_OF_TEN = Rulebook(
    {
        tree.Quotient: [numbers.divide_scientific],
        tree.Sum: [numbers.add_scientific],
        tree.Product: [exponents.product_of_powers],
        tree.Power: [exponents.power_of_a_power, exponents.power_of_a_product],
    }
)
_AS_FRACTIONS = Rulebook(
    {tree.Number: [numbers.over_a_power_of_ten], tree.Percent: [fractions.percent_to_fraction]}
)
_EXPONENTS_ONLY = books.LAWS | Rulebook({tree.Quotient: [fractions.reduce_fraction]})


def express(problem: Express) -> Working:
    working = Working(problem.expression)
    implied = never_negative(problem.with_values)
    problem = replace(problem, positive=problem.positive | implied)
    if problem.method:
        working.remark(f"This is worked another way than by {problem.method}.")
    if problem.values:
        working.apply(arithmetic.substitute_values, problem.values)
    if problem.rounding:
        _round(working, problem, problem.rounding)
    else:
        _METHODS[problem.form](working, problem)
    if not problem.imaginary and _turned_complex(working, problem):
        working.guesses.append("A negative number has no real square root, so I used $i$.")
    if not in_form(problem, working.line):
        raise Unsolved("I can read this, but I can't put it in the form that is asked for.")
    if not working.steps and working.line == problem.expression:
        _leave_as_it_is(working, problem)
    elif problem.form is Form.SIMPLEST and _may_go_further(working.line, problem):
        working.guesses.append("I could not shorten this, though there may be a simpler form.")
    return working


def _leave_as_it_is(working: Working, problem: Express) -> None:
    """Few questions want no change, so it is likely that another form was meant."""
    factoring_it = problem.form in (Form.FACTORED, Form.COMMON_FACTOR)
    working.apply(factoring.does_not_factor if factoring_it else arithmetic.nothing_to_do)
    plain = all(expanded(side) is not None for side in top_and_bottom(problem.expression))
    if not plain or not (factoring_it or problem.form is Form.SIMPLEST):
        working.guesses.append("It is in that form already. If you meant another, say which.")


def _may_go_further(answer: tree.Node, problem: Express) -> bool:
    """Only a ratio of polynomials is shown to be simplest when its parts have merely moved."""
    exact = answer.left if isinstance(answer, tree.Relation) else answer
    if not tree.has_letters(exact):
        return not problem.values and _has_unfinished_root(exact)
    has_only_moved = Counter(map(_label, tree.walk(exact))) == Counter(
        map(_label, tree.walk(problem.with_values))
    )
    return has_only_moved and any(expanded(side) is None for side in top_and_bottom(exact))


def _has_unfinished_root(number: tree.Node) -> bool:
    """As in √(3 + 2√2), which is 1 + √2, and in 1/(1 + √2 + √3)."""
    for part in tree.walk(number):
        match part:
            case tree.Quotient(_, tree.Sum(terms)) if tree.Root in map(type, terms):
                return True
            case tree.Root(tree.Sum(), 2):
                if sympy.sqrtdenest(value := cas.to_sympy(part)) != value:
                    return True
    return False


def _label(node: tree.Node) -> object:
    """What a part is, whatever is inside it."""
    return node.with_children(tree.ZERO for _ in node.children())


def _turned_complex(working: Working, problem: Express) -> bool:
    used = any(concept == "imaginary numbers" for concept in working.concepts)
    return used and tree.IMAGINARY not in tree.walk(problem.with_values)


def _simplify(working: Working, problem: Express) -> None:
    start = working.line
    if is_number := not tree.has_letters(start):
        operations = {type(part) for part in tree.walk(start)} - {tree.Number, tree.Negative}
        if operations <= {tree.Sum, tree.Product, tree.Quotient, tree.Power}:
            working.concepts.append("order of operations" if len(operations) > 2 else "arithmetic")
    algebra.simplify(working, problem.positive)
    if not in_form(Express(start), working.line, strictly=True):
        _without_working(working, problem, algebra.size)
    elif _waves(working.line) > 1:  # the rules treat sin 3x and sin x as unrelated
        _without_working(working, problem, _waves)
    is_function = any(isinstance(p, tree.Function | tree.Log) for p in tree.walk(working.line))
    is_stuck = working.line == start and as_rational(start) is None
    if is_number and problem.form is Form.SIMPLEST and (is_function or is_stuck):
        _approximate(working)


def _waves(node: tree.Node) -> int:
    functions = (part for part in tree.walk(node) if isinstance(part, tree.Function))
    return sum(part.name != "ln" and tree.has_letters(part) for part in functions)


def _without_working(working: Working, problem: Express, size: Callable[[tree.Node], int]) -> None:
    """No chain of rules finishes this one, so the answer comes with no steps."""
    if (value := logarithms.rational_value(working.line)) is not None:
        line = rational(value)
    else:
        try:
            formula = cas.to_sympy(working.line)
            signs = {
                cas.to_sympy(letter): sympy.Dummy(positive=True) for letter in problem.positive
            }
            shorter = sympy.simplify(formula.xreplace(signs))
            line = from_sympy(shorter.xreplace({new: old for old, new in signs.items()}))
        except NoValue:
            return
    if size(line) < size(working.line) and in_form(Express(working.line), line):
        working.line, working.steps = line, []


def _approximate(working: Working, degrees: bool = False) -> None:
    """Keep the exact value, and say roughly what it is."""
    if done := numbers.round_off.rewrite(working.line, _APPROXIMATELY, degrees):
        line = tree.Relation(working.line, done.node, "≈")
        working.write(Change(numbers.round_off, done.text, line))


def _round(working: Working, problem: Express, rounding: Rounding) -> None:
    if problem.form is Form.SCIENTIFIC:
        _POWERS_OF_TEN.work(working)
    algebra.simplify(working)
    Rulebook({tree.Log: [logarithms.to_natural_logarithms]}).work(working)
    if problem.form is Form.PERCENT:
        hundredths = tree.Product((working.line, tree.integer(100)))
        if done := numbers.round_off.rewrite(hundredths, rounding):
            text = rf"Multiply by $100\%$, and round {rounding}."
            working.write(Change(numbers.to_percentage, text, tree.Percent(done.node)))
        return
    working.apply(numbers.round_off, rounding, problem.form is Form.DEGREES)
    if problem.form is Form.SCIENTIFIC:
        working.apply(numbers.to_scientific_notation, rounding.digits)


def _factor(working: Working, problem: Express) -> None:
    if problem.form is Form.COMMON_FACTOR:
        write_changes(working, factor_changes(working.line, [factoring.common_factor]))
        return
    working.apply(exponents.take_out_lowest_power)
    for change in factor_changes(working.line):
        working.write(change)
    whole = held(working.line)
    if not in_form(problem, working.line) and expanded(whole):  # no pattern finishes it
        working.line, working.steps = released(factorised(whole).node()), []


def _divide(working: Working, problem: Express) -> None:
    wants_only_remainder = problem.form is Form.REMAINDER and not problem.synthetic
    if wants_only_remainder and working.apply(division.remainder_theorem):
        algebra.simplify(working)
        return
    if not (problem.synthetic and working.apply(division.synthetic_division)):
        if problem.synthetic:
            working.remark("The divisor is not of the form $x - c$, so use long division.")
        while working.apply(division.long_division):
            pass
    if problem.form is Form.REMAINDER:
        working.apply(division.read_the_remainder)
    elif problem.form is Form.QUOTIENT:
        working.apply(division.read_the_quotient)
    elif problem.form is Form.PARTIAL_FRACTIONS:
        working.apply(division.partial_fractions)
    elif isinstance(working.line, tree.Quotient):
        working.apply(*on_any_terms(brackets.split_fraction))
        if len(expanded(held(problem.expression.children()[1])) or []) == 1:
            algebra.expand(working)


def _complete_the_square(working: Working, problem: Express) -> None:
    for done in division.square_completed(working.line):
        working.apply(division.complete_the_square, done)


def _power(working: Working, problem: Express) -> None:
    (books.ROOTS_AS_POWERS | _EXPONENTS_ONLY).work(working)
    if tree.has_letters(working.line):
        algebra.simplify(working, problem.positive)


def _radical(working: Working, problem: Express) -> None:
    Rulebook({tree.Power: [radicals.power_as_root]}).work(working)
    if not tree.has_letters(working.line):
        algebra.simplify(working)


def _decimal(working: Working, problem: Express) -> None:
    if numbers.scientific_parts(working.line) is None and has_power_of_ten(working.line):
        _POWERS_OF_TEN.work(working)
    if not working.apply(numbers.from_scientific_notation):
        _simplify(working, problem)
    is_exact = working.apply(numbers.fraction_to_decimal) or in_form(problem, working.line)
    if not is_exact:
        _approximate(working)


def has_power_of_ten(node: tree.Node) -> bool:
    products = (part for part in tree.walk(node) if isinstance(part, tree.Product))
    return any((numbers.scientific_parts(p) or (Fraction(0), 0))[1] for p in products)


def _fraction(working: Working, problem: Express) -> None:
    _AS_FRACTIONS.work(working)
    _simplify(working, problem)
    if problem.form is Form.MIXED:
        working.apply(numbers.to_mixed_number)


def _scientific(working: Working, problem: Express) -> None:
    _POWERS_OF_TEN.work(working)
    if numbers.scientific_parts(working.line) is None:
        algebra.simplify(working)
    working.apply(numbers.to_scientific_notation)
    if not in_form(problem, working.line):
        _decimal(working, problem)


def _degrees(working: Working, problem: Express) -> None:
    algebra.simplify(working)
    if not working.apply(numbers.to_degrees) and not in_form(problem, working.line):
        _approximate(working, degrees=True)


def _then(rule: Rule[[]]) -> Callable[[Working, Express], None]:
    def method(working: Working, problem: Express) -> None:
        algebra.simplify(working)
        working.apply(rule)

    return method


_METHODS: dict[Form, Callable[[Working, Express], None]] = {
    Form.SIMPLEST: _simplify,
    Form.EXPANDED: lambda working, problem: algebra.expand(working, problem.positive),
    Form.FACTORED: _factor,
    Form.COMMON_FACTOR: _factor,
    Form.COMPLETED_SQUARE: _complete_the_square,
    Form.DIVIDED: _divide,
    Form.QUOTIENT: _divide,
    Form.REMAINDER: _divide,
    Form.PARTIAL_FRACTIONS: _divide,
    Form.ONE_LOGARITHM: lambda working, problem: algebra.condense(working, problem.positive),
    Form.POWER: _power,
    Form.RADICAL: _radical,
    Form.DECIMAL: _decimal,
    Form.FRACTION: _fraction,
    Form.MIXED: _fraction,
    Form.PERCENT: _then(numbers.to_percentage),
    Form.SCIENTIFIC: _scientific,
    Form.PRIMES: _then(numbers.prime_factorisation),
    Form.DIVISORS: _then(numbers.factor_pairs),
    Form.DEGREES: _degrees,
    Form.RADIANS: _then(numbers.to_radians),
}
