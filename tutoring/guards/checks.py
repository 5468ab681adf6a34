"""Runs the guards with the server's embedding model, or without it if it is broken."""

import logging
from collections.abc import Iterator

from knowledge.search import vectors
from solver.limits import MAX_CHARACTERS
from tutoring.guards import care, scope
from tutoring.guards.care import Concern

logger = logging.getLogger(__name__)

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
    """How worrying a text of any length is, and the piece of it that shows that."""
    pieces, found = list(_pieces(text)), (Concern.NONE, text[:MAX_CHARACTERS])
    for index, piece in enumerate(pieces):
        from_an_end = min(index, len(pieces) - 1 - index)
        concern = _concern(piece, with_model=from_an_end < _MODEL_PIECES_FROM_EACH_END)
        if concern is Concern.DISTRESS:
            return concern, piece
        if concern is Concern.UNSURE:
            found = concern, piece
    return found


def _pieces(text: str) -> Iterator[str]:
    if len(text) > 2 * READ_FROM_EACH_END:
        text = f"{text[:READ_FROM_EACH_END]}\n{text[-READ_FROM_EACH_END:]}"
    for start in range(0, len(text), MAX_CHARACTERS):
        yield text[max(start - _OVERLAP, 0) : start + MAX_CHARACTERS]


def _concern(message: str, with_model: bool) -> Concern:
    if with_model and vectors.is_available():
        try:
            return care.concern(message, vectors.embed)
        except Exception:  # Whatever went wrong, the check that needs no model must still run.
            logger.exception("The distress check was reduced for one message")
    return care.concern(message, None)
