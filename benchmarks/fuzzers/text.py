"""Looks for text that is slow in the web process, where nothing can stop a pattern part way."""

import time
from collections.abc import Callable
from contextlib import suppress

from benchmarks.fuzzers import Case, Misread
from knowledge.bank.templatetags.maths import maths
from knowledge.bank.templatetags.prose import prose
from knowledge.documents.reading.chunks import chunks
from knowledge.search import full_text
from solver.errors import NoAnswer
from solver.limits import MAX_CHARACTERS
from solver.reading.preview import preview
from tutoring.agents import ideas, output_guard, words
from tutoring.coach.intent import intent_of
from tutoring.guards import care, scope

SLOW_SECONDS = 0.1  # of CPU, for each 4,000 characters
SLOW_PREVIEW_SECONDS = 0.4  # it may have 2,000 formulas to parse
# Each with the longest text that it is given. The preview is in the pool, but runs as one types.
READERS: dict[str, tuple[Callable[[str], object], int]] = {
    "distress": (lambda text: care.concern(text, None), MAX_CHARACTERS),
    "scope": (lambda text: scope.judge(text, None), MAX_CHARACTERS),
    "intent": (intent_of, MAX_CHARACTERS),
    "words": (lambda text: (ideas.is_about_an_idea(text), words.refers_back(text)), MAX_CHARACTERS),
    "search": (lambda text: (full_text.telling_words(text), full_text.numbers(text)), 4000),
    "preview": (preview, MAX_CHARACTERS),
    "maths": (maths, output_guard.MAX_CHARACTERS),
    "prose": (prose, output_guard.MAX_CHARACTERS),
    "output guard": (output_guard.objection_to, output_guard.MAX_CHARACTERS),
    "passages": (lambda text: list(chunks(text)), 100_000),
}
_PIECES = [
    *" \n,.?$*_`[]()<>|\\-=^{1xa!&#~", " ", "\\(", "\\[", "$$", "i ", "ok ", "so, ", "give ", "1,",
    "please ", "part a ", "sin ", "∫", "f(", "> ", "- ", "1. ", "step ", "what ", "@", "http://",
]  # fmt: skip


def pumped(case: Case) -> None:
    name = case.one_of(*READERS)
    read, longest = READERS[name]
    start, end = (case.one_of("", case.soup(_PIECES, 2)) for _ in range(2))
    pump = case.soup(_PIECES, 2)
    case.input = (start, pump, end)
    started = time.process_time()
    with suppress(NoAnswer):
        read(start + pump * ((longest - len(start + end)) // len(pump)) + end)
    case.was_read, seconds = True, time.process_time() - started
    slow = SLOW_PREVIEW_SECONDS if name == "preview" else SLOW_SECONDS
    if seconds > slow * longest / MAX_CHARACTERS:
        raise Misread(f"{name} is slow", f"{seconds:.2f} s")


TARGETS = {"pumped": (pumped, 2000)}
