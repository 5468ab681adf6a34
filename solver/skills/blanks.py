"""The forms in which a student says which of a question's numbers is which.

A method says only what its givens mean. What kind each is, is learnt from its skill's questions.
"""

import re
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any

from solver.skills.catalogue import skills
from solver.skills.generating import Unchecked, draw
from solver.skills.records import Blank, MethodForm, Option
from solver.stories.systems.stated import Stated, stated_in
from solver.stories.systems.units import written_unit
from solver.topics.problem import Context
from solver.topics.school.labels import Label, labels_of
from solver.topics.school.method import title_of
from solver.topics.school.numbers import exact

_DRAWS = 12  # of each type of question, at each level
_FEW = 4  # a given with no more values than this is a choice among them, such as 1 or -1
_MOST_NUMBERS = 40
_UNIT_WANTED = re.compile(r" in (\S+)$")


def forms_for(question: str, skill: str, context: Context) -> list[MethodForm]:
    """One for each of the skill's methods whose every given can be chosen from the question."""
    numbers = _numbers_of(question)
    gravity = Option(label=f"{context.conventions.gravity:g}", value=context.conventions.gravity)
    forms = []
    for method, samples in _samples(skill).items():
        blanks = tuple(
            _blank(name, label, samples[name], question, numbers)
            for name, label in labels_of(method).items()
        )
        blanks = tuple(
            each.but(options=(gravity, *each.options)) if each.name == "g" else each
            for each in blanks
        )
        if numbers and all(each.options for each in blanks):
            forms.append(MethodForm(method=method, title=title_of(method), blanks=blanks))
    return forms


@cache
def _samples(name: str) -> dict[str, dict[str, list[Any]]]:
    skill = skills()[name]
    found: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for level in skill.levels:
        for form, generator in enumerate(skill.forms_at(level)):
            for seed in range(_DRAWS if generator.method else 0):
                with suppress(Unchecked):
                    for given, value in draw(skill, level, str(seed), form).problem.givens.items():
                        found[generator.method][given].append(value)
    return found


def _numbers_of(question: str) -> list[Stated]:
    """In order. Where two start together, as 3 and 3/4 do, the figure comes first."""
    found: list[Stated] = []
    for each in stated_in(question):
        over = (one for one in found if one.place.start <= each.place.start < one.place.end)
        if not any(abs(one.value) == abs(each.value) for one in over):
            found.append(each)
    return sorted(found, key=lambda each: each.place.start)[:_MOST_NUMBERS]


def _blank(
    name: str, label: Label, samples: list[Any], question: str, numbers: list[Stated]
) -> Blank:
    """It has no options if it is of a kind that a form cannot hold, such as a table."""
    is_list = all(isinstance(each, list) for each in samples)
    values = [item for each in samples for item in each] if is_list else samples
    options: list[Option] = []
    if label.options:
        options = [
            Option(label=words, value=_coded(code, values[0]))
            for code, words in label.options.items()
        ]
    elif all(isinstance(each, str) for each in values):
        options = [] if is_list else _words(name, set(values), question)
    elif all(isinstance(each, int | Fraction) for each in values):
        options = _figures(label.say, set(values), question, numbers, is_list)
    may_be_empty = is_list and not all(samples)
    return Blank(
        name=name,
        meaning=label.say,
        options=(*options,),
        is_list=is_list,
        may_be_empty=may_be_empty,
    )


def _coded(code: str, sample: Any) -> bool | str:
    if isinstance(sample, bool):
        return code == "true"
    return code if isinstance(sample, str) else f"{code}/1"


def _words(name: str, values: set[str], question: str) -> list[Option]:
    def is_said(word: str) -> bool:
        return bool(re.search(rf"(?<![^\W\d]){re.escape(word)}(?![^\W\d])", question))

    if name == "unit":
        signs = set(re.findall("[£$€]", question)) if "£" in values else set()
        values = {*filter(is_said, values), *signs, ""}
    elif len(values) > 2 * _FEW:
        values = set(filter(is_said, values))
    ordered = sorted(values, key=lambda each: (not each, each))
    return [
        Option(label=each or ("No unit" if name == "unit" else "None"), value=each)
        for each in ordered
    ]


def _figures(
    meaning: str, values: set[Any], question: str, numbers: list[Stated], is_list: bool
) -> list[Option]:
    options = [
        Option(label=question[each.place.start : each.place.end], value=_exactly(each.value))
        for each in numbers
        if _suits(each, meaning)
    ]
    more = [each for each in values if each == 0 and not is_list]
    if len(values) <= _FEW and all(each in range(-1, _FEW) for each in values):
        more = sorted(values)
        options = [] if is_list else options
    elif not is_list and min(values) < 0:
        options += [
            Option(label=f"−{each.label}", value=f"-{each.value}")
            for each in options
            if Fraction(str(each.value)) > 0
        ]
    had = {each.value for each in options}
    return options + [Option(label=str(n), value=f"{n}/1") for n in more if f"{n}/1" not in had]


def _exactly(number: float) -> str:
    """A third is 1/3, and not the decimal that is nearest to it."""
    simple = Fraction(number).limit_denominator(1000)
    top, bottom = (simple if float(simple) == number else exact(number)).as_integer_ratio()
    return f"{top}/{bottom}"


def _suits(number: Stated, meaning: str) -> bool:
    """A method converts no unit, so "the time in s" cannot be 2 minutes."""
    if not (number.unit and (wanted := _UNIT_WANTED.search(meaning))):
        return True
    with suppress(ValueError):
        if unit := written_unit(wanted[1]).measured:
            return (unit.dimension, unit.factor) == (number.unit.dimension, number.unit.factor)
    return True
