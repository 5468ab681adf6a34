import pytest

from solver.stories.chemistry.species.names import formula_at, name_at
from solver.stories.chemistry.species.notation import plain


@pytest.mark.parametrize(
    ("written", "formula"),
    [
        ("Ca(OH)₂", "Ca(OH)2"),
        (r"$\text{Fe}_{2}\text{O}_{3}$", "Fe2O3"),
        (r"\ce{MgSO4*7H2O}", "MgSO4·7H2O"),
        ("na2co3", "Na2CO3"),
        ("SO₄²⁻", "SO4^2-"),
        ("SO42-", "SO4^2-"),
        ("NO3-", "NO3^-"),
        ("Fe3+", "Fe^3+"),
    ],
)
def test_a_formula_is_read_in_any_notation(written, formula):
    assert str(formula_at(plain(written), 0).formula) == formula


def test_atoms_are_counted_through_brackets_and_water():
    found = formula_at("K4[Fe(CN)6]·3H2O", 0).formula
    assert found.atoms == {"K": 4, "Fe": 1, "C": 6, "N": 6, "H": 6, "O": 3}


@pytest.mark.parametrize("written", ["Ca(OH", "Xx2", "H0", "2"])
def test_what_is_not_a_formula_is_not_read_as_one(written):
    assert formula_at(written, 0) is None


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("iron(III) sulphate", "Fe2(SO4)3"),
        ("dinitrogen pentoxide", "N2O5"),
        ("calcium chloride dihydrate", "CaCl2·2H2O"),
        ("nitric acid", "HNO3"),
        ("ammonium phosphate", "(NH4)3PO4"),
        ("bromine", "Br2"),
    ],
)
def test_a_name_gives_its_formula(name, formula):
    assert str(name_at(name, 0).formula) == formula
