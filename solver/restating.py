"""Makes a new problem from one that was solved: with other numbers, or with one value changed."""

import random
import re
import time
from decimal import Decimal

from solver import engine
from solver.answer import Draft, Verdict
from solver.errors import NoAnswer, Unsolved
from solver.stories.science.prose import Token, plain, tokenise
from solver.topics.problem import Context

_TRIES = 200
_SECONDS = 1.0
_NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
# Powers, subscripts, a root's index and the counts in a chemical formula shape the problem.
_BEFORE_FIXED = re.compile(r"(?:[\^_][{(]?-?|\*\*-?|sqrt\[|[A-Za-z)])$")
_AFTER_FIXED = re.compile(r" ?(?:\^|\*\*|[⁻⁰¹⁴-⁹]|st|nd|rd|th|decimal|sig|d\.?p|s\.?f)")
_AWKWARD = (r"\frac", r"\sqrt", ".", "-", "i")
_NEARBY_WORDS = 5


def variation(question: str, seed: int, context: Context) -> str:
    """The question with other numbers. Its answer is verified, and as tidy as can be found."""
    original = engine.draft(question, context)
    chance, deadline = random.Random(seed), time.monotonic() + _SECONDS
    best: tuple[int, str] | None = None
    tried = {question}
    for _ in range(_TRIES):
        candidate = _NUMBER.sub(lambda found: varied(found, chance), question)
        if candidate not in tried and (draft := _verified(candidate, context)):
            found = (unlikeness(draft, original), candidate)
            if draft.answer != original.answer and (not best or found < best):
                best = found
        tried.add(candidate)
        if (best and not best[0]) or time.monotonic() > deadline:
            break
    if not best:
        raise Unsolved("I can't make a problem like this one that I could verify.")
    return best[1]


def varied(found: re.Match[str], chance: random.Random) -> str:
    before, after = found.string[: found.start()], found.string[found.end() :]
    number = Decimal(found[0].replace(",", ""))
    is_power_of_ten = found[0] == "10" and _AFTER_FIXED.match(after)
    is_instruction = re.match("[a-z]", after.lstrip()) and _AFTER_FIXED.match(after)
    if number in (0, 1) or _BEFORE_FIXED.search(before) or is_power_of_ten or is_instruction:
        return found[0]
    # In steps of its last figure that is not a trailing zero, so that 300 may become 400.
    step = Decimal(10) ** int((number if "." in found[0] else number.normalize()).as_tuple()[2])
    size = int(number / step)
    most = max(size + 4, size * 3 // 2)
    if number < 90:  # an angle stays acute, and a percentage under 100
        most = min(most, max(int(89 / step), size))
    return f"{chance.randint(max(min(2, size), size // 2), most) * step:f}"


def _verified(question: str, context: Context) -> Draft | None:
    try:
        draft = engine.draft(question, context)
        checks = engine.check(question, draft.answer.latex, context)
    except NoAnswer:
        return None
    return draft if draft.verdict(checks) is Verdict.VERIFIED else None


def unlikeness(draft: Draft, original: Draft) -> int:
    new, old = draft.answer.latex, original.answer.latex
    other_rules = {step.rule for step in draft.steps} ^ {step.rule for step in original.steps}
    awkward = sum(mark in new and mark not in old for mark in _AWKWARD)
    return len(other_rules) + 2 * awkward + (len(new) > len(old) + 2)


def amended(question: str, change: str) -> str:
    """The question as it is after a change such as "the mass is 3 kg" or "5 instead of 3"."""
    said = tokenise(plain(change))
    values = [token for token in said if token.measure]
    words = [token.text.lower() for token in said if token.kind == "word"]
    if len(values) == 2 and {"instead", "not", "rather"} & set(words):
        new, old = values
    elif len(values) == 1:
        new, old = values[0], None
    else:
        raise Unsolved("Change one value at a time, as in “what if the mass is 3 kg?”")
    # The plain text has lost LaTeX's braces, which the maths needs.
    text = question if re.search("[{}]", question) and not _has_unit(new) else plain(question)
    given = tokenise(text)
    places = [
        index
        for index, token in enumerate(given)
        if _may_replace(new, token) and (not old or _size(old) == _size(token))
    ]
    if len(places) > 1:
        nearness = {index: _nearness(words, given, index) for index in places}
        places = [index for index in places if nearness[index] == max(nearness.values())]
    if not places:
        raise Unsolved(f"I can't see which value {new.text} replaces. Type the whole problem.")
    if len(places) > 1:
        options = " or ".join(dict.fromkeys(given[index].text for index in places))
        example = f"what if it is {new.text} instead of {given[places[0]].text}?"
        raise Unsolved(f"Does {new.text} replace {options}? Say, for example, “{example}”")
    replaced = given[places[0]]
    # A number with no unit keeps the old one's: in "2x", the x is not a unit to drop.
    start, end = replaced.start, replaced.end
    if not _has_unit(new) and (digits := _NUMBER.search(text, start, end)):
        start, end = start if new.text.startswith("-") else digits.start(), digits.end()
    return text[:start] + new.text + text[end:]


def _has_unit(token: Token) -> bool:
    return bool(token.measure and token.measure.unit)


def _size(token: Token) -> float | None:
    return abs(token.measure.value) if token.measure else None


def _may_replace(new: Token, old: Token) -> bool:
    if not (new.measure and old.measure):
        return False
    if not new.measure.unit:
        return True
    return bool(old.measure.unit) and new.measure.unit.dimension == old.measure.unit.dimension


def _nearness(words: list[str], given: tuple[Token, ...], index: int) -> int:
    """Whether a word of the change that could name a value stands just before this one."""
    for token in reversed(given[max(index - _NEARBY_WORDS, 0) : index]):
        if token.measure:
            break
        if token.text.lower() in words and (len(token.text) > 3 or given[index - 1].text == "="):
            return 1
    return 0
