"""Decides what kind of calculus a question asks for, and hands it to that kind's reader."""

import re
from collections.abc import Callable
from dataclasses import replace

from solver.errors import Unsolved
from solver.notation import tree
from solver.reading.wording import ONE_COORDINATE
from solver.topics.calculus.options import UNASKED_ROUNDING, Method
from solver.topics.calculus.problems import CalculusProblem, FindFeature
from solver.topics.calculus.reading import derivatives, equations, geometry, integrals
from solver.topics.calculus.reading.multiple import as_iterated
from solver.topics.calculus.reading.sentence import Sentence, refusal
from solver.topics.problem import Context

# Most questions are another topic's, and have none of these.
_SIGNS_OF_CALCULUS = re.compile(
    r"int(?:eg|erg|_|\b|\\)|[∫∂∑Σ′″]|lim|deriv|diff|partial|primitive|\\sum|\\prime|(?<![a-z])[a-z]['’]"
    r"|d[a-z]? ?/ ?d|\{d|[fzw]_\{?[xyz]|tangent|normal|lineari|linear app|slope|gradient|rate of"
    r"|critical|stationary|turning|inflec|inflex|extrem|max|min|est value|creasing|concave|area"
    r"|volume|length|circumference|average|mean value|taylor|maclaurin|sequence"
    r"|d²|\b[sxhv](?:\(t\)| ?=.*t[\^²³])",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(r"\W*(is|are|does) ", re.IGNORECASE)
_TWICE_OVER = re.compile(r"(derivative of|differentiate)[ $]*(d/d|\\frac\{d\})", re.IGNORECASE)
_X_IS_CONSTANT = re.compile(r"\bx\$? (?:is |as )?(?:a )?constant")
_MOST_DIGITS = 6  # Some results are found and checked in floating point.
_OTHER_TOPIC = "I can't solve this one."
_Reader = Callable[[Sentence], CalculusProblem]


def read(question: str, context: Context) -> CalculusProblem:
    if not _SIGNS_OF_CALCULUS.search(question):
        raise Unsolved(_OTHER_TOPIC)
    sentence = Sentence(as_iterated(question))
    if _YES_OR_NO.match(question) and not sentence.has("converges"):
        raise refusal("ask me to find something, and I will")
    if _X_IS_CONSTANT.search(question) and all(given.cue != "wrt" for given in sentence.givens):
        raise refusal("say which letter is the variable, as in “with respect to t”")
    if _TWICE_OVER.search(question):
        sentence.guesses.append("I differentiated only as often as the symbols say.")
    try:
        problem = _reader_for(sentence)(sentence)
    except ArithmeticError:
        raise refusal("part of it has no real value") from None
    wants_heights = {letter.lower() for letter in ONE_COORDINATE.findall(question)} == {"y"}
    if wants_heights and isinstance(problem, FindFeature):
        raise refusal("ask for the point, and I will give both of its coordinates")
    method = _method(sentence)
    if not sentence.has("task.average"):
        sentence.said("where")
    decimal = sentence.said("decimal")
    sentence.finish()
    nodes = [part for given in sentence.givens for part in tree.walk(given.node)]
    if any(isinstance(node, tree.Log) and node.base is None for node in nodes):
        sentence.guesses.append(r"I took $\log$ to be to base 10. For base $e$, write $\ln$.")
    if tree.IMAGINARY in nodes:
        raise Unsolved(
            "I can't solve this one: I do calculus with real numbers only.", understood=0.9
        )
    if sentence.rounding and not 0 <= sentence.rounding.digits <= _MOST_DIGITS:
        raise refusal(f"I can round this to at most {_MOST_DIGITS} places or figures")
    rounding = sentence.rounding or (UNASKED_ROUNDING if decimal else None)
    return replace(problem, method=method, rounding=rounding, guesses=tuple(sentence.guesses))


def _method(sentence: Sentence) -> Method | None:
    """Of two, as in "a substitution and then partial fractions", the first leads."""
    named = sentence.options("method")
    sentence.said(*(f"method.{name}" for name in named))
    logarithm = tree.Function("ln", tree.Symbol("y"))
    if sentence.take(lambda node: node == logarithm):  # "by differentiating ln y"
        return Method.LOGARITHMS
    return Method[named[0]] if named else None


def _reader_for(sentence: Sentence) -> _Reader:
    nodes = [given.node for given in sentence.givens]
    leading = {type(tree.factors_of(node)[-1]) for node in nodes}
    choices: list[tuple[object, _Reader]] = [
        (any(map(equations.is_differential_equation, nodes)), equations.read_equation),
        (any(map(integrals.is_fact, nodes)), integrals.read_facts),
        (tree.Limit in leading, integrals.read_limit),
        (tree.Summation in leading, integrals.read_series),
        (sentence.has("plane"), derivatives.read_plane),
        (
            sum(map(equations.is_stated_value, nodes)) > 1
            and any(map(derivatives.as_asked, nodes)),
            derivatives.read_from_values,
        ),
        (sentence.options("line"), derivatives.read_line),
        (sentence.options("feature"), derivatives.read_feature),
        (sentence.has("task.taylor", "task.maclaurin"), derivatives.read_taylor),
        (sentence.has("task.surface", "task.length"), geometry.read_curve),
        (sentence.has("task.area") and geometry.is_polar(sentence), geometry.read_polar_area),
        (sentence.has("task.area", "task.volume"), geometry.read_region),
        (sentence.has("task.average"), integrals.read_average),
        (equations.is_antiderivative_with_condition(sentence), equations.read_antiderivative),
        (sentence.has("task.limit", "sequence"), integrals.read_limit),
        (sentence.has("task.derivative", "task.slope"), derivatives.read_derivative),
        (sentence.options("motion"), derivatives.read_derivative),
        (any(map(derivatives.as_asked, nodes)), derivatives.read_derivative),
        (
            tree.Integral in leading or sentence.has("task.integral", "signed"),
            integrals.read_integral,
        ),
        (
            sentence.has("method.DEFINITION", "method.LOGARITHMS", "order.2"),
            derivatives.read_derivative,
        ),
    ]
    for applies, reader in choices:
        if applies and nodes:
            return reader
    raise Unsolved(_OTHER_TOPIC)
