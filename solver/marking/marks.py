"""What comes of marking a student's work."""

from typing import Literal

from solver.answer import Record


class Mark(Record):
    """`first_wrong_line` counts from 1. `feedback` never gives the answer."""

    result: Literal["correct", "incorrect", "unsure"]
    first_wrong_line: int | None = None
    feedback: str
    mistake: str | None = None  # its name, such as "sign lost when moving a term"


class MarkedAttempt(Mark):
    """A mark for working that may stop part of the way. It is `correct` if it is so far."""

    # The LaTeX of each line that was read and is about this problem, even if it is wrong.
    lines: tuple[str, ...] = ()
    # Whether it ends with a final answer, right or wrong, in the form that was asked for.
    final: bool = False
    # Whether it ends with the right value, which still lacks the unit that is wanted.
    nearly: bool = False
    # Whether it is right only on the student's own wrong figure from an earlier part.
    carried: bool = False
    # For each line as it was typed, whether it was shown to be right.
    sound: tuple[bool, ...] = ()
    # Where the solution rests on a guess, and so cannot judge, whether the working fits it.
    fits_the_guess: bool | None = None
