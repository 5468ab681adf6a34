"""Splits prose, whether plain, Unicode or LaTeX, into words, marks and numbers with their units."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from solver.errors import TooLarge
from solver.maths.rounding import PRECISION, rounding_asked
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import NO_UNIT

_LARGEST_EXPONENT = 99
_MOST_DIGITS = 40

_GREEK = dict(
    zip(
        "alpha beta gamma delta Delta epsilon varepsilon eta theta kappa lambda mu nu pi rho "  # noqa: SIM905
        "sigma tau phi Phi omega Omega".split(),
        "αβγδΔεεηθκλμνπρστφΦωΩ",
        strict=True,
    )
)
_COMMANDS = (
    _GREEK
    | {"times": "×", "cdot": "·", "circ": "°", "degree": "°", "approx": "≈", "to": "→", "AA": "Å"}
    | {"rightarrow": "→", "%": "%", "$": "$", "!": ""}
    | dict.fromkeys([" ", ",", ";", ":", "quad"], " ")
    | dict.fromkeys(["text", "mathrm", "textrm", "rm", "mathbf", "left", "right", "vec"], "")
    | dict.fromkeys("()[]", "")
)
_CHARACTERS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
    | dict.fromkeys("−–‐‑", "-")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("º˚", "°")
    | dict.fromkeys("~\u200b\ufeff", " ")
    | {"\u00b5": "μ", "\u2126": "Ω", "\u212b": "Å", "∆": "Δ", "’": "'", "℃": "°C", "℉": "°F"}
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_TIDYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[{}]", ""),
        (r"\s+", " "),
        (r" ?\^ ?°", "°"),
        (r"° (?=[CF]\b)", "°"),
        (r"\bC°", "°C"),
        (r"(?<=[0-9 -][kMm]) (?=Ω)", ""),
        (r"(?<=[0-9 -]μ) (?=(?:[A-ZΩmsg]|Ci|Sv|Wb|mol)\b)", ""),
        (r"Δ ", "Δ"),
    ]
]
_TIGHT_LIST = re.compile(r"(?<![\w.])[0-9.]*[0-9](?:,[0-9.]*[0-9]){2,}")

_NUMBER = re.compile(
    r"""(?P<sign>(?<![\w)°%])[-+])?
    (?: 10\ ?(?:\^|\*\*)\ ?(?:\((?P<only_bracketed>[-+]?[0-9]+)\)|(?P<only>[-+]?[0-9]+))
      | (?: (?P<grouped>[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?)
          | (?P<digits>[0-9]+(?:[.,][0-9]+)?|\.[0-9]+) )
        (?: [eE](?P<e>[-+]?[0-9]+)
          | \ ?[×xX*·]\ ?10\ ?(?:\^|\*\*)\ ?
            (?:\((?P<bracketed>[-+]?[0-9]+)\)|(?P<exponent>[-+]?[0-9]+)) )? )
    """,
    re.VERBOSE,
)
_ROUNDING = re.compile(
    r"(?:\b(?:correct|accurate|round(?:ed)?(?:\ it|\ off|\ (?:your|the)\ answer)?)\ )?(?:to\ )?"
    + PRECISION.pattern,
    PRECISION.flags,
)
_SCALE = re.compile(r" (thousand|million|billion)\b")
_SCALES = {"thousand": 3, "million": 6, "billion": 9}
_GAP = re.compile(r" ?-? ?")
_WORD = re.compile(r"[^\W\d_]\w*(?:'[a-z]+)?")


@dataclass(frozen=True)
class Token:
    """`start` and `end` are places in the plain text. A number's text includes its unit."""

    kind: Literal["word", "number", "mark"]
    text: str
    start: int
    end: int
    measure: Measure | None = None


@lru_cache(maxsize=64)
def plain(text: str) -> str:
    """The text without LaTeX, with powers as ^2 and subscripts as _2."""
    text = text.translate(_CHARACTERS).replace("{,}", ",")
    if len(re.findall(r"(?<!\\)\$", text)) % 2 == 0:
        text = re.sub(r"(?<!\\)\$", "", text)
    text = re.sub(r"\\([A-Za-z]+|.)", lambda found: _COMMANDS.get(found[1], found[0]), text)
    text = re.sub(r"\\[dt]?frac\{((?:[^{}]|\{[^{}]*\})*)\}\{", r"\1/{", text)
    text = re.sub("[⁰¹²³⁴-⁹⁻⁺]+", lambda found: "^" + found[0].translate(_SUPERSCRIPTS), text)
    text = re.sub("[₀-₉]+", lambda found: "_" + found[0].translate(_SUBSCRIPTS), text)
    for pattern, replacement in _TIDYING:
        text = pattern.sub(replacement, text)
    return _TIGHT_LIST.sub(_spaced, text).strip()


def _spaced(numbers: re.Match[str]) -> str:
    """4,9,15 is a list, and 1,200,000 is one number."""
    is_one = re.fullmatch(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?", numbers[0])
    return numbers[0] if is_one else numbers[0].replace(",", ", ")


def without_rounding(text: str) -> tuple[str, Rounding]:
    """Plain text without its "round to the nearest tenth", and what that asks for."""
    if not (asked := rounding_asked(text)):
        return text, Rounding()
    rounding = Rounding(asked.digits) if asked.significant else Rounding(places=asked.digits)
    return _ROUNDING.sub("", text), rounding


@lru_cache(maxsize=64)
def tokenise(text: str) -> tuple[Token, ...]:
    """Every character of `plain` text but its spaces is in one token."""
    tokens = []
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        if found := read_measure(text, position):
            token = Token("number", text[position : found[1]], position, found[1], found[0])
        elif word := _WORD.match(text, position):
            token = Token("word", word[0], position, word.end())
        else:
            token = Token("mark", text[position], position, position + 1)
        tokens.append(token)
        position = token.end
    return tuple(tokens)


def read_measure(text: str, position: int = 0) -> tuple[Measure, int] | None:
    """The number at `position` of plain text, with its unit if it has one, and where it ends.

    A comma before exactly three digits groups thousands. Any other is a decimal comma.
    """
    number = _NUMBER.match(text, position)
    if number is None:
        return None
    digits = (number["grouped"] or "").replace(",", "") or (number["digits"] or "1")
    digits = digits.replace(",", ".")
    powers = filter(None, number.group("only", "only_bracketed", "e", "bracketed", "exponent"))
    power = next(powers, "0")
    if len(number[0]) > _MOST_DIGITS or abs(int(power)) > _LARGEST_EXPONENT:
        raise TooLarge(
            f"That number is out of range: the limits are {_MOST_DIGITS} digits "
            f"and a power of ten of ±{_LARGEST_EXPONENT}."
        )
    end, exponent = number.end(), int(power)
    if scale := _SCALE.match(text, end):
        end, exponent = scale.end(), exponent + _SCALES[scale[1]]
    value = float(f"{number['sign'] or ''}{digits}e{exponent}")
    figures = len(digits.replace(".", "").lstrip("0")) or None
    gap = _GAP.match(text, end)
    found = read_unit(text, gap.end() if gap else end) or read_unit(text, end)
    unit, end = found or (NO_UNIT, end)
    return Measure(value, unit, figures), end


def read_answer(answer: str) -> Measure | None:
    """The one measure in a final answer such as `v \\approx 3.2\\ \\text{m/s}`."""
    text = re.split("[=≈]", plain(answer))[-1].strip().removesuffix(".")
    found = read_measure(text)
    return found[0] if found and found[1] == len(text) else None
