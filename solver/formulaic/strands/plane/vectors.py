"""Sums, products, lengths and angles of vectors that are given by their components."""

import re
from itertools import pairwise
from typing import Any

import sympy

from solver.formulaic import algebra
from solver.formulaic.accounting import settle
from solver.formulaic.problems import Formulaic, Plan, Result
from solver.formulaic.reading import Found, Reading, declined, lexicon
from solver.formulaic.strands.plane.components import Vector, alike, is_vector, vector_of
from solver.formulaic.tokens import Token, tidied, tokenise
from solver.topics.school.functions.exactly import vector_in
from solver.topics.school.numbers import Number

CUES = (
    r"vector|magnitude|product|resultant|velocity|equilibrium|orthogonal|perpendicular"
    r"|parallel|\) ?[-+] ?[0-9]*\(|angle between|[ij] ?[-+] ?\w*[jk]\b|[a-z] ?= ?[(<⟨\[]"
    r"|pmatrix"
)
_POINT = re.compile(r"\((?:[^(),]+,)+[^(),]+\)")
_ASKING = re.compile(r"^(?!.*\b(?:where|if|given|when)\b).*\b(?:between|of|along)\b")
_SPARE = "ABCDEFGH"  # stand for the columns inside a longer piece of maths


class Vectors:
    """Those that a question gives, and the working that combines them."""

    def __init__(self, facts: list[Found]) -> None:
        self.plan = Plan()
        given = [fact for fact in facts if fact.name == "definition"]
        self.named = {f["name"].text: vector_of(f["a"]) for f in given if is_vector(f["a"])}
        self.defined = {f["name"].text: f["a"] for f in given if not is_vector(f["a"])}
        self.loose = [fact["a"] for fact in facts if fact.name == "vector"]
        self.basis = ""
        if len(self.named) + len(self.defined) < len(given):
            raise declined()

    def parts(self, token: Token) -> tuple[list[sympy.Expr], list[Vector]]:
        """The multipliers and the vectors of a sum."""
        token = self.defined.get(token.text, token)
        known, text = dict(self.named), token.text
        if token.kind == "point" or (
            is_vector(token)
            and "(" not in text.lstrip("(")
            and not algebra.letters(text) & {*known}
        ):
            return [sympy.S.One], [vector_of(token)]
        inner = [*_POINT.findall(text), *re.findall(r"\([^(),]*[ij][^(),]*\)", text)]
        for name, column in zip(_SPARE, inner, strict=False):
            known[name], text = vector_of(tokenise(column)[0]), text.replace(column, f" {name} ", 1)
        names = sorted(algebra.letters(text) & {*known}, key=text.index)
        *sizes, rest = algebra.coefficients(algebra.expression(text), *names)
        if rest != 0 or not names:
            raise declined()
        return sizes, alike([known[name] for name in names])

    def in_letters(self, token: Token) -> Vector:
        sizes, vectors = self.parts(token)
        columns = zip(*(vector.parts for vector in vectors), strict=True)
        parts = (sum(k * x for k, x in zip(sizes, row, strict=True)) for row in columns)
        return Vector(tuple(map(sympy.expand, parts)), vectors[0].basis)

    def worked(self, *tokens: Token) -> list[list[Number]]:
        """Each as numbers, with the working for any that is a sum."""
        vectors = alike([*map(self.in_letters, tokens)])
        self.basis = vectors[0].basis
        for token in tokens:
            if (found := self.parts(token))[0] != [1]:
                self.combine([*map(algebra.number, found[0])], found[1], "Put in the vectors.")
        return [vector.numbers for vector in vectors]

    def combine(self, sizes: list[Number], vectors: list[Vector], why: str, basis: str = "") -> Any:
        parts = [[k, vector.numbers] for k, vector in zip(sizes, vectors, strict=True)]
        basis = basis or vectors[0].basis
        return self.plan.then("vector_combination", why=why, label="", parts=parts, basis=basis)

    def operands(self, goal: Found, count: int) -> list[Token]:
        """Those that the goal names, or else all that the question gives."""
        named = [goal[slot] for slot in "ab" if slot in goal]
        tokens = named or [*self.loose, *(tokenise(name)[0] for name in self.named)]
        if (count and len(tokens) != count) or (named and self.loose) or not tokens:
            raise declined()
        return tokens

    def shown(self, token: Token) -> str:
        sizes, vectors = self.parts(token)
        return " + ".join(
            f"{'' if k == 1 else f'({k})'}{v}" for k, v in zip(sizes, vectors, strict=True)
        )


def read(question: str) -> Formulaic:
    text = re.sub(r"(?<=[a-z)]) ?(?:×|\\times) ?(?=[a-z(])", " cross ", tidied(question))
    text = re.sub(r"\\cdot|(?<=\b[a-z])\.(?=[a-z]\b)|(?<=\))\.(?=\()", " dot ", text)
    text = re.sub(r"\b([a-z]) x ([a-z])\b", r"\1 cross \2", text)
    if re.search("vector projection|projection vector", text):
        raise declined()
    text = re.sub(r" ?m ?s(?:⁻¹|\^\{?-1\}?)", " m/s", text)
    text = re.sub(r"\bF_?([1-3])\b", lambda force: "PQR"[int(force[1]) - 1], text)
    text = _with_definitions_first(text)
    reading = Reading(text, lexicon("plane/vectors"))
    algebra.with_letters_for_units(reading)
    unit = _unit_of_vectors(reading)
    rounding, facts = reading.rounding(), reading.facts()
    vectors, names = Vectors(facts), [fact.name for fact in facts]
    goals = [fact for fact in facts if fact.name.startswith("find_")]
    guesses = settle(reading, goals[-1].first if goals else 0)
    conditions = [
        f for f in facts if f.name in ("magnitude", "parallel", "perpendicular", "equation")
    ]
    letters = [algebra.letters(fact["letter"].text).pop() for fact in facts if "letter" in fact]
    is_said = bool(re.search(r"vector|column|pmatrix|[ij] ?[-+]|[<⟨]", question))
    if "angle" in names:
        said, results = _by_length_and_angle(vectors, facts, goals)
    elif not goals and (found := _missing_vector(vectors, facts, conditions, {*letters})):
        said, results = found, [vectors.plan.result()]
    elif {"balance", "length", "find_component"} & {*names}:
        raise declined()
    elif len(conditions) == 1 and not goals and not vectors.loose:
        said, results = _unknown(vectors, conditions[0], letters, "positive" in names)
    elif conditions or goals[1:] or "positive" in names:
        raise declined()
    elif (
        goals
        and {*letters} <= {*vectors.named}
        and (is_said or vectors.named or goals[0].says("product dot cross magnitude angle after"))
    ):
        said, results = _asked(vectors, goals[0], facts, unit)
    elif not goals and (is_said or vectors.named):
        lone = [fact["letter"] for fact in facts if "letter" in fact]
        spare = [one for one in lone if one.text not in vectors.named or not vectors.loose]
        (token,) = [*vectors.loose, *spare] or vectors.defined.values()
        vectors.worked(token)
        said, results = f"Work out {vectors.shown(token)}.", [vectors.plan.result()]
    else:
        raise declined()
    is_moving = goals and goals[0].name in ("find_position", "find_speed")
    if not results[0].stages or (not is_moving and {"start", "velocity"} & {*names}):
        raise declined()
    return Formulaic(
        said=said, results=tuple(results), concept="vectors", rounding=rounding, guesses=guesses
    )


def _unit_of_vectors(reading: Reading) -> str:
    """Takes the unit after each vector, and gives the last: a velocity's, if there is one."""
    units = []
    for at, (vector, unit) in enumerate(pairwise(reading.tokens), start=1):
        if is_vector(vector) and (unit.kind == "unit" or unit.text in ("N", "m")):
            units.append(unit.unit or unit.text)
            reading.fold([at])
    if len({unit.partition("/")[0] for unit in units}) > 1:
        raise declined()
    return max(units, key=len, default="")


def _with_definitions_first(text: str) -> str:
    """ "The angle between a = i + j and b = i - j" defines a and b, and then uses them."""
    tokens, given = tokenise(text), []
    for at in range(len(tokens) - 3, 0, -1):
        name, sign, vector = tokens[at : at + 3]
        if (
            name.kind == "letter"
            and sign.text == "="
            and is_vector(vector)
            and _ASKING.search(text[: name.start].rpartition(". ")[2])
        ):
            given.append(text[name.start : vector.end])
            text = text[: name.end] + text[vector.end :]
    return ". ".join([*given[::-1], text])


def _asked(
    vectors: Vectors, goal: Found, facts: list[Found], unit: str
) -> tuple[str, list[Result]]:
    plan, task = vectors.plan, goal.name.removeprefix("find_")
    if task == "speed":
        vectors.loose, task = [f["a"] for f in facts if f.name == "velocity"], "magnitude"
        if not vectors.loose:
            raise declined()
    if task == "position":
        return _position(vectors, goal, facts, unit)
    if task.startswith("resultant"):
        tokens = vectors.operands(goal, 0)
        each = alike([*map(vectors.in_letters, tokens)])
        total = vectors.combine([1] * len(each), each, "Add the vectors.")
        if not each[1:]:
            raise declined()
        if task == "resultant_size":
            plan.then("length_of_a_vector", v=total)
    else:
        tokens = vectors.operands(
            goal, 1 if task in ("magnitude", "unit", "scaled", "direction") else 2
        )
        unit = _work(vectors, task, goal, *vectors.worked(*tokens)) or unit
    what = _WHAT[task].format(size=goal["size"].text if "size" in goal else "")
    what = f"the cosine of {what}" if goal.says("cosine") else what
    unit = unit if task in ("magnitude", "resultant_size", "angle", "direction") else ""
    form = "decimal" if unit else "number"
    return f"Find {what} {' and '.join(map(vectors.shown, tokens))}.", [
        plan.result(unit=unit, form=form)
    ]


_WHAT = {
    "resultant": "the sum of", "resultant_size": "the magnitude of the sum of",
    "magnitude": "the magnitude of", "unit": "the unit vector along",
    "scaled": "the vector of magnitude {size} along", "dot": "the scalar product of",
    "cross": "the vector product of", "angle": "the angle between",
    "direction": "the angle anticlockwise from the positive $x$-axis to",
    "projection": "the projection, of the first on the second, of",
    "area": "the area of the parallelogram with sides",
}  # fmt: skip


def _work(vectors: Vectors, task: str, goal: Found, a: list[Number], b: Any = None) -> str:
    """Returns the answer's unit."""
    plan = vectors.plan
    if task in ("cross", "area"):
        if len(a) != 3:
            raise declined()
        a = plan.then("cross_product", a=a, b=b, basis=vectors.basis)
    if task in ("magnitude", "unit", "scaled", "area"):
        length = plan.then("length_of_a_vector", v=a)
    if task in ("unit", "scaled"):
        size = goal["size"].value if "size" in goal else 1
        plan.then("vector_with_a_length", v=a, length=length, size=size, basis=vectors.basis)
    if task == "direction":
        if len(a) != 2 or not a[1] or (a[1] < 0 and goal.says("makes between")):
            raise declined()  # below the axis, it may be measured either way
        plan.then("direction_of_a_vector", x=a[0], y=a[1])
    if task in ("dot", "angle", "projection"):
        dot = plan.then("dot_product", a=a, b=b)
    if task == "angle":
        if goal.says("acute") and dot <= 0:
            raise declined()
        lengths = [plan.then("length_of_a_vector", v=each) for each in (a, b)]
        if goal.says("cosine"):
            plan.then("cosine_from_a_dot_product", dot=dot, a=lengths[0], b=lengths[1])
            return ""
        plan.then("angle_from_a_dot_product", dot=dot, a=lengths[0], b=lengths[1])
    if task == "projection":
        plan.then("projection_on_a_vector", dot=dot, b=plan.then("length_of_a_vector", v=b))
    return "°" if task in ("angle", "direction") else ""


def _position(
    vectors: Vectors, goal: Found, facts: list[Found], unit: str
) -> tuple[str, list[Result]]:
    (start,), (velocity,) = ([f for f in facts if f.name == name] for name in ("start", "velocity"))
    time = goal["time"]
    per = unit.partition("/")[2] or time.unit
    if (time.unit and per != time.unit) or vectors.loose:
        raise declined()
    pair = alike([vectors.in_letters(fact["a"]) for fact in (start, velocity)])
    basis = "point" if goal.says("coordinates") else pair[0].basis
    vectors.combine([1, time.value], pair, "Add the velocity times the time to the start.", basis)
    start_at, speed = (vector_in("point", vector.numbers).plain for vector in pair)
    said = f"Starting at {start_at} with velocity {speed}, find the position at time {time.value}."
    return said, [vectors.plan.result()]


def _by_length_and_angle(
    vectors: Vectors, facts: list[Found], goals: list[Found]
) -> tuple[str, list[Result]]:
    """A vector's components, or the scalar product of two, with no components given."""
    (goal,), (angle,) = goals, (fact for fact in facts if fact.name == "angle")
    sizes = [fact["size"].value for fact in facts if fact.name in ("magnitude", "length")]
    degrees, plan = angle["angle"].value, vectors.plan
    if vectors.named or vectors.loose or angle["angle"].unit != "°":
        raise declined()
    if goal.name == "find_dot" and "a" in angle and len(sizes) == 2:
        letters = {fact["a"].text for fact in facts if fact.name == "magnitude"}
        if any(
            {fact[slot].text for slot in "ab" if slot in fact} - letters for fact in (angle, goal)
        ):
            raise declined()
        plan.then("dot_product_from_an_angle", a=sizes[0], b=sizes[1], angle=degrees)
        said = f"Find the scalar product of vectors of sizes {sizes[0]} and {sizes[1]}"
        return f"{said}, with {degrees}° between them.", [plan.result()]
    if goal.name != "find_component" or "a" in angle or len(sizes) != 1:
        raise declined()
    asked = "horizontal" if goal.says("horizontal x") else "vertical"
    plan.then("component_of_a_force", size=sizes[0], angle=degrees, asked=asked)
    said = f"Find the {asked} component of a vector of size {sizes[0]}"
    unit = next(fact["size"].unit for fact in facts if "size" in fact)
    return f"{said}, at {degrees}° to the horizontal.", [plan.result(unit=unit, form="decimal")]


def _missing_vector(
    vectors: Vectors, facts: list[Found], conditions: list[Found], letters: set[str]
) -> str:
    """The force that balances the others, or the b of 2a + b = (7, 4). Empty if it is neither."""
    wanted = letters - {*vectors.named}
    if len(wanted) != 1 or not (vectors.named or vectors.loose):
        return ""
    if any(fact.name == "balance" for fact in facts) and not conditions:
        each = alike([*map(vectors.in_letters, vectors.loose), *vectors.named.values()])
        vectors.combine([-1] * len(each), each, "In equilibrium, the forces add up to zero.")
        return f"Find the vector that balances {' and '.join(map(str, each))}."
    if [fact.name for fact in conditions] != ["equation"] or vectors.loose:
        return ""
    left, (name,) = conditions[0]["left"].text, wanted
    if "," in left or not wanted <= algebra.letters(left) <= {*vectors.named, name}:
        return ""
    known = sorted(algebra.letters(left) - wanted)
    own, *sizes, rest = algebra.coefficients(algebra.expression(left), name, *known)
    if not own.is_number or not own or rest != 0 or any(size.free_symbols for size in sizes):
        return ""
    each = alike([vectors.in_letters(conditions[0]["b"]), *map(vectors.named.__getitem__, known)])
    shares = [algebra.number(size / own) for size in (sympy.S.One, *(-size for size in sizes))]
    vectors.combine(shares, each, f"Make ${name}$ the subject.")
    given = "".join(f"{letter} = {vectors.named[letter]}, " for letter in known)
    return f"Given {given}{algebra.shown(left)} = {each[0]}, find {name}."


def _unknown(
    vectors: Vectors, fact: Found, letters: list[str], is_positive: bool
) -> tuple[str, list[Result]]:
    tokens = [fact[slot] for slot in ("left", "a", "b") if slot in fact]
    a, *others = alike([*map(vectors.in_letters, tokens)])
    b = others[0] if others else a
    unknowns = a.unknowns | b.unknowns
    if {*letters} != unknowns or not unknowns:
        raise declined()
    sides = [*zip(a.texts, b.texts, strict=True)]
    relation = {"equation": "=", "magnitude": "has magnitude"}.get(fact.name, f"is {fact.name} to")
    wanted = "a positive " * is_positive + " and ".join(dict.fromkeys(letters))
    said = f"{a} {relation} {fact['size'].text if 'size' in fact else b}. Find {wanted}."
    if len(unknowns) == 2 and fact.name == "equation" and len(sides) == 2:
        names = [*dict.fromkeys(letters)]
        rows = [algebra.coefficients(x - y, *names) for x, y in zip(a.parts, b.parts, strict=True)]
        p, q, rest = ([*map(algebra.number, column)] for column in zip(*rows, strict=True))
        results = []
        for at, name in enumerate(names):
            givens = {"a": p, "b": q, "c": [-x for x in rest], "letters": names, "wanted": at}
            vectors.plan.then("multiples_of_two_vectors", **givens)
            results.append(vectors.plan.result(label=algebra.shown(name).strip("$")))
        return said, results
    if fact.name == "magnitude":
        why = "The squares of the components add up to the square of the magnitude."
        equations = [(" + ".join(f"{x}^2" for x in a.texts), f"{algebra.typed(fact['size'])}^2")]
    elif fact.name == "perpendicular":
        why = "The scalar product of perpendicular vectors is 0."
        equations = [(" + ".join(f"{x}*{y}" for x, y in sides), "0")]
    elif fact.name == "parallel":
        why = "The components of parallel vectors are in proportion, so cross-multiply."
        pairs = [(sides[i], sides[j]) for j in range(len(sides)) for i in range(j)]
        equations = [(f"{x}*{w}", f"{y}*{z}") for (x, y), (z, w) in pairs]
    else:
        why, equations = "Equal vectors have equal components.", sides
    algebra.solved_together(vectors.plan, why, equations, "positive" if is_positive else "all")
    return said, [vectors.plan.result()]
