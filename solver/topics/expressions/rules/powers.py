"""Rules for powers and roots."""

from fractions import Fraction

from solver.limits import limit_degree, limit_power
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import as_rational, as_term, as_terms, is_tidy, rational, split_root, total
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.topics.expressions.rules.arithmetic import worked_out


@rule("What is any number but zero to the power of zero?", "powers")
def zero_exponent(node: Node) -> Rewrite | None:
    """7⁰ → 1"""
    match node:
        case tree.Power(base, tree.ZERO) if (term := as_term(base)) and term.coefficient:
            return worked_out("Any number but zero to the power 0 is 1", node, tree.ONE)
    return None


@rule("A negative exponent means a reciprocal.", "negative exponents")
def negative_exponent(node: Node) -> Rewrite | None:
    """2⁻³ → 1/2³"""
    match node:
        case tree.Power(base, tree.Negative(size)):
            reciprocal = tree.Quotient(
                tree.ONE, base if size == tree.ONE else tree.Power(base, size)
            )
            return worked_out("A negative exponent means a reciprocal", node, reciprocal)
    return None


@rule("The denominator of an exponent is a root.", "fractional exponents")
def fractional_exponent(node: Node) -> Rewrite | None:
    """8^(2/3) → (∛8)²"""
    match node:
        case tree.Power(base, exponent) if (power := as_rational(exponent)) and power % 1:
            limit_degree(power.denominator)
            root: Node = tree.Root(base, power.denominator)
            if power.numerator != 1:
                root = tree.Power(root, tree.integer(power.numerator))
            return worked_out("Write the power as a root", node, root)
    return None


@rule("Work out powers before you multiply.", "powers")
def evaluate_power(node: Node) -> Rewrite | None:
    """2³ → 8"""
    if isinstance(node, tree.Power) and (term := as_term(node)) and not is_tidy(node, term):
        return worked_out("Work out the power", node, term.node())
    return None


@rule("Can a real number to this power be negative?", "roots")
def root_of_negative(node: Node) -> Rewrite | None:
    """∛(-8) → -∛8"""
    match node:
        case tree.Root(tree.Negative(size), index) if index % 2 and tree.IMAGINARY not in tree.walk(
            size
        ):
            result = tree.Negative(tree.Root(size, index))
            return worked_out("An odd root of a negative number is negative", node, result)
    return None


@rule("Can the square of a real number be negative?", "imaginary numbers")
def imaginary_root(node: Node) -> Rewrite | None:
    """√(-4) → √4 i"""
    match node:
        case tree.Root(tree.Negative(size), 2) if as_rational(size):
            imaginary = tree.Product((tree.Root(size), tree.IMAGINARY))
            verb = r"No real number has a negative square, so use $i = \sqrt{-1}$"
            return worked_out(verb, node, imaginary)
    return None


@rule("Which number, raised to this power, gives what is under the root?", "roots")
def evaluate_root(node: Node) -> Rewrite | None:
    """√49 → 7"""
    match node:
        case tree.Root(radicand, index) if (term := as_term(radicand)) and not term.factors:
            if term.coefficient < 0:
                return None
            top, top_left = split_root(term.coefficient.numerator, index)
            bottom, bottom_left = split_root(term.coefficient.denominator, index)
            if top_left == bottom_left == 1:
                root = rational(Fraction(top, bottom), decimal=term.decimal)
                return worked_out("Take the root", node, root)
    return None


@rule("Take the root of the top and of the bottom.", "roots")
def root_of_fraction(node: Node) -> Rewrite | None:
    """√(2/9) → √2/√9"""
    match node:
        case tree.Root(radicand, index) if (value := as_rational(radicand)) and value % 1:
            if value > 0:
                top, bottom = (tree.Root(tree.integer(n), index) for n in value.as_integer_ratio())
                verb = "Take the root of the top and of the bottom"
                return worked_out(verb, node, tree.Quotient(top, bottom))
    return None


@rule("Look for a factor whose root is a whole number.", "simplifying radicals")
def simplify_root(node: Node) -> Rewrite | None:
    """√72 → 6√2"""
    match node:
        case tree.Root(tree.Number(value), index) if value.denominator == 1:
            outside, inside = split_root(value.numerator, index)
            if outside > 1:
                factored = tree.Product((tree.integer(outside**index), tree.integer(inside)))
                result = tree.Product(
                    (tree.integer(outside), tree.Root(tree.integer(inside), index))
                )
                chain = " = ".join(map(latex, (node, tree.Root(factored, index), result)))
                return Rewrite(result, f"Take out the factor whose root is whole: ${chain}$.")
    return None


@rule("What could you multiply by to clear the denominator?", "rationalising denominators")
def rationalise(node: Node) -> Rewrite | None:
    """1/√2 → √2/(√2 · √2), and 1/(2 - √5) → (2 + √5)/((2 - √5)(2 + √5))"""
    if not isinstance(node, tree.Quotient) or not (by := _rationaliser(node.denominator)):
        return None
    top = by if node.numerator == tree.ONE else tree.Product((node.numerator, by))
    result = tree.Quotient(top, tree.Product((node.denominator, by)))
    return Rewrite(result, f"Multiply the top and the bottom by {inline(by)}.")


def _rationaliser(denominator: Node) -> Node | None:
    terms = as_terms(tree.terms_of(denominator)) or []
    bases = [base for term in terms for base, _ in term.factors]
    if len(terms) == 2:
        square_roots = all(
            base == tree.IMAGINARY or (isinstance(base, tree.Root) and base.index == 2)
            for base in bases
        )
        return total([terms[0], -terms[1]]) if bases and square_roots else None
    for base in bases if len(terms) == 1 else []:
        match base:
            case tree.Root(tree.Number(value), index):
                limit_power(value, index - 1)
                _, missing = split_root(value.numerator ** (index - 1), index)
                return tree.Root(tree.integer(missing), index)
            case tree.IMAGINARY:
                return base
    return None


@rule("The powers of i repeat. After how many?", "complex numbers")
def power_of_i(node: Node) -> Rewrite | None:
    """i⁷ → -i"""
    match node:
        case tree.Power(tree.IMAGINARY, exponent) if (n := tree.as_integer(exponent) or 0) > 4:
            value = latex(result := total(as_terms((node,)) or []))
            chain = f"i^{{{n}}} = (i^4)^{{{n // 4}}} i^{{{n % 4}}} = {value}"
            return Rewrite(result, f"Use $i^2 = -1$ and $i^4 = 1$: ${chain}$.")
    return None
