"""Reads quantities and laws from TOML. docs/solver/laws.md describes the files."""

import difflib
import math
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from solver.stories.science.laws import Law, Quantity, Sign, Variable, make_law
from solver.stories.science.unit_grammar import unit


class FaultyFile(Exception):
    """The message is for whoever wrote the file."""

    def __init__(self, file: Path, entry: str, cause: str) -> None:
        super().__init__(f"{file.name}{f', [{entry}]' if entry else ''}: {cause}.")


class Entry(BaseModel):
    """One table of a data file."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class QuantityEntry(Entry):
    symbol: str
    unit: str = ""
    name: str = ""
    sign: Sign = "positive"
    difference: bool = False
    at_most: float = math.inf
    places: int | None = None

    def quantity(self, file: Path, key: str) -> Quantity:
        try:
            shown_in = unit(self.unit)
        except ValueError as error:
            raise FaultyFile(file, key, str(error)) from None
        name = self.name or key.replace("_", " ")
        return Quantity(
            key, name, self.symbol, shown_in, self.sign, self.difference, self.at_most, self.places
        )


class LawEntry(Entry):
    name: str
    equation: str
    quantities: dict[str, str]
    holds_when: tuple[str, ...] = ()
    plain_numbers: bool = False
    concept: str = ""
    finds: tuple[str, ...] = ()

    def law(self, file: Path, key: str, quantities: Mapping[str, Quantity]) -> Law:
        require_known(file, key, "quantity", self.quantities.values(), quantities)
        require_known(file, key, "symbol", self.finds, self.quantities)
        variables = {name: Variable(quantities[kind]) for name, kind in self.quantities.items()}
        try:
            law = make_law(key, self.name, self.equation, variables)
        except ValueError as error:
            raise FaultyFile(file, key, str(error)) from None
        return replace(
            law,
            holds_when=self.holds_when,
            plain_numbers=self.plain_numbers,
            concept=self.concept or file.stem.replace("_", " "),
            finds=self.finds,
        )


E = TypeVar("E", bound=Entry)


def read_entries(file: Path, model: type[E]) -> dict[str, E]:
    try:
        tables = tomllib.loads(file.read_text("utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise FaultyFile(file, "", f"this is not valid TOML: {error}") from None
    entries = {}
    for key, table in tables.items():
        try:
            entries[key] = model.model_validate(table)
        except ValidationError as error:
            fault = error.errors()[-1]
            causes = {"missing": "is missing", "extra_forbidden": "is not a field that I know"}
            cause = causes.get(fault["type"], f"is wrong: {fault['msg'].lower()}")
            where = ".".join(map(str, fault["loc"])) or key
            raise FaultyFile(file, key, f"“{where}” {cause}") from None
    return entries


def require_known(
    file: Path, entry: str, kind: str, names: Iterable[str], known: Collection[str]
) -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name, known, 1)
            advice = f" (did you mean “{close[0]}”?)" if close else ""
            raise FaultyFile(file, entry, f"there is no {kind} called “{name}”{advice}")


def load_quantities(file: Path) -> dict[str, Quantity]:
    entries = read_entries(file, QuantityEntry)
    return {key: entry.quantity(file, key) for key, entry in entries.items()}


def load_laws(file: Path, quantities: Mapping[str, Quantity]) -> dict[str, Law]:
    """Dimensions are left to `Law.dimension_fault`, so that loading does not wait for Pint."""
    entries = read_entries(file, LawEntry)
    return {key: entry.law(file, key, quantities) for key, entry in entries.items()}
