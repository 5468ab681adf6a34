"""Angles that have no letters at their corners, and whose sum is known or which are equal."""

import re
from dataclasses import replace

from solver.errors import Mismatch
from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon, stems
from solver.formulaic.strands.geometry.measures import COMPARED, comparison, degrees
from solver.topics.school.numbers import Number

CUES = r"angle|complement|supplement|linear pair"

SIDES = {
    "triangle": 3, "quadrilateral": 4, "pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8,
    "nonagon": 9, "decagon": 10, "dodecagon": 12,
}  # fmt: skip
# What the angles are: the fact, their sum or 0 if they are equal, and how many there must be.
_FACTS = {
    "line": ("Angles on a straight line add up to 180°", 180, 0),
    "point": ("Angles at a point add up to 360°", 360, 0),
    "complementary": ("Complementary angles add up to 90°", 90, 2),
    "supplementary": ("Supplementary angles add up to 180°", 180, 2),
    "co_interior": ("Co-interior angles between parallel lines add up to 180°", 180, 2),
    "cyclic": ("Opposite angles of a cyclic quadrilateral add up to 180°", 180, 2),
    "vertical": ("Vertically opposite angles are equal", 0, 2),
    "alternate": ("Alternate angles between parallel lines are equal", 0, 2),
    "corresponding": ("Corresponding angles at parallel lines are equal", 0, 2),
    "opposite": ("Opposite angles of a parallelogram are equal", 0, 2),
}


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("geometry/angle_sums")), Plan()
    compared = passage.take(f"{COMPARED} {{other}}")
    facts = passage.facts()
    for name in ("complement", "supplement"):
        facts += [replace(one, name=f"{name}ary") for one in compared if one.says(name)]
    fact, total, count = _kind(passage, facts)
    relations = Relations(shows_formulas=False)
    names = _angles(passage, relations, compared, count)
    if any(one.name == "right" for one in facts) and 90 not in relations.givens.values():
        relations.give(names[-1], 90)
    relations.add(fact, f"{' + '.join(names)} = {total}" if total else " = ".join(names))
    may_be_reflex = total > 180 and not passage.where("convex")
    relations.limits |= dict.fromkeys(names, 360 if may_be_reflex else 180)
    goal = _goal(passage, relations, names, facts, compared)
    relations.find(goal, plan, may_spare=True)
    _require_the_kind_of_triangle(relations, names, facts)
    said = f"{fact}, and there are {len(names)}. {relations.told(goal)}"
    said = " ".join(
        [
            said,
            *(
                f"{law.fact}."
                for law in relations.laws
                if "ratio" in law.fact or "told" in law.fact
            ),
        ]
    )
    is_a_letter = goal in relations.letters
    if is_a_letter:
        passage.unit = ""
    return passage.problem(plan, said, "angles", unit="" if is_a_letter else "°")


def _require_the_kind_of_triangle(
    relations: Relations, names: list[str], facts: list[Found]
) -> None:
    for kind, sign in (("acute", -1), ("obtuse", 1)):
        if any(fact.says(kind) for fact in facts):
            relations.solve(*names)
            if sign * (max(relations.values[name] for name in names) - 90) < 1e-9:
                raise Mismatch(f"No {kind} triangle has those angles.")


def _kind(passage: Passage, facts: list[Found]) -> tuple[str, int, int]:
    kinds = {fact.name for fact in facts} - {"right", "parallel", "exterior"}
    is_exterior = any(fact.name == "exterior" for fact in facts)
    if len(kinds) != 1:
        raise declined()
    kind = kinds.pop()
    if re.search(r"plement of (?:the|its) \w+plement", passage.text):
        raise declined()
    if kind != "polygon":
        needs_parallels = kind in ("co_interior", "alternate", "corresponding")
        if is_exterior or (kind in ("line", "point") and any(f.name == "right" for f in facts)):
            raise declined()
        if needs_parallels and not passage.where("parallel parallelogram"):
            passage.guesses.append("I took the lines to be parallel.")
        return _FACTS[kind]
    sizes = {
        fact["sides"].value if "sides" in fact else n
        for fact in facts
        for name, n in SIDES.items()
        if fact.name == "polygon" and ("sides" in fact or fact.says(name))
    }
    if len(sizes) != 1 or (sides := sizes.pop()) not in range(3, 13):
        raise declined()
    if is_exterior:
        if passage.where("interior") or "exterior angles" not in passage.text.lower():
            raise declined()
        return "The exterior angles of a polygon add up to 360°", 360, sides
    name = next((name for name, n in SIDES.items() if n == sides), f"polygon of {sides} sides")
    total = 180 * (sides - 2)
    return (
        f"The angles of {'an' if name[0] == 'o' else 'a'} {name} add up to {total}°",
        total,
        sides,
    )


def _angles(passage: Passage, relations: Relations, compared: list[Found], count: int) -> list[str]:
    """Their names. Those that are given come first."""
    stated, copies = [], list[Number | str]()
    passage.pass_over(passage.used)
    for found in passage.take("<count> [of] [interior] angles ... each <size>"):
        copies += [degrees(found["size"])] * min(found["count"].value, count)
    for at in passage.free(kinds="number"):
        if passage.tokens[at].text.isalpha() and not passage.tokens[at].unit:
            stated.append(passage.tokens[at].value)
            passage.use([at])
    ratios = passage.take("ratio <parts:ratio>", "<parts:ratio>")
    places = passage.free(kinds="number maths letter")
    if places and places[-1] in passage.asked and passage.tokens[places[-1]].kind == "letter":
        places.pop()
    asked = [at for at in places if at in passage.asked and passage.tokens[at].kind == "letter"]
    places = [
        at
        for at in places
        if at not in asked[:1] or not passage.where("value find", range(at - 3, at))
    ]
    passage.use(places)
    sizes = copies + [degrees(passage.tokens[at]) for at in places]
    parts = ratios[0]["parts"].value if ratios else []
    lacking = passage.free(kinds="ordinal")
    has_letters = any(isinstance(size, str) for size in sizes)
    unknown = len(parts) or 2 * bool(compared) or int(not has_letters)
    size = count or len(sizes) + unknown
    has_a_right_angle = passage.where("right") and 90 not in sizes
    if ratios[1:] or compared[1:] or None in parts or size < 2:
        raise declined()
    equal = size - len(sizes) - bool(has_a_right_angle)
    if equal != unknown and not (equal > 1 and unknown == 1 and passage.take("{alike}")):
        raise declined("I can't tell how many angles there are.")
    if set(stated) - {1, size, len(sizes), equal} or any(
        passage.tokens[at].value != size for at in lacking if not compared
    ):
        raise declined()
    passage.use(lacking)
    names = [f"a_{at + 1}" for at in range(size)]
    relations.words |= dict.fromkeys(names, "angle")
    for name, value in zip(names, sizes, strict=False):
        relations.give(name, value)
    rest = names[len(sizes) :][:equal]
    for name, part in zip(rest, parts, strict=False):
        relations.add(
            f"The ratio gives this angle {part} of the equal parts", f"{name} = p k", {"p": part}
        )
        relations.letters[:] = [*filter("k".__ne__, relations.letters), "k"]
    for found in compared:
        relations.add(
            f"You are told that one angle is {passage.said(found)}",
            f"{rest[0]} = {comparison(found, rest[1])}",
        )
    for name in rest[1:] if unknown == 1 else []:
        relations.add("These angles are equal", f"{name} = {rest[0]}")
    return names


def _goal(
    passage: Passage,
    relations: Relations,
    names: list[str],
    facts: list[Found],
    compared: list[Found],
) -> str:
    if letters := passage.free(kinds="letter"):
        passage.use(letters[:1])
        return passage.tokens[letters[0]].text
    extremes = passage.claim(
        "largest biggest greatest larger bigger greater smallest smaller least", passage.asked
    )
    if len(extremes) == 1:
        relations.solve(*names)
        pick = min if passage.stem(extremes[0]) in stems("smallest smaller least") else max
        return pick(names, key=lambda name: relations.values[name])
    unknown = [name for name in names if name not in relations.givens]
    passage.claim("other missing remaining last unknown")
    is_plural = any(passage.tokens[at].text == "angles" for at in passage.asked)
    if compared and any(fact.last in passage.asked for fact in facts):
        raise declined()
    if compared and not compared[0].says("complement supplement"):
        raise declined("I can't tell which of the angles you want.")
    if (
        relations.letters
        or extremes
        or (is_plural and unknown[1:] and not passage.where("each equal"))
    ):
        raise declined("I can't tell which of the angles you want.")
    passage.claim("each", passage.asked)
    return unknown[0]
