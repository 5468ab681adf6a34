from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class SchoolProblem:
    """The name of a method, and a value for each of its givens."""

    method: str
    givens: Mapping[str, Any]
