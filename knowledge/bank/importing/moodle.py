"""Moodle XML."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from knowledge.bank.importing import calculated, cloze
from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import SEVERAL_CHOICES, Key, Number, decimal
from knowledge.bank.importing.questions import (
    CAPITALS,
    FEEDBACK,
    FindFile,
    Question,
    from_base64,
    place,
)

_OWN_FILES = "@@PLUGINFILE@@"
_CALCULATED = ("calculated", "calculatedsimple", "calculatedmulti")
_FULL = Decimal(100)


def from_quiz(quiz: Element, prefix: str, find_file: FindFile) -> Iterator[Item | Skipped]:
    elements = [each for each in quiz.findall("question") if each.get("type") != "category"]
    for number, element in enumerate(elements, 1):
        where = place(f"{prefix}question {number}", element.findtext("name/text"))
        question = Question(where, find_file, _field(element, "idnumber"))
        yield from question.read(partial(_items, question, element))


def _items(question: Question, element: Element) -> Iterator[Item | Skipped]:
    kind, text = element.get("type"), partial(_text, question)
    question.read_solution(lambda: text(element.find("generalfeedback")))
    if any(_field(each, "feedback/text") for each in element.findall("answer")):
        question.lose(FEEDBACK)
    if any(_field(each, "text") for each in element.findall("hint")):
        question.lose("Its hints were left out.")
    stem = text(element.find("questiontext"))
    if old_style := _field(element, "image_base64"):
        stem += "\n" + question.picture(_field(element, "image"), from_base64(old_style), "")
    if kind in ("cloze", "multianswer"):
        yield from cloze.items(question, stem)
    elif kind in ("matching", "match"):
        pairs = [(text(each), _field(each, "answer/text")) for each in element.iter("subquestion")]
        yield from question.pairs(stem, pairs)
    else:
        if kind in _CALCULATED:
            question.numbers = calculated.sets_of_values(element)
        yield question.item(stem, _key(question, element))


def _key(question: Question, element: Element) -> Key:
    kind, answers = element.get("type"), element.findall("answer")
    if kind not in ("numerical", "shortanswer", "multichoice", "truefalse", *_CALCULATED):
        raise InvalidItem(f"Its type is {kind}, which Axiom cannot mark.")
    marked = [(decimal(answer.get("fraction", "0")), answer) for answer in answers]
    right = question.with_full_marks(marked, _FULL)
    if kind in ("multichoice", "calculatedmulti"):
        if _field(element, "single") in ("false", "0") and sum(m > 0 for m, _ in marked) > 1:
            raise InvalidItem(SEVERAL_CHOICES)
        shown = {each: _text(question, each) for each in answers}
        if kind == "calculatedmulti":
            shown = {each: calculated.option(text, each) for each, text in shown.items()}
        return Key.of_choices(list(shown.values()), [shown[each] for each in right])
    if kind == "truefalse" and right:
        # Old exports name neither answer, and put true first.
        word = _text(question, right[0]).lower()
        return Key.of_truth(word == "true" or (word != "false" and right[0] is answers[0]))
    if kind in ("shortanswer", "truefalse"):
        if _field(element, "usecase") == "1":
            question.lose(CAPITALS)
        return Key.of_words(question.without_patterns([_field(each, "text") for each in right]))
    if any(_field(each, "text") == "*" for each in right):
        raise InvalidItem("It takes any number as right.")
    if kind == "numerical":
        numbers = [Number.within(_field(e, "text"), _field(e, "tolerance")) for e in right]
    else:
        numbers = [calculated.number(each, question.numbers) for each in right]
    # The first unit is the one that the answers are in. Type 0 lets a student leave it off.
    units = [name for each in element.iter("unit") if (name := _field(each, "unit_name"))]
    if units[1:]:
        question.lose(f"Of its units only {units[0]} was kept. Axiom converts those it knows.")
    needs_unit = _field(element, "unitgradingtype") not in ("", "0")
    return Key.of_numbers(numbers, "".join(units[:1]), needs_unit)


def _field(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _text(question: Question, element: Element | None) -> str:
    if element is None:
        return ""

    def find_file(address: str) -> bytes | None:
        path = unquote(address.removeprefix(_OWN_FILES).partition("?")[0])
        for file in element.findall("file"):
            if file.get("path", "/") + file.get("name", "") == path:
                return from_base64(file.text or "")
        return question.find_file(address)

    text = _field(element, "text")
    if element.get("format") not in ("plain_text", "markdown"):
        return question.text(text, find_file)
    if _OWN_FILES in text:
        raise InvalidItem("It has a file in Markdown or plain text. Change its format to HTML.")
    return text
