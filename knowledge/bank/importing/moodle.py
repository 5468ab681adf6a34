"""Moodle XML: numerical, short-answer and single-choice questions."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from knowledge.bank.importing.items import InvalidItem, Item, Skipped, choice_problem
from knowledge.bank.importing.markup import plain_text


def from_quiz(quiz: Element, prefix: str = "") -> Iterator[Item | Skipped]:
    questions = [each for each in quiz.findall("question") if each.get("type") != "category"]
    for number, question in enumerate(questions, 1):
        name = (question.findtext("name/text") or "").strip()[:80]
        where = f"{prefix}question {number}" + (f" ({name})" if name else "")
        try:
            yield _item(where, question)
        except InvalidItem as why:
            yield Skipped(where=where, why=str(why))


def _item(where: str, question: Element) -> Item:
    kind = question.get("type")
    if kind not in ("numerical", "shortanswer", "multichoice", "truefalse"):
        raise InvalidItem(f"Its type is {kind}, not numerical, short answer or single choice.")
    if (question.findtext("single") or "").strip() in ("false", "0"):
        raise InvalidItem("It asks for several choices, not a single one.")
    answers = question.findall("answer")
    right = [answer for answer in answers if _has_full_marks(answer)]
    if not right:
        raise InvalidItem("None of its answers earns full marks.")
    problem = _text(question.find("questiontext"))
    if kind == "numerical":
        answer = " or ".join(dict.fromkeys(_typed(right))) + _unit(question)
    elif kind == "shortanswer":
        answer = _typed(right)[0]
    elif kind == "truefalse":
        problem, answer = problem and f"True or false: {problem}", _text(right[0]).capitalize()
    else:
        answer = " or ".join(map(_text, right))
        problem = choice_problem(problem, list(map(_text, answers)), answer)
    ref = (question.findtext("idnumber") or "").strip()
    return Item(where, problem, answer, _text(question.find("generalfeedback")), ref)


def _has_full_marks(answer: Element) -> bool:
    try:
        return float(answer.get("fraction", "0")) >= 100
    except ValueError:
        raise InvalidItem(f"The mark “{answer.get('fraction')}” is not a number.") from None


def _typed(answers: list[Element]) -> list[str]:
    """What a student would type. Moodle takes * for any text, and \\* for an asterisk."""
    texts = [(answer.findtext("text") or "").strip() for answer in answers]
    exact = [text.replace(r"\*", "*") for text in texts if "*" not in text.replace(r"\*", "")]
    if not exact:
        raise InvalidItem("Its answer is a pattern with *, not an answer that can be shown.")
    return exact


def _unit(question: Element) -> str:
    """The first unit is the one that the answers are in."""
    name = (question.findtext("units/unit/unit_name") or "").strip()
    return f" {name}" if name else ""


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    text = element.findtext("text") or ""
    return text.strip() if element.get("format") in ("plain_text", "markdown") else plain_text(text)
