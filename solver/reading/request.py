"""What every topic's reader starts from."""

from dataclasses import dataclass, field

from solver.maths.rounding import Rounding
from solver.reading.wording import Wording


@dataclass
class Request:
    """What a question says. A topic's subclass adds its maths, sorted by the part that it plays."""

    wording: Wording
    rounding: Rounding | None = None
    said: list[str] = field(init=False)  # the meaning of each phrase, such as "method.FORMULA"

    def __post_init__(self) -> None:
        self.said = [each.meaning for each in self.wording.instructions if each.meaning]

    def says(self, meaning: str) -> bool:
        return meaning in self.said

    def choices(self, table: str) -> list[str]:
        """The keys of a vocabulary's table that were said: "FORMULA", of the table "method"."""
        meanings = [each for each in dict.fromkeys(self.said) if each.startswith(f"{table}.")]
        return [each.removeprefix(f"{table}.") for each in meanings if self.says(each)]

    def has_word(self, *words: str) -> bool:
        """Whether any of these words stands in a phrase, whatever the phrase means."""
        phrases = (each.words.text.lower().split() for each in self.wording.instructions)
        return any(word in phrase for phrase in phrases for word in words)
