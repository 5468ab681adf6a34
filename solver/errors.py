"""The ways in which a question ends without an answer. Each message is written for a student."""

from functools import cached_property

from solver.answer import Answer, Place, Status

UNREAD_STORY = "I can't solve this one: I couldn't follow the whole question, and I won't guess."


class NoAnswer(Exception):
    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.reason)
        self.answer = answer


class Unsolved(NoAnswer):
    """The question is beyond what the solver knows. `reading` is what was understood of it.

    When no topic can read a question, the student hears from the one that `understood` the
    largest share of it, from 0 (this is not my topic) to 1.
    """

    def __init__(
        self,
        reason: str,
        place: Place | None = None,
        *,
        reading: str | None = None,
        understood: float = 0.0,
    ) -> None:
        Exception.__init__(self, reason)
        self._reason, self._place, self._reading = reason, place, reading
        self.understood = understood

    @cached_property
    def answer(self) -> Answer:  # type: ignore[override]
        """Dozens of readers decline each question, and only one of them is heard."""
        return Answer(
            status=Status.UNANSWERED, reason=self._reason, place=self._place, reading=self._reading
        )


class Unreadable(Unsolved):
    """The maths is malformed at `question[start:end]`."""

    def __init__(self, cause: str, start: int, end: int) -> None:
        reason = f"I can't read the maths at character {start + 1}: {cause}."
        super().__init__(reason, Place(start=start, end=end), understood=0.5)
        self.cause = cause


class Mismatch(Unsolved):
    """The numbers fit a formula, but the story does not. No other reader may guess at it."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, understood=0.6)


class TooLarge(NoAnswer):
    """The question is past one of the limits."""

    def __init__(self, reason: str) -> None:
        super().__init__(Answer(status=Status.REFUSED, reason=reason))
