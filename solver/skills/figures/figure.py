"""What every kind of figure has in common."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, field_validator

from solver.skills.figures.canvas import Canvas
from solver.skills.figures.labels import SMALL, measure

T = TypeVar("T")
Pair = tuple[float, float]
MAX_TICKS = 200


class Figure(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False
    )

    description: str = ""
    decimal_mark: Literal["point", "comma"] = "point"

    @field_validator("*", mode="before")
    @classmethod
    def _tidy(cls, value: object) -> object:
        """A number may be given as a label, where 12.0 must read 12, and 0.1 + 0.2 read 0.3."""
        if isinstance(value, list | tuple):
            return [cls._tidy(item) for item in value]
        if isinstance(value, float):
            value = float(f"{value:.12g}")
            return int(value) if value.is_integer() else value
        return value

    @abstractmethod
    def paint(self, canvas: Canvas) -> None:
        """Draws the figure, and says what it shows."""


def padded(items: Sequence[T], count: int, blank: T) -> list[T]:
    if len(items) > count:
        raise ValueError(f"{list(items)} has more than the {count} entries that the figure takes.")
    return [*items, *[blank] * (count - len(items))]


def number(value: float) -> str:
    return f"{round(value, 9) + 0:.10g}".replace("-", "−")


def pair(point: Pair) -> str:
    return f"({number(point[0])}, {number(point[1])})"


def listed(items: Iterable[str]) -> str:
    return ", ".join(item or "blank" for item in items)


def tidy_step(span: float, most: int) -> float:
    """The least of 1, 2, 5, 10, ... that cuts a span into at most `most` parts."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(power * k for k in (1, 2, 5, 10) if span / (power * k) <= most + 1e-9)


def multiples(low: float, high: float, step: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    if last - first > MAX_TICKS:
        raise ValueError(f"A step of {step:g} gives more than {MAX_TICKS} ticks.")
    return [i * step for i in range(first, last + 1)]


def thinned(ticks: list[float], length: float, room: float = 0) -> list[float]:
    """The ticks that there is room to number: round ones, where the step allows."""
    room = room or max(measure(number(tick), SMALL).real for tick in ticks) + 1
    need = math.ceil(room * (len(ticks) - 1) / length)
    if need <= 1:
        return ticks
    step = ticks[1] - ticks[0]
    gap = tidy_step(need * step, 1)
    for size in (gap, 2 * gap):
        chosen = [tick for tick in ticks if on_grid(tick, size)]
        if on_grid(size, step) and len(chosen) > 2:
            return chosen
    zero = next((i for i, tick in enumerate(ticks) if abs(tick) < 1e-9), 0)
    return ticks[zero % need :: need]


def on_grid(value: float, step: float) -> bool:
    return abs(math.remainder(value / step, 1)) < 1e-6
