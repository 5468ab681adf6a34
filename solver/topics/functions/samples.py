"""Inputs at which to try a function."""

from collections.abc import Iterator

from solver.maths import numeric
from solver.notation import tree
from solver.topics.equations.values import bounds, contains
from solver.topics.functions.problems import Definition

# Steps of every size on both sides, so that no school function's turning point is passed over.
_OFFSETS = [
    sign * size
    for size in (0.013, 0.37, 0.83, 1.7, 3.1, 6.3, 13.9, 41.3, 317.7, 5003.1)
    for sign in (1, -1)
]
_LARGEST_OUTPUT = 1e20
_LEAST_CHANGE = 1e-12


def inputs(function: Definition) -> Iterator[numeric.Values]:
    """Points of the domain. Any other letter in the formula is given a positive value."""
    others = sorted(tree.symbols(function.formula) - {function.letter}, key=lambda one: one.name)
    constants = {letter: 1.3 + 0.7 * index for index, letter in enumerate(others)}
    ends = [end for end in bounds(function.within) if abs(end) < 1e300] if function.within else []
    for x in (start + offset for start in ends or [0] for offset in _OFFSETS):
        if function.within and not contains(function.within, x):
            continue
        here, near = (
            numeric.real_value(function.formula, constants | {function.letter: at})
            for at in (x, x * 1.001)
        )
        # Far out, an exponential is too large or too flat for its input to be recovered.
        flat = (
            abs(x) > 5
            and here is not None
            and near is not None
            and abs(here - near) < _LEAST_CHANGE
        )
        if here is not None and abs(here) < _LARGEST_OUTPUT and not flat:
            yield constants | {function.letter: x}
