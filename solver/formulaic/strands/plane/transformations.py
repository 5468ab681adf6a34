"""The image of a point or a graph under reflections, rotations, translations and enlargements."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import sympy

from solver.formulaic import algebra
from solver.formulaic.accounting import settle
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, Reading, declined, lexicon, stems
from solver.formulaic.strands.plane.components import vector_of
from solver.notation import tree
from solver.topics.school.functions.exactly import exact_point
from solver.topics.school.numbers import Number

CUES = r"reflect|rotat|translat|enlarg|dilat|shifted|moved|image|→|f ?\(.*f ?\("
_KEYWORDS = ("reflect", "rotate", "translate", "enlarge")
_ASKS = stems("find what write state work give determine")
_TURNING = stems("turning stationary maximum minimum")
_SHIFTS = {"left": (-1, 0), "right": (1, 0), "up upwards": (0, 1), "down downwards": (0, -1)}
# What comes before or after a point that is where something ended up.
_ARRIVAL = re.compile(
    r"(?:\b(?:is|are|at|to|onto|gives?|get|becomes|has coordinates|image)|=) "
    r"(?:the )?(?:image )?(?:point )?$"
)
_OUTCOME = r",? (?:is|was) (?:the|an?|obtained|produced|formed)\b(?! (?:vertex|corner|point))"
_GRAPH_ARRIVAL = r"\b(?:give|get|onto|to|is) (?:the \w+ (?:of )?)?$"
_STAND_IN = "(({x})^3 + 2*({x}))"  # any function will do to test the moves of y = f(x)


@dataclass(frozen=True)
class Move:
    """One of `_KEYWORDS`, with the school's method for it."""

    kind: str
    said: str
    method: str
    givens: dict[str, Any]

    def undone(self) -> "Move":
        givens = dict(self.givens)
        if self.kind == "translate":
            givens["way"] = -1
        elif self.kind == "enlarge":
            givens["k"] = 1 / Fraction(givens["k"])
        elif self.kind == "rotate" and givens["turn"] != 180:
            givens["turn"] = -givens["turn"]
        return replace(self, givens=givens)


def read(question: str) -> Formulaic:
    question = re.sub(r"\b(sin|cos|tan|ln) x\b°?", r"\1(x)", question)
    reading, plan = Reading(question, lexicon("plane/transformations")), Plan()
    facts = reading.facts()
    guesses = settle(reading, len(reading.tokens) - 2)
    points = [fact for fact in facts if fact.name == "point"]
    graphs = [fact for fact in facts if fact.name == "graph" and not _mirror(fact, reading)]
    moves = _moves([fact for fact in facts if fact not in graphs], reading)
    _require_its_kind_told(reading)
    if len(graphs) == 2 and len(points) == 1 and not moves:
        said = _point_on_a_graph(plan, graphs, _at(points[0]), reading.text)
    elif len(graphs) == 1 and not points and moves and "equation" in reading.text:
        said = _graph(plan, graphs[0], moves, reading.text)
    elif (
        graphs
        or not points
        or re.search(r"\b(?:m..imum|equation of the (?:new|image))", reading.text)
    ):
        raise declined()
    elif moves:
        said = _image(plan, reading, facts, points, moves)
    else:
        said = _translation(plan, reading, points)
    return Formulaic(
        said=said, results=(plan.result(),), concept="transformations", guesses=guesses
    )


def _last_ask(reading: Reading) -> int:
    return max((at for at, one in enumerate(reading.tokens) if one.stem in _ASKS), default=0)


def _require_its_kind_told(reading: Reading) -> None:
    """A point that a curve only passes through is no turning point, and a maximum is no minimum."""
    ask = _last_ask(reading)
    told, asked = (
        {token.stem for token in tokens} & _TURNING
        for tokens in (reading.tokens[:ask], reading.tokens[ask:])
    )
    is_told = told or "vertex" in reading.text
    if asked and (not is_told or (asked - told) & stems("maximum minimum")):
        raise declined("Nothing is said about such a point.")


def _at(fact: Found, slot: str = "point") -> list[Number]:
    x, y = vector_of(fact[slot]).numbers
    return [x, y]


def _mirror(fact: Found, reading: Reading) -> Move | None:
    before = reading.text[: fact["left"].start]
    if not re.search(
        r"\b(?:in|over|across|about|through|mirror)(?: the)?(?: line)?(?: with equation)? $", before
    ):
        return None
    said = f"reflected in ${fact['left'].text} = {fact['right'].text}$"
    gap = algebra.expression(fact["left"].text) - algebra.expression(fact["right"].text)
    a, b, c = map(algebra.number, algebra.coefficients(gap, "x", "y"))
    if bool(a) != bool(b):
        return Move(
            "reflect",
            said,
            "reflect_in_a_grid_line",
            {"at": int(not a), "k": Fraction(-c) / (a or b)},
        )
    if c or abs(a) != abs(b) or not a:
        raise declined()
    return Move("reflect", said, "reflect_in_a_diagonal", {"m": int(-a / b)})


def _moves(facts: list[Found], reading: Reading) -> list[Move]:
    """Each is made by the fact that sizes it. The words for the moves must agree with these."""
    centres, ways = ([f for f in facts if f.name == name] for name in ("centre", "way"))
    centred = [fact for fact in facts if fact.name in ("angle", "factor")]
    angles = [fact for fact in centred if fact.name == "angle"]
    if len(centres) != len(centred) or len(ways) > len(angles) or angles[1:]:
        raise declined()
    moves: list[Move] = []
    for fact in facts:
        if fact in centred:
            centre = centres[centred.index(fact)]
            at: list[Number] = _at(centre, "centre") if "centre" in centre else [0, 0]
            moves.append(_rotation(fact, at, ways) if fact in angles else _enlargement(fact, at))
        elif fact.name == "axis" and fact["axis"].text in "xy":
            axis = fact["axis"].text
            moves.append(
                Move(
                    "reflect",
                    f"reflected in the {axis}-axis",
                    "reflect_in_a_grid_line",
                    {"at": int(axis == "x"), "k": 0},
                )
            )
        elif fact.name == "half_turn":
            moves.append(
                Move(
                    "reflect",
                    "reflected in the origin",
                    "rotate_a_point",
                    {"C": [0, 0], "turn": 180},
                )
            )
        elif fact.name == "graph" and (mirror := _mirror(fact, reading)):
            moves.append(mirror)
        elif fact.name in ("vector", "shift", "rule"):
            v = _shift(fact)
            if fact.name == "shift" and moves and moves[-1].kind == "translate":
                v = [a + b for a, b in zip(v, moves.pop().givens["v"], strict=True)]
            moves.append(
                Move(
                    "translate",
                    f"translated by {exact_point(v).plain}",
                    "translate_a_point",
                    {"v": v, "way": 1},
                )
            )
        elif fact.name == "axis":
            raise declined()
    named = {fact.name for fact in facts if fact.name in _KEYWORDS}
    kinds = {move.kind for move in moves}
    is_ordered = not moves[1:] or (
        re.search("then|followed| and ", reading.text)
        and not re.search("before|after being|, after", reading.text)
    )
    if (
        named - {"translate"} != kinds - {"translate"}
        or (moves and not named <= kinds)
        or not is_ordered
    ):
        raise declined()
    return moves


def _shift(fact: Found) -> list[Number]:
    if fact.name == "vector":
        return _at(fact, "vector")
    if fact.name == "shift":
        return [
            fact["size"].value * way
            for words, ways in _SHIFTS.items()
            if fact.says(words)
            for way in ways
        ]
    before, after = vector_of(fact["from"]).parts, vector_of(fact["to"]).parts
    if before != sympy.symbols("x y"):
        raise declined()
    return [algebra.number(new - old) for old, new in zip(before, after, strict=True)]


def _rotation(fact: Found, centre: list[Number], ways: list[Found]) -> Move:
    angle = fact["angle"].value * (360 if fact.says("turn") and not fact["angle"].unit else 1)
    is_clockwise = ways and ways[0].says("clockwise cw") and not ways[0].says("anti counter")
    turn = {90: 90, 180: 180, 270: -90}.get((-angle if is_clockwise else angle) % 360)
    if not turn or (not ways and turn != 180) or fact["angle"].unit not in ("", "°"):
        raise declined()
    way = "clockwise" if turn < 0 else "anticlockwise"
    said = f"rotated {abs(turn)}° {way} about {exact_point(centre).plain}"
    return Move("rotate", said, "rotate_a_point", {"C": centre, "turn": turn})


def _enlargement(fact: Found, centre: list[Number]) -> Move:
    said = f"enlarged by scale factor {fact['factor'].value} from {exact_point(centre).plain}"
    return Move("enlarge", said, "enlarge_a_point", {"C": centre, "k": fact["factor"].value})


def _image(
    plan: Plan, reading: Reading, facts: list[Found], points: list[Found], moves: list[Move]
) -> str:
    names = [fact["name"].text for fact in facts if fact.name == "name"]
    if points[1:]:  # the corners of a shape, of which one is asked about
        points = [
            p
            for p in points
            if "name" in p and [p["name"].text] == [n.rstrip("'′") for n in names[-1:]]
        ]
    (point,) = points
    name = point["name"].text if "name" in point else ""
    start = min(
        f.first for f in facts if f.name not in ("point", "name", "image", "original", "turning")
    )
    before = reading.text[: point["name" if name else "point"].start]
    is_late = (
        point.first > start
        and bool(_ARRIVAL.search(before))
        and not re.search("[Aa]ppl(?:y|ied)", before)
    )
    is_image = name.endswith(("'", "′")) or is_late
    is_image |= bool(
        re.search(
            r"image(?: of (?:point )?[A-Z])?,? (?:is |has coordinates )(?:at )?$",
            reading.text[: point["point"].start],
        )
    )
    is_image |= bool(re.match(_OUTCOME, reading.text[point["point"].end :]))
    if not is_image:
        _require_outcomes(reading, facts, name)
    last = [fact for fact in facts if fact.name in ("name", "image", "original")][-1:]
    wants_image = [
        f.name == "image" or (f.name == "name" and f["name"].text[-1] in "'′") for f in last
    ]
    wants_original = any(fact.name == "original" for fact in facts)
    if is_image != wants_original and (wants_original or wants_image != [False]):
        raise declined()
    asked = reading.text[reading.tokens[_last_ask(reading)].start :]
    if is_image and re.search(r"\bthe image of (?:point )?[A-Z]\W*$", asked):
        raise declined("That image is given.")
    if name and re.search(rf"the coordinates of (?:point )?{name}[.?]?$", asked):
        raise declined("That point is given.")
    at = _at(point)
    for move in [move.undone() for move in moves[::-1]] if is_image else moves:
        at = plan.then(move.method, P=at, **move.givens)
    given, how = exact_point(_at(point)).plain, ", then ".join(move.said for move in moves)
    return (
        f"A point is {how}, to {given}. Find the point."
        if is_image
        else f"{given} is {how}. Find its image."
    )


def _require_outcomes(reading: Reading, facts: list[Found], given: str) -> None:
    """Any other point must be named as where the given one goes, or it may be where it was."""
    firsts = {f["name"].text: f["name"] for f in facts[::-1] if f.name == "name"}
    for name, token in firsts.items():
        before = reading.text[: token.start]
        is_a_shape = re.search(r"(?i:shape|triangle) $", before)
        if len(name) == 1 and name != given and not (is_a_shape or _ARRIVAL.search(before)):
            raise declined()


def _translation(plan: Plan, reading: Reading, points: list[Found]) -> str:
    first, second = points
    between = reading.text[first["point"].end : second["point"].start]
    if not (
        re.search(r"\b(?:to|onto)\b", between)
        and re.search("translat.*vector|vector.*translat", reading.text, re.I | re.S)
    ):
        raise declined()
    plan.then("vector_of_a_translation", P=_at(first), Q=_at(second))
    start, end = (exact_point(_at(point)).plain for point in points)
    return f"Find the translation from {start} to {end}."


def _point_on_a_graph(plan: Plan, graphs: list[Found], point: list[Number], text: str) -> str:
    old, new = (graph["right"].text for graph in graphs)
    calls = [part for part in tree.walk(algebra.formula(new)) if isinstance(part, tree.Call)]
    found = re.search(r"f\(((?:[^()]|\([^()]*\))+)\)", new)
    if (
        old != "f(x)"
        or len(calls) != 1
        or not found
        or {g["left"].text for g in graphs} - {"y", "g(x)"}
    ):
        raise declined()
    if not re.search(r"\([^()]+,[^()]+\)", text[: graphs[1]["left"].start]):
        raise declined()
    b, c = map(algebra.number, algebra.coefficients(algebra.expression(found[1]), "x"))
    a, d = map(
        algebra.number, algebra.coefficients(algebra.expression(new.replace(found[0], "(u)")), "u")
    )
    if a < 0 and max(map(text.count, ("maximum", "minimum"))) > 1:
        raise declined()  # turned upside down, a maximum is a minimum
    plan.then("transform_a_turning_point", P=point, a=a, b=b, c=c, d=d)
    graph = algebra.shown(f"y = {new}")
    return f"{exact_point(point).plain} is on $y = f(x)$. Find its image on {graph}."


def _graph(plan: Plan, graph: Found, moves: list[Move], text: str) -> str:
    old = graph["right"].text
    if graph["left"].text not in ("y", "f(x)") or algebra.letters(old) != {"x"}:
        raise declined()
    before, after = text[: graph["left"].start], text[graph["right"].end :]
    if "original" in text or re.match(_OUTCOME, after) or re.search(_GRAPH_ARRIVAL, before):
        raise declined()  # the graph that is given is the image
    new = old
    for move in moves:
        (across, up), a, b = move.givens.get("v", (0, 0)), 1, 1
        if move.kind == "translate":
            inside = f"x {'-' if across > 0 else '+'} {abs(across)}" if across else "x"
            why = "Moving right by $h$ puts $x - h$ in place of $x$, and moving up by $k$ adds $k$."
        elif move.method == "reflect_in_a_grid_line" and move.givens["k"] == 0:
            a, b = (-1, 1) if move.givens["at"] else (1, -1)
            inside, why = (
                "-x" if b < 0 else "x",
                f"This reflection changes the sign of ${'x' if b < 0 else 'y'}$.",
            )
        else:
            raise declined()
        before = new
        new = re.sub(r"\(x\)|x", f"({inside})", new) if inside != "x" else new
        new = f"-({new})" if a < 0 else f"{new} {'+' if up > 0 else '-'} {abs(up)}" if up else new
        tests = (
            re.sub(r"f(\((?:[^()]|\([^()]*\))+\))", lambda call: _STAND_IN.format(x=call[1]), each)
            for each in (before, new)
        )
        formulas = dict(zip(("before", "after"), map(algebra.formula, tests), strict=True))
        plan.then(
            "transform_a_graph",
            why=why,
            written=algebra.formula(new),
            a=a,
            b=b,
            across=across,
            up=up,
            **formulas,
        )
    how = ", then ".join(move.said for move in moves)
    return f"{algebra.shown(f'y = {old}')} is {how}. Find its equation."
