"""Pie charts and samples, in each of which one share equals another."""

import re

from solver.english.numbers import CARDINALS
from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import declined, lexicon
from solver.topics.school.numbers import Number

CUES = r"\bpie\b|stratified|\btag|\bmark(?:s|ed)\b|recapture"

_YEAR = re.compile(r"\b(?:year|grade) (1?[0-9])\b", re.IGNORECASE)
_WORDS = {
    "a": "the angle", "f": "its frequency", "N": "the total", "b": "the other angle",
    "g": "the other frequency", "n": "the size of the sample", "k": "the number in the sample",
}  # fmt: skip


def read(question: str) -> Formulaic:
    # "Year 9" is a name, and its number counts nothing.
    question = _YEAR.sub(lambda year: f"year{list(CARDINALS)[int(year[1])]}", question)
    passage, plan = Passage(question, lexicon("data/charts")), Plan()
    relations = Relations()
    relations.words |= _WORDS
    if passage.claim("pie"):
        title, goal = "A pie chart.", _pie_chart(passage, relations)
    elif passage.claim("stratified"):
        title, goal = "A stratified sample.", _stratified(passage, relations)
    else:
        title, goal = (
            "A second catch has the same share of marked ones.",
            _recaptured(passage, relations),
        )
    value = relations.find(goal, plan)
    if goal != "a" and value % 1:
        if goal not in "kN" or value % 1 == 1 / 2:
            raise declined("These values give no whole number.")
        plan.then("nearest_whole_count", value=value)
    unit = "°" if goal == "a" else ""
    return passage.problem(plan, f"{title} {relations.told(goal)}", "charts and samples", unit=unit)


def _numbers(passage: Passage, unit: str = "") -> dict[int, Number]:
    places = passage.free(kinds="number")
    return {at: passage.tokens[at].value for at in places if passage.tokens[at].unit == unit}


def _give(relations: Relations, **values: Number) -> None:
    for name, value in values.items():
        relations.give(name, value)


def _pie_chart(passage: Passage, relations: Relations) -> str:
    angles, counts = _numbers(passage, "°"), _numbers(passage)
    passage.use([*angles, *counts])
    wants_an_angle = passage.claim("angle", passage.asked) or passage.unit == "°"
    wants_the_total = passage.claim("total altogether all whole", passage.asked)
    passage.claim("angle total altogether", range(passage.asked.start))
    wants_a_count = passage.take("how many", "number of", "frequency")
    relations.add("A sector's share of 360° is its share of the total", "a/360 = f/N")
    relations.limits["a"] = 360
    if wants_an_angle and not angles and len(counts) == 2 and not wants_the_total:
        whole, part = sorted(counts, key=lambda at: -counts[at])
        if whole > part and not passage.where("of", range(whole - 3, whole)):
            raise declined()
        if passage.where("and", range(whole, part)) and not passage.where(
            "asked surveyed", range(whole - 2, whole + 4)
        ):
            raise declined()
        _same_sector(passage, part)
        _give(relations, N=counts[whole], f=counts[part])
        return "a"
    if wants_an_angle or not wants_a_count or len(counts) != 1 or not 0 < len(angles) < 3:
        raise declined()
    ((count, size),) = counts.items()
    beside = [at for at in angles if count in passage.sentence(at)]
    if len(angles) == 2:
        own = min(beside or [-1], key=lambda at: abs(at - count))
        if not beside or wants_the_total or (beside[1:] and count not in passage.clause(own)):
            raise declined()
        (other,) = angles.keys() - {own}
        _same_sector(passage, other)
        _give(relations, a=angles[own], f=size, b=angles[other])
        relations.add("Frequencies are in proportion to angles", "g/f = b/a")
        return "g"
    ((angle, turn),) = angles.items()
    if wants_the_total or passage.where("asked surveyed", passage.asked):
        if not beside and count < angle:
            raise declined()
        _give(relations, a=turn, f=size)
        return "N"
    if beside and not passage.where("total chart of", range(count - 3, count + 3)):
        raise declined()
    _same_sector(passage, angle)
    _give(relations, a=turn, N=size)
    return "f"


def _same_sector(passage: Passage, place: int) -> None:
    """Declines if the question is about another sector than the one that this number is of."""
    near = {passage.stem(at) for at in passage.content(passage.clause(place))}
    asked = {passage.stem(at) for at in passage.content(passage.asked)}
    if asked and not asked & near:
        raise declined("I can't tell that you ask about the same sector.")


def _stratified(passage: Passage, relations: Relations) -> str:
    sample = passage.take("sample [size] <size>", "sample ... of <size>")
    counts = _numbers(passage)
    if len(sample) != 1 or not passage.take("how many", "number of") or len(counts) < 2:
        raise declined()
    asked = {passage.stem(at) for at in passage.content(passage.asked)}
    owners = {
        at: {passage.stem(p) for p in passage.content(passage.clause(at)) if abs(p - at) < 5}
        for at in counts
    }
    shared = set.intersection(*owners.values())
    first, *rest = counts
    has_a_total = counts[first] == sum(counts[at] for at in rest) > counts[rest[0]] or (
        not rest[1:]
        and bool(passage.where("whom which them these are", range(first + 1, rest[0] + 3)))
    )
    asked -= owners[first] if has_a_total and rest[1:] else shared
    parts = [at for at in (rest if has_a_total else counts) if owners[at] & asked]
    if len(parts) != 1:
        raise declined()
    passage.use(counts)
    total = counts[first] if has_a_total else sum(counts.values())
    _give(relations, N=total, f=counts[parts[0]], n=sample[0]["size"].value)
    relations.words["f"] = "the size of the group"
    relations.limits |= dict.fromkeys("nf", float(total))
    relations.add("The group has the same share of the sample as of everyone", "k/n = f/N")
    return "k"


def _recaptured(passage: Passage, relations: Relations) -> str:
    counts = _numbers(passage)
    marks = passage.claim("tag tagged mark marked ringed")
    if (
        len(counts) != 3
        or not passage.where("release return back")
        or not passage.claim("estimate")
    ):
        raise declined()
    first, *later = counts
    caught, marked = sorted(later, key=lambda at: -counts[at])
    if not any(at in passage.sentence(first) or at < later[0] for at in marks) or not any(
        0 < at - marked < 8 for at in marks
    ):
        raise declined()
    passage.use(counts)
    passage.claim("next second another after total many each all")
    _give(relations, f=counts[first], n=counts[caught], k=counts[marked])
    relations.words |= {"f": "the number marked", "k": "the number of marked ones in it"}
    relations.add("The marked ones are the same share of the sample as of all", "f/N = k/n")
    return "N"
