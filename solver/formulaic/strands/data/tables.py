"""Finds a question's data: a list, values with their frequencies, or classes with theirs."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice, pairwise

from sympy import isprime

from solver.formulaic.passage import Passage
from solver.formulaic.reading import declined
from solver.formulaic.tokens import Token
from solver.topics.school.functions.statistics import spelt_out
from solver.topics.school.numbers import Number, exact, written

_MOST_VALUES = 2000
_MOST_NAMED = 100


@dataclass(frozen=True)
class Data:
    """With `edges`, the values are the midpoints of classes. A list has no `frequencies`."""

    values: list[Number]
    frequencies: list[Number] | None = None
    edges: list[Number] | None = None
    unit: str = ""

    @property
    def counts(self) -> list[Number]:
        return self.frequencies or [1] * len(self.values)

    @property
    def in_full(self) -> list[Number]:
        if self.edges or sum(self.counts) > _MOST_VALUES:
            raise declined()
        return spelt_out(self.values, [*map(int, self.counts)])

    def said(self, rows: str = "frequencies") -> str:
        if not self.frequencies:
            return f"The data is ${written(self.values).latex}$."
        name, first = ("Class boundaries", self.edges) if self.edges else ("Values", self.values)
        return f"{name} ${written(first).latex}$, with {rows} ${written(self.frequencies).latex}$."


def data_of(passage: Passage, *, has_densities: bool = False) -> Data:
    """The numbers that it uses are passed over, with any that says how many values there are."""
    runs = [run for run in passage.runs() if run[2:]]
    if re.search(r"(?<![0-9.])[0-9]{1,2} [0-9]{3}\b", passage.text) and runs:
        raise declined("A space may part two values, or the thousands of one.")
    if classes := passage.free(kinds="point"):
        data = _grouped(passage, classes)
    elif len(runs) == 2:
        data = _two_rows(passage, *runs)
    elif len(runs) == 1:
        passage.pass_over(range(runs[0][0], runs[0][-1] + 1))
        data = Data(_values(passage, runs[0]), unit=unit_of([passage.tokens[at] for at in runs[0]]))
    else:
        data = _named(passage) or _in_pairs(passage)
    if min(data.counts) < 0 or not sum(data.counts):
        raise declined()
    if not has_densities and any(frequency % 1 for frequency in data.counts):
        raise declined()
    sizes = [at for at in passage.free(kinds="number") if not passage.tokens[at].unit]
    passage.pass_over(
        at
        for at in sizes
        if passage.tokens[at].value == sum(data.counts)
        and passage.content(range(at + 1, min(at + 2, len(passage.tokens))))
        + passage.where("number value data score observation", [at + 1])
    )
    return data


def require_a_plain_mean(question: str) -> None:
    if re.search(r"weighted|average (?:speed|velocity|rate)", question, re.IGNORECASE):
        raise declined("That average is not the total over the number of values.")


def unit_of(tokens: list[Token]) -> str:
    if len(units := {token.unit for token in tokens} - {""}) > 1:
        raise declined("The values are in different units.")
    return "".join(units)


def _values(passage: Passage, places: list[int]) -> list[Number]:
    return [passage.tokens[at].value for at in places]


def _grouped(passage: Passage, classes: list[int]) -> Data:
    ends = [passage.tokens[at].value for at in classes]
    if any(len(pair) != 2 or None in pair or pair[0] >= pair[1] for pair in ends):
        raise declined()
    gaps = {after[0] - before[1] for before, after in pairwise(ends)}
    if gaps not in ({0}, {1}):
        raise declined("The classes must follow one another.")
    half = Fraction(gaps.pop(), 2)
    edges = exact([ends[0][0] - half, *(high + half for _, high in ends)])
    numbers = passage.free(kinds="number")
    sizes = _values(passage, numbers)
    if len(numbers) == len(classes) + 1 and sizes[0] == sum(sizes[1:]):
        numbers, sizes = numbers[1:], sizes[1:]
    if len(numbers) != len(classes) or unit_of([passage.tokens[at] for at in numbers]):
        raise declined()
    named = [at + 1 for at in classes if passage.free(passage.after(at), "unit letter")]
    passage.pass_over([*classes, *numbers, *named])
    middles = exact([Fraction(low + high, 2) for low, high in pairwise(edges)])
    return Data(middles, sizes, edges, unit_of([passage.tokens[at] for at in named]))


def _two_rows(passage: Passage, first: list[int], second: list[int]) -> Data:
    between = range(first[-1], second[0])
    is_a_table = passage.where("frequency freq number f", between) or passage.claim(
        "times", passage.after(second[-1])
    )
    values = _values(passage, first)
    if not is_a_table or len(first) != len(second) or values != sorted(set(values)):
        raise declined()
    passage.pass_over([*first, *second])
    return Data(
        values, _values(passage, second), unit=unit_of([passage.tokens[at] for at in first])
    )


def _in_pairs(passage: Passage) -> Data:
    """As in "6 had 1 child, 9 had 2 and 4 had 3". The values are those that go up in steps."""
    places = passage.free(kinds="number")
    places = places[len(places) % 2 :]
    columns = [places[::2], places[1::2]]
    stepping = [
        column
        for column in columns
        if len(steps := {b - a for a, b in pairwise(_values(passage, column))}) == 1
        and min(steps) > 0
    ]
    if len(places) < 6 or len(stepping) != 1:
        raise declined()
    columns.remove(stepping[0])
    if unit_of([passage.tokens[at] for at in columns[0]]):
        raise declined()
    passage.pass_over(places)
    passage.claim("times", [at + 1 for at in columns[0]])
    passage.claim("each", [at + step for at in places for step in (1, 2)])
    unit = unit_of([passage.tokens[at] for at in stepping[0]])
    return Data(_values(passage, stepping[0]), _values(passage, columns[0]), unit=unit)


def _named(passage: Passage) -> Data | None:
    """Such as the first ten prime numbers."""
    for found in passage.take("{first}"):
        if found["count"].value not in range(2, _MOST_NAMED):
            raise declined()
        step = found["step"].value if "step" in found else 1 + found.says("even odd")
        numbers = count(0 if found.says("whole") else 1 if found.says("odd") else step, step)
        fitting = filter(isprime, numbers) if found.says("prime") else numbers
        return Data(list(islice(fitting, found["count"].value)))
    return None
