"""The formulas and values of Moodle's calculated questions, as `variants` takes them."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from knowledge.bank import variants
from knowledge.bank.importing.items import InvalidItem
from knowledge.bank.importing.keys import Number, decimal, plain

_RELATIVE, _GEOMETRIC = "1", "3"  # kinds of tolerance, of which the other is nominal
_DECIMAL_PLACES = "1"  # the other format is significant figures


def sets_of_values(question: Element) -> list[str]:
    """Each letter has numbered values, and those with one number make a set."""
    columns = {
        _field(letter, "name/text"): {
            _field(item, "number"): plain(decimal(_field(item, "value")))
            for item in letter.iter("dataset_item")
        }
        for letter in question.iter("dataset_definition")
    }
    first = next(iter(columns.values()), {})
    whole = [number for number in first if all(number in each for each in columns.values())]
    if not whole:
        raise InvalidItem("It has no sets of values. Generate some in Moodle, and export again.")
    sets = [{name: column[number] for name, column in columns.items()} for number in whole]
    return list(dict.fromkeys(variants.value_lines(sets)))


def option(text: str, answer: Element) -> str:
    return variants.RESULT.sub(lambda result: _rounded(result[1], answer), text)


def number(answer: Element, sets: Sequence[str]) -> Number:
    formula, kind = " ".join(_field(answer, "text").split()), _field(answer, "tolerancetype")
    tolerance = abs(decimal(_field(answer, "tolerance") or "0"))
    exact, shown = f"{{={formula}}}", _rounded(formula, answer)
    try:
        for values in variants.read_values(sets):
            true, seen = (decimal(variants.fill(each, values)) for each in (exact, shown))
            scale = abs(true) if kind in (_RELATIVE, _GEOMETRIC, "") else 1
            if abs(seen - true) > tolerance * scale:  # Never show an answer that is not accepted.
                shown = exact
                break
    except variants.BadTemplate as why:
        raise InvalidItem(str(why)) from None
    if not tolerance:
        return Number(shown, shown)
    if kind == _GEOMETRIC:
        low, high = (f"{{=({formula}) {sign} {plain(1 + tolerance)}}}" for sign in "/*")
        return Number(shown, f"{low} to {high}")
    margin = f"{plain(tolerance * 100)}%" if kind in (_RELATIVE, "") else plain(tolerance)
    return Number(shown, f"{exact} ± {margin}")


def _rounded(formula: str, answer: Element) -> str:
    if not (length := _field(answer, "correctanswerlength")):
        return f"{{={formula}}}"
    function = "round" if _field(answer, "correctanswerformat") == _DECIMAL_PLACES else "sigfig"
    return f"{{={function}({formula}, {length})}}"


def _field(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()
