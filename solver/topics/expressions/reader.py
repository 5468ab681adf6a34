"""Turns a request into a problem, if every part of the request has a place in it."""

import re
from dataclasses import replace

from solver.errors import Mismatch, Unsolved
from solver.maths import numeric
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions import assumptions
from solver.topics.expressions.forms import in_form
from solver.topics.expressions.methods.express import has_power_of_ten
from solver.topics.expressions.patterns import read_pattern
from solver.topics.expressions.polynomials import expanded, letters_of
from solver.topics.expressions.problems import Express, FindCommon, Form, Measure, Summarise
from solver.topics.expressions.request import ExpressionRequest, read_request
from solver.topics.expressions.rules.logarithms import as_log
from solver.topics.expressions.rules.numbers import scientific_parts
from solver.topics.expressions.rules.rational import is_polynomial, top_and_bottom
from solver.topics.expressions.rules.series import first_and_ratio
from solver.topics.expressions.vector_reader import is_about_vectors, read_vectors
from solver.topics.problem import Context, Problem

_MATHS = (
    tree.Number, tree.Mixed, tree.Recurring, tree.Symbol, tree.Constant, tree.Negative, tree.Sum,
    tree.Product, tree.Quotient, tree.Power, tree.Root, tree.Absolute, tree.Factorial,
    tree.Percent, tree.Degrees, tree.Choose, tree.Function, tree.Log, tree.Summation,
)  # fmt: skip
_OF_NUMBERS = (
    Form.DECIMAL, Form.MIXED, Form.PERCENT, Form.SCIENTIFIC, Form.PRIMES, Form.DIVISORS,
    Form.DEGREES, Form.RADIANS,
)  # fmt: skip
_NOTATIONS = {Form.DECIMAL, Form.FRACTION, Form.MIXED, Form.PERCENT, Form.SCIENTIFIC}
_OF_QUOTIENTS = (Form.DIVIDED, Form.REMAINDER, Form.PARTIAL_FRACTIONS)
_ROUNDED = (Form.SIMPLEST, Form.DECIMAL, Form.PERCENT, Form.SCIENTIFIC, Form.DEGREES, Form.RADIANS)
_BRACKETED_DIGITS = re.compile(r"-?[0-9]*\.[0-9]+\([0-9]+\)")
_SPREAD = {Measure.VARIANCE, Measure.DEVIATION}
_QUARTILES = {Measure.LOWER_QUARTILE, Measure.UPPER_QUARTILE, Measure.INTERQUARTILE_RANGE}


def read(question: str, context: Context) -> Problem:
    if pattern := read_pattern(question):
        return pattern
    request = read_request(question)
    if not request.subjects:
        raise Unsolved("I can't find a calculation or an equation in that.")
    factors_out = request.choices("common") == ["factor"] and "FACTORED" in request.choices("form")
    if is_about_vectors(request):
        problem: Problem = read_vectors(request)
    elif request.choices("measure"):
        problem = _summary(request)
    elif request.choices("common") and not factors_out:
        problem = _common(request)
    else:
        problem = _expression(request, context)
    return replace(problem, guesses=(*request.wording.guesses, *problem.guesses))


def _items(request: ExpressionRequest) -> list[Node]:
    lists = (tree.Listing, tree.Tuple, tree.Set, tree.AllOf)
    nodes = [maths.node for maths in request.subjects]
    if sum(isinstance(node, tree.Tuple | tree.Set) for node in nodes) > 1:
        raise Unsolved("That is more than one list.")
    return [item for n in nodes for item in (n.children() if isinstance(n, lists) else [n])]


def _only_asks_for(request: ExpressionRequest, table: str) -> None:
    tables = {"operation", "apply", "form", "angles", "common", "measure"} - {table}
    others = {choice for each in tables for choice in request.choices(each)}
    if others - {"PRIMES", "DECIMAL"} or request.values:
        raise request.refusal("it asks for more than one thing")
    if set(request.words_between(request.subjects[0], request.subjects[-1])) - {"and"}:
        raise Unsolved("That is more than a list.")  # "the mean of 1 to 9"


def _common(request: ExpressionRequest) -> FindCommon:
    _only_asks_for(request, "common")
    items, asked = _items(request), request.choices("common")
    if len(asked) > 1:
        raise request.refusal("ask for the common factor and the common multiple one at a time")
    if asked == ["factor"] and len(items) == 1:
        items = list(tree.terms_of(items[0]))
    if asked == ["denominator"]:
        items = [top_and_bottom(item)[1] for item in items]
    terms = [expanded(item) if is_polynomial(item) else None for item in items]
    whole = all(each and all(term.coefficient.denominator == 1 for term in each) for each in terms)
    if len(items) < 2 or not whole or any(_has(item, tree.Root, tree.Constant) for item in items):
        raise request.refusal("that needs two or more whole numbers or polynomials, none zero")
    return FindCommon(tuple(items), asked != ["factor"], request.other_method)


def _has(node: Node, *kinds: type[Node]) -> bool:
    return any(isinstance(part, kinds) for part in tree.walk(node))


def _summary(request: ExpressionRequest) -> Summarise:
    _only_asks_for(request, "measure")
    data, measures = _items(request), [Measure[name] for name in request.choices("measure")]
    if len(data) < 2 or any(_has(item, tree.Sum, tree.Percent) for item in data):
        raise Unsolved("That needs a list of numbers.")
    try:
        for item in data:
            numeric.exact(item, {})
    except numeric.NoValue:
        raise Unsolved("That needs a list of numbers.") from None
    guesses = []
    if _SPREAD & set(measures) and request.says("sample") == request.says("population"):
        guesses.append("I took the data to be the whole population. Say “sample” if it is not.")
    if _QUARTILES & set(measures):
        guesses.append("Books differ on quartiles. I took the median of each half of the data.")
    if request.says("form.DECIMAL") and not request.rounding:
        guesses.append("I kept the exact value. For a decimal, say how many places.")
    sample = request.says("sample") and not request.says("population")
    return Summarise(tuple(data), tuple(measures), sample, request.rounding, guesses=tuple(guesses))


def _subject(request: ExpressionRequest) -> Node:
    """The one expression, or the two that the words join."""
    nodes = [maths.node for maths in request.subjects]
    operations = request.choices("operation")
    if len(nodes) > 1:
        between = request.words_between(*request.subjects[:2])
        if len(nodes) > 2 or len(operations) != 1 or len(between) != 1 or request.respelt:
            raise request.wording.refusal(
                "I can't solve this one: I can take only one calculation or equation at a time.",
                request.subjects[1].piece.place,
            )
        return _joined(request, operations[0], between[0], *nodes)
    if request.says("from") and not request.choices("common") + request.choices("form"):
        raise request.refusal("I can't tell what is taken from what")
    return nodes[0]


def _joined(
    request: ExpressionRequest, operation: str, word: str, first: Node, second: Node
) -> Node:
    if operation in ("add", "subtract") and _has(tree.Sum((first, second)), tree.Percent):
        raise Unsolved("That is a percentage change, not a sum.")
    match operation, word:
        case "add", "to" if request.has_word("sum", "total", "numbers", "all", "up"):
            raise request.refusal("for the sum of a run of numbers, write 1 + 2 + ... + 10")
        case "add", "and" | "to" | "added to":
            return tree.Sum((first, second))
        case "subtract", "from":
            return tree.Sum((second, tree.Negative(first)))
        case "subtract", "and" if not request.has_word("between") or _is_larger(first, second):
            return tree.Sum((first, tree.Negative(second)))
        case "subtract", "and" if _is_larger(second, first):
            return tree.Sum((second, tree.Negative(first)))
        case "multiply", "and" | "by":
            return tree.Product((first, second))
        case "divide", "is divided by" if request.has_word("quotient") and all(
            tree.as_integer(part) is not None for part in (first, second)
        ):
            raise request.refusal("that may want a whole quotient and a remainder")
        case "divide", "and" | "by" | "divided by" | "is divided by":
            return tree.Quotient(first, second, inline=True)
    raise request.refusal("I can't tell how the two parts are joined")


def _is_larger(first: Node, second: Node) -> bool:
    return (numeric.real_value(tree.Sum((first, tree.Negative(second)))) or 0) > 0


def _applied(request: ExpressionRequest, node: Node) -> Node:
    match request.choices("apply"):
        case []:
            return node
        case ["square"] if isinstance(node, tree.Power) and isinstance(node.base, tree.Sum):
            if node.exponent == tree.TWO:
                return node  # "square the binomial (x + 1)²" only describes it
        case ["reciprocal"] if not isinstance(node, tree.Sum):
            return tree.Quotient(tree.ONE, node, inline=True)
        case ["opposite"] if not isinstance(node, tree.Sum):
            return tree.Negative(node)
        case ["size"] if tree.IMAGINARY in tree.walk(node) or not isinstance(node, tree.Sum):
            return tree.Absolute(node)
    raise Unsolved("I can't tell what that is to be done to.", understood=0.5)


def _readable(request: ExpressionRequest, node: Node) -> Node:
    node = assumptions.as_series(node) or node
    if isinstance(node, tree.AnyOf | tree.AllOf | tree.Listing | tree.Phrase):
        raise request.refusal("it looks like a list. For a decimal, use a point, as in 1.5")
    for part in tree.walk(node):
        if isinstance(part, tree.PlusMinus):
            raise request.refusal("it has ± in it. Ask about each sign in turn")
        if not isinstance(part, _MATHS) or part == tree.DOTS:
            raise Unsolved("That is not an expression that I can simplify.")
    endless = isinstance(node, tree.Summation) and node.upper == tree.INFINITY
    series = first_and_ratio(node) if isinstance(node, tree.Summation) and endless else None
    if tree.INFINITY in tree.walk(node) and not (series and abs(series[1]) < 1):
        raise Unsolved("I can add an endless series only if it is geometric and converges.")
    return node


def _expression(request: ExpressionRequest, context: Context) -> Express:
    node = _readable(request, _applied(request, _subject(request)))
    if not request.values.keys() <= tree.symbols(node) or isinstance(node, tree.Symbol):
        raise Unsolved("That is an equation, not an expression.")
    values = tuple((letter, _readable(request, value)) for letter, value in request.values.items())
    if any(tree.symbols(value) & request.values.keys() for _, value in values):
        raise Unsolved("One of those values depends on another.")
    problem = Express(node, values=values, rounding=request.rounding)
    missing = tree.symbols(node) - request.values.keys()
    missing -= {letter for _, value in values for letter in tree.symbols(value)}
    if values and missing and not request.says("simplify"):
        names = " and ".join(sorted(letter.name for letter in missing))
        raise request.refusal(f"it needs a value for {names} too")
    problem = replace(problem, form=_form(request, problem.with_values))
    problem = _with_signs(request, _with_angles(request, problem, context))
    has_root_of_negative = any(
        isinstance(part, tree.Root) and (numeric.real_value(part.radicand) or 0) < 0
        for part in (tree.walk(node) if _expects_i(request) else ())
    )
    synthetic = request.says("synthetic")
    problem = replace(
        problem, imaginary=has_root_of_negative, synthetic=synthetic, method=request.other_method
    )
    _refuse_what_does_not_fit(request, problem)
    return problem


def _expects_i(request: ExpressionRequest) -> bool:
    return any(map(request.says, ("imaginary", "in_terms_of", "standard_form")))


def _wants_only_the_quotient(request: ExpressionRequest, node: Node) -> bool:
    is_said = request.has_word("quotient") and request.has_word("divided")
    is_by_letters = isinstance(node, tree.Quotient) and bool(tree.symbols(node.denominator))
    return is_said and is_by_letters and not request.has_word("remainder")


def _form(request: ExpressionRequest, node: Node) -> Form:
    letters = bool(_free_letters(node))
    forms = [Form[name] for name in request.choices("form")]
    if request.choices("common"):
        forms = [Form.COMMON_FACTOR, *(form for form in forms if form is not Form.FACTORED)]
    if _wants_only_the_quotient(request, node) and set(forms) <= {Form.DIVIDED}:
        divisor = expanded(node.children()[1]) or []
        if len(divisor) < 2 or len(tree.symbols(node)) > 1 or not expanded(node.children()[0]):
            raise request.refusal("that may want a whole quotient and a remainder")
        return Form.QUOTIENT
    if request.says("synthetic") and not forms:
        return Form.DIVIDED
    if forms[-2:] == [Form.FRACTION, Form.MIXED] and request.has_word("or"):
        return Form.MIXED
    if len(forms) == 2 and set(forms) <= _NOTATIONS and _is_conversion(request, "form."):
        if forms[0] is Form.PERCENT and not _has(node, tree.Percent):
            raise request.refusal("write the percentage with its % sign")
        forms = forms[1:]  # "write the decimal 0.4 as a fraction" names what it has, too
    if forms == [Form.PERCENT] and not request.has_word("as", "to", "in", "into", "what"):
        raise Unsolved("That asks about a percentage, not for a number to be written as one.")
    if Form.FRACTION in forms and _BRACKETED_DIGITS.fullmatch(request.subjects[0].piece.text):
        raise Mismatch(
            r"I can't solve this one: put a bar on digits that recur, as in 0.1\overline{6}."
        )
    if request.choices("operation") and {Form.PRIMES, Form.DIVISORS} & set(forms):
        raise request.refusal("it asks for more than the factors")
    match forms:
        case [Form.FACTORED] | [Form.FACTORED, Form.PRIMES] if not letters:
            return Form.PRIMES
        case [Form.FACTORED] if isinstance(node, tree.Quotient) and request.says("simplify"):
            return Form.SIMPLEST
        case [Form.REMAINDER] if letters and request.has_word("quotient"):
            return Form.DIVIDED
        case [Form.DIVISORS] if letters:
            return Form.FACTORED
        case [Form.EXPANDED] if isinstance(node, tree.Summation):
            return Form.SIMPLEST
        case [Form.DIVIDED] if not letters:
            raise Unsolved("I can do long division only on polynomials.", understood=0.5)
        case [Form.POWER] if _has(node, tree.Function) and request.has_word("not"):
            return Form.SIMPLEST
        case [Form.FRACTION] if letters:
            return Form.SIMPLEST
        case [form]:
            return form
        case []:
            return _implied_form(request, node, letters)
    raise request.refusal("it asks for more than one form of answer")


def _implied_form(request: ExpressionRequest, node: Node, letters: bool) -> Form:
    if letters:
        if as_log(node) and (request.says("describing") or request.has_word("rewrite")):
            return Form.SIMPLEST if request.has_word("simplify") else Form.EXPANDED
        asks = "divide" in request.choices("operation") and not request.says("simplify")
        return Form.DIVIDED if asks and _is_long_division(node) else Form.SIMPLEST
    size = node.operand if isinstance(node, tree.Negative) else node
    terms = (t.operand if isinstance(t, tree.Negative) else t for t in tree.terms_of(node))
    if request.rounding and all(isinstance(term, tree.Percent) for term in terms):
        return Form.PERCENT
    if request.rounding and _has(node, tree.Degrees) and not _has(node, tree.Function):
        return Form.SIMPLEST if request.choices("angles") else Form.DEGREES
    numbers = [f for factor in tree.factors_of(size) for f in tree.factors_of(factor)]
    is_one_number = scientific_parts(node) is not None and len(numbers) <= 2
    if request.says("standard_form") and not _has(node, tree.Constant, tree.Root):
        converts_back = is_one_number and in_form(Express(node, Form.SCIENTIFIC), node)
        return Form.DECIMAL if converts_back else Form.SCIENTIFIC
    if has_power_of_ten(node) and not request.rounding and not _has(node, tree.Constant, tree.Log):
        return Form.DECIMAL if is_one_number else Form.SCIENTIFIC
    return Form.SIMPLEST


def _is_long_division(node: Node) -> bool:
    if not isinstance(node, tree.Quotient) or not all(map(is_polynomial, node.children())):
        return False
    top, bottom = (expanded(side) or [] for side in node.children())
    if len(top) < 2 or not bottom or _has(node, tree.Root, tree.Constant):
        return False
    degrees = [max(sum(n for _, n in t.factors) for t in side) for side in (top, bottom)]
    return len(bottom) == 1 or (
        len(letters_of(top + bottom)) == 1 and degrees[0] + node.inline > degrees[1]
    )


def _free_letters(node: Node) -> set[tree.Symbol]:
    indices = {part.index for part in tree.walk(node) if isinstance(part, tree.Summation)}
    return tree.symbols(node) - indices


def _with_angles(request: ExpressionRequest, problem: Express, context: Context) -> Express:
    """A unit belongs to the angles in the question or, if there are none, to the answer."""
    units, node = request.choices("angles"), problem.expression
    functions = {part.name for part in tree.walk(node) if isinstance(part, tree.Function)}
    outermost = node.name if isinstance(node, tree.Function) else ""
    if functions & set(tree.TRIGONOMETRIC) and not outermost.startswith("arc"):
        if len(units) > 1:
            raise request.refusal("it names both degrees and radians")
    elif units or (outermost.startswith("arc") and context.conventions.angles):
        wanted = units[-1] if units else context.conventions.angles
        if len(units) > 1 and not _is_conversion(request, "angles."):
            raise request.refusal("I can't tell which unit the angle is in")
        if units[:1] == ["degrees"] and wanted == "radians" and not _has(node, tree.Degrees):
            node = tree.Degrees(node)
        elif len(units) == 1 and not _has(node, tree.Degrees, tree.Constant, tree.Function):
            raise request.refusal("I can't tell which unit the angle is in")
        if problem.form not in (Form.SIMPLEST, Form.DECIMAL):
            raise request.refusal("it asks for more than one form of answer")
        problem = replace(problem, form=Form.DEGREES if wanted == "degrees" else Form.RADIANS)
    unit = units[0] if units else context.conventions.angles
    node, guesses = assumptions.with_angle_unit(node, unit)
    if problem.values and assumptions.with_angle_unit(problem.with_values, None)[1]:
        node, guesses = assumptions.with_angle_unit(problem.with_values, unit)
        problem = replace(problem, values=())
    return replace(problem, expression=node, guesses=tuple(guesses))


def _is_conversion(request: ExpressionRequest, table: str) -> bool:
    """Whether the first of two choices from a table is joined to the second by "to" or "as"."""
    said = request.wording.instructions
    first, *_, last = (i for i, each in enumerate(said) if (each.meaning or "").startswith(table))
    words = {
        word for each in said[first + 1 : last + 1] for word in each.words.text.lower().split()
    }
    return bool(words & {"to", "in", "into", "as"}) and not words & {"and", "or", "then"}


def _with_signs(request: ExpressionRequest, problem: Express) -> Express:
    node, guesses = problem.with_values, list(problem.guesses)
    letters = _free_letters(node)
    if not letters or not _has(node, tree.Root, tree.Power, tree.Log, tree.Function, tree.Absolute):
        return problem
    positive = set(request.positive) | (letters if request.says("positive") else set())
    if not request.says("any_sign"):
        unsure = assumptions.signs_get_in_the_way(node) - positive
        unsure |= {
            letter
            for part in filter(assumptions.hides_a_sign, tree.walk(node))
            for letter in tree.symbols(part) - positive - assumptions.never_negative(node)
        }
        if unsure:
            names = " and ".join(sorted(f"${latex(letter)}$" for letter in unsure))
            guesses.append(f"The question does not give the sign of {names}: I chose positive.")
        positive |= unsure | assumptions.taken_as_positive(node) - assumptions.never_negative(node)
    return replace(problem, positive=frozenset(positive & letters), guesses=tuple(guesses))


def _refuse_what_does_not_fit(request: ExpressionRequest, problem: Express) -> None:
    node, form = problem.with_values, problem.form
    letters = _free_letters(node)
    if letters and (form in _OF_NUMBERS or problem.rounding):
        raise request.refusal("it has letters in it, so it has no value to write in that way")
    if form in _OF_QUOTIENTS and not (letters and isinstance(node, tree.Quotient)):
        raise Unsolved("That is not one polynomial divided by another.", understood=0.5)
    if problem.synthetic and form not in _OF_QUOTIENTS:
        raise request.refusal("synthetic division does not fit here")
    rounding = problem.rounding
    if rounding and (
        form not in _ROUNDED or (form is Form.SCIENTIFIC and not rounding.significant)
    ):
        raise request.refusal("that form of answer can't be rounded in that way")
    if not rounding and request.has_word("round", "rounded", "rounding"):
        raise request.refusal("it does not say how far to round")
    meanings = [(said.meaning or "").partition(".")[0] for said in request.wording.instructions]
    operates_later = "round" in meanings and "operation" in meanings[meanings.index("round") :]
    if operates_later or (
        request.rounds_first and _has(node, tree.Sum, tree.Product, tree.Quotient)
    ):
        raise request.refusal("I can't tell whether to round before or after the calculation")
    if letters and request.has_word("solve") and request.has_word("by", "using"):
        raise Unsolved("There is no equation to solve.")
    other_numbers = request.has_word("complex", "imaginary", "real", "surd", "surds", "radicals")
    if letters and other_numbers and form is Form.FACTORED:
        raise request.refusal("I factor only over the rational numbers")
    if form is not Form.SIMPLEST or request.says("simplify") or problem.values or rounding:
        return
    match node:
        case tree.Product((tree.Symbol(), argument)) if not tree.has_letters(argument):
            raise Unsolved("That may be the value of a function that I have not been given.")
    if _has(node, tree.Degrees) and not _has(node, tree.Function, tree.Sum):
        raise Unsolved("That is an angle. Say what you would like to do with it.")
    if isinstance(node, tree.Number):
        raise request.refusal("that is a number already. Say what you would like to do with it")
    has_task = request.choices("operation") or request.choices("apply")
    if (
        letters
        and not has_task
        and (request.has_word("solve") or in_form(problem, node, strictly=True))
    ):
        raise request.wording.refusal(
            "I can't solve this one: it has letters in it, but no equals sign. "
            "Say whether to simplify, expand or factor it."
        )
