"""Reads the values in an answer, whether the solver wrote it in LaTeX or a model in any way."""

import re
from dataclasses import dataclass

from solver.errors import NoAnswer
from solver.maths import numeric
from solver.notation import tree
from solver.notation.parser import parse
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import NO_UNIT, Unit

EQUALS = re.compile(r"=|≈|\\approx")
_MARKUP = re.compile(
    r"\\text\{\\?[$£€₹]\}|\\?[$£€₹]"
    r"|(?<![\w)])\*\*|\*\*(?![-0-9(])|`|\\[()\[\],;! ]|\\boxed|\\left|\\right|~"
)
_THOUSANDS = re.compile(r"(?<=[0-9])(?:\\,|\{,\}|[ \u202f])(?=[0-9]{3}\b)")
_POINT = re.compile(r"[(\[]((?:[^()]|\([^()]*\))*)[)\]](?=\s*(?:$|\\text|or|and))")
_BETWEEN = re.compile(r",?\s*\\q?quad|\\text\{ ?(?:or|and) ?\}|\b(?:or|and)\b|[;:]|,(?![0-9]{3}\b)")
_AFTER_A_NUMBER = re.compile(
    r"(?<=[0-9)}π])(?=\s*(?:\\text|\\?%|°|(?:\{\})?\^\{?\\circ|\\Omega|\\mu|[^\W\dπ])| \([a-z0-9])"
)
_WORDS_FIRST = re.compile(r"^(?:(?!pi\b|sqrt|arc|sin|cos|tan|log|ln)[A-Za-z][A-Za-z']+,? )+")
_DECIMAL = re.compile(r"\{?[-−]?([0-9,]+)(?:\.([0-9]+))?\}?(?: ?(?:\\times|[×*x]) ?10.*|e.*)?")


@dataclass(frozen=True)
class Number:
    value: float
    unit: Unit = NO_UNIT
    slack: float = 0  # the share by which it may have been rounded


def without_markup(text: str) -> str:
    return _MARKUP.sub(" ", _THOUSANDS.sub("", text)).strip()


def without_words(text: str) -> str:
    return _WORDS_FIRST.sub("", text.strip())


def numbers_in(answer: str, *, is_latex: bool = False) -> list[list[Number]]:
    """Each value that it lists, in each form that it has, as in 1/3 ≈ 0.333. Empty for algebra."""

    def opened(point: re.Match[str]) -> str:
        return point[1].replace(",", ";") if "," in point[1] else point[0]

    listed = []
    for item in filter(str.strip, _BETWEEN.split(_POINT.sub(opened, without_markup(answer)))):
        *names, _ = sides = EQUALS.split(item)
        forms = [found for side in sides if (found := number(side, is_latex=is_latex))]
        is_equation = names and re.search(r"[a-z}] ?[-+^]|[-+] ?[0-9]*[a-z]\b", names[0])
        if not forms or (is_latex and is_equation and not number(names[0], is_latex=True)):
            return []
        listed.append(forms)
    return listed


def number(side: str, *, is_latex: bool = False) -> Number | None:
    """The longest start of it that is a number, with what follows as its unit."""
    side = side.strip() if is_latex else without_words(side)
    cuts = [found.start() for found in _AFTER_A_NUMBER.finditer(side)]
    for cut in sorted({*cuts, len(side)}, reverse=True):
        start, rest = side[:cut].strip(), side[cut:].strip()
        is_algebra = re.match(r"[A-Za-z(]" if is_latex else r"[a-z] ?(?:\+|- )", rest)
        if (
            is_algebra
            or re.search(r"%|°|\\circ|deg|percent", start)
            or (value := value_of(start)) is None
        ):
            continue
        unit = read_unit(plain(rest))
        return Number(value, unit[0] if unit else NO_UNIT, _slack(start))
    return None


def value_of(text: str) -> float | None:
    """With angles in degrees, as a school's working has them."""

    def in_degrees(node: tree.Node) -> tree.Node:
        match node:
            case tree.Function(name, tree.Number() as angle) if name in tree.TRIGONOMETRIC:
                return tree.Function(name, tree.Degrees(angle))
            case tree.Function(name) if name.startswith("arc"):
                return tree.Quotient(node, tree.Degrees(tree.ONE))
        return node

    try:
        node = parse(text).node
        return None if tree.symbols(node) else numeric.real_value(tree.transform(node, in_degrees))
    except NoAnswer:
        return None


def _slack(written: str) -> float:
    """Half its last place. A short whole number is exact: 8 buses are not 7.5."""
    if not (digits := _DECIMAL.fullmatch(written)):
        return 0
    figures = (digits[1].replace(",", "") + (digits[2] or "")).lstrip("0")
    return 0.5001 / float(figures) if len(figures) >= (2 if digits[2] else 3) else 0
