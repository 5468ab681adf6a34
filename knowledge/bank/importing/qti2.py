"""QTI 2.0 to 2.2, in which each question is a file: choices, and boxes to type in."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from html import escape
from xml.etree.ElementTree import Element

from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import SEVERAL_CHOICES, Key, Number, decimal
from knowledge.bank.importing.questions import (
    CAPITALS,
    FEEDBACK,
    GAP,
    FindFile,
    Question,
    if_unique,
    place,
)

_CHOICES = ("choiceInteraction", "inlineChoiceInteraction")
_TYPED = ("textEntryInteraction", "extendedTextInteraction", "sliderInteraction")
_FEEDBACK = ("feedbackInline", "feedbackBlock", "modalFeedback")
_REFUSED = {
    "templateProcessing": "Its numbers are chosen by a QTI template, which Axiom cannot run.",
    "assessmentStimulusRef": "It needs a passage that is kept in another file.",
    "include": "It needs a passage that is kept in another file.",
}
_LOWER, _UPPER = ("gte", "gt"), ("lte", "lt")


def from_item(item: Element, prefix: str, find_file: FindFile) -> Iterator[Item | Skipped]:
    where = place(prefix.removesuffix(", ") or "question 1", item.get("title"))
    question = Question(where, find_file, if_unique(item.get("identifier", "")))
    yield from question.read(partial(_items, question, item))


def _items(question: Question, item: Element) -> Iterator[Item | Skipped]:
    for each in item.iter():
        if each.tag in _REFUSED and (len(each) or each.attrib):
            raise InvalidItem(_REFUSED[each.tag])
        if each.tag in _FEEDBACK:
            question.lose(FEEDBACK)
    if (body := item.find("itemBody")) is None:
        raise InvalidItem("It has no problem.")
    keys = [partial(_key, question, item, each) for each in _interactions(body)]
    return question.items(question.text(_html(body)), keys)


def _is_shown(element: Element) -> bool:
    is_for_staff = element.tag == "rubricBlock" and "candidate" not in element.get("view", "")
    return not (is_for_staff or element.tag in (*_FEEDBACK, "endAttemptInteraction"))


def _interactions(element: Element) -> Iterator[Element]:
    for child in filter(_is_shown, element):
        yield from [child] if child.tag.endswith("Interaction") else _interactions(child)


def _html(element: Element) -> str:
    """What a student sees of an element's content, with a gap for each interaction."""
    pieces = [escape(element.text or "")]
    for child in element:
        if child.tag.endswith("Interaction") and _is_shown(child):
            pieces += [*(f"<p>{_html(prompt)}</p>" for prompt in child.findall("prompt")), GAP]
        elif child.tag == "object" and child.get("type", "").startswith("image/"):
            address, words = child.get("data", ""), "".join(child.itertext())
            pieces.append(f'<img src="{escape(address)}" alt="{escape(words)}">')
        elif _is_shown(child):
            attributes = "".join(f' {k}="{escape(v)}"' for k, v in child.items() if "{" not in k)
            pieces.append(f"<{child.tag}{attributes}>{_html(child)}</{child.tag}>")
        pieces.append(escape(child.tail or ""))
    return "".join(pieces)


def _key(question: Question, item: Element, interaction: Element) -> Key:
    if interaction.tag not in (*_CHOICES, *_TYPED):
        kind = interaction.tag.removesuffix("Interaction")
        raise InvalidItem(f"Its type is {kind}, which Axiom cannot mark.")
    name = interaction.get("responseIdentifier", "")
    declared = (e for e in item.iter("responseDeclaration") if e.get("identifier") == name)
    if (response := next(declared, None)) is None:
        raise InvalidItem(f"Its response “{name}” is not declared.")
    correct = [(each.text or "").strip() for each in response.findall("correctResponse/value")]
    mapped = [(decimal(e.get("mappedValue", "0")), e) for e in response.iter("mapEntry")]
    best = question.with_full_marks(mapped, max((m for m, _ in mapped), default=Decimal(0)))
    tests = _scoring_tests(question, item, name)
    matched = [_operand(t, correct) for t in tests if t.tag in ("match", "stringMatch")]
    answers = [*correct, *(each.get("mapKey", "") for each in best), *matched]
    answers = list(dict.fromkeys(filter(None, answers)))
    if interaction.tag in _CHOICES:
        if response.get("cardinality") != "single" and len(answers) > 1:
            raise InvalidItem(SEVERAL_CHOICES)
        choices = (each for each in interaction if each.tag in ("simpleChoice", "inlineChoice"))
        options = {each.get("identifier"): question.text(_html(each)) for each in choices}
        return Key.of_choices(list(options.values()), [options[a] for a in answers if a in options])
    if any(test.tag in ("patternMatch", "substring", "customOperator") for test in tests):
        question.lose("It also marks by a pattern or a program, which was left out.")
    if response.get("baseType") in ("float", "integer"):
        numbers = list(_tolerances(tests, correct))
        shown = {number.shown for number in numbers}
        exact = [Number.between(decimal(each), decimal(each)) for each in answers]
        return Key.of_numbers(numbers + [each for each in exact if each.shown not in shown])
    if any(each.get("caseSensitive") == "true" for each in [*best, *tests]):
        question.lose(CAPITALS)
    if not answers and interaction.tag == "extendedTextInteraction":
        raise InvalidItem("It is an essay, which Axiom cannot mark.")
    return Key.of_words(answers)


def _scoring_tests(question: Question, item: Element, name: str) -> list[Element]:
    """The comparisons of this response in the branches that give the most marks."""
    marked = []
    for branch in item.iter():
        if branch.tag in ("responseIf", "responseElseIf") and len(branch):
            tests = list(_tests(branch[0], name))
            for change in branch.findall("setOutcomeValue") if tests else ():
                if change.get("identifier", "").startswith("SCORE"):
                    value = change.findtext(".//baseValue")  # or else a variable, such as MAXSCORE
                    marked.append((decimal(value) if value else Decimal("Infinity"), tests))
    best = question.with_full_marks(marked, max((m for m, _ in marked), default=Decimal(0)))
    return [test for tests in best for test in tests]


def _tests(condition: Element, name: str) -> Iterator[Element]:
    if condition.tag in ("and", "or"):
        for child in condition:
            yield from _tests(child, name)
    elif any(each.get("identifier") == name for each in condition.findall("variable")):
        yield condition


def _operand(test: Element, correct: list[str]) -> str:
    """What the response is compared with."""
    is_correct = test.find("correct") is not None
    return "".join(correct[:1]) if is_correct else test.findtext("baseValue", "").strip()


def _tolerances(tests: list[Element], correct: list[str]) -> Iterator[Number]:
    lows: list[Decimal] = []
    highs: list[Decimal] = []
    for test in tests:
        if test.tag not in ("equal", "equalRounded", *_LOWER, *_UPPER):
            continue
        value, is_first = decimal(_operand(test, correct)), test[0].tag == "variable"
        if test.tag == "equal":
            is_exact = test.get("toleranceMode", "exact") == "exact"
            margins = [decimal(t) for t in test.get("tolerance", "").split() if not is_exact]
            scale = abs(value) / 100 if test.get("toleranceMode") == "relative" else 1
            below, above = (margins * 2)[:2] or (Decimal(0), Decimal(0))
            if is_first:  # The margins lie around the first operand.
                below, above = above, below
            yield Number.between(value - below * scale, value + above * scale, value)
        elif test.tag == "equalRounded":
            figures = int(decimal(test.get("figures", "")))
            by_places = test.get("roundingMode") == "decimalPlaces"
            step = decimal(f"1e{-figures if by_places else value.adjusted() + 1 - figures}")
            rounded = (value / step).to_integral_value(ROUND_HALF_UP) * step
            # A value half a step above would round up.
            yield Number.between(rounded - step / 2, rounded + step * Decimal("0.4999"), rounded)
        else:
            (lows if (test.tag in _LOWER) == is_first else highs).append(value)
    if len(lows) != len(highs):
        raise InvalidItem("Its answer is neither a number nor a range with two ends.")
    for low, high in zip(lows, highs, strict=True):
        inside = (value for value in map(decimal, correct) if low <= value <= high)
        yield Number.between(low, high, next(inside, None))
