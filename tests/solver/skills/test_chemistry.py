from collections import Counter
from fractions import Fraction

import pytest

from solver import engine
from solver.topics.school.functions import chemistry
from solver.topics.school.functions.chemistry import chemistry_table

EQUATIONS = ["one_to_one_reactions", "other_reactions", "gas_reactions", "two_reactant_reactions"]
VALENCIES = {"H": 1, "F": 1, "Cl": 1, "Br": 1, "O": 2, "N": 3, "C": 4}


@pytest.mark.parametrize(
    ("formula", "mass"), [("H₂O", 18), ("NaCl", Fraction(117, 2)), ("Al₂(SO₄)₃", 342)]
)
def test_formula_masses_are_those_of_a_school_table(formula, mass):
    assert chemistry.mr(formula) == mass


def test_an_unbalanced_equation_is_noticed():
    assert not chemistry.is_balanced("H₂ + O₂ → H₂O")
    assert not chemistry.is_balanced(chemistry.with_coefficient("N₂ + 3H₂ → 2NH₃", "H₂", 2))


@pytest.mark.parametrize("table", [*EQUATIONS, "equations_to_balance"])
def test_every_equation_is_balanced(table):
    assert [each for each in chemistry_table(table) if not chemistry.is_balanced(each)] == []


def test_the_bonds_listed_give_every_atom_its_valency():
    for equation, *bonds in chemistry_table("bond_changes"):
        assert chemistry.is_balanced(equation)
        for side, listed in zip(chemistry.equation_sides(equation), bonds, strict=True):
            needed, found = Counter(), Counter()
            for number, formula in side:
                for symbol, count in chemistry.atoms_in(formula):
                    needed[symbol] += number * count * VALENCIES[symbol]
            for number, bond in listed:
                for order, sign in enumerate("–=≡", 1):
                    for symbol in bond.split(sign) if sign in bond else ():
                        found[symbol] += number * order
            assert found == needed, equation


def test_the_solver_gives_an_exact_formula_mass_in_full():
    question = "Find the Mr of CuSO4. Relative atomic masses: O = 16, S = 32, Cu = 63.5."
    assert engine.draft(question).answer.latex.endswith("= 159.5")
