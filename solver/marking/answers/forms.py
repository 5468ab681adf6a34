"""Whether an answer with the right value is finished, and in a form that the question allows."""

import cmath
import math
import re
from collections.abc import Callable

from solver.marking.answers.asked import Asked
from solver.marking.sameness import value_of
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.maths.terms import as_rational, as_term
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.expressions.forms import in_form
from solver.topics.expressions.problems import Express, Form
from solver.topics.expressions.rules.logarithms import rational_value

Test = Callable[[Node], bool]


def lone_number(node: Node) -> tree.Number | None:
    """The digits of 3.2, of -3.2 m/s and of 3.2 × 10⁵ J."""
    match node:
        case tree.Number():
            return node
        case tree.Negative(inner) | tree.Degrees(inner) | tree.Percent(inner):
            return lone_number(inner)
        case tree.Product((first, *rest)) if all(map(_only_scales, rest)):
            return lone_number(first)
    return None


def _only_scales(factor: Node) -> bool:
    if isinstance(factor, tree.Power):
        return tree.as_integer(factor.base) == 10
    return isinstance(factor, Symbol) and factor.name.startswith("U_")


def is_solved(region: Node) -> bool:
    """As x < 4 is, and 3x < 12 is not."""
    links = (part for part in tree.walk(region) if isinstance(part, tree.Relation | tree.Chain))
    sides = (side for link in links for side in link.children())
    return all(isinstance(side, Symbol) or not tree.symbols(side) for side in sides)


def _has(kind: type[Node]) -> Test:
    return lambda node: any(isinstance(part, kind) for part in tree.walk(node))


def _in(form: Form) -> Test:
    return lambda node: in_form(Express(node, form), node)


def _has_no_decimal(node: Node) -> bool:
    return not any(isinstance(part, tree.Number) and part.places for part in tree.walk(node))


def _whole_factor(node: Node) -> int:
    """The 75 of 75π, and the 2 of 6a + 4b."""
    match node:
        case tree.Negative(inner):
            return _whole_factor(inner)
        case tree.Product(factors):
            return math.prod(map(_whole_factor, factors))
        case tree.Sum(terms):
            return math.gcd(*map(_whole_factor, terms))
    return tree.as_integer(node) or 1


def _in_lowest_terms(node: Node) -> bool:
    shares = (p.children() for p in tree.walk(node) if isinstance(p, tree.Quotient | tree.Ratio))
    wholes = (map(_whole_factor, parts) for parts in shares)
    if any(
        math.gcd(p.numerator, p.denominator) > 1
        for p in tree.walk(node)
        if isinstance(p, tree.Mixed)
    ):
        return False
    if isinstance(node, tree.Ratio) and (_has(tree.Quotient)(node) or not _has_no_decimal(node)):
        return False
    return all(math.gcd(*numbers) == 1 for numbers in wholes)


def _is_simplified(node: Node) -> bool:
    """Brackets and negative powers are a matter of taste, but 6/8 and √8 are not."""
    roots = (p for p in tree.walk(node) if isinstance(p, tree.Root) and not tree.symbols(p))
    return _in_lowest_terms(node) and all(map(_in(Form.SIMPLEST), roots))


def _is_collected(node: Node) -> bool:
    """Each vector stands once, as in (6a + 4b)/7."""
    letters = [part for part in tree.walk(node) if isinstance(part, Symbol)]
    return len(letters) == len(set(letters)) and _in_lowest_terms(node)


def _is_rationalised(node: Node) -> bool:
    below = (part.denominator for part in tree.walk(node) if isinstance(part, tree.Quotient))
    return not any(map(_has(tree.Root), below))


def _has_positive_indices(node: Node) -> bool:
    powers = (part for part in tree.walk(node) if isinstance(part, tree.Power))
    return not any(isinstance(power.exponent, tree.Negative) for power in powers)


def _has_no_brackets(node: Node) -> bool:
    return not any(map(_has(tree.Sum), tree.terms_of(node)))


def _has_whole_numbers(node: Node) -> bool:
    return _has_no_decimal(node) and not _has(tree.Quotient)(node)


def _has_bare_letters_in_squares(node: Node) -> bool:
    """As 4(x - 2)² has, and (2x - 4)² has not."""
    bases = (part.base for part in tree.walk(node) if isinstance(part, tree.Power))
    terms = (term for base in bases for term in tree.terms_of(base))
    return all(isinstance(term, Symbol) or not tree.symbols(term) for term in terms)


def _is_one_fraction(node: Node) -> bool:
    return _has(tree.Quotient)(node) and not isinstance(node, tree.Sum)


def differs_in_taste(node: Node) -> bool:
    """Some schools count 3x⁻², 1/√2 and 2(x + 3) as simplified, and some do not."""
    is_factored = (
        isinstance(node, tree.Product) and _has(tree.Sum)(node) and _in(Form.FACTORED)(node)
    )
    return is_factored or not (_has_positive_indices(node) and _is_rationalised(node))


def _without_degrees(node: Node) -> Node:
    return tree.transform(node, lambda n: n.children()[0] if isinstance(n, tree.Degrees) else n)


def is_worked_out(node: Node) -> bool:
    """No arithmetic is left to do, and no like terms to collect."""
    match node:
        case tree.Negative(tree.Negative()):
            return False
        case tree.Quotient(top, tree.Number(by)) if by > 1 and _whole_factor(top) % by == 0:
            return False  # 144π/2
    if lone_number(node) or isinstance(node, tree.Mixed | tree.Recurring | tree.Percent):
        return True
    match node:
        case tree.Quotient(_, bottom, inline=False) if not tree.symbols(node):
            is_done = (rational_value(node) or 0.5) % 1 != 0 and not _has(tree.Quotient)(bottom)
            is_done &= _has_no_decimal(node)
        case tree.Sum(terms):
            kinds = [term.factors for each in terms if (term := as_term(_without_degrees(each)))]
            is_done = len(set(kinds)) == len(kinds)
        case tree.Power(tree.Product() | tree.Power(), _) | tree.Derivative() | tree.Integral():
            is_done = False
        case tree.Product(parts):
            factors = [factor for part in parts for factor in tree.factors_of(part)]
            bases = (f.base if isinstance(f, tree.Power) else f for f in factors)
            letters = [base for base in bases if not isinstance(base, tree.Sum)]
            numbers = sum(as_rational(_without_degrees(factor)) is not None for factor in factors)
            is_done = numbers < 2 and len(set(letters)) == len(letters)
        case tree.Negative() | tree.Degrees():
            is_done = True
        case _:
            is_done = not node.children() or rational_value(node) is None
    return is_done and all(map(is_worked_out, node.children()))


_TO = r"\b(?:as|to|into|in|using) (?:an? |its |the )?"
AS_A_FRACTION = rf"{_TO}(?:\w+ |top-heavy )?fraction|what fraction"
AS_A_PERCENTAGE = rf"{_TO}percent|[Ww]hat percent"
_AS_A_LINE = r"y ?= ?[am]x ?\+ ?[bc]|slope.intercept"
_FORMS: dict[str, Test] = {
    rf"{_TO}(?:standard (?:index )?form|scientific notation)": _in(Form.SCIENTIFIC),
    AS_A_FRACTION: _is_one_fraction,
    rf"{_TO}mixed": _has(tree.Mixed),
    rf"{_TO}(?:decimal|ordinary number|whole number|integer)(?! place)": _in(Form.DECIMAL),
    AS_A_PERCENTAGE: lambda node: _has(tree.Percent)(node) or bool(lone_number(node)),
    rf"{_TO}radians": lambda node: not _has(tree.Degrees)(node),
    rf"{_TO}degrees": lambda node: tree.PI not in tree.walk(node),
    rf"{_TO}(?:single )?power": lambda node: isinstance(node, tree.Power),
    rf"{_TO}(?:index form|index notation|product of powers)": _has(tree.Power),
    r"product of (?:its |powers of )*prime|prime factori[sz]ation": _in(Form.PRIMES),
    r"single log|condense|\bform \W*(?:log|ln)": lambda node: (
        _in(Form.ONE_LOGARITHM)(node) and not ((number := lone_number(node)) and number.places)
    ),
    r"partial fractions": _in(Form.PARTIAL_FRACTIONS),
    r"complet\w+ (?:the )?square|vertex form|[a-z]\) ?(?:\^2|²) ?[-+] ?[a-z]\b": (
        _in(Form.COMPLETED_SQUARE)
    ),
    r"\bform \W*[a-z]?\([a-z] ?[-+] ?[a-z]\)": _has_bare_letters_in_squares,
    r"\b1 ?: ?[a-z]\b": lambda node: tuple(node.children())[:1] == (tree.ONE,),
    r"\b[a-z] ?: ?1\b": lambda node: tuple(node.children())[-1:] == (tree.ONE,),
    r"(?:write|form|set up)(?: down)? an (?:equation|inequality)": lambda node: not is_solved(node),
    r"as an inequality": lambda node: _has(tree.Relation)(node) or _has(tree.Chain)(node),
    r"\bform [a-z] ?(?:√|\\?sqrt)": _is_simplified,
    r"in terms of \W*mathbf": _is_collected,
    r"radical form|surd form": _has(tree.Root),
    r"rationali[sz]e|rational denominator": _is_rationalised,
    r"positive (?:ind|exponent|power)": _has_positive_indices,
    r"simplest|lowest terms|simplif|\breduce\b|\bcancel": _is_simplified,
    r"factori[sz]e|^factor\b|factored form": _in(Form.FACTORED),
    r"expand\b|multiply out|(?:without|remove the) (?:brackets|parentheses)": _has_no_brackets,
    _AS_A_LINE: _has_no_brackets,
    r"\bform [^.,]*= ?0\b": lambda node: (
        isinstance(node, tree.Relation) and tree.ZERO in node.children()
    ),
    r"\bare (?:\w+ )?(?:integers|whole numbers)|integer coefficients": _has_whole_numbers,
}
# These leave open which form the answer takes.
_GENERAL = {_is_simplified, _has_whole_numbers}
_EXACTLY = re.compile(
    r"\bexact\b|exactly\W*$|(?:in terms|multiple) of (?:\$?\\?pi|π|e\b|ln)|surd|do not round"
    r"|rationali[sz]e|\bsimplify\b[^.?]*(?:√|sqrt)",
    re.IGNORECASE,
)
_A_FORM = re.compile(
    r"the form\b|(?<=\w )form\b(?! an?\b)|notation|denominator|numerator"
    r"|\bin terms of (?![a-zπ]\b|\W*pi)"
    r"|\b(?:write|express|give|leave|rewrite)\b[^.?]*\b(?:as|using|without)\b",
    re.IGNORECASE,
)
_IN_DETAIL = re.compile(
    r"as a (?:single )?power of|fraction (?:out of|over|with a)|(?:a|de)scending powers"
    r"|^(?:share|divide|split)\b.* ratio",
    re.IGNORECASE,
)
_TO_WORK_OUT = re.compile(
    r"\b(?:work out|add|subtract|multiply|divide|differentiate|calculate|evaluate|compute|solve"
    r"|simplify|expand|collect|value of|what is [-0-9(])",
    re.IGNORECASE,
)
# What a question may ask of the way an answer is typed, which is lost once it is read.
_SPELLINGS = {
    r"terms of \W*(?:mathbf\W)?i\W+(?:and\W+)?(?:mathbf\W)?j": r".*[ijk].*",
    r"\bequation\b.*\bform \W*y ?=|\bform \W*y ?= ?[am]x ?\+": r".*=.*",
    r"\bin words": r"\D+",
    r"\b(?:in|using) (?:figures|digits|numerals)": r".*\d.*",
    r"(?:three|3).(?:figure|digit) bearing": r"\D*\d{3}.*",
    r"\bin (?:pounds|dollars|euros|[£€])": r"(?![\d.]+ ?(?:p|pence|c|cents?)$).*",
    r"\bin (?:pence|cents)": r"[^£$€]*",
    r"\bin(?:to)? (?:hours|minutes|feet|years|weeks|days) and": r".*\d\D*[ :a-z]\d.*",
}


def is_spelt_as_asked(given: str, expected: str, asked: Asked) -> bool:
    return all(
        re.fullmatch(spelling, given) or not re.fullmatch(spelling, expected)
        for phrase, spelling in _SPELLINGS.items()
        if re.search(phrase, asked.demands, re.IGNORECASE)
    )


def compare_form(mine: Node, key: Node, asked: Asked) -> Outcome:
    """If neither has a form that the question names, the phrase was about something else."""
    if not asked.question or (mine == key and not asked.rounding):
        return RIGHT
    is_rounded = lone_number(mine) or not _has_no_decimal(mine)
    if (
        is_rounded
        and _EXACTLY.search(asked.question)
        and not (asked.rounding or _is_exactly(mine, key))
    ):
        return wrong("form")
    tests = [
        has_form
        for phrase, has_form in _FORMS.items()
        if re.search(phrase, asked.demands, re.IGNORECASE) and any(map(has_form, (key, mine)))
    ]
    if not all(has_form(mine) for has_form in tests):
        return wrong("form")
    if re.search(_AS_A_LINE, asked.demands) and _in_lowest_terms(key) > _in_lowest_terms(mine):
        return Outcome(None, "form")  # Not every teacher takes a gradient of -10/4.
    if "circle" in asked.question:
        mine = _with_radius_squared(mine)
    if is_worked_out(key) and not is_worked_out(mine):
        return wrong("unfinished") if tests or _TO_WORK_OUT.search(asked.demands) else UNSURE
    if _IN_DETAIL.search(asked.demands) and _differs_in_detail(mine, key):
        return wrong("form")
    if "equation" in asked.demands and len(tree.symbols(key)) == 1 and not is_solved(key):
        return RIGHT if _shape(mine) == _shape(key) else UNSURE  # 2x = 6 may not be the story's
    if _is_simplified in tests and _size(mine) > _size(key) + 2 and tree.symbols(mine):
        return UNSURE  # something in it may still cancel
    if set(tests) <= _GENERAL and _A_FORM.search(re.sub("simplest form", "", asked.demands)):
        return RIGHT if _shape(mine) == _shape(key) else UNSURE
    return RIGHT


def _with_radius_squared(node: Node) -> Node:
    """A circle's equation is finished when it ends on 3², as it is when it ends on 9."""
    match node:
        case tree.Relation(tree.Sum() as left, tree.Power(tree.Number(radius), tree.TWO), "="):
            return tree.Relation(left, tree.Number(radius**2))
    return node


def _differs_in_detail(mine: Node, key: Node) -> bool:
    """Two powers, fractions, shares or sums of one value, whose parts are not the same."""
    ones, others = ([as_rational(p) or _shape(p) for p in node.children()] for node in (mine, key))
    return type(mine) is type(key) and ones != others


def _is_exactly(mine: Node, key: Node) -> bool:
    """As 0.5 is 1/2. A key in decimals may itself be rounded."""
    first, second = value_of(mine), value_of(key)
    return not _has_no_decimal(key) or bool(
        first is not None and second is not None and cmath.isclose(first, second)
    )


def _size(node: Node) -> int:
    return len(list(tree.walk(node)))


def _shape(node: Node) -> str:
    """The same for two ways of writing that differ only in the order of terms or factors."""
    if isinstance(node, tree.Negative):
        return _shape(node.operand)
    parts = [_shape(child) for child in node.children()]
    if isinstance(node, tree.Sum | tree.Product):
        parts.sort()
    return f"{type(node).__name__}{parts}" if parts else repr(getattr(node, "value", node))
