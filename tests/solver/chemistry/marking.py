"""Compares the solver's answer with a key, without the solver's own checks."""

import math
import re

from solver import engine
from solver.stories.science.prose import read_answer


def solve(question):
    draft = engine.draft(question)
    return draft, draft.verdict(engine.check(question, draft.answer.latex))


def matches(latex, key):
    expected = read_answer(key)
    if expected is None:
        return _spelt(latex) == _spelt(key)
    given = read_answer(latex)
    return (
        given is not None
        and given.unit.dimension == expected.unit.dimension
        and math.isclose(
            expected.unit.from_si(given.unit.to_si(given.value)), expected.value, rel_tol=0.006
        )
    )


def _spelt(formulas):
    arrowed = re.sub(r"\\rightarrow|\\rightleftharpoons", "->", formulas)
    return re.sub(r"\\mathrm|\((?:s|l|g|aq)\)|[{}_ ]", "", arrowed)
