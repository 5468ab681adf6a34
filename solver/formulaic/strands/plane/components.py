"""A vector's components, however it is written: (3, 4), 3i + 4j or 3a + 4b."""

import re
from dataclasses import dataclass

import sympy

from solver.formulaic import algebra
from solver.formulaic.reading import declined
from solver.formulaic.tokens import Token
from solver.topics.school.numbers import Number

_AXIS = re.compile(r"(?<![a-z]{2})[ij](?![a-z])")


@dataclass(frozen=True)
class Vector:
    """`basis` is "column", or a letter for each component. A component may hold an unknown."""

    parts: tuple[sympy.Expr, ...]
    basis: str = "column"

    @property
    def numbers(self) -> list[Number]:
        return [*map(algebra.number, self.parts)]

    @property
    def texts(self) -> list[str]:
        return [
            algebra.enclosed(part).replace("**", "^").replace("lambda", "λ").replace("mu", "μ")
            for part in self.parts
        ]

    @property
    def unknowns(self) -> set[str]:
        return {str(letter) for part in self.parts for letter in part.free_symbols}

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.parts))})"


def is_vector(token: Token) -> bool:
    return token.kind == "point" or (token.kind == "maths" and bool(_AXIS.search(token.text)))


def vector_of(token: Token) -> Vector:
    if token.kind == "point":
        if len(token.items) > 3 or any(
            item.unit and item.text[-1] != item.unit for item in token.items
        ):
            raise declined()
        return Vector(tuple(algebra.expression(item.text) for item in token.items))
    found = algebra.expression(token.text)
    # The k of 3i + kj is a number.
    is_axis = not any(
        sympy.expand(found).coeff(sympy.Symbol(axis)).has(sympy.Symbol("k")) for axis in "ij"
    )
    basis = "ijk" if is_axis and found.has(sympy.Symbol("k")) else "ij"
    return in_basis(found, basis)


def in_basis(found: sympy.Expr, basis: str) -> Vector:
    *parts, rest = algebra.coefficients(found, *basis)
    if rest != 0:
        raise declined()
    return Vector(tuple(parts), basis)


def alike(vectors: list[Vector]) -> list[Vector]:
    """With as many components each. Only in i, j and k may the last be left out."""
    size = max(len(vector.parts) for vector in vectors)
    if any(len(vector.parts) < size and vector.basis != "ij" for vector in vectors):
        raise declined()
    basis = "ijk"[:size] if vectors[0].basis != "column" else "column"
    return [Vector((*v.parts, sympy.S.Zero)[:size], basis) for v in vectors]
