"""Reads a request to give one measurement in another unit."""

from solver.stories.everyday.amounts import is_turning
from solver.stories.everyday.belonging.accounting import passed_over
from solver.stories.everyday.belonging.audit import explained
from solver.stories.everyday.belonging.scene import Use
from solver.stories.everyday.phrases import places
from solver.stories.everyday.problems import Conversion
from solver.stories.everyday.question import Question, not_this_kind, refusal
from solver.stories.everyday.situation import Setting
from solver.stories.everyday.words import VOCABULARY
from solver.stories.science.calculation import Impossible
from solver.stories.science.units import Unit

_SETTING = Setting(verbs=VOCABULARY["measuring_verbs"])
_AMERICAN = set(VOCABULARY["american_measures"].split())


def read_conversion(question: Question) -> Conversion:
    wanted = question.form.unit
    if wanted is None or len(question.amounts) != 1:
        raise not_this_kind()
    ((place, amount),) = question.amounts.items()
    if not amount.unit or amount.currency or amount.unit == wanted:
        raise not_this_kind()
    outright = question.said("convert")
    if not outright and question.find("# from", "start|begin|leave|end in|at #"):
        raise not_this_kind()  # It says where or when a thing is, and not how large.
    if not outright and amount.kind != "time" and question.said("handling"):
        raise not_this_kind()  # What a kitten needs is not what it weighs.
    # Words for one measure only: a length does not tell a width.
    measures = (places(question.find(*words)) for words in VOCABULARY["measures"])
    used = {place} | places(outright) | max(measures, key=len)
    # An outright request converts the amount, whatever it is the amount for each of.
    used |= places(question.said("habit")) if outright else set()
    question.require_nothing_weighty(used)
    alike = (amount.unit.dimension, amount.unit.is_angular) == (wanted.dimension, wanted.is_angular)
    if not alike and not is_turning(amount.unit, wanted):
        reason = f"${amount.unit.latex}$ and ${wanted.latex}$ measure different things."
        raise Impossible(reason) if outright else refusal(reason)
    known, own = explained(question, _SETTING, Use(used))
    guesses = question.account(known)
    if guesses and not outright and not question.find("how much|long"):
        raise not_this_kind()
    is_temperature = wanted.is_temperature_scale or amount.unit.is_temperature_scale
    is_mixed = wanted.is_temperature_scale != amount.unit.is_temperature_scale
    if (is_mixed and question.find("change")) or (is_temperature and question.find("by #")):
        raise refusal("I can't tell whether that is a temperature or a change in one.")
    if is_temperature and amount.unit.to_si(amount.value) < 0:
        raise Impossible("That is colder than absolute zero.")
    guesses = guesses or passed_over(question, used, own)
    return Conversion(
        amount, wanted, question.form, guesses=_customs(amount.unit, wanted) + guesses
    )


def _customs(old: Unit, new: Unit) -> tuple[str, ...]:
    """Guesses about units whose size depends on the country or the calendar."""
    names = {part.name for part in old.parts} ^ {part.name for part in new.parts}
    if "ton" in names or (names & _AMERICAN and names - _AMERICAN):
        return ("I used US measures.",)
    if "month" in names and "year" not in names:
        return ("I took a month as 30 days, or as 4 weeks.",)
    return ()
