"""Finds what an algebra question asks, and makes a problem of that and its facts."""

from dataclasses import replace
from fractions import Fraction

from solver.formulaic.accounting import settle
from solver.formulaic.reading import Found, declined, stems
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra import expansions
from solver.papers.algebra.claims import (
    ROOTS,
    FindRemainder,
    OfRoots,
    QuadraticWith,
    Rearrange,
    Show,
)
from solver.papers.algebra.conditions import Fits, Gradient, Nature, Roots
from solver.papers.algebra.constants import Facts, FindRange, FindValues
from solver.papers.algebra.forms import WriteInForm
from solver.papers.algebra.polynomials import X, filled, main_letter, polynomial
from solver.papers.algebra.statements import Statements
from solver.papers.sheet import nodes, whole
from solver.topics.equations.problems import SolveEquation
from solver.topics.expressions.problems import Form
from solver.topics.problem import Problem

_OF_AN_EXPANSION = ("coefficient", "constant_term", "term_in", "first_terms", "up_to", "nth_term")
_ASKS = (
    *_OF_AN_EXPANSION, "value", "remainder", "sum_of_roots", "product_of_roots", "other_root",
    "factorise", "excluded", "subject", "solve", "show", "where_gradient", "quadratic_with",
    "show_factor",
)  # fmt: skip


def read(question: str) -> Problem:
    given = Statements(question)
    asks, forms = given.take(*_ASKS), given.take("in_form", "as_power")
    if asks[1:] or forms[1:] or not (asks or forms):
        raise declined()
    problem = _in_form(given, forms[0], asks) if forms else _asked(given, asks[0])
    # A form's letters are rational by its working. Nothing else tests what they are said to be.
    untested = stems(
        "prime" if isinstance(problem, WriteInForm) else "prime rational fraction small"
    )
    sheet = given.sheet
    sheet.skipped |= {at for at, token in enumerate(sheet.tokens) if token.stem in untested}
    return replace(problem, guesses=(*problem.guesses, *settle(sheet)))


def _in_form(given: Statements, said: Found, asks: list[Found]) -> Problem:
    if asks and asks[0].name != "value":
        raise declined()
    wanted = _wanted(given, asks[0]) if asks else ()
    if "of" in said:
        expression = said["of"].node
    elif len(wanted) == 1:  # "Find gf(x). Give your answer in the form…"
        expression, wanted = wanted[0], ()
    else:
        raise declined()
    form = tree.Power(said["base"].node, Symbol("m")) if "base" in said else said["form"].node
    if isinstance(expression, Relation) and isinstance(expression.left, Symbol | tree.Call):
        expression = expression.right
    if isinstance(form, Relation) and isinstance(form.left, Symbol | tree.Call):
        form = form.right
    if isinstance(form, Relation) or isinstance(expression, Relation):
        raise declined()
    return WriteInForm(expression, form, given.facts(), wanted)


def _wanted(given: Statements, ask: Found) -> tuple[Node, ...]:
    wanted = (*nodes(ask["wanted"]), *(nodes(ask["also"]) if "also" in ask else ()))
    for word, sign in (("positive", ">"), ("negative", "<")):
        if ask.says(word) and not all(isinstance(each, Symbol) for each in wanted):
            raise declined()
        given.limits += [Relation(each, tree.ZERO, sign) for each in wanted if ask.says(word)]
    if ask.says("integer") or (
        ask.says("constant range set") and not isinstance(wanted[0], Symbol)
    ):
        raise declined()
    return wanted


def _asked(given: Statements, ask: Found) -> Problem:
    if named := given.take("named_roots"):
        if ask.name != "value" or named[1:] or len(roots := nodes(named[0]["letters"])) != 2:
            raise declined()
        return _alone(given, OfRoots(given.formula(named[0]), roots, ask["wanted"].node))
    match ask.name:
        case "value":
            return _values(given, _wanted(given, ask))
        case "solve" | "factorise" | "other_root":
            return _of_a_polynomial(given, ask)
        case "remainder" | "show_factor":
            facts, letter = given.facts(), main_letter(ask["by"].node)
            slope, constant = polynomial(ask["by"].node, letter, 1).all_coeffs()
            root = from_sympy(-constant / slope)
            value = filled(given.formula(ask), {letter: root})
            if ask.name == "remainder":
                return FindRemainder(
                    given.formula(ask), ask["by"].node, FindValues(facts, (value,))
                )
            return FindRemainder(given.formula(ask), ask["by"].node, Show(value, tree.ZERO, facts))
        case "sum_of_roots" | "product_of_roots":
            wanted = tree.Sum(ROOTS) if ask.name == "sum_of_roots" else tree.Product(ROOTS)
            return _alone(given, OfRoots(given.formula(ask), ROOTS, wanted))
        case "quadratic_with" if "total" in ask:
            return _alone(given, QuadraticWith(ask["total"].node, ask["product"].node))
        case "quadratic_with":
            zeros = ask["first"].node, ask["second"].node
            return _alone(given, QuadraticWith(tree.Sum(zeros), tree.Product(zeros)))
        case "show":
            claim = (
                ask["claim"].node.children()
                if "claim" in ask
                else [ask["of"].node, ask["result"].node]
            )
            return Show(claim[0], claim[1], given.facts())
        case "where_gradient":
            height = given.height(ask)
            if "letter" in ask and ask["letter"].node != X:
                raise declined()
            facts = Facts(
                conditions=(Gradient(height, X, ask["amount"].node),), limits=tuple(given.limits)
            )
            given.limits = []
            return _alone(
                given, FindValues(facts, (X if "letter" in ask else tree.Tuple((X, height)),))
            )
        case "excluded":
            return _alone(given, _excluded(given.formula(ask)))
        case "subject":
            return _rearranged(given, ask)
    return _alone(given, _of_an_expansion(given.formula(ask), ask))


def _alone(given: Statements, problem: Problem) -> Problem:
    """For a problem that has no use for any other fact."""
    if replace(given.facts(), functions=()) != Facts():
        raise declined()
    return problem


def _values(given: Statements, wanted: tuple[Node, ...]) -> Problem:
    guesses = given.take_identities(wanted)
    facts = given.facts()
    if not (facts.functions or facts.equations or facts.conditions):
        raise declined()
    if surd := _as_a_surd(facts, wanted):
        return surd
    ranges = [c for c in facts.conditions if isinstance(c, Roots) and c.nature is not Nature.EQUAL]
    if not ranges:
        return FindValues(facts, wanted, guesses=guesses)
    match wanted, facts:
        case (Symbol() as letter,), Facts(equations=(), conditions=(_,), integers=()):
            if tree.symbols(ranges[0].equation) == {letter, main_letter(ranges[0].equation)}:
                return FindRange(ranges[0], letter, facts.limits)
    raise declined()


def _as_a_surd(facts: Facts, wanted: tuple[Node, ...]) -> Problem | None:
    """One equation has one answer for two letters only if they are rational: 3 + √8 = a + b√2."""
    if len(facts.equations) != 1 or facts.conditions:
        return None
    value, form = sorted(facts.equations[0].children(), key=lambda side: len(tree.symbols(side)))
    if (
        tree.symbols(value)
        or len(tree.symbols(form)) < 2
        or tree.Root not in map(type, tree.walk(form))
    ):
        return None
    guesses = () if facts.integers else ("I took the letters to be rational numbers.",)
    return WriteInForm(value, form, replace(facts, equations=()), wanted, guesses=guesses)


def _of_a_polynomial(given: Statements, ask: Found) -> Problem:
    facts = given.facts()
    if ask.name == "solve" and not facts.conditions:
        equation = ask["of"].node if "of" in ask else None
        if not isinstance(equation, Relation) or not facts.functions:
            raise declined()
        facts = replace(facts, equations=(*facts.equations, equation))
        return FindValues(facts, (main_letter(equation),))
    formula = given.formula(ask)
    if not facts.conditions:
        raise declined()
    if ask.name == "factorise":
        return FindValues(facts, (formula,), Form.FACTORED)
    known = tuple(each.at[0][1] for each in facts.conditions if isinstance(each, Fits))
    if ask.name == "other_root" and not known:
        raise declined()
    return FindValues(
        facts, (formula,), solved=True, known_roots=known if ask.name == "other_root" else ()
    )


def _excluded(formula: Node) -> Problem:
    parts = list(tree.walk(formula))
    below = [
        p.denominator for p in parts if isinstance(p, tree.Quotient) and tree.symbols(p.denominator)
    ]
    if len(below) != 1 or tree.symbols(formula) != {X}:
        raise declined()
    for side in formula.children():
        for part in tree.walk(side):
            if isinstance(part, tree.Root | tree.Log | tree.Function | tree.Power):
                polynomial(part, X)
    return FindValues(Facts(equations=(Relation(below[0], tree.ZERO),)), (X,))


def _rearranged(given: Statements, ask: Found) -> Problem:
    equations = (
        [ask["of"].node] if "of" in ask else [given.equations.pop()] if given.equations else []
    )
    match equations, ask["letter"].node:
        case [Relation() as equation], Symbol() as letter if letter in tree.symbols(equation):
            others = tree.symbols(equation) - {letter}
        case _:
            raise declined()
    if not others or ("others" in ask and set(nodes(ask["others"])) != others):
        raise declined()
    if not all(token.node in tree.symbols(equation) for token in given.sheet.rest("letter")):
        raise declined()
    is_measured = bool(given.take("measured"))
    if given.limits in ([Relation(letter, tree.ZERO, ">")], [Relation(letter, tree.ZERO, "≥")]):
        given.limits = []
        return _alone(given, Rearrange(equation, letter, is_said=True))
    return _alone(given, (Rearrange if is_measured else SolveEquation)(equation, letter))


def _of_an_expansion(expression: Node, ask: Found) -> Problem:
    letter = main_letter(expression)
    if "letter" in ask and ask["letter"].node != letter:
        raise declined()
    if "power" in ask and not (
        ask["power"].node == letter or getattr(ask["power"].node, "base", None) == letter
    ):
        raise declined()
    power = expansions.power_of(ask["power"].node, letter) if "power" in ask else Fraction(0)
    match ask.name:
        case "coefficient" | "constant_term":
            return expansions.FindTerms(expression, (power,), bare=True)
        case "term_in":
            return expansions.FindTerms(expression, (power,))
        case "first_terms":
            order = next((word for word in ("ascending", "descending") if ask.says(word)), "")
            return expansions.first_terms(expression, whole(ask["count"]), order)
    powers = expansions.powers_in_order(expression)
    if ask.name == "up_to":
        return expansions.first_terms(expression, sum(n <= power for n in powers), "ascending")
    place = whole(ask["place"]) if "place" in ask else (len(powers) + 1) / 2
    if place % 1 or not 0 < place <= len(powers):
        raise declined()
    return expansions.FindTerms(expression, (powers[int(place) - 1],))
