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
from solver.stories.science.units import Unit
from solver.stories.systems.amounts import Amount, amounts_in, unit_wanted
from solver.topics.problem import Context
from solver.topics.school.labels import Label, labels_of
from solver.topics.school.method import title_of

_DRAWS = 12  # of each type of question, at each level
_FEW = 4  # a given with no more values than this is a choice among them, such as 1 or -1
_UP_OR_DOWN = ", negative for a decrease"


def forms_for(question: str, skill: str, context: Context) -> list[MethodForm]:
    """One for each of the skill's methods whose every given can be chosen from the question."""
    numbers = amounts_in(question)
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


def _blank(
    name: str, label: Label, samples: list[Any], question: str, numbers: list[Amount]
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
    elif label.say.endswith(_UP_OR_DOWN):
        options = _changes(question, numbers)
    elif all(isinstance(each, int | Fraction) for each in values):
        options = _figures(label.say, set(values), question, numbers, is_list)
    may_be_empty = is_list and not all(samples)
    return Blank(
        name=name,
        meaning=label.say.removesuffix(_UP_OR_DOWN),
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
    meaning: str, values: set[Any], question: str, numbers: list[Amount], is_list: bool
) -> list[Option]:
    wanted = unit_wanted(meaning)
    options = [option for each in numbers for option in _options(each, wanted, question)]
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


def _changes(question: str, numbers: list[Amount]) -> list[Option]:
    """A student says which way each percentage goes, since "30% off" has no minus sign."""
    percentages = [each for each in numbers if str(each.unit) == "%"]
    sizes = [abs(each.value) for each in percentages or numbers]
    return [
        Option(label=f"{float(size):g}% {way}", value=_exactly(sign * size))
        for size in sizes
        for way, sign in (("increase", 1), ("decrease", -1))
    ]


def _options(number: Amount, wanted: Unit, question: str) -> list[Option]:
    words, options = question[number.start : number.end], []
    for value, unit in number.ways(wanted):
        is_changed = number.smaller_unit or value != number.value
        equals = f"{_shown(value)} {unit}" if is_changed else number.equals
        label = f"{words} = {equals}" if equals else words
        options.append(Option(label=label, value=_exactly(value)))
    return options


def _shown(value: Fraction) -> str:
    decimal = f"{float(value):.12g}"
    return decimal if Fraction(decimal) == value else str(value)


def _exactly(number: Fraction) -> str:
    return f"{number.numerator}/{number.denominator}"
