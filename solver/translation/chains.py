"""Finds the sums and equations in a model's own working, which it writes among words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solver.notation.formulas import FUNCTIONS
from solver.stories.science.formula import parse_equation
from solver.stories.science.prose import plain
from solver.translation.form import as_formula, names_in, split_list, tidied
from solver.translation.numbers import EQUALS, value_of, without_markup

DECIMAL = r"[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?"
_MOST_LINES = 30
_LONGEST_LINE = 300
_LONGEST_NAME = 36
_EMPTY_WORDS = {"the", "a", "an", "find", "calculate", "convert", "there", "we", "have", "get"}
_LINKING_WORDS = {"of", "in", "to", "for", "that", "than", "with", "is", "are", "and", "by", "at"}
_OPENING = re.compile(
    r"^(?:first|next|then|now|so|finally|therefore)\b,?|number of |'s?\b|[0-9]+[a-z]{2} ", re.I
)
_INSIDE = r"(?:[^()]|\((?:[^()]|\([^()]*\))*\))*"  # of brackets, with two more levels in them
_CLAUSES = re.compile(rf"(?:[,;.] (?!{_INSIDE}\))| (?:so|and|gives|or) )(?=[^=]*=)|[→⇒]|=>")
_LABEL = re.compile(r"(.*[A-Za-z].*(?<![0-9] )): (.*)")
_LETTER = re.compile(r"[A-Za-z](?:_?[0-9]+|_[a-z]+)?|theta|[A-Z]{2,3}")
_TWO_LETTERS = re.compile(r"(?<![A-Za-z0-9] )(?<![A-Za-z])[a-z]{2}(?=\^| [-+=])")
_RESULT = re.compile(
    rf"-?(?:{DECIMAL}(?:/[0-9]+)?|(?:{DECIMAL} ?\*? ?)?(?:pi|sqrt\([0-9]+\))(?:/[0-9]+)?)"
)
_POINT = re.compile(rf"\(({_INSIDE})\)$")
_SHARE = re.compile(r"^\(([0-9.]+)/100\)$")  # a result of 35% is taken up again as 35
_UNIT = r"(?!pi\b)[A-Za-zΩμ]+(?:-[a-z]{3,})?(?:\^-?[123])?"
_UNIT_OF_A_NUMBER = re.compile(
    rf"(?<=[0-9)]) {_UNIT}(?:[/ ]{_UNIT})*(?![\w(])|(?<=pi) +{_UNIT}$|°[CF]\b"
)
_ASIDE = re.compile(r" \([^()]*\b(?!pi\b|comb|sqrt|a?sin|a?cos|a?tan)[a-z]{2,}\b[^()]*\)")
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(sin|cos|tan)\^\(?-1\)?|\barc(sin|cos|tan)", r"a\1\2"),
        (r"\b(sin|cos|tan)(?: ?([0-9.]+|θ)| ([A-Za-z])\b)", r"\1(\2\3)"),
        (r"\b([0-9]+)(?: choose | ?C_?)([0-9]+)\b", r"comb(\1, \2)"),
        (r"\[", "("),
        (r"\]", ")"),
        (r"(?<=[0-9]) (?:/|per) [a-z]{4,}(?= ?[=*×])", ""),
        (r"∠|\\+|\.\.\.|…", ""),
        (r"(?<![\w.^])([0-9.]+) ?[*×x] ?10\^\(?([-+]?[0-9]{1,2})\)?", r"\1e\2"),
        (r"(?<=[0-9%)]) (?:x|of) (?=[0-9(])", " * "),
        (r"\* ?100 ?%", "* 100"),
        (r" / (?=[0-9]+(?:$|,|\. | [A-Za-z=≈]))", "/"),
    ]
]


@dataclass(frozen=True)
class Chain:
    """A run of equals signs, as in "Area: A = 3 * 4 = 12"."""

    label: str
    sides: tuple[str, ...]

    @property
    def result(self) -> str:
        """The number that it ends in, as it is written. Empty if there is none."""
        return self.sides[-1] if is_result(self.sides[-1]) else ""

    @property
    def name(self) -> str:
        """For what it finds: its letter, or its words up to their first number or aside."""
        if is_letter(first := self.sides[0]):
            return first
        for label in (self.label,) if is_formula(first) else (first, self.label):
            start = re.split(r"(?<=[A-Za-z] )[-0-9]|,| \(", _OPENING.sub("", label))[0]
            words = [w if w.isupper() else w.lower() for w in re.findall(r"\b[A-Za-z]+", start)]
            words = [each for each in words if each not in _EMPTY_WORDS]
            while len("_".join(words)) > _LONGEST_NAME or (words and words[-1] in _LINKING_WORDS):
                words.pop()
            if (name := "_".join(words)) and name not in (*FUNCTIONS, "pi", "answer"):
                return name if words[0] not in _LINKING_WORDS else f"value_{name}"
        return "result"


def chains_in(question: str, working: str) -> list[Chain]:
    """One that runs on over lines, each of which starts as the last did, is joined up."""
    chains: list[Chain] = []
    for chain in _on_each_line(question, working):
        if chains and not chains[-1].result and chain.sides[0] in ("", chains[-1].sides[0]):
            last = chains.pop()
            chain = Chain(last.label, (*last.sides, *chain.sides[1:]))
        chains.append(chain)
    return chains


def _on_each_line(question: str, working: str) -> Iterator[Chain]:
    letters = set(re.findall(r"(?<![\w'])[a-z]\b", f"{question} {working}"))
    for line in working.splitlines()[:_MOST_LINES]:
        line = plain(without_markup(line[:_LONGEST_LINE]))
        for pattern, replacement in _SPELLINGS:
            line = pattern.sub(replacement, line)
        line = _TWO_LETTERS.sub(lambda n: "*".join(n[0]) if {*n[0]} <= letters else n[0], line)
        label, line = found.groups() if (found := _LABEL.fullmatch(line)) else ("", line)
        for clause in _CLAUSES.split(line):
            start, *ends = EQUALS.split(clause)
            if parts := _by_coordinate([start, *ends]):
                yield from parts
            elif rest := [*map(_side, ends)]:
                words, first = _parted(start.strip())
                last = _SHARE.sub(r"\1", _without_remark(rest[-1]))
                yield Chain(label or words, (first, *rest[:-1], last))
            elif label and not is_result(side := _side(start)) and (value := _value(side)):
                yield Chain(label, (side, f"{value:.12g}"))  # a sum that it does further on


def is_letter(name: str) -> bool:
    return bool(_LETTER.fullmatch(name))


def is_result(side: str) -> bool:
    return bool(_RESULT.fullmatch(side))


def is_formula(side: str) -> bool:
    """In numbers and letters, and not in words."""
    try:
        return all(map(is_letter, names_in(side))) and bool(parse_equation(f"0 = {side}"))
    except ValueError:
        return False


def _by_coordinate(sides: list[str]) -> list[Chain]:
    """(6 - 2, 1 + 1) = (4, 2) is two sums."""
    found = (_POINT.search(each.strip(" .")) for each in sides)
    points = [split_list(each[1]) for each in found if each]
    points = [each for each in points if each[1:]]
    if not points[1:] or len({*map(len, points)}) > 1:
        return []
    columns = zip("xyz", zip(*points, strict=True), strict=False)
    return [Chain(f"{axis} coordinate", tuple(map(_side, each))) for axis, each in columns]


def _value(side: str) -> float | None:
    is_a_range = re.fullmatch("[0-9.]+ ?- ?[0-9.]+", side)
    return value_of(side) if is_formula(side) and not (names_in(side) or is_a_range) else None


def _side(text: str) -> str:
    return as_formula(_UNIT_OF_A_NUMBER.sub("", tidied(_ASIDE.sub("", text))))


def _parted(text: str) -> tuple[str, str]:
    """The words that lead up to a sum, and the sum. "The area of B" is all words."""
    if is_formula(side := _side(text)):
        return "", side
    for space in re.finditer("(?<=[A-Za-z,]) (?![-+*/×÷] )", text):
        rest = _side(text[space.end() :])
        is_a_sum = "/" in rest or not (is_result(rest) or is_letter(rest))
        if is_formula(rest) and (is_a_sum or (is_letter(rest) and rest.islower())):
            return text[: space.end()], rest
    return "", side


def _without_remark(side: str) -> str:
    starts = (side[: word.start()] for word in re.finditer(",? [A-Za-z]{2}", side))
    return next(filter(is_formula, (side, *starts)), side)
