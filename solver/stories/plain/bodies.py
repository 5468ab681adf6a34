"""Two bodies on one rope. They share an acceleration, and each obeys Newton's second law."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from solver.stories.grammar.lexicon import GENERAL, PLACES, singular
from solver.stories.plain.marking import Mark, marked, require, runs
from solver.stories.plain.sheet import Sheet
from solver.stories.science.measures import Measure
from solver.stories.systems.problem import System
from solver.topics.problem import Context

_FORCES = ("drive", "resistance", "tension", "force")
_ASKED = {"acceleration": "a", "tension": "T", "drive": "F"}
_GUESS = "I took the rope to be light and taut, and no force to act but those in the equations."


@dataclass(eq=False)
class _Body:
    mass: Measure
    place: int  # of its mass
    words: set[str] = field(default_factory=set)  # its noun and its letter
    is_hanging: bool = False
    resistance: Measure | None = None

    @property
    def name(self) -> str:
        word = min(self.words, key=len, default="")
        return (
            word.upper()
            if len(word) == 1
            else f"the {word or f'{self.mass.value:g} {self.mass.unit} body'}"
        )


def read(question: str, context: Context) -> System:
    story = marked(question, "bodies", "pulley", "tow", "rope")
    require(not story.says("other", "then"))
    telling, asking = story.halves()
    bodies = _bodies(telling)
    known = {*GENERAL, *(word for body in bodies for word in body.words)}
    plurals = {singular(m.text) for m in telling[:3]}  # "Two particles A and B"
    require(all(singular(m.text) in known | plurals for m in story.marks if m.kind == "noun"))
    sheet = Sheet()
    leader, follower = _in_order(telling, bodies, story.says("pulley"))
    sheet.guesses.append(_GUESS)
    sheet.add("a", "acceleration", "m/s^2")
    sheet.add("T", "tension", "N")
    sheet.add("g", "gravitational field strength", "m/s^2")
    if not leader.is_hanging:
        sheet.add("F", "driving force", "N", of=leader.name)
    for sentence in runs([*telling, *asking], "stop"):
        _take_values(sheet, sentence, (leader, follower))
    if sheet.quantities["g"].value is None:
        sheet.give("g", Measure(context.conventions.gravity), "m/s^2")
    for mark in asking:
        require(mark.kind != "drive" or not leader.is_hanging)
        if mark.kind in _ASKED and not (mark.text == "engine" and "F" in sheet.goals):
            sheet.ask(_ASKED[mark.kind])
    about = {"ask", "grammar", "and", "stop", "noun", "rope", "join", "mass", "gravity", "number"}
    require(not story.says("unit"))
    require(all(mark.kind in about or mark.kind in _ASKED for mark in asking))
    has_friction = "mu" in sheet.quantities or follower.resistance
    require(has_friction if story.says("rough") else not (story.says("smooth") and has_friction))
    require("mu" not in sheet.quantities or (leader.is_hanging and not follower.is_hanging))
    for number, body in enumerate((leader, follower), start=1):
        _second_law(sheet, body, number)
    return sheet.posed(story.rounding)


def _bodies(telling: Sequence[Mark]) -> list[_Body]:
    """In "a 2 kg box" the noun follows. In "A and B, of masses…" the names wait their turn."""
    bodies, waiting = list[_Body](), list[set[str]]()
    for at, mark in enumerate(telling[1:-1], start=1):
        before, after = telling[at - 1], telling[at + 1]
        is_new = singular(mark.text) == mark.text and all(mark.text not in b.words for b in bodies)
        if mark.measure and mark.has("kg"):
            names = {each.text for each in takewhile(lambda m: m.kind == "noun", telling[at + 1 :])}
            is_awaited = waiting and not names and after.kind != "mass"
            bodies.append(
                _Body(mark.measure, mark.places[0], waiting.pop(0) if is_awaited else names)
            )
        elif mark.kind == "noun" and is_new:
            if waiting and before.text in waiting[-1]:
                waiting[-1].add(mark.text)
            else:
                waiting.append({mark.text})
    require(len(bodies) == 2 and not waiting)
    require(all(PLACES.isdisjoint(body.words) for body in bodies))
    return bodies


def _mentioned(marks: Sequence[Mark], bodies: Sequence[_Body]) -> list[_Body]:
    """In order, by a mass or by a word that only one of them has."""
    found: list[_Body] = []
    for mark in marks:
        word = mark.text if mark.kind == "noun" else ""
        meant = [body for body in bodies if body.place in mark.places or word in body.words]
        found += meant if len(meant) == 1 and meant != found[-1:] else []
    return found


def _in_order(telling: Sequence[Mark], bodies: list[_Body], has_pulley: bool) -> list[_Body]:
    """The one that leads comes first."""
    kinds = [mark.kind for mark in telling]

    def before(kind: str) -> _Body:
        earlier = _mentioned(telling[: kinds.index(kind)], bodies)
        require(earlier)
        return earlier[-1]

    if not has_pulley:
        require("tow" in kinds and "hang" not in kinds)
        at = kinds.index("tow")
        is_passive = telling[at].text.endswith("ed") and telling[at - 1].text in ("is", "was")
        towed = _mentioned(telling[at:], bodies)[:1]
        require(towed and towed[0] is not before("tow"))
        require(not is_passive or "by" in [mark.text for mark in telling[at:]])
        return [before("tow"), towed[0]][:: -1 if is_passive else 1]
    require("tow" not in kinds)
    lying = before("table") if "table" in kinds else None
    for body in bodies:
        body.is_hanging = body is not lying
    if lying:
        require("hang" in kinds)
        at = kinds.index("hang")
        follows = _mentioned(telling[at:][:2], bodies)  # "a hanging ball"
        require((follows[0] if follows else before("hang")) is not lying)
    return sorted(bodies, key=lambda b: (b is lying, -b.mass.si))


def _take_values(sheet: Sheet, sentence: list[Mark], bodies: tuple[_Body, _Body]) -> None:
    """Each number is what was last named. Resistances go to the bodies that follow, in order."""
    named, resistances, start = "", list[Measure](), None
    for at, mark in enumerate(sentence):
        if mark.kind in (*_FORCES, "coefficient", "acceleration", "gravity"):
            named = named if mark.kind == "force" else mark.kind  # "the engine exerts a force"
        if not mark.measure or mark.has("kg"):
            continue
        following = sentence[at + 1 :][:1]
        kind = following[0].kind if following and following[0].kind in _FORCES[:3] else named
        if kind == "resistance" and mark.has("N"):
            resistances.append(mark.measure)
            first = next(n for n, each in enumerate(sentence) if each.kind == "resistance")
            start = min(first, at) if start is None else start
        elif kind == "drive" and mark.has("N"):
            require("F" in sheet.quantities and _mentioned(sentence, bodies) != [bodies[1]])
            sheet.give("F", mark.measure)
        elif kind == "coefficient" and not mark.measure.unit:
            sheet.give(sheet.add("mu", "coefficient of friction", ""), mark.measure)
        else:
            name = {"tension": "T", "acceleration": "a", "gravity": "g"}.get(kind, "")
            require(name and (mark.has(sheet.quantities[name].unit) or name == "g"))
            sheet.give(name, mark.measure)
    if resistances:
        owners = _mentioned(sentence[start:], bodies) or _mentioned(sentence, bodies)
        require(len(owners) == len(resistances))
        require(not any(body.resistance or body.is_hanging for body in owners))
        for body, resistance in zip(owners, resistances, strict=True):
            body.resistance = resistance


def _second_law(sheet: Sheet, body: _Body, number: int) -> None:
    """The forces along the way that the rope moves."""
    mass, leads = sheet.add(f"m_{number}", "mass", "kg", of=body.name), number == 1
    sheet.give(mass, body.mass)
    forces = [f"{mass} * g" if body.is_hanging else "F", "T"] if leads else ["T"]
    if body.is_hanging and not leads:
        forces.append(f"{mass} * g")
    if body.resistance:
        forces.append(sheet.add(f"R_{number}", "resistance", "N", of=body.name))
        sheet.give(forces[-1], body.resistance)
    if "mu" in sheet.quantities and not body.is_hanging:
        forces.append(f"mu * {mass} * g")
    sheet.relate(f"{' - '.join(forces)} = {mass} * a", f"Newton's second law, for {body.name}")
