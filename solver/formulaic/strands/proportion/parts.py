"""One amount as a percentage of another, and a percentage of a group or of the rest of it."""

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage, size_in
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import declined, lexicon, stems
from solver.formulaic.strands.chance.comparisons import NEGATIONS

CUES = r"%|per ?cent"

_OPPOSITES = [
    stems(pair)
    for pair in (
        "boy girl", "men women", "male female", "pass fail", "present absent", "adult children",
        "correct wrong", "right wrong",
    )
]  # fmt: skip


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("proportion/parts")), Plan()
    numbers = passage.free(kinds="number")
    rates = [at for at in numbers if passage.tokens[at].unit == "%"]
    if len(numbers) != 2 or rates[1:]:
        raise declined()
    relations = Relations()
    relations.words |= {
        "W": "the whole",
        "p": "the part",
        "r": "the percentage",
        "R": "the rest",
        "s": "the percentage for the rest",
    }
    relations.add("A percentage is the part over the whole, times 100", "r = (p/W) * 100")
    relations.add("The rest is the whole without the part", "R = W - p")
    relations.add("The percentages add up to 100", "s = 100 - r")
    if rates and _wants_the_whole(passage, numbers, rates[0]):
        (part,) = {*numbers} - {*rates}
        relations.give("r", passage.tokens[rates[0]].value)
        relations.give("p", passage.tokens[part].value)
        passage.use(numbers)
        if relations.find("W", plan) % 1:
            raise declined("These values give no whole number.")
        return passage.problem(plan, f"A part of a whole. {relations.told('W')}", "percentages")
    if rates:
        passage.guesses.append("I took the percentage to be of that whole.")
        (whole,) = {*numbers} - {*rates}
        part, unit = rates[0], passage.tokens[whole].unit
        is_a_whole = (
            passage.stem(whole - 1) in ("of", "the") or whole < passage.sentence(part).start
        )
        if (
            not is_a_whole
            or not passage.take("how many", "number of")
            or passage.where("this that", [whole - 2])
        ):
            raise declined()
        if passage.stem(whole - 1) not in ("of", "the") and not passage.where(
            "there has have contain", passage.sentence(whole)
        ):
            raise declined()
        relations.give("r", passage.tokens[part].value)
        goal = "R" if _is_the_rest(passage, part, whole) else "p"
        relations.limits["r"] = 100
    else:
        (found,) = passage.peek("{part}")
        part, whole = (passage.tokens.index(found[slot]) for slot in ("part", "whole"))
        factor = size_in(found["part"].unit or found["whole"].unit, found["whole"].unit)
        if not factor or not passage.claim("percentage percent %"):
            raise declined()
        relations.give("p", found["part"].value * factor)
        is_direct = found.says("percentage percent")
        relations.limits |= {} if is_direct else {"r": 100.001}
        goal, unit = "s" if not is_direct and _is_the_rest(passage, part, whole) else "r", "%"
    relations.give("W", passage.tokens[whole].value)
    passage.use(numbers)
    if relations.find(goal, plan) % 1 and not unit:
        raise declined("These values give no whole number.")
    return passage.problem(
        plan, f"A part of a whole. {relations.told(goal)}", "percentages", unit=unit, form="decimal"
    )


def _wants_the_whole(passage: Passage, numbers: list[int], rate: int) -> bool:
    """As in "35% of the people chose tea. 84 chose tea. How many people were there?"."""
    (count,) = {*numbers} - {rate}
    own, other, asked = (
        [passage.stem(at) for at in passage.content(places)]
        for places in (
            passage.after(rate, passage.clause(rate).stop - rate - 1),
            passage.clause(count),
            passage.asked,
        )
    )
    is_the_same = count not in passage.clause(rate) and own[1:] and other[-1:] == own[-1:]
    if not is_the_same or own[-1] in asked or not {*asked} <= {*own, "many"}:
        return False
    passage.claim("total altogether all", passage.asked)
    passage.guesses.append("I took the number to be that percentage of the whole.")
    return bool(passage.take("how many"))


def _is_the_rest(passage: Passage, part: int, whole: int) -> bool:
    """Declines unless the question is about those who were counted, or about all the others."""
    asked = passage.asked
    told = [at for at in passage.sentence(part) if at not in asked]
    turns = len(passage.claim(NEGATIONS, told)) + len(passage.claim(NEGATIONS, asked))
    said = {passage.stem(at) for at in told}
    general = {passage.stem(at) for at in passage.sentence(whole) if at not in asked} - said
    words = {passage.stem(at) for at in passage.content(asked)}
    marks = [
        at for at in passage.where("percentage percent", asked) if passage.stem(at + 1) == "of"
    ]
    of_what = {passage.stem(p) for at in marks for p in passage.content(passage.after(at, 3))[:1]}
    nouns = {passage.stem(at) for at in passage.content(passage.after(whole, 2))}
    if nouns and of_what & said - nouns:
        raise declined("I can't tell what the percentage is to be of.")
    for word in words - said - general:
        if not any(word in pair and said & pair for pair in _OPPOSITES):
            raise declined("I can't tell that you ask about the same ones.")
        turns += 1
    if words and words <= general | {passage.stem(whole + 1)} and passage.where("many", asked):
        raise declined()
    passage.skip_if_reordered(asked, range(asked.start))
    passage.use(
        at for at in passage.free() if passage.stem(at) in words and not passage.is_weighty(at)
    )
    passage.use(
        found.last
        for found in passage.peek("of|in|at <place:noun>")
        if passage.stem(found.last - 1) == "a"
    )
    return turns % 2 == 1
