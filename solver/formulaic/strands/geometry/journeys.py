"""Bearings: of a compass point, back the other way, and from the start of a journey to its end."""

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon
from solver.formulaic.strands.geometry.measures import Measures, degrees
from solver.topics.school.numbers import Number

CUES = r"bearing|north|south"

_COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("geometry/journeys")), Plan()
    if legs := sorted(passage.take("{leg}"), key=lambda leg: leg.first):
        return _journey(passage, plan, legs)
    pairs = passage.take("{pair}")
    if len(pairs) == 2 and ("value" in pairs[0]) != ("value" in pairs[1]):
        given, asked = pairs if "value" in pairs[0] else pairs[::-1]
        if (given["to"].stem, given["start"].stem) != (asked["start"].stem, asked["to"].stem):
            raise declined()
        bearing = _bearing(given)
    elif not pairs and len(backs := passage.take("{back}")) == 1:
        (given,) = passage.take("[bearing] <value>") or backs
        bearing = _bearing(given)
    else:
        (point,) = passage.take("{compass}")
        if pairs or not passage.take("bearing"):
            raise declined()
        name = passage.tokens[point.last].text.lower()
        plan.then("bearing_of_a_compass_point", point=name, eighths=_COMPASS.index(name))
        return passage.problem(
            plan, f"Find the bearing of {name}.", "bearings", unit="°", form="own"
        )
    plan.then("back_bearing", out=bearing)
    said = f"The bearing of B from A is {bearing:03}°. Find the bearing of A from B."
    return passage.problem(plan, said, "bearings", unit="°", form="own")


def _bearing(found: Found) -> int:
    if "value" not in found:
        return 45 * _COMPASS.index(next((point for point in _COMPASS if found.says(point)), ""))
    if not isinstance(bearing := degrees(found["value"]), int) or not 0 <= bearing < 360:
        raise declined()
    return bearing


def _journey(passage: Passage, plan: Plan, legs: list[Found]) -> Formulaic:
    """Two legs, one after the other."""
    measures, relations = Measures(passage), Relations()
    if len(legs) != 2 or not passage.where("then", range(legs[0].last, legs[1].first)):
        raise declined()
    first, second = map(_bearing, legs)
    for name, leg in zip("ab", legs, strict=True):
        relations.give(name, measures.size(leg["far"], 1))
    turn: Number = abs((second - first + 180) % 360 - 180)
    passage.use(passage.free(range(legs[0].first), "name"))
    if turn == 90 and passage.take("bearing ... from start|starting [point|position]"):
        way = "+" if (second - first) % 360 == 90 else "-"
        relations.add("The legs are at right angles, so use the tangent", "tan(theta) = b/a")
        relations.solve("theta")
        angle = relations.values["theta"] * (1 if way == "+" else -1)
        start = first - 360 * ((first + angle) // 360)
        relations.add("Turn from the first leg's bearing", f"B = s {way} theta", {"s": int(start)})
        relations.find("B", plan)
        said = f"Legs on bearings of {first:03}° and then {second:03}°. {relations.told('B')}"
        said += " It is the bearing of the end from the start."
        return passage.problem(plan, said, "bearings", unit="°", form="decimal")
    if not passage.take("{home}") or turn in (0, 180):
        raise declined()
    relations.words["d"] = "the distance from the start"
    if turn == 90:
        relations.add("The legs are at right angles, so use Pythagoras' theorem", "d^2 = a^2 + b^2")
    else:
        relations.add(
            f"The turn is {turn}°, and the angle between the legs is the rest of 180°",
            "C = 180 - t",
            {"t": turn},
        )
        relations.add("Use the cosine rule", "d^2 = a^2 + b^2 - 2 a b cos(C)")
    relations.find("d", plan)
    said = f"Two legs, on bearings of {first:03}° and then {second:03}°. {relations.told('d')}"
    return passage.problem(plan, said, "bearings", unit=measures.unit(1), form="decimal")
