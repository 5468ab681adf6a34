"""What benchmarks/fuzz.py runs. A target makes one input, and raises if it is mishandled.

A refusal is never a finding. Reading something else without a word is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random


@dataclass
class Case:
    random: Random
    input: object = None  # set before it is tried, so that a crash can be reported with it
    was_read: bool = False  # a target whose inputs are all refused would find nothing

    def one_of(self, *options: str) -> str:
        return self.random.choice(options)

    def soup(self, pieces: Sequence[str], most: int) -> str:
        return "".join(self.random.choices(pieces, k=self.random.randint(1, most)))

    def mutated(self, text: str, pieces: Sequence[str]) -> str:
        for _ in range(self.random.randint(1, 3)):
            at = self.random.randrange(len(text) + 1)
            end = at + self.random.choice([0, 0, 1, 1, 3, 10])
            new = self.one_of("", text[at:end] * 2, *self.random.choices(pieces, k=4))
            text = text[:at] + new + text[end:]
        return text


Target = Callable[[Case], None]


class Misread(Exception):
    def __init__(self, kind: str, got: object) -> None:
        self.kind, self.got = kind, got
