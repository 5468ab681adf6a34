"""A method's givens in a student's words: for its form, and for the reading that comes of it."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from solver.topics.school.entries import Entry
from solver.topics.school.method import methods


class Label(Entry):
    say: str
    options: dict[str, str] = {}  # the words for each value, where the value is only a code

    def words_for(self, value: Any) -> str | None:
        return self.options.get(str(value).lower())


@cache
def relabelled() -> dict[str, dict[str, Label]]:
    entries = tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))
    return {
        method: {name: Label.model_validate(label) for name, label in labels.items()}
        for method, labels in entries.items()
    }


def labels_of(method: str) -> dict[str, Label]:
    own = {
        name: Label(say="the unit" if meaning.endswith(", or nothing") else meaning)
        for name, meaning in methods()[method].givens.items()
    }
    return own | relabelled().get(method, {})
