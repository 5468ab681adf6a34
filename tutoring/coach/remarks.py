"""The stored form of the coach's replies, and the texts of the buttons that it offers."""

from typing import Literal

from solver.answer import Answer, Record

# Offered as buttons. Each is sent as the student's message, so the coach must understand it.
HINT = "Give me a hint"
STEP = "Show the next step"
WHY = "Why?"
SOLUTION = "Show the solution"
PRACTICE = "Give me one like this"
EXAMPLE = "Show me an example"
EASIER = "Give me an easier one"
HARDER = "Give me a harder one"
TEACHER = "Ask my teacher"
# These open a message, which goes on.
TEST_ME = "Test me on"
NEW_PROBLEM = "New problem:"


class Remark(Record):
    """What the coach said, as `Question.remark` holds it.

    It points at the problem's steps and does not copy them, so they are shown as `reveal` allows
    today. A change that old rows do not fit needs a new version.
    """

    version: Literal[1] = 1
    text: str
    result: Literal["correct", "incorrect", "unsure"] | None = None  # of an attempt
    nearly: bool = False  # it is `correct` so far, but an answer that lacks its unit
    wrong_line: str | None = None  # as the student wrote it
    first_wrong_line: int | None = None  # its number, from 1
    mistake: str | None = None
    part: str = ""
    ticked_lines: tuple[int, ...] = ()  # the numbers of the lines that were shown to be right
    step: int | None = None  # the index of a step to show
    with_solution: bool = False
    example: Answer | None = None  # another problem, worked in full
    prompt: str = ""  # what to try next
    completes: str = ""  # the start of a request that a short answer to `text` would finish
    skill: str = ""  # one that the student may go and practise
    suggestions: tuple[str, ...] = ()
    by_model: bool = False  # the text is Markdown, and nothing has checked that it is right
    is_lesson: bool = False  # a skill's, which may not answer what was asked
    offers_teacher: bool = False
    may_be_new: bool = False  # the message was taken for working, and could have been a problem
