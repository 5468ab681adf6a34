"""Runs the guards with the server's embedding model, or without it if it is broken."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from knowledge.search import vectors
from solver.limits import MAX_CHARACTERS
from tutoring.guards import care, scope
from tutoring.guards.care import Concern
from tutoring.guards.similarity import Embed

logger = logging.getLogger(__name__)
T = TypeVar("T")

# A text that is too long to be answered is still read, from each end, in pieces.
READ_FROM_EACH_END = 100_000
_MODEL_PIECES_FROM_EACH_END = 2
_OVERLAP = 200  # so that a sentence that is cut in one piece is whole in the next


def judge(message: str) -> scope.Finding:
    try:
        return scope.judge(message, vectors.embed)
    except vectors.ModelUnavailable:
        return scope.judge(message, None)


def classify(text: str) -> tuple[Concern, str]:
    """Returns how worrying a text of any length is, and the piece of it that shows that."""
    pieces, found = list(_pieces(text)), (Concern.NONE, text[:MAX_CHARACTERS])
    for index, piece in enumerate(pieces):
        from_an_end = min(index, len(pieces) - 1 - index)
        if from_an_end < _MODEL_PIECES_FROM_EACH_END:
            concern = _with_model_if_possible(partial(care.concern, piece))
        else:
            concern = care.concern(piece, None)
        if concern is Concern.DISTRESS:
            return concern, piece
        if concern is Concern.UNSURE:
            found = concern, piece
    return found


def worst_passage(piece: str) -> str:
    """The part of a piece from `classify` that staff should read first."""
    return _with_model_if_possible(partial(care.worst_passage, piece))


def _pieces(text: str) -> Iterator[str]:
    if len(text) > 2 * READ_FROM_EACH_END:
        text = f"{text[:READ_FROM_EACH_END]}\n{text[-READ_FROM_EACH_END:]}"
    for start in range(0, len(text), MAX_CHARACTERS):
        yield text[max(start - _OVERLAP, 0) : start + MAX_CHARACTERS]


def _with_model_if_possible(check: Callable[[Embed | None], T]) -> T:
    if vectors.is_available():
        try:
            return check(vectors.embed)
        except Exception:  # Whatever went wrong, the check that needs no model must still run.
            logger.exception("The distress check was reduced for one message")
    return check(None)
