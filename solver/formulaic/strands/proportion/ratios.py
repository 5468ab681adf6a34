"""Ratios whose answer is a ratio, or a missing part: simplified, combined, or equal to another."""

import math
import re
from fractions import Fraction

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage, size_in
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import declined, lexicon
from solver.topics.school.numbers import Number, exact, joined

CUES = r"[0-9a-z] ?: ?[0-9a-z]"

_LABELLED = re.compile(
    r"(?:(?:[Tt]he )?ratio (?:of )?)?(?:the number of )?\b([A-Za-z]+)(?: ?: ?| to )"
    r"(?:the number of )?([A-Za-z]+) ?(?:=|is) ?([0-9]+) ?: ?([0-9]+)\b(?! ?:|\.[0-9])"
)
_ASKED = re.compile(r"\b([A-Za-z]+)(?: ?: ?| to )([A-Za-z]+)(?:(?: ?: ?| to )([A-Za-z]+))?")


def read(question: str) -> Formulaic:
    if len(labelled := list(_LABELLED.finditer(question))) == 2:
        return _combined(question, labelled)
    passage, plan = Passage(question, lexicon("proportion/ratios")), Plan()
    passage.facts()
    ratios = [passage.tokens[at] for at in passage.free(kinds="ratio")]
    passage.use(passage.free(kinds="ratio"))
    if len(ratios) == 2 and all(len(ratio.items) == 2 for ratio in ratios):
        (letter,) = passage.free(kinds="letter")
        passage.use([letter])
        name, relations = passage.tokens[letter].text, Relations(shows_formulas=False)
        a, b, c, d = (f"({item.value or item.text})" for ratio in ratios for item in ratio.items)
        if any(item.unit for ratio in ratios for item in ratio.items) or not passage.where("="):
            raise declined()
        relations.add("Equal ratios have equal cross-products", f"{a} * {d} = {b} * {c}")
        relations.letters.append(name)
        relations.find(name, plan)
        return passage.problem(
            plan, f"Find ${name}$, where ${ratios[0].text} = {ratios[1].text}$.", "ratio"
        )
    (ratio,) = ratios
    unit = min(
        (item.unit for item in ratio.items), key=lambda one: size_in(one, ratio.items[0].unit) or 0
    )
    sizes = [item.value * (size_in(item.unit, unit) or 0) for item in ratio.items if item.value]
    if (
        len(sizes) != len(ratio.items)
        or min(sizes) <= 0
        or passage.form
        or not re.search("simpl|lowest", question, re.I)
    ):
        raise declined()
    return _simplified(
        passage, plan, exact(sizes), f"Simplify the ratio {ratio.text.replace('$', 'dollars ')}."
    )


def _simplified(passage: Passage, plan: Plan, sizes: list[Number], said: str) -> Formulaic:
    scale = math.lcm(*(Fraction(size).denominator for size in sizes))
    plan.then("ratio_in_whole_numbers", parts=sizes, scale=scale)
    return passage.problem(plan, said, "ratio", form="own")


def _combined(question: str, labelled: list[re.Match[str]]) -> Formulaic:
    one, other = ({found[1]: int(found[3]), found[2]: int(found[4])} for found in labelled)
    rest = _LABELLED.sub("", question)
    asked = [found for found in _ASKED.finditer(rest) if found[1] in one | other]
    (shared,), (goal,) = one.keys() & other.keys(), asked
    passage, plan = Passage(rest.replace(goal[0], ""), lexicon("proportion/ratios")), Plan()
    passage.facts()
    names = [name for name in goal.groups() if name]
    if not {*names} <= {*one, *other} or len(one | other) != 3:
        raise declined()
    parts = plan.then(
        "two_ratios_with_one_part_alike",
        first=[*one.values()],
        second=[*other.values()],
        places=[[*one].index(shared), [*other].index(shared)],
    )
    scaled = dict(zip([*one, *other], parts, strict=True))
    told = " and ".join(
        f"{' : '.join(each)} = {joined([*each.values()], ' : ').plain}" for each in (one, other)
    )
    return _simplified(
        passage, plan, [scaled[name] for name in names], f"{told}. Find {' : '.join(names)}."
    )
