"""Identities that bring a trigonometric equation down to one function of one angle."""

from fractions import Fraction
from itertools import combinations

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Function, Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import Terms, degree, expand, gap, release, tidied, written
from solver.topics.equations.relations import has
from solver.topics.equations.rules.angles import RECIPROCALS, principal_angle
from solver.topics.equations.values import sign

_HALF = Term(Fraction(1, 2))
# The square of the first function is the number plus the multiple of the square of the second.
_PYTHAGOREAN = {
    ("sin", "cos"): (1, -1), ("cos", "sin"): (1, -1), ("sec", "tan"): (1, 1),
    ("tan", "sec"): (-1, 1), ("csc", "cot"): (1, 1), ("cot", "csc"): (-1, 1),
}  # fmt: skip


def functions(line: Node, unknown: Node) -> list[Function]:
    parts = expansion.kernels(gap(line), unknown)
    return [
        part for part in parts if isinstance(part, Function) and part.name in tree.TRIGONOMETRIC
    ]


def _sin(angle: Node) -> Node:
    return Function("sin", angle)


def _cos(angle: Node) -> Node:
    return Function("cos", angle)


def _square(node: Node) -> Node:
    return tree.Power(node, tree.TWO)


def _twice(node: Node) -> Node:
    return tree.multiply(tree.TWO, *tree.factors_of(node))


def _scaled(angle: Node, factor: Fraction) -> Node:
    return written(expansion.times(expand(angle), [Term(factor)]))


def _using(line: Node, name: str, old: Node, new: Node) -> Rewrite:
    text = f"Use {name}, {inline(tree.Relation(old, new))}."
    return Rewrite(tree.substitute(line, old, new), text)


def _factors(term: Term) -> list[tuple[Node, int]]:
    return [(release(base), power) for base, power in term.factors]


def _replaced(terms: Terms, old: Terms, new: Node) -> Node:
    rest = [term for term in terms if term not in old]
    return tree.Relation(tree.add(new, *(written([term]) for term in rest)), tree.ZERO)


@rule("How does the function treat a negative angle?", "trigonometric identities")
def negative_angle(line: Node, unknown: Node) -> Rewrite | None:
    """sin(-x) → -sin x"""
    for function in functions(line, unknown):
        if isinstance(function.argument, tree.Negative):
            plain = Function(function.name, function.argument.operand)
            even = function.name in ("cos", "sec")
            return _using(line, "symmetry", function, plain if even else tree.Negative(plain))
    return None


@rule("Is this the expansion of the sine or cosine of a sum?", "compound angle identities")
def collapse_compound_angle(line: Node, unknown: Node) -> Rewrite | None:
    """sin 3x cos x - cos 3x sin x → sin 2x"""
    terms = gap(line)
    angles = dict.fromkeys(function.argument for function in functions(line, unknown))
    for a, b in combinations(sorted(angles, key=lambda a: -abs(_slope(a, unknown))), 2):
        for way in (tree.negate, lambda node: node):
            angle = tidied(tree.add(a, way(b)))
            sine = tree.add(tree.multiply(_sin(a), _cos(b)), way(tree.multiply(_cos(a), _sin(b))))
            cosine = tree.add(
                tree.multiply(_cos(a), _cos(b)), tree.negate(way(tree.multiply(_sin(a), _sin(b))))
            )
            for old, new in ((sine, _sin(angle)), (cosine, _cos(angle))):
                pattern = expand(old)
                for scale in (t.coefficient for t in terms if t.factors == pattern[0].factors):
                    found = expansion.times(pattern, [Term(scale)])
                    if all(term in terms for term in found):
                        result = _replaced(terms, found, _scaled(new, scale))
                        identity = inline(tree.Relation(old, new))
                        return Rewrite(result, f"Use the compound angle identity, {identity}.")
    return None


@rule("Can two of the terms be written as a product?", "sum-to-product identities")
def sum_to_product(line: Node, unknown: Node) -> Rewrite | None:
    """sin 3x + sin x → 2 sin 2x cos x"""
    terms = gap(line)
    single = [(t, own[0][0]) for t in terms if len(own := _factors(t)) == 1 and own[0][1] == 1]
    waves = [(t, f) for t, f in single if isinstance(f, Function) and f.name in ("sin", "cos")]
    if len(waves) != len(terms):
        return None
    waves.sort(key=lambda wave: -_slope(wave[1].argument, unknown))
    for (first, f), (second, g) in sorted(
        combinations(waves, 2), key=lambda pair: pair[1] != waves[-1]
    ):
        if f.name != g.name or abs(first.coefficient) != abs(second.coefficient):
            continue
        if len(terms) == 2 and f.argument == _scaled(g.argument, Fraction(2)):
            return None
        mean, spread = (
            _scaled(tree.add(f.argument, other), _HALF.coefficient)
            for other in (g.argument, tree.Negative(g.argument))
        )
        added = first.coefficient == second.coefficient
        number, parts = {
            ("sin", True): (2, (_sin(mean), _cos(spread))),
            ("sin", False): (2, (_cos(mean), _sin(spread))),
            ("cos", True): (2, (_cos(mean), _cos(spread))),
            ("cos", False): (-2, (_sin(mean), _sin(spread))),
        }[f.name, added]
        new = tidied(tree.multiply(rational(number), *parts))
        identity = inline(tree.Relation(tree.add(f, g if added else tree.Negative(g)), new))
        result = _replaced(terms, [first, second], _scaled(new, first.coefficient))
        return Rewrite(result, f"Use the sum-to-product identity, {identity}.")
    return None


@rule("Can every function have the same angle?", "double angle identities")
def expand_angle(line: Node, unknown: Node) -> Rewrite | None:
    """sin 2x → 2 sin x cos x, and sin(x + π/3) → sin x cos(π/3) + cos x sin(π/3)"""
    found = functions(line, unknown)
    slopes = [_slope(function.argument, unknown) for function in found]
    if len({function.argument for function in found}) < 2 or not all(slopes):
        return None
    if any(function.name not in ("sin", "cos") for function in found):
        return None
    unit = expansion.common_factor([Term(abs(slope)) for slope in slopes]).coefficient
    for function, slope in zip(found, slopes, strict=True):
        moving = _scaled(unknown, abs(slope))
        if function.argument != moving:
            shift = [term for term in expand(function.argument) if not term.degree(unknown)]
            if not shift:
                return None
            return _add_angles(line, function, _scaled(unknown, slope), written(shift))
    slope, function = max(zip(slopes, found, strict=True), key=lambda pair: pair[0])
    if slope / unit > 4:
        return None
    if slope / unit % 2:
        return _add_angles(line, function, _scaled(unknown, slope - unit), _scaled(unknown, unit))
    half = _scaled(unknown, slope / 2)
    others = [other for other in found if other != function]
    if function.name == "sin":
        new = _twice(tree.multiply(_sin(half), _cos(half)))
    elif others == [_sin(half)]:
        new = tree.add(tree.ONE, tree.Negative(_twice(_square(_sin(half)))))
    elif _sin(half) in others:
        new = tree.add(_square(_cos(half)), tree.Negative(_square(_sin(half))))
    else:
        new = tree.add(_twice(_square(_cos(half))), tree.Negative(tree.ONE))
    return _using(line, "the double angle identity", function, new)


def _add_angles(line: Node, function: Function, a: Node, b: Node) -> Rewrite:
    if function.name == "sin":
        new = tree.add(tree.multiply(_sin(a), _cos(b)), tree.multiply(_cos(a), _sin(b)))
    else:
        new = tree.add(
            tree.multiply(_cos(a), _cos(b)), tree.Negative(tree.multiply(_sin(a), _sin(b)))
        )
    return _using(line, "the compound angle identity", function, new)


def _slope(angle: Node, unknown: Node) -> Fraction:
    """Zero, unless the angle is a rational multiple of the unknown plus a constant."""
    moving = [term for term in expand(angle) if has(term.node(), unknown)]
    is_linear = len(moving) == 1 and moving[0].factors == ((unknown, 1),)
    return moving[0].coefficient if is_linear else Fraction()


def _pair(line: Node, unknown: Node) -> tuple[Node, Node, Node] | None:
    """The sine, the cosine and the angle, if the equation has these two functions alone."""
    found = expansion.kernels(gap(line), unknown)
    angle = found[0].children()[0] if found and isinstance(found[0], Function) else tree.ZERO
    return (_sin(angle), _cos(angle), angle) if set(found) == {_sin(angle), _cos(angle)} else None


@rule("Which identity links the squares of these functions?", "Pythagorean identities")
def pythagorean_identity(line: Node, unknown: Node) -> Rewrite | None:
    """2cos²x + sin x = 1 → 2(1 - sin²x) + sin x = 1"""
    found, terms = functions(line, unknown), gap(line)
    for (name, other_name), (number, multiple) in _PYTHAGOREAN.items():
        for function in (function for function in found if function.name == name):
            other = Function(other_name, function.argument)
            if other not in found or any(degree(term, function) % 2 for term in terms):
                continue
            square = written([Term(Fraction(multiple), ((tree.Held(other), 2),))])
            pair = [tree.integer(number), square]
            new = tree.add(*(pair if number > 0 else pair[::-1]))
            sides = (
                tree.add(*(_without_square(term, function, new) for term in expand(side)))
                for side in line.children()
            )
            text = f"Use the Pythagorean identity, {inline(tree.Relation(_square(function), new))}."
            return Rewrite(line.with_children(sides), text)
    return None


def _without_square(term: Term, function: Node, square: Node) -> Node:
    if not (power := degree(term, function)):
        return written([term])
    if term.coefficient < 0:
        return tree.Negative(_without_square(-term, function, square))
    rest = written([term * expansion.power_of(function, -power)])
    raised = square if power == 2 else tree.Power(square, tree.integer(power // 2))
    return raised if rest == tree.ONE else tree.multiply(*tree.factors_of(rest), raised)


@rule("What is the sine divided by the cosine?", "trigonometric identities")
def divide_by_cosine(line: Node, unknown: Node) -> Rewrite | None:
    """sin x = 2cos x → tan x = 2"""
    if not (pair := _pair(line, unknown)):
        return None
    sine, cosine, angle = pair
    sides = [expand(side) for side in line.children()]
    degrees = {degree(term, sine) + degree(term, cosine) for side in sides for term in side}
    if len(degrees) > 1 or all(degree(term, cosine) for term in gap(line)):
        return None

    def over_cosine(term: Term) -> Term:
        for part, power in (
            (Function("tan", angle), degree(term, sine)),
            (sine, -degree(term, sine)),
            (cosine, -degree(term, cosine)),
        ):
            term *= expansion.power_of(part, power)
        return term

    result = line.with_children(written([over_cosine(term) for term in side]) for side in sides)
    divisor = inline(written([expansion.power_of(cosine, degrees.pop())]))
    reason = "No solution is lost: where it is zero, the equation is false."
    return Rewrite(result, f"Divide both sides by {divisor}. {reason}")


@rule("Which identity has the product of a sine and a cosine?", "double angle identities")
def product_to_double_angle(line: Node, unknown: Node) -> Rewrite | None:
    """4 sin x cos x = 1 → 2 sin 2x = 1"""
    if not (pair := _pair(line, unknown)):
        return None
    sine, cosine, angle = pair
    sides = [expand(side) for side in line.children()]
    if any(degree(term, sine) != degree(term, cosine) for side in sides for term in side):
        return None
    double = _sin(_scaled(angle, Fraction(2)))
    swap = _HALF * expansion.power_of(double)
    swap *= expansion.power_of(sine, -1) * expansion.power_of(cosine, -1)
    result = line.with_children(
        written([term * swap ** degree(term, sine) for term in side]) for side in sides
    )
    identity = inline(tree.Relation(tree.multiply(tree.TWO, sine, cosine), double))
    return Rewrite(result, f"Use the double angle identity, {identity}.")


@rule("A sine plus a cosine of one angle is a single wave.", "harmonic form")
def single_wave(line: Node, unknown: Node, degrees: bool) -> Rewrite | None:
    """sin x + cos x = 1 → √2 sin(x + π/4) = 1"""
    if not (pair := _pair(line, unknown)):
        return None
    sine, cosine, angle = pair
    terms = gap(line)
    if any(degree(term, sine) + degree(term, cosine) > 1 for term in terms):
        return None
    if sign(written(expansion.coefficient(terms, sine))) == -1:
        terms = [-term for term in terms]
    a, b = (written(expansion.coefficient(terms, part)) for part in (sine, cosine))
    size = tidied(tree.Root(tidied(tree.add(_square(a), _square(b)))))
    if (shift := principal_angle("tan", tidied(tree.Quotient(b, a)), degrees)) is None:
        return None
    wave = _sin(tree.add(*tree.terms_of(angle), shift))
    rest = written([-term for term in terms if not has(term.node(), unknown)])
    text = (
        r"Write $a\sin\theta + b\cos\theta$ as $R\sin(\theta + \alpha)$, where "
        r"$R = \sqrt{a^2 + b^2}$ and $\tan\alpha = \frac{b}{a}$."
    )
    return Rewrite(tree.Relation(tree.multiply(*tree.factors_of(size), wave), rest), text)


@rule("Each of these functions can be written with the others.", "trigonometric identities")
def write_with_sine_and_cosine(line: Node, unknown: Node) -> Rewrite | None:
    """tan x → sin x/cos x"""
    found = functions(line, unknown)
    only_tangents = {(f.name, f.argument) for f in found} == {
        (name, f.argument) for name in ("tan", "cot") for f in found[:1]
    }

    def plain(part: Node) -> Node:
        if not isinstance(part, Function) or part not in found or part.name in ("sin", "cos"):
            return part
        if part.name in ("sec", "csc") or (only_tangents and part.name == "cot"):
            return tree.Quotient(tree.ONE, Function(RECIPROCALS[part.name], part.argument))
        top, bottom = (_sin, _cos) if part.name == "tan" else (_cos, _sin)
        return part if only_tangents else tree.Quotient(top(part.argument), bottom(part.argument))

    if (result := tree.transform(line, plain)) == line:
        return None
    return Rewrite(
        result, f"Write everything with {'tangents' if only_tangents else 'sines and cosines'}."
    )
