"""Final answers that are more than maths: words, chemical formulas, matrices and measures."""

import re

from solver.marking.text.tidying import SAME
from solver.marking.text.typed import (
    VOCABULARY,
    with_names,
    with_units,
    words_in,
)
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit

_MATRIX = re.compile(
    r"(?:[A-Z] *= *)?(?:[(\[]?\\begin\{(?:[pb]?matrix|array\}\{[lcr]*)\}"
    r"(?P<latex>.*)\\end\{\w+\}[)\]]?"
    r"|(?:[Mm]atrix\()?\[? *\[(?P<lists>.*\] *, *\[.*?)\] *\]?\)?|\[(?P<rows>.*;.*)\])",
    re.DOTALL,
)
_CHEMICAL = re.compile(r"(?:[0-9]*(?:[A-Z][a-z]?[0-9]*|[()][0-9]*)+[-+→]?)+")
_WITH_REMAINDER = re.compile(r"([0-9]+) ?(?:r|rem\.?|remainder) ?([0-9]+)", re.IGNORECASE)
_CHANGING = {*VOCABULARY["denying"], *VOCABULARY["answers"]["qualifying"]}
_CHOICE = re.compile(r"\(?([A-E])\)?|\(([a-e])\)")
_BETWEEN_VALUES = re.compile(r"([<>]=?|[=≈≤≥;]|\\approx|\bor\b|\band\b|,\s)")


def compare_remarks(given: str, expected: str, question: str) -> Outcome:
    """The words after two equal values, as in "5 m north" and "12 apples"."""
    mine, key = (_remark(text) for text in (given, expected))
    if any(_are_opposites(one, other) for one in mine for other in key if one != other):
        return wrong()
    asked = _words(question)
    label = _words(given.rpartition("=")[0]) - _words(expected)  # as in "loss = £5"
    if not key and any(
        _are_opposites(one, other) for one in mine | label for other in asked - {one}
    ):
        return UNSURE
    if "change" in asked and not key and (mine - asked) & set(VOCABULARY["answers"]["falling"]):
        return UNSURE
    sided = {word for group in VOCABULARY["answers"]["exclusive"] for word in group}
    if (key - mine) & sided or (mine - key) & _CHANGING:
        return UNSURE
    stems = [{word.removesuffix("s") for word in words} for words in (mine, key)]
    return UNSURE if mine and key and not stems[0] & stems[1] else RIGHT


def has_unread_remark(given: str, expected: str, question: str, outcome: Outcome) -> bool:
    """Words that may change the value before them, as in "3 tens" and "5 below zero"."""
    words = _remark(given) - _remark(expected) - _words(question)
    is_signed = outcome.mistake == "sign" and words - {"increase", "profit", "gain", "rise"}
    return len(words) > 1 or bool(words & _CHANGING or is_signed)


def _words(question: str) -> set[str]:
    return set(re.findall(r"\w+", question.lower()))


def _remark(text: str) -> set[str]:
    last = with_units(text.rpartition("=")[2])
    return {word[0].lower() for word in words_in(last)} | set(re.findall(r"\bup\b", last))


def compare_words(given: str, expected: str) -> Outcome | None:
    """For answers that are not maths. None if these are."""
    choices = [_CHOICE.fullmatch(text) for text in (given, expected)]
    if choices[1] and (letter := re.fullmatch(r"\(?([A-Ea-e])\)?", given)):
        return Outcome(letter[1].upper() == expected.strip("()").upper())
    if (
        re.fullmatch("[A-Z][A-Za-z]", expected)
        and given[0].isupper()
        and given.lower() == expected.lower()
    ):
        return Outcome(given == expected)  # Co is not CO
    divided = [_WITH_REMAINDER.fullmatch(text) for text in (given, expected)]
    if divided[0] and divided[1]:
        return Outcome(divided[0].groups() == divided[1].groups())
    if any(divided) or re.fullmatch(r"[0-9]+(?: [0-9]+)+", given):
        return UNSURE
    mine, key = (_substances(text) for text in (given, expected))
    if mine and key:
        return Outcome(mine == key)
    one, other = (_phrase(text) for text in (given, expected))
    if one in SAME.values() or other in SAME.values():
        if "all real numbers" in (one, other) and re.search(r"∞|inf", given + expected):
            return None
        if "undefined" in (one, other) and re.search(r"/ ?0|∞|inf", given + expected):
            return UNSURE
        if {one, other} & {"yes", "no"} and re.search("[=<>]", given + expected):
            return UNSURE
        both = all(each in SAME.values() or not words_in(each) for each in (one, other))
        return Outcome(one == other) if both else UNSURE
    if any(words_in(each) and not re.search("[0-9=]", each) for each in (one, other)):
        if one == other:
            return RIGHT
        is_number = any(re.fullmatch("[-0-9./]+", each) for each in (one, other))
        opposite = any(_are_opposites(*pair) for pair in ((one, other), (other, one)))
        return wrong() if opposite and not is_number else UNSURE
    return None


def _phrase(text: str) -> str:
    lower = re.sub(r"\\text\{([^{}]*)\}", r"\1", text).lower().strip()
    return SAME.get(lower) or re.sub(r"^(?:the|an?) ", "", " ".join(lower.split()))


def _are_opposites(one: str, other: str) -> bool:
    return other == f"not {one}" or any(
        one in group and other in group for group in VOCABULARY["answers"]["exclusive"]
    )


def _substances(text: str) -> list[list[str]] | None:
    """A formula, or each side of a reaction with its terms in order."""
    flat = re.sub(r"-+>|=|⟶|⇌|\\(?:long)?rightarrow|\\to", "→", text)
    flat = re.sub(r"\((?:aq|[slg])\)|[_ ]|\\ce", "", plain(flat))
    if not (_CHEMICAL.fullmatch(flat) and re.search(r"[A-Z].*[A-Z]|[A-Z][a-z]?[0-9]", flat)):
        return None
    if ("=" in text and "+" not in text) or re.fullmatch(r"[0-9]+[A-Z]+[a-z]?", flat):
        return None
    return [sorted(re.sub(r"^1(?=[A-Z])", "", t) for t in s.split("+")) for s in flat.split("→")]


def rows_of(text: str) -> list[list[str]] | None:
    if not (found := _MATRIX.fullmatch(text)):
        return None
    if found["latex"]:
        return [row.split("&") for row in found["latex"].split("\\\\") if row.strip()]
    if found["lists"]:
        return [row.split(",") for row in re.split(r"\] *, *\[", found["lists"].lstrip("["))]
    return [row.split("," if "," in row else None) for row in found["rows"].split(";")]


def as_point(text: str) -> str:
    """A vector may be written down the page or across it."""
    rows = rows_of(text) or ([text[1:-1].split(",")] if re.fullmatch(r"\[.*\]", text) else None)
    is_vector = rows and (len(rows) == 1 or all(len(row) == 1 for row in rows))
    return f"({', '.join(cell for row in rows or () for cell in row)})" if is_vector else text


def as_components(text: str) -> str | None:
    """3i + 4j as (3, 4)."""
    flat = re.sub(r"\\(?:hat|vec)|[{} *]", "", text)
    if not re.fullmatch(r"(?:(?:^-?|[-+])[0-9./]*[ijk])+", flat) or not re.search("[jk]", flat):
        return None
    sizes = {
        axis: sign.strip("+") + (size or "1")
        for sign, size, axis in re.findall(r"([-+]?)([0-9./]*)([ijk])", flat)
    }
    axes = "ijk" if "k" in sizes else "ij"
    is_collected = len(sizes) == len(re.findall("[ijk]", flat))
    return f"({', '.join(sizes.get(axis, '0') for axis in axes)})" if is_collected else None


def has_only_units(text: str) -> bool:
    """As (500*cm)/s has, though it is not written as a number and then its unit."""
    runs = re.findall("[A-Za-z]+", text)
    return bool(runs) and all((found := read_unit(run)) and found[1] == len(run) for run in runs)


def without_times_before_unit(text: str) -> str:
    """7*kJ as 7 kJ."""
    for times in re.finditer(r"(?<=[0-9)]) ?(?:\*(?!\*) ?|(?=/))", text):
        rest = text[times.end() :]
        if (found := read_unit(rest)) and found[1] == len(rest):
            return f"{text[: times.start()]} {rest}"
    return text


def as_latex(answer: str, measures: bool = False) -> str:
    """With `measures`, units are marked, and so is a word after a number, as in "12 apples"."""
    label, *sides = re.split(r"=|≈|\\approx", answer)
    is_one_chain = len(sides) == 1 or (words_in(label) and not re.search("[,;]| and | or ", answer))
    if sides and is_one_chain and _is_label(label, sides[-1], measures):
        answer = "=".join(sides)
    if not measures:
        return (
            "?"
            if words_in(re.sub(r"\band\b", "", answer)) and answer.lower() not in SAME
            else answer
        )
    parts = _BETWEEN_VALUES.split(answer)
    for at in range(0, len(parts), 2):
        text = with_units(without_times_before_unit(parts[at].strip()))
        if words := words_in(text):
            start = words[0].start()
            counted = re.fullmatch("[A-Za-z ]+", text[start:]) and text[:start].strip()
            if at and parts[at + 1 : at + 2] == ["="]:  # they join two statements
                return "?"
            if not counted or (words[0][0] in VOCABULARY["operating"] and words[0][0] != "of"):
                return "?"
            text = text[:start]
        parts[at] = f" {with_names(text)} "
    return "".join(parts)


def _is_label(side: str, value: str, measures: bool) -> bool:
    """Such as "total cost" or n(H₂O), which says nothing about the value."""
    if words_in(side):
        return True
    if re.fullmatch("[a-z]{2,3}", side.strip()) and "\\text" not in with_units(value.strip()):
        return False  # pq = 0
    return measures and bool(re.search(r"\\text|\\mathrm|^\s*(?:\{|[A-Za-z]{2,3}\s*$)", side))
