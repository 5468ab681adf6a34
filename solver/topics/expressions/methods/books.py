"""The rulebooks for expressions. Within one, rules are tried in the order in which they stand."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from solver.maths.rule import Rule
from solver.maths.terms import as_rational
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.methods.simplify import ARITHMETIC
from solver.topics.expressions.polynomials import held
from solver.topics.expressions.rulebook import Rulebook, given, on_any_terms
from solver.topics.expressions.rules import (
    arithmetic,
    brackets,
    exponents,
    identities,
    logarithms,
    numbers,
    powers,
    products,
    radicals,
    rational,
    series,
    trigonometry,
)
from solver.topics.expressions.rules.fractions import multiply_across


def _only(test: Callable[[Node], object], rules: Iterable[Rule[[]]]) -> list[Rule[[]]]:
    def narrowed(rule: Rule[[]]) -> Rule[[]]:
        return replace(rule, rewrite=lambda node: rule.rewrite(node) if test(node) else None)

    return list(map(narrowed, rules))


def _is_number(node: Node) -> bool:
    return not tree.has_letters(node)


def _on_numbers(book: Rulebook) -> Rulebook:
    after, before = (
        {kind: _only(_is_number, rules) for kind, rules in table.items()}
        for table in (book.after, book.before)
    )
    return Rulebook(after, before)


LAWS = Rulebook(
    before={
        tree.Product: [exponents.product_of_powers],
        tree.Quotient: [exponents.quotient_of_powers],
        tree.Power: [exponents.power_of_a_power],
    },
    after={
        tree.Power: [
            exponents.exponent_zero_or_one,
            exponents.invert_the_base,
            exponents.power_of_a_product,
            exponents.power_of_a_quotient,
        ]
    },
)

VALUES = Rulebook(
    before={
        tree.Summation: [series.arithmetic_series, series.geometric_series, series.write_out_terms],
        tree.Function: [logarithms.inverse_of_logarithm],
        tree.Log: [logarithms.inverse_of_logarithm, logarithms.evaluate_logarithm],
        tree.Power: [logarithms.inverse_of_logarithm],
        tree.Quotient: [logarithms.change_of_base, radicals.divide_roots],
        tree.Product: [radicals.multiply_roots],
    },
    after={
        tree.Power: [powers.power_of_i],
        tree.Product: [multiply_across],
        tree.Recurring: [numbers.recurring_to_fraction],
        tree.Absolute: _only(_is_number, [arithmetic.modulus]),
        tree.Choose: [series.binomial_coefficient],
        tree.Sum: [trigonometry.add_angles],
        tree.Log: [logarithms.evaluate_logarithm],
        tree.Function: [
            logarithms.evaluate_logarithm,
            identities.even_or_odd,
            trigonometry.reciprocal_function,
            trigonometry.coterminal_angle,
            trigonometry.point_on_an_axis,
            trigonometry.reference_angle,
            trigonometry.special_angle,
            trigonometry.split_the_angle,
            trigonometry.half_angle,
            trigonometry.inverse_value,
            trigonometry.right_triangle,
        ],
    },
)

_SPECIAL_PRODUCTS = Rulebook(
    after={
        tree.Power: on_any_terms(products.square_a_binomial, products.binomial_theorem),
        tree.Product: on_any_terms(products.multiply_conjugates),
    }
)

_EXPANDING = Rulebook(
    before={
        tree.Sum: _only(tree.has_letters, [products.work_out_each_term]),
        tree.Negative: [brackets.distribute_negative],
    },
    after={
        tree.Negative: [brackets.distribute_minus],
        tree.Power: [brackets.expand_power],
        tree.Product: on_any_terms(brackets.multiply_brackets, brackets.distribute),
    },
)


def _has_simple_fractions(node: Node) -> bool:
    sides = (side for factor in node.children() for side in rational.top_and_bottom(held(factor)))
    return tree.has_letters(node) and all(map(rational.is_polynomial, sides))


_FRACTIONS = Rulebook(
    before={
        tree.Sum: _only(tree.has_letters, on_any_terms(rational.combine_numerators)),
        tree.Product: _only(_has_simple_fractions, on_any_terms(rational.multiply_fractions)),
        tree.Quotient: _only(
            lambda node: isinstance(node, tree.Quotient) and node.inline and tree.has_letters(node),
            on_any_terms(rational.invert_and_multiply),
        ),
    },
    after={
        tree.Product: on_any_terms(rational.multiply_fractions),
        tree.Quotient: on_any_terms(
            rational.invert_and_multiply,
            rational.factor_top_and_bottom,
            rational.cancel_common_factors,
            rational.tidy_fraction,
        ),
        tree.Sum: on_any_terms(
            rational.remove_inner_brackets,
            rational.factor_denominators,
            rational.lowest_common_denominator,
        ),
    },
)

TERM_BY_TERM = Rulebook({tree.Quotient: on_any_terms(brackets.divide_each_term)})
PYTHAGORAS = Rulebook({}, {tree.Sum: [identities.pythagorean_identity]})
FORMULAS = Rulebook(
    {},
    dict.fromkeys((tree.Sum, tree.Product), (identities.recognise_formula,))
    | {tree.Quotient: (identities.recognise_tangent_formula,)},
)
SINES_AND_COSINES = Rulebook({tree.Function: [identities.in_sines_and_cosines]})
ANGLE_SUMS = Rulebook({tree.Function: [identities.expand_angle_sum]})
DOUBLE_ANGLES = Rulebook({tree.Function: [identities.expand_double_angle]})
_LOGARITHM_RULES = [
    logarithms.log_of_a_quotient,
    logarithms.log_of_a_product,
    logarithms.log_of_a_power,
]
LOGARITHMS_APART = Rulebook(dict.fromkeys((tree.Log, tree.Function), _LOGARITHM_RULES))
LOGARITHMS_TOGETHER = Rulebook(
    {
        tree.Product: [logarithms.coefficient_to_exponent],
        tree.Quotient: [logarithms.coefficient_to_exponent],
        tree.Sum: [brackets.remove_brackets, logarithms.combine_logarithms],
    }
)
ROOTS_AS_POWERS = Rulebook({tree.Root: [exponents.root_as_power]})
# (1 + √5)/2 is better left in one piece, so sums are divided term by term only when asked.
_NUMBERS = _on_numbers(ARITHMETIC.without(brackets.divide_each_term, powers.fractional_exponent))


def _has_fraction_below(node: Node) -> bool:
    return tree.has_letters(node) and isinstance(node.children()[1], tree.Quotient)


def _has_names(node: Node) -> bool:
    parts = list(tree.walk(node))
    return tree.has_letters(node) or tree.PI in parts or tree.E in parts


def _has_rational_base(node: Node) -> bool:
    return as_rational(node.children()[0]) is not None


@lru_cache(maxsize=32)
def _terms(positive: frozenset[Node]) -> Rulebook:
    """Everything that tidies a term without multiplying out a bracket."""
    roots = given(radicals.take_out_perfect_powers, positive)
    own = Rulebook(
        before=dict.fromkeys((tree.Product, tree.Quotient), (exponents.positive_exponents,)),
        after={
            tree.Negative: [arithmetic.double_negative],
            tree.Power: [
                *_only(_has_rational_base, [powers.fractional_exponent]),
                exponents.positive_exponents,
                radicals.power_of_a_root,
                *on_any_terms(powers.evaluate_power),
            ],
            tree.Root: [radicals.root_of_a_quotient, *_only(_has_names, [roots])],
            tree.Absolute: [given(radicals.drop_absolute_value, positive)],
            tree.Product: on_any_terms(arithmetic.multiply),
            tree.Quotient: [
                arithmetic.division_by_zero,
                *_only(_has_fraction_below, on_any_terms(rational.invert_and_multiply)),
                *on_any_terms(arithmetic.divide),
                radicals.rationalise_denominator,
            ],
            tree.Sum: [brackets.remove_brackets, *on_any_terms(brackets.collect_like_terms)],
        },
    )
    return VALUES | LAWS | _on_numbers(_SPECIAL_PRODUCTS) | _NUMBERS | own


@lru_cache(maxsize=32)
def for_polynomials(positive: frozenset[Node]) -> Rulebook:
    return _terms(positive) | _SPECIAL_PRODUCTS | _EXPANDING


@lru_cache(maxsize=32)
def for_fractions(positive: frozenset[Node]) -> Rulebook:
    return _terms(positive) | _FRACTIONS
