"""QTI 1.2. A question's kind is read from its responses, as only Canvas names it."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from xml.etree.ElementTree import Element

from knowledge.bank import variants
from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.keys import SEVERAL_CHOICES, Key, Number, decimal, plain
from knowledge.bank.importing.questions import (
    CAPITALS,
    FEEDBACK,
    GAP,
    FindFile,
    Question,
    from_base64,
    if_unique,
    place,
)

_RESPONSES = ("response_lid", "response_str", "response_num", "response_xy", "response_grp")
_UNMARKED = ("essay", "file_upload", "text_only", "ordering", "categorization", "hot_spot")
_GENERAL_FEEDBACK = ("general_fb", "solution")


def from_assessment(root: Element, prefix: str, find_file: FindFile) -> Iterator[Item | Skipped]:
    for number, item in enumerate(root.iter("item"), 1):
        question = Question(place(f"{prefix}question {number}", item.get("title")), find_file)
        yield from question.read(partial(_items, question, item))
    for link in root.iter("sourcebank_ref"):
        drawn = "Its questions are drawn from a question bank. Import that bank's own file too."
        yield Skipped(where=f"{prefix}group {link.text}", why=drawn)


def _items(question: Question, item: Element) -> Iterator[Item | Skipped]:
    metadata = {
        field.findtext("fieldlabel", "").strip(): field.findtext("fieldentry", "").strip()
        for field in item.iter("qtimetadatafield")
    }
    kind = metadata.get("question_type", "").removesuffix("_question")
    if kind in _UNMARKED:
        raise InvalidItem(f"Its type is {kind.replace('_', ' ')}, which Axiom cannot mark.")
    question.ref = item.get("ident", "") if kind else if_unique(item.get("ident", ""))
    for feedback in item.iter("itemfeedback"):
        if feedback.get("ident") in _GENERAL_FEEDBACK:
            question.read_solution(partial(_text, question, feedback))
        elif "".join(feedback.itertext()).strip():
            question.lose(FEEDBACK)
    if (page := item.find("presentation")) is None:
        raise InvalidItem("It has no problem.")
    responses = [each for each in page.iter() if each.tag in _RESPONSES] or [page]
    keys = [partial(_key, question, item, response, kind) for response in responses]
    if (formulas := item.find(".//calculated")) is not None:
        yield _calculated(question, _text(question, page).replace(GAP, "").strip(), formulas)
    elif kind in ("matching", "multiple_dropdowns", "fill_in_multiple_blanks"):
        # Canvas puts each blank's name, or what is to be matched, in its response.
        stem = "\n".join(_text(question, each) for each in page.findall("material"))
        names = [_text(question, each.find("material")) for each in responses]
        asks = names if kind == "matching" else [f"Fill in [{name}]." for name in names]
        texts = [(f"{stem}\n{ask}", key) for ask, key in zip(asks, keys, strict=True)]
        yield from question.parts({f"part {n}": each for n, each in enumerate(texts, 1)})
    else:
        yield from question.items(_text(question, page), keys)


def _key(question: Question, item: Element, response: Element, kind: str) -> Key:
    if (
        response.tag in ("response_xy", "response_grp")
        or response.find("render_hotspot") is not None
    ):
        raise InvalidItem("It is answered by pointing or grouping, which Axiom cannot mark.")
    name = response.get("ident")
    is_only = sum(each.tag in _RESPONSES for each in item.iter()) < 2
    marked = []
    for condition in item.iter("respcondition"):
        tests = [t for t in _tests(condition) if is_only or t.get("respident") == name]
        if tests:
            marked.append((_score(condition), tests))
    right = question.with_full_marks(marked, max((m for m, _ in marked), default=Decimal(0)))
    equal = [_value(test) for tests in right for test in tests if test.tag == "varequal"]
    labels = [
        each for each in response.iter("response_label") if each.find(".//material") is not None
    ]
    if options := {each.get("ident"): _text(question, each) for each in labels}:
        if response.get("rcardinality", "Single") != "Single" and len(set(equal)) > 1:
            raise InvalidItem(SEVERAL_CHOICES)
        chosen = [options[ident] for ident in equal if ident in options]
        if kind == "fill_in_multiple_blanks":
            return Key.of_words(list(options.values()))
        if sorted(map(str.lower, options.values())) == ["false", "true"] and len(chosen) == 1:
            return Key.of_truth(chosen[0].lower() == "true")
        return Key.of_choices(list(options.values()), chosen)
    box = response.find("render_fib")
    is_typed_as_number = box is not None and box.get("fibtype", "String") != "String"
    has_bounds = any(t.tag.startswith(("vargt", "varlt")) for tests in right for t in tests)
    if kind == "numerical" or response.tag == "response_num" or is_typed_as_number or has_bounds:
        return Key.of_numbers([n for tests in right for n in _numbers(question, tests)])
    for test in (test for tests in right for test in tests):
        if test.tag != "varequal":
            question.lose(f"It also takes any answer that has “{_value(test)}” in it.")
        elif test.get("case", "").lower() in ("yes", "yescase"):
            question.lose(CAPITALS)
    return Key.of_words(equal)


def _tests(element: Element) -> Iterator[Element]:
    """What a condition asks of an answer, without what it rules out."""
    for child in element:
        if child.tag.startswith("var"):
            yield child
        elif child.tag in ("conditionvar", "and", "or"):
            yield from _tests(child)


def _score(condition: Element) -> Decimal:
    scores = [Decimal(0)]
    for change in condition.iter("setvar"):
        if change.get("action", "Set") in ("Set", "Add"):
            value = _value(change)  # Blackboard names its full marks.
            scores.append(Decimal(100) if value.lower().endswith(".max") else decimal(value or "0"))
    return max(scores)


def _numbers(question: Question, tests: list[Element]) -> list[Number]:
    exact, lows, highs = (
        [decimal(_value(test)) for test in tests if test.tag.startswith(tag)]
        for tag in ("varequal", "vargt", "varlt")
    )
    if len(lows) != len(highs) or not (exact or lows):
        raise InvalidItem("Its answer is neither a number nor a range with two ends.")
    if not exact and any(test.tag in ("vargt", "varlt") for test in tests):
        question.lose("Its range leaves out an end, which Axiom accepts.")
    numbers = []
    for low, high in zip(lows, highs, strict=True):
        inside = next((value for value in exact if low <= value <= high), None)
        exact = [value for value in exact if value != inside]
        numbers.append(Number.between(low, high, inside))
    return numbers + [Number.within(plain(value)) for value in exact]


def _calculated(question: Question, stem: str, formulas: Element) -> Item:
    """Canvas writes a letter as [x], and gives each set of values with its answer."""
    sets = []
    for each in formulas.iter("var_set"):
        values = {var.get("name", ""): _value(var) for var in each.iter("var")}
        values["result"] = each.findtext("answer", "").replace(",", "")
        sets.append({name: plain(decimal(value)) for name, value in values.items()})
    if not sets:
        raise InvalidItem("It has no sets of values. Generate some in Canvas, and export again.")
    for name in sets[0]:
        stem = stem.replace(f"[{name}]", f"{{{name}}}").replace(f"`{name}`", f"{{{name}}}")
    question.numbers = list(dict.fromkeys(variants.value_lines(sets)))
    tolerance = formulas.findtext("answer_tolerance", "").strip()
    margin = abs(decimal(tolerance.removesuffix("%") or "0"))
    within = f" ± {plain(margin)}{'%' * tolerance.endswith('%')}" if margin else ""
    return question.item(stem, Key.of_numbers([Number("{result}", f"{{result}}{within}")]))


def _value(element: Element) -> str:
    return (element.text or "").strip()


def _text(question: Question, element: Element | None) -> str:
    pieces = [] if element is None else _pieces(question, element)
    return "\n".join(filter(None, pieces)).strip()


def _pieces(question: Question, element: Element) -> Iterator[str]:
    for child in element:
        if child.tag in ("mattext", "matemtext", "mat_formattedtext"):
            is_html = "html" in child.get("texttype", child.get("type", "")).lower()
            yield question.text(_value(child)) if is_html else _value(child)
        elif child.tag == "matimage":
            address = child.get("uri", "")
            content = question.find_file(address) if address else from_base64(_value(child))
            description = element.findtext("altmaterial/mattext") or child.get("label", "")
            yield question.picture(address, content, description)
        elif child.tag in ("mataudio", "matvideo", "matapplet", "matapplication", "material_ref"):
            raise InvalidItem("It has sound, video or other media, which the bank cannot hold.")
        elif child.tag not in ("response_label", "altmaterial"):
            yield from _pieces(question, child)
            if child.tag in _RESPONSES:
                yield GAP
