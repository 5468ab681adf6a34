"""A question as it is after edits, which still knows where each character was typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from solver.answer import Place


@dataclass(frozen=True)
class Source:
    text: str = ""
    origins: tuple[int, ...] = ()  # for each character of `text`, its place in what was typed

    @classmethod
    def of(cls, typed: str) -> "Source":
        return cls(typed, tuple(range(len(typed))))

    def place(self, start: int, end: int) -> Place:
        """Where `text[start:end]` was typed."""
        if not self.origins:
            return Place(start=start, end=end)
        origins = self.origins[start:end] or self.origins[-1:]
        return Place(start=min(origins), end=max(origins) + 1)

    def replace(self, start: int, end: int, words: str = "") -> "Source":
        old = self.origins[start:end] or self.origins[-1:]
        new = tuple(old[min(at, len(old) - 1)] for at in range(len(words)))
        return Source(
            self.text[:start] + words + self.text[end:],
            self.origins[:start] + new + self.origins[end:],
        )

    def sub(
        self, pattern: re.Pattern[str], words: str | Callable[[re.Match[str]], str]
    ) -> "Source":
        edited = self
        for found in reversed(list(pattern.finditer(self.text))):
            new = found.expand(words) if isinstance(words, str) else words(found)
            if new != found[0]:
                edited = edited.replace(*found.span(), new)
        return edited

    def part(self, start: int, end: int) -> "Source":
        return Source(self.text[start:end], self.origins[start:end])

    def stripped(self) -> "Source":
        return self.part(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))
