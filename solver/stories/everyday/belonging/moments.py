"""Checks that a value taken to be from before a change, or after it, is told that way."""

from collections.abc import Collection

from solver.errors import Mismatch
from solver.stories.everyday.question import GRAMMAR, Question
from solver.stories.everyday.readers.roles import Casting
from solver.stories.everyday.situation import Role
from solver.stories.everyday.words import VOCABULARY, stems

_BREAKS = {".", ",", "and", "but", "then", "if"}
_PAST, _PRESENT = (set(VOCABULARY[tense].split()) for tense in ("past", "present"))


def require_moments(question: Question, casting: Casting, change: Collection[int]) -> None:
    """`change` has the places of the words that tell of it, such as "rose" or "tax"."""
    rates = [place for place, amount in question.amounts.items() if amount.kind == "percent"]
    event = min([*change, *rates])
    for place, role in casting.roles.items():
        text, is_bare = question.tokens[place].text, place in casting.by_default
        if role.kind == "amount" and _may_be_the_change(question, place, role, change, is_bare):
            raise Mismatch(f"I can't tell whether “{text}” is the change or the whole amount.")
        if is_bare and role.moment and role.moment not in _moments(question, place, event):
            raise Mismatch(f"I can't tell whether “{text}” is from before the change or after it.")
        if role.moment == "later" and rates and not _is_over_by(question, place, event, rates[0]):
            raise Mismatch("I can't tell whether the change has happened yet.")
    measured = [at for at in casting.by_default if casting.roles[at].kind in ("length", "time")]
    if len({tense(question, at) for at in measured} - {""}) > 1:
        raise Mismatch("Those numbers are from different times, so I can't combine them.")
    if question.said("by_how_much") and any(role.moment for role in casting.wanted):
        raise Mismatch("That seems to ask by how much it changes. Ask for the size of the change.")
    _require_a_side_of_the_change(question, casting)
    if rates[1:]:
        _require_the_last_change(question, rates[-1])
    is_later = any(role.moment == "later" for role in casting.wanted)
    if is_later and _asks_about_before(question, event):
        raise Mismatch("That seems to ask about a time before the change.")


def _require_the_last_change(question: Question, rate: int) -> None:
    """Of a rise and then a fall, "after the rise" is between the two."""
    last = question.stems(_clause(question, rate))
    for at in question.asked if question.asked.start > rate else ():
        if question.stem(at) == "after":
            words = [t for t in question.tokens[at : question.asked.stop] if t.stem not in GRAMMAR]
            named = [t for t in words if t.stem != "after"]
            if named and named[-1].stem not in last and not named[-1].text.endswith("s"):
                raise Mismatch("That seems to ask about a time between the changes.")


def _require_a_side_of_the_change(question: Question, casting: Casting) -> None:
    """ "$60 with a 15% tip" may include the tip. Only asking for the other amount settles it."""
    for match in question.find("# with %"):
        place, link, rate = match.places
        asks_for_the_other = all(role.moment or role.names for role in casting.wanted)
        is_included = question.stem(rate - 1) == "the"
        if link not in casting.used and (is_included or not asks_for_the_other):
            text = question.tokens[place].text
            raise Mismatch(f"I can't tell whether “{text}” includes the percentage.")


def _may_be_the_change(
    question: Question, place: int, role: Role, change: Collection[int], is_bare: bool
) -> bool:
    is_equated = is_bare or question.stem(place - 1) in ("is", "was")
    if role.moment == "later" and is_equated and not _has_a_subject(question, place, change):
        return True
    is_said_of_it = _is_stated(question, place) and any(
        at in change for at in _clause(question, place) if at < place
    )
    return is_bare and (is_said_of_it or _labels_the_change(question, place, change))


def _moments(question: Question, place: int, event: int) -> set[str]:
    """Those that a value can be from, by its order and its tense."""
    if not _is_stated(question, place):
        return {"earlier", "later"}
    is_over = tense(question, event) == "past" and tense(question, place) == "present"
    if place > event or is_over:
        return {"later"}
    links = {token.stem for token in question.tokens[place:event]}
    return {"earlier", "later"} if "with" in links and "." not in links else {"earlier"}


def _asks_about_before(question: Question, event: int) -> bool:
    asked, when = question.stems(question.asked), tense(question, event)
    takes_time = any(amount.kind == "time" for amount in question.amounts.values())
    is_to_come = when == "future" or (takes_time and when != "past")
    is_current = any(tense(question, place) == "present" for place in question.amounts)
    is_too_soon = is_to_come and asked & stems("present_time")
    return bool(is_too_soon or (is_current and asked & {"was", "were", "did"}))


def _is_over_by(question: Question, place: int, event: int, rate: int) -> bool:
    """ "It now costs $50" is the new price only if the change is told already, or is past."""
    if any(amount.kind == "time" for amount in question.amounts.values()):
        return True  # "I need $500 in 3 years" is later, though it has not happened.
    when, is_together = tense(question, rate), rate in question.sentence(place)
    return when != "future" and (when == "past" or place > event or is_together)


def _clause(question: Question, place: int) -> range:
    breaks = [at for at, token in enumerate(question.tokens) if token.stem in _BREAKS]
    start = max((at + 1 for at in breaks if at < place), default=0)
    return range(start, min((at for at in breaks if at > place), default=len(question.tokens)))


def _has_a_subject(question: Question, place: int, change: Collection[int]) -> bool:
    """After "a 3% raise", the $900 of "it was $900" or "the amount was $900" may be the raise."""
    clause = _clause(question, place)
    told = {token.stem for token in question.tokens[: clause.start]}
    for at in (at for at in clause if at not in {*change, *question.amounts}):
        word = question.stem(at)
        is_introduced = at > 0 and question.stem(at - 1) in ("a", "an", "A")
        if word not in GRAMMAR and (word in told | stems("states") or is_introduced):
            return True
    return False


def _labels_the_change(question: Question, place: int, change: Collection[int]) -> bool:
    """As in "a $900 pay rise is 3%", but not in "a $900 sofa rises by 3%"."""
    words = question.tokens[place + 1 : place + 4]
    if len(words) < 3 or place + 2 not in change or words[0].stem in GRAMMAR or words[0].amount:
        return False
    return not words[2].amount and words[2].stem not in ("by", "to", "in", "at", "up", "down")


def _is_stated(question: Question, place: int) -> bool:
    """True in "the coat is $50". In "a $50 coat", the price is only a label."""
    before = question.tokens[place - 1]
    return place > 0 and not before.amount and before.stem not in stems("before_a_label")


def tense(question: Question, place: int) -> str:
    tokens = [question.tokens[at] for at in _clause(question, place)]
    texts = {token.text.lower() for token in tokens}
    if texts & {"will", "going", "would"}:
        return "future"
    is_passive = bool(texts & {"is", "are", "be"})
    is_past = any(token.text.endswith("ed") for token in tokens) and not is_passive
    if is_past or texts & _PAST:
        return "past"
    return "present" if texts & _PRESENT else ""
