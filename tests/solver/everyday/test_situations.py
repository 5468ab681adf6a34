import pytest

from solver.stories.everyday.calculation import law, variable
from solver.stories.everyday.situation import situations


@pytest.mark.parametrize("situation", situations(), ids=lambda situation: situation.title)
def test_each_law_is_written_in_its_situations_own_symbols(situation):
    symbols = [symbol for role in situation.roles.values() for symbol in role.symbols]
    assert len(symbols) == len(set(symbols))
    variables = [variable(symbol, symbol) for symbol in symbols]
    for formula in situation.formulas:
        assert law(formula.name, formula.equation, variables).variables
