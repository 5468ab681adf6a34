"""An entry that is near to a question, and how an answer names it."""

from dataclasses import dataclass
from typing import Literal

from knowledge.bank.finding.similarity import Similarity
from knowledge.bank.models import Exercise
from solver.answer import Similar


@dataclass(frozen=True)
class CloseMatch:
    entry: Exercise
    similarity: Similarity

    def as_similar(self) -> Similar:
        return similar(self.entry, self.similarity.score, not self.similarity.difference)


def similar(entry: Exercise, score: float, reworded: bool) -> Similar:
    kind: Literal["rewording", "example"] = "rewording" if reworded else "example"
    return Similar(ref=entry.ref, question=entry.text, score=round(score, 3), kind=kind)
