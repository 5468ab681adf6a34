"""Gives every point, line and circle of a question a name, so that phrases need only names."""

import re
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

import sympy

from solver.formulaic import algebra
from solver.formulaic.reading import FILLERS, Reading, declined, stems
from solver.formulaic.strands.plane.components import Vector, is_vector, vector_of
from solver.formulaic.tokens import Token

_BEFORE_COORDINATES = (
    FILLERS | stems("point coordinates position vector at with lies located given by")
) - {","}
_LINE_NAME = re.compile(r"[Ll](?:_?[0-9])?")
_SIDES = ("maths", "letter", "number")


@dataclass
class Scene:
    points: dict[str, Vector] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)  # where each point is given
    unnamed: set[str] = field(default_factory=set)
    equations: dict[str, tuple[str, str]] = field(default_factory=dict)  # by their text

    def gap(self, equation: str) -> sympy.Expr:
        left, right = self.equations[equation]
        return algebra.expression(left) - algebra.expression(right)


def corners_of(token: Token) -> list[str]:
    return re.findall("[A-Z]['′]*", token.text)


def scene_of(reading: Reading) -> Scene:
    """Tokens become of the kinds vertex (A), pair (AB), figure (ABC), line, circle and curve."""
    scene = Scene()
    algebra.with_letters_for_units(reading)
    called = re.findall(r"\b[Ll]ine ([A-Z])\b(?! ?\()", reading.text)
    for at, token in enumerate(reading.tokens):
        is_usual = _LINE_NAME.fullmatch(token.text) and "line" in reading.text.lower()
        if token.text in called or (is_usual and f"{token.text}(" not in reading.text):
            reading.fold([at], replace(token, kind="line", text=token.text.replace("_", "")))
        elif token.kind == "name":
            kind = ("vertex", "pair", "figure")[min(len(corners_of(token)), 3) - 1]
            reading.fold([at], replace(token, kind=kind))
    _name_equations(reading, scene)
    _name_points(reading, scene)
    return scene


def _name_equations(reading: Reading, scene: Scene) -> None:
    tokens = reading.tokens
    for at, (left, sign, right) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        text = f"{left.text} = {right.text}"
        if sign.text != "=" or left.kind not in _SIDES or right.kind not in _SIDES:
            continue
        if {"x", "y"} & (algebra.letters(left.text) | algebra.letters(right.text)):
            scene.equations[text] = left.text, right.text
            reading.fold(
                range(at, at + 3), replace(left, kind=_kind(scene.gap(text)), text=text, stem="")
            )


def _kind(gap: sympy.Expr) -> str:
    x, y = sympy.symbols("x y")
    degree = sympy.Poly(gap, x, y).total_degree() if gap.is_polynomial(x, y) else 0
    is_round = degree == 2 and sympy.expand(gap).coeff(x, 2) == sympy.expand(gap).coeff(y, 2) != 0
    return "line" if degree == 1 else "circle" if is_round else "curve"


def _name_points(reading: Reading, scene: Scene) -> None:
    tokens = reading.tokens
    marks = "".join(
        "v" if token.kind == "vertex" else "w" if token.kind == "pair"
        else "p" if is_vector(token) else "&" if token.stem in ("and", ",")
        else "-" if token.stem in _BEFORE_COORDINATES else "x"
        for token in tokens
    )  # fmt: skip
    for run in re.finditer(r"(v(?:&+v)*)(-*)(p(?:&+p)*)", marks):
        names, given = ([at for at in range(*run.span(n)) if marks[at] in "vp"] for n in (1, 3))
        if len(names) != len(given):
            if names[1:] and (given[1:] or run[2]):
                raise declined()
            names, given = names[-1:], given[:1]
        for named, at in zip(names, given, strict=True):
            _place(scene, tokens[named].text, vector_of(tokens[at]), at)
        reading.fold(range(names[-1] + 1, given[-1] + 1))
        for at in range(max(names[0] - 4, 0), names[0]):
            if tokens[at].stem == "position":  # "the position vectors of A and B are"
                reading.fold([at])
    spare = [
        letter
        for letter in ascii_uppercase
        if letter not in "IO" and not re.search(rf"{letter}(?![a-z])", reading.text)
    ]
    for at, token in enumerate(tokens):
        if token.stem == "origin" or (
            token.kind == "vertex" and token.text == "O" and "origin" in reading.text
        ):
            reading.fold([at], replace(token, kind="vertex", text="O"))
            scene.points.setdefault("O", Vector((sympy.S.Zero,) * 2))
        elif marks[at] == "p" and at not in reading.used and not _is_a_journey(tokens, marks, at):
            scene.unnamed.add(name := spare.pop(0))
            _place(scene, name, vector_of(token), at)
            reading.fold([at], replace(token, kind="vertex", text=name))


def _is_a_journey(tokens: tuple[Token, ...], marks: str, at: int) -> bool:
    """As in "AB is (1, 2)", but not in "the midpoint of AB is (1, 2)"."""
    is_midpoint = any(token.stem in ("midpoint", "mid") for token in tokens[max(at - 7, 0) : at])
    return bool(re.search("w-+$", marks[:at])) and not is_midpoint


def _place(scene: Scene, name: str, point: Vector, at: int) -> None:
    if scene.points.setdefault(name, point) != point:
        raise declined()
    scene.places.setdefault(name, at)
