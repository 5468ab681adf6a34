"""Reads a question about points, lines, circles or a figure's vectors, and plans its working."""

import re

from solver.formulaic.accounting import settle
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, Reading, declined, lexicon
from solver.formulaic.strands.plane.circles import AskedWithCircles
from solver.formulaic.strands.plane.goals import Asked
from solver.formulaic.strands.plane.scene import scene_of
from solver.formulaic.strands.plane.unknowns import find_unknown, unknowns_in
from solver.formulaic.tokens import Token, tidied
from solver.topics.school import method
from solver.topics.school.functions.exactly import as_list

CUES = (
    r"\([^(),]+,[^()]+\)|vector|pmatrix|gradient|slope|intercept|axis|→"
    r"|(?:circle|\bline|(?-i:\b[A-Z]{2})\b).*="
)
_RESPELLINGS = (
    (r"(?<=[A-Z]{2})→|→ ?(?=[A-Z]{2})", " "),
    (r"form:? y ?= ?[ma]x ?\+ ?[bc]\b", "slope intercept form"),
    (r"form:? [ap]x ?\+ ?[bq]y ?\+ ?[cr] ?= ?0", "general form"),
    (r"(?i)form:? [ap]x ?\+ ?[bq]y ?= ?[cr]\b", "standard form"),
    (r",? (?:where|with) [a-z], [a-z],? and [a-z] (?:are )?(?:integers|constants)", ""),
    (r"point on the x.axis", "k for (k, 0)"),
    (r"point on the y.axis", "k for (0, k)"),
)
# "Where y = 4" names a place on some curve, and not the line y = 4.
_A_PLACE = re.compile(r"\b(?:at|where|when) [xy] ?= ?-?[0-9.]+(?![0-9.]* ?[-+a-z]\b)\W*$")
_OF_CIRCLES = {"centre", "radius", "diameter", "circle"}
_ONLY_FOR_UNKNOWNS = {"distance", "collinear", "equidistant", "pair_gradient", "letter", "positive"}


def read(question: str) -> Formulaic:
    text = tidied(question)
    for said, plainer in _RESPELLINGS:
        text = re.sub(said, plainer, text)
    if _A_PLACE.search(text):
        raise declined()
    reading, plan = Reading(text, lexicon("plane/coordinates")), Plan()
    scene = scene_of(reading)
    rounding, facts = reading.rounding(), reading.facts()
    guesses = settle(reading, max((f.first for f in facts if _may_ask(f)), default=0))
    names = {fact.name for fact in facts}
    if unknowns_in(scene):
        said = find_unknown(scene, facts, plan)
        if axis := re.search(r"point on the ([xy]).axis", question):
            (at,) = as_list(method.solve(plan.stages[-1]).value)
            plan.then("point_on_an_axis", axis=axis[1], at=at)
            said += f" Give the point on the {axis[1]}-axis."
    else:
        said = _plan(AskedWithCircles(reading, scene, facts, plan), names)
    if not plan.stages:
        raise declined()
    is_slope = "find_gradient" in names
    result = plan.result(
        form="fraction" if is_slope else "number",
        is_form_asked="form" in names and "find_circle" not in names,
    )
    concept = "vectors" if "vector" in reading.text or "vector" in names else "coordinate geometry"
    return Formulaic(
        said=said, results=(result,), concept=concept, rounding=rounding, guesses=guesses
    )


def _plan(asked: Asked, names: set[str]) -> str:
    facts, scene, figure = asked.facts, asked.scene, asked.figure
    goals = [fact for fact in facts if fact.name.startswith("find_") and fact.name != "find_fourth"]
    if goals[1:]:  # "the line segment AB" may only be scenery for another goal
        goals = [goal for goal in goals if goal.name != "find_vector" or _is_asked(asked, goal)]
    unplaced = [f for f in facts if f.name == "point" and f["point"].text not in scene.points]
    if not goals and "find_fourth" in names and "parallelogram" in names:
        goals = [asked.by_name["parallelogram"]]
    if not goals and "terminal" in names:
        goals = [asked.by_name["terminal"]]
    # "Find the point P which divides AB" asks for what it describes.
    described = [f for f in facts if f.name in ("on", "divides", "midpoint")]
    unplaced = unplaced or [f for f in described if _is_asked_for(asked, f["point"])]
    if not goals and unplaced:
        goals = unplaced[-1:]
    if len(goals) != 1 or names & _ONLY_FOR_UNKNOWNS:
        raise declined()
    (goal,) = goals
    is_a_point = goal in unplaced or goal.name == "find_position"
    task = "point" if is_a_point else goal.name.removeprefix("find_")
    if ("end" in names) != (task == "other_end") or (task == "other_end" and "centre" not in names):
        raise declined()
    what = getattr(asked, task)(goal)
    spare = [
        name
        for name in scene.places.keys() - figure.used
        if name in scene.unnamed or scene.places[name] > goal.first
    ]
    is_round = bool(asked.circle_said) or "hexagon" in asked.text
    curves = [t for t in scene.equations if not any(k.equation == t for k in asked.lines.used)]
    if (
        spare
        or (names & _OF_CIRCLES and not is_round)
        or (curves and not asked.circle_said)
        or {*asked.lines.all} - {*asked.lines.used}
    ):
        raise declined()
    if "parallelogram" in names and task != "parallelogram":
        raise declined()
    if "form" in names and not what.startswith("the equation"):
        raise declined()
    for fact in (fact for fact in facts if fact.name == "terms_of"):
        if not {*figure.basis} <= {token.text for token in fact.slots.values()}:
            raise declined()
    return f"{'; '.join(figure.said)}{'. ' * bool(figure.said)}Find {what}."


def _is_asked_for(asked: Asked, point: Token) -> bool:
    asking = r"(?i:find|what are) the (?:coordinates of )?(?:the )?(?:point )?$"
    return bool(re.search(asking, asked.text[: point.start]))


def _may_ask(fact: Found) -> bool:
    return fact.name.startswith("find_") or fact.name in ("point", "letter", "terminal")


def _is_asked(asked: Asked, goal: Found) -> bool:
    """Whether "find", "and" or the like comes just before the pair of letters."""
    before = asked.text[: goal["ends"].start]
    return bool(
        re.search(
            r"(?i:find|out|and|down|express|is|calculate|write)(?: the)?(?: vector)? $", before
        )
    )
