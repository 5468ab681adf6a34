"""What can come of judging a final answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    right: bool | None  # None when we cannot tell
    mistake: str | None = None  # a key of mistakes.toml
    advice: str = ""  # how to retype an answer that we cannot tell


RIGHT, UNSURE = Outcome(True), Outcome(None)


def wrong(mistake: str | None = None) -> Outcome:
    return Outcome(False, mistake)
