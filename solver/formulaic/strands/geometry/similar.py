"""Two similar shapes: a length, area or volume of one, from the scale and that of the other."""

from dataclasses import dataclass

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage, size_in
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon, stems
from solver.formulaic.strands.geometry.measures import power_of
from solver.formulaic.tokens import Token
from solver.topics.school.numbers import Number

CUES = r"similar|scale factor"

# By their power. The words between two commas name one measure.
_MEASURES = {
    1: "length long side edge linear, height high tall, radius radii, diameter, width wide, "
    "perimeter circumference",
    2: "area",
    3: "volume capacity hold, mass weigh weight",
}
_KINDS = {power: words.replace(",", "") for power, words in _MEASURES.items()}
_SMALL, _LARGE = "small smaller shorter little", "large larger big bigger taller"
_LAWS = {
    1: ("Lengths scale by the scale factor", "k", "L"),
    2: ("Areas scale by the square of the scale factor", "k^2", "A"),
    3: ("Volumes scale by the cube of the scale factor", "k^3", "V"),
}


@dataclass(frozen=True)
class _Size:
    value: Number
    unit: str
    measure: int  # the place of the word that says what it is
    power: int
    owner: str  # "small", "large", a letter, or nothing


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("geometry/similar")), Plan()
    relations = Relations()
    relations.words["k"] = "the scale factor"
    factors = passage.take("[linear|length] scale factor <value>")
    for found in factors:
        _require_a_linear_factor(passage, found)
    passage.claim("two both")
    sizes = [size for at in passage.free(kinds="number ratio") for size in _sizes(passage, at)]
    asked = passage.asked
    power, owner = _power(passage, asked, passage.unit), _owner(passage, asked)
    is_enlarged = passage.claim("enlarged enlargement image new")
    if (
        not (passage.claim("similar") or is_enlarged)
        or len(sizes) != (1 if factors else 3)
        or factors[1:]
    ):
        raise declined()
    lone = sizes[0]
    if not factors and not _are_a_pair(passage, *sizes[1:]):
        lone = sizes[1] if _are_a_pair(passage, sizes[0], sizes[2]) else sizes[2]
    if lone.power != power or lone.owner == owner != "":
        raise declined()
    for words in _MEASURES[power].split(","):
        is_another = passage.where(_KINDS[power], asked) and not passage.where(words, asked)
        if is_another and passage.where(words, [lone.measure]):
            raise declined("What is asked is not the measure that is given of the other shape.")
    if factors:
        relations.give("k", factors[0]["value"].value)
        is_up = {(lone.owner, owner)} <= {("small", "large"), ("small", ""), ("", "large")}
        if is_enlarged and not lone.owner and not owner and max(is_enlarged) in asked:
            is_up = True
        elif relations.givens["k"] <= 1 or not {lone.owner, owner} & {"small", "large"}:
            raise declined()
    else:
        is_up = _pair(passage, relations, [size for size in sizes if size is not lone], lone, owner)
    fact, factor, letter = _LAWS[power]
    known, goal = (f"{letter}_3", f"{letter}_4")[:: 1 if is_up else -1]
    relations.give(known, lone.value)
    relations.add(fact, f"{letter}_4 = {factor} {letter}_3")
    relations.find(goal, plan)
    passage.claim(" ".join([*_KINDS.values(), _SMALL, _LARGE, "surface"]))
    passage.claim("ratio", (at for at in passage.free() if at not in asked or not asked.start))
    passage.use(passage.free(kinds="name"))
    if len({token.text for token in passage.tokens if token.kind == "name"}) > 2:
        raise declined("I can compare only two shapes.")
    said = f"Two similar shapes. Odd subscripts are of the first. {relations.told(goal)}"
    return passage.problem(plan, said, "similar shapes", unit=lone.unit, form="decimal")


def _require_a_linear_factor(passage: Passage, factor: Found) -> None:
    """Neither "area scale factor 4" nor "scale factor 4 for area" multiplies the lengths by 4."""
    beside = [factor.first - 1]
    if passage.stem(factor.last + 1) in ("for", "in", "on", "of", "by"):
        beside += passage.after(factor.last + 1, 3)
    if passage.where(f"{_KINDS[2]} {_KINDS[3]}", beside):
        raise declined("I can use only a scale factor of lengths.")


def _are_a_pair(passage: Passage, one: _Size, other: _Size) -> bool:
    return one.power == other.power and passage.stem(one.measure) == passage.stem(other.measure)


def _pair(
    passage: Passage, relations: Relations, pair: list[_Size], lone: _Size, owner: str
) -> bool:
    """States the two sizes that give the scale. Says whether the lone size is the smaller's."""
    if not _are_a_pair(passage, *pair) or not (factor := size_in(pair[1].unit, pair[0].unit)):
        raise declined()
    values = [pair[0].value, pair[1].value * factor]
    if pair[0].power == lone.power and passage.stem(lone.measure) == passage.stem(pair[0].measure):
        raise declined("I can't tell which of the sizes match.")
    small, large = pair[:: 1 if values[0] < values[1] else -1]
    if small.owner == "large" or large.owner == "small" or small.owner == large.owner != "":
        raise declined()
    ups = {"small", small.owner} - {""}
    downs = {"large", large.owner} - {""}
    is_up, is_down = lone.owner in ups or owner in downs, lone.owner in downs or owner in ups
    if is_up == is_down:
        raise declined("I can't tell which shape each size is of.")
    fact, scale, letter = _LAWS[pair[0].power]
    relations.give(f"{letter}_1", min(values))
    relations.give(f"{letter}_2", max(values))
    relations.add(fact, f"{letter}_2 = {scale} {letter}_1")
    return is_up


def _sizes(passage: Passage, at: int) -> list[_Size]:
    token, clause = passage.tokens[at], passage.clause(at)
    passage.use([at])
    words = passage.where(
        " ".join(_KINDS.values()), range(passage.sentence(at).start, min(at + 2, clause.stop))
    )
    if at in passage.asked and passage.asked.start > 0:
        raise declined()
    power = _power(passage, words[-1:], token.unit)
    items: tuple[Token, ...] = token.items or (token,)
    if any(item.kind != "number" for item in items):
        raise declined()
    sentence = passage.sentence(at)
    owner = _owner(
        passage, range(clause.start, min(clause.stop, passage.asked.start or clause.stop))
    )
    if len(passage.free(sentence, "number")) == 0 and not token.items and not owner:
        numbers = [p for p in sentence if passage.tokens[p].kind == "number"]
        is_one_shape = numbers == [at] or passage.where("has", sentence)
        owner = _owner(passage, sentence) if is_one_shape else ""
    return [
        _Size(item.value, item.unit, (words or [at])[-1], power, "" if token.items else owner)
        for item in items
    ]


def _power(passage: Passage, places: range | list[int], unit: str) -> int:
    powers = {power for power, words in _KINDS.items() if passage.where(words, places)}
    if len(powers := powers | {power_of(unit)} - {0}) != 1:
        raise declined()
    return powers.pop()


def _owner(passage: Passage, places: range) -> str:
    owners = {passage.tokens[at].text for at in places if passage.tokens[at].kind == "name"}
    for name, words in (("small", _SMALL), ("large", _LARGE)):
        owners |= {name for at in places if passage.stem(at) in stems(words)}
    return owners.pop() if len(owners) == 1 else ""
