"""Finds the letter in a point or an equation from the one condition that the question states."""

import re

from solver.formulaic import algebra
from solver.formulaic.problems import Plan
from solver.formulaic.reading import Found, declined
from solver.formulaic.strands.plane.figure import ends_of
from solver.formulaic.strands.plane.scene import Scene

_Equations = list[tuple[str, str]]
_PASSING = ("point", "letter", "positive", "polygon", "line", "circle", "order")


def unknowns_in(scene: Scene) -> set[str]:
    found = {letter for point in scene.points.values() for letter in point.unknowns}
    return found | {str(n) for text in scene.equations for n in scene.gap(text).free_symbols} - {
        "x",
        "y",
    }


def find_unknown(scene: Scene, facts: list[Found], plan: Plan) -> str:
    """Returns the problem in words."""
    (letter,) = unknowns_in(scene)
    asked = {algebra.letters(fact["letter"].text).pop() for fact in facts if fact.name == "letter"}
    stated = [fact for fact in facts if fact.name not in _PASSING]
    points = {name: point.texts for name, point in scene.points.items()}
    named = {
        name
        for fact in stated
        for name in (*ends_of(fact), *(fact[s].text for s in ("point",) if s in fact))
    }
    if asked != {letter} or not named <= {*points} or any(len(p) != 2 for p in points.values()):
        raise declined()
    why, equations = _condition(scene, stated, points)
    is_positive = any(fact.name == "positive" for fact in facts)
    algebra.solved_together(plan, why, equations, "positive" if is_positive else "all")
    if (named and named != {*points}) or (scene.equations and len(points) > 1):
        raise declined()
    given = "; ".join(
        [*(f"{name} is {point}" for name, point in scene.points.items()), *scene.equations]
    )
    shown = " and ".join(algebra.shown(f"{left} = {right}") for left, right in equations)
    return f"{given}. {why} Find {'a positive ' * is_positive}{algebra.shown(letter)} from {shown}."


def _condition(
    scene: Scene, stated: list[Found], points: dict[str, list[str]]
) -> tuple[str, _Equations]:
    by_name = {fact.name: fact for fact in stated}
    names, fact = sorted(fact.name for fact in stated), stated[0] if stated else None
    if not fact:
        raise declined()
    if names == ["collinear"]:
        (a, b), (c, d), (e, f) = points.values()
        why = "On one line, the changes in $y$ are in proportion to the changes in $x$."
        return why, [(f"({d} - {b})*({e} - {a})", f"({f} - {b})*({c} - {a})")]
    if names in (["pair_gradient"], ["gradient", "through"]):
        (a, b), (c, d) = (points[name] for name in ends_of(by_name.get("through", fact)))
        size = algebra.typed(by_name.get("gradient", fact)["size"])
        return "The gradient is the change in $y$ over the change in $x$.", [
            (f"({d} - {b})/({c} - {a})", size)
        ]
    if names == ["parallelogram"] and fact.says("parallelogram") and len(points) == 4:
        if [*points] != sorted(points) or scene.unnamed:
            raise declined()
        why = "The diagonals of a parallelogram have the same midpoint."
        return why, [
            (f"{a} + {c}", f"{b} + {d}") for a, b, c, d in zip(*points.values(), strict=True)
        ]
    if names == ["distance"]:
        square = _square(*(points[name] for name in ends_of(fact)))
        return "Use Pythagoras' theorem.", [(square, f"{algebra.typed(fact['size'])}^2")]
    if names == ["equidistant"]:
        first, second = (_square(points[fact["point"].text], points[end]) for end in ends_of(fact))
        return "The squares of the two distances are equal.", [(first, second)]
    if names == ["midpoint"]:
        rows = zip(*(points[name] for name in (*ends_of(fact), fact["point"].text)), strict=True)
        return "A midpoint's coordinates are the means of the ends'.", [
            (f"({a} + {b})/2", m) for a, b, m in rows
        ]
    if names in (["on"], ["through"]):
        (equation,), (point,) = scene.equations.values(), points.values()
        at = dict(zip("xy", point, strict=True))
        left, right = (re.sub("[xy]", lambda axis: f"({at[axis[0]]})", side) for side in equation)
        return "The point's coordinates fit the equation.", [(left, right)]
    if names == ["related"] and len(scene.equations) == 2 and not points:
        (a, b, _), (c, d, _) = (
            map(algebra.enclosed, algebra.coefficients(scene.gap(text), "x", "y"))
            for text in scene.equations
        )
        first, second = f"(-{a}/{b})", f"(-{c}/{d})"
        if fact.says("parallel"):
            return "Parallel lines have the same gradient.", [(first, second)]
        return "The gradients of perpendicular lines multiply to make $-1$.", [
            (f"{first}*{second}", "-1")
        ]
    raise declined()


def _square(first: list[str], second: list[str]) -> str:
    return " + ".join(f"({b} - {a})^2" for a, b in zip(first, second, strict=True))
