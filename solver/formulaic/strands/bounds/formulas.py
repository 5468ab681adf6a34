"""Finds the formula for a word that is asked for, such as "area", in `formulas.toml`."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import Field

from solver.english.stems import stem
from solver.formulaic import units
from solver.formulaic.reading import declined, stems
from solver.formulaic.strands.bounds.values import Value
from solver.topics.school.entries import Entry


class Row(Entry):
    wants: str
    shape: str = ""
    says: str = ""
    needs: str = ""
    in_order: str = ""
    letters: str = Field(alias="from")
    formula: str
    unit: str
    larger_first: bool = False


@cache
def _rows() -> list[Row]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [*map(Row.model_validate, table["rows"])]


def formula_for(
    wanted: set[str], weighty: set[str], words: list[str], values: list[Value]
) -> tuple[str, list[Value], str] | None:
    """With its values, named and in matching units, and the unit of its result.

    `wanted` are the words of what is asked, and `weighty` the shapes and measures that are named.
    """
    for row in _rows():
        if (
            wanted & stems(row.wants)
            and (not row.shape or weighty & stems(row.shape))
            and weighty <= stems(f"{row.wants} {row.shape} {row.says}")
            and stems(row.needs) <= {*words}
            and [word for word in words if word in stems(row.in_order)]
            == [*map(stem, row.in_order.split())]
            and (named := _named(row, values))
        ):
            return row.formula, *_in_one_unit(row, named)
    return None


def _measures(value: Value) -> str:
    if not value.unit:
        return "count" if value.step == 0 else "number"
    return "/".join(map(units.measures, value.unit.split("/")))


def _named(row: Row, values: list[Value]) -> list[Value]:
    left, named = list(values), []
    for letter, measure in (part.split(":") for part in row.letters.split()):
        fits = [v for v in left if measure in (_measures(v), "any" * (_measures(v) != "count"))]
        if not fits:
            return []
        left.remove(fits[0])
        named.append(replace(fits[0], name=letter))
    return [] if left else named


def _in_one_unit(row: Row, values: list[Value]) -> tuple[list[Value], str]:
    first = values[0].unit
    top, _, bottom = first.partition("/")
    root = first.removesuffix("^2")
    alike = [
        next((v.into(unit) for unit in (first, top, bottom, root) if units.factor(v.unit, unit)), v)
        for v in values
    ]
    if ":any b:any" in row.letters and len({value.unit for value in alike}) > 1:
        raise declined()
    if row.larger_first and alike[0].size < alike[1].size:
        alike = [replace(alike[1], name="a"), replace(alike[0], name="b")]
    return alike, row.unit.format(*(v.unit for v in alike), top=top, bottom=bottom, root=root)
