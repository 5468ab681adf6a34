"""QTI 1.2 as Canvas exports it: numerical, short-answer and single-choice questions."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from knowledge.bank.importing.items import InvalidItem, Item, Skipped, choice_problem
from knowledge.bank.importing.markup import plain_text

_CHOICES = ("multiple_choice_question", "true_false_question")


def from_assessment(root: Element, prefix: str = "") -> Iterator[Item | Skipped]:
    for number, item in enumerate(root.iterfind(".//{*}item"), 1):
        title = item.get("title", "").strip()[:80]
        where = f"{prefix}question {number}" + (f" ({title})" if title else "")
        try:
            yield _item(where, item)
        except InvalidItem as why:
            yield Skipped(where=where, why=str(why))
    for link in root.iterfind(".//{*}sourcebank_ref"):
        drawn = "Its questions are drawn from a question bank. Import that bank's own file too."
        yield Skipped(where=f"{prefix}group {link.text}", why=drawn)


def _item(where: str, item: Element) -> Item:
    metadata = {
        field.findtext("{*}fieldlabel", "").strip(): field.findtext("{*}fieldentry", "").strip()
        for field in item.iterfind(".//{*}qtimetadatafield")
    }
    kind = metadata.get("question_type", "not stated")
    if kind not in ("numerical_question", "short_answer_question", *_CHOICES):
        name = kind.removesuffix("_question").replace("_", " ")
        raise InvalidItem(f"Its type is {name}, not numerical, short answer or single choice.")
    right = [
        condition
        for condition in item.iterfind(".//{*}respcondition")
        if condition.findtext("{*}setvar", "").strip() in ("100", "100.0", "100.00")
    ]
    accepted = [(e.text or "").strip() for each in right for e in each.iterfind(".//{*}varequal")]
    problem = _text(item.find("{*}presentation/{*}material"))
    if kind == "numerical_question":
        answer = " or ".join(dict.fromkeys(map(_number_or_range, right)))
    elif kind == "short_answer_question":
        answer = next(iter(accepted), "")
    else:
        options = {each.get("ident"): _text(each) for each in item.iterfind(".//{*}response_label")}
        answer = " or ".join(options[ident] for ident in accepted if ident in options)
        if kind == "true_false_question":
            problem = problem and f"True or false: {problem}"
        else:
            problem = choice_problem(problem, list(options.values()), answer)
    solution = _text(item.find("{*}itemfeedback[@ident='general_fb']"))
    return Item(where, problem, answer, solution, item.get("ident", ""))


def _number_or_range(condition: Element) -> str:
    def bound(*tags: str) -> str:
        # Canvas writes 42 as 42.0, which would claim a precision that the teacher did not.
        texts = (condition.findtext(f".//{{*}}{tag}", "").strip() for tag in tags)
        return next(filter(None, texts), "").removesuffix(".0")

    low, high = bound("vargte", "vargt"), bound("varlte", "varlt")
    if exact := bound("varequal"):
        return exact
    if not (low and high):
        raise InvalidItem("Its answer is neither a number nor a range.")
    return low if low == high else f"between {low} and {high}"


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    if element.find(".//{*}matimage") is not None:
        raise InvalidItem("It has a picture, which the bank cannot hold.")
    return "\n".join(
        plain_text(each.text or "") if each.get("texttype") == "text/html" else (each.text or "")
        for each in element.iterfind(".//{*}mattext")
    ).strip()
