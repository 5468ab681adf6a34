"""Splits a question into words, numbers, points, lists, ratios, names and stretches of maths."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from solver.english.numbers import ORDINALS, SCALES, read_number
from solver.english.stems import stem
from solver.errors import Unsolved
from solver.formulaic import units
from solver.notation.parser import parse
from solver.notation.tree import Node
from solver.topics.school.numbers import exact

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₙₖ₊₋", "0123456789nk+-")
_REWRITES = (
    (r"[−–—]", "-"), ("[º˚]|\\^\\{?\\\\circ\\}?", "°"), ("’", "'"), (r"[^\S\n]", " "),
    (r"\$(?![0-9][0-9,.]*(?:[\s?]|$)(?![-+=]))([^$]+)\$(?![0-9])", r"\1"),
    (r"\\[()\[\]]|\\left|\\right(?!a)|[\u20d7\u20d1\"“”]|\*\*(?=[a-z]\*\*)|(?<=\*\*[a-z])\*\*", ""),
    (r"\\(?:mathbf|vec|overrightarrow|underline|hat|text)\{([^{}]*)\}", r"\1"),
    (r"\\begin\{[pb]matrix\}(.+?)\\end\{[pb]matrix\}", r"(\1)"), (r" ?\\\\ ?", ", "),
    (r"[⟨<\[]( ?-?[0-9.]+(?: ?, ?-?[0-9.]+){1,2} ?)[⟩>\]]", r"(\1)"),
    (r"\\[dt]?frac\{([0-9]+)\}\{([0-9]+)\}", r"\1/\2"),
    (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"), (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\[lc]?dots|\.(?: ?\.)+", "…"),
    (r"<=|\\leq?\b|⩽", "≤"), (r">=|\\geq?\b|⩾", "≥"), ("î", "i"), ("ĵ", "j"), ("k̂", "k"),
    ("″", "''"), ("∛(?=\\()", "cbrt"), (r"\\sqrt\[3\]\{([^{}]*)\}", r"cbrt(\1)"),
    ("(?<![0-9])½(?=[a-z(])", "(1/2)"),
    ("(?<![0-9])½", "1/2"), ("(?<![0-9])¼", "1/4"), ("(?<![0-9])¾", "3/4"),
    ("(?<![0-9])⅓", "1/3"), ("(?<![0-9])⅔", "2/3"), ("ᵗʰ", "th"), ("ⁿ⁻¹", "^(n-1)"), ("ⁿ", "^n"),
    (r"(?<![A-Za-z])([dsDS])\. ?([pfPF])\b\.?(?= [a-z]|[,;)])", r"\1\2"),
    (r"(?<![A-Za-z])([dsDS])\. ?([pfPF])\b", r"\1\2"),
    (r"\b([AG])\.P\b(?:\.(?= [a-z0-9]|[,:]))?", r"\1P"),
    (r"\bco-ord", "coord"), (r"\b([xy])-(?=[a-z]{4})", r"\1 "), (r"\bn-th\b", "nth"),
)  # fmt: skip
_DIGITS = (
    r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9]|,[0-9])(?<![0-9],[0-9]{3}(?=\)))"
    r"|(?<![0-9] )[0-9]{1,3}(?: [0-9]{3}| [0-9]{3} 0[0-9]{2})(?! ?[0-9])|[0-9]+)(?:\.[0-9]+)?"
    r"|(?<![A-Za-z])\.[0-9]+"
)
_NUMBER = rf"(?:[0-9]+ (?=[0-9]/[0-9]))?(?:{_DIGITS})(?:/0*[1-9][0-9]*(?![0-9.]?[0-9]))?"
_FUNCTION = r"(?:sqrt|cbrt|pi|sin|cos|tan|ln|log)"
_LETTER = r"(?:[α-ω]|[A-Za-z](?:_(?:\{[^{}]+\}|\([^()]+\)|[0-9]+|[a-z]))?(?![A-Za-z]))"
_INSIDE = rf"(?:{_FUNCTION}|[a-z]{{1,2}}(?![A-Za-z])|{_LETTER}|[-+*/^.,_ 0-9⁰¹²³⁴-⁹√×÷])"
_BRACKET = rf"\((?:{_INSIDE}|\({_INSIDE}++\))++\)"
_PRODUCT = r"(?!(?:is|of|to|in|on|or|if|by|so|as|be|dp|sf)\b)[a-z]{2}(?![A-Za-z])"
_ATOM = (
    rf"(?:{_FUNCTION}(?![a-z])|[0-9]+(?:\.[0-9]+)?|{_LETTER}|{_BRACKET}"
    rf"|[⁰¹²³⁴-⁹√π]|\^\{{[^{{}}]+\}})"
)
_TERM = rf"(?:{_ATOM}(?:{_ATOM}|{_PRODUCT})*+|{_PRODUCT}(?= ?[-+/²³^]){_ATOM}*+)"
_LATER = rf"(?:{_TERM}|{_PRODUCT}{_ATOM}*+)(?:(?<=/[0-9]) (?:{_BRACKET}|[a-z]\b(?! [a-z]{{3}})))?"
_FIRST = rf"{_TERM}(?:(?<=/[0-9]) {_BRACKET})?"
_MATHS = re.compile(rf"-?{_FIRST}(?: ?[-+*/^×÷] ?-?{_LATER})*+")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+])?(?P<money>[£$€₹]|Rs\.? ?)?(?P<digits>{_NUMBER})"
    rf"(?: (?P<scale>thousand|million|billion)\b)?(?:[ -]?(?P<unit>{units.UNIT})|(?P<pence>p\b))?"
)
_SERIES = re.compile(
    rf"-?{_NUMBER}(?: ?[-+] ?\(?-?{_NUMBER}\)?)++ ?[-+]? ?…(?: ?[-+] ?\(?-?{_NUMBER}\)?)*"
)
_ORDINAL = re.compile(r"([0-9]+) ?(?:st|nd|rd|th)\b")
_UNIT = re.compile(units.UNIT)
_NAME = re.compile(r"(?:[A-Z]['′]{0,2})++(?![a-z0-9_²³^]| ?[-+*/^×÷] ?(?![A-Z]{2})[\w(])")
_WORD = re.compile(r"[A-Za-z]{2,}(?:'[a-z]+)?|[aAIi](?:'[a-z]+)?(?= [A-Za-z0-9£$])")
# After these, "a" and "A" are names. Before any other word they are articles.
_AFTER_A_LETTER = re.compile(
    r" (?:and|is|or|in|to|has|are|with|by|on|onto|lies|where|was|when|if|such|correct|given|from"
    r"|at|that|as|which|being|becomes|moves"
    r"|for|about|under|maps|divides|so|then|after|using|equals|(?:\w+) to)\b"
)
_LATER_ORDINALS = (
    "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth "
    "twentieth"
)
_PLACES = ORDINALS | {word: at for at, word in enumerate(_LATER_ORDINALS.split(), start=11)}
_PLACES |= {"thirtieth": 30, "fortieth": 40, "fiftieth": 50, "hundredth": 100}
_SAME = {"equals": "=", "&": "and", "?": ".", "!": ".", "\n": ".", ";": ","}


@dataclass(frozen=True)
class Token:
    """`kind` is word, number, ordinal, unit, letter, name, maths, point, list, ratio or sign.

    A point, a list and a ratio have `items`, and their `value` lists the items' values. A list
    may hold the sign "…". Its `stem` is "+" if it is written as a sum.
    """

    kind: str
    text: str
    start: int
    end: int
    stem: str = ""
    value: Any = None  # an int or a Fraction, of a number or an ordinal
    unit: str = ""  # as typed: "cm^2", "°", "%", "£"
    items: tuple["Token", ...] = ()

    @property
    def node(self) -> Node:
        """As the one grammar reads it, which must be in only one way."""
        parsed = parse(str(self.value) if self.kind == "number" else self.text)
        if parsed.guesses:
            raise Unsolved(f"I can read {self.text} in two ways.")
        return parsed.node

    @property
    def places(self) -> int:
        """The decimal places with which a number is written."""
        return len(found[1]) if (found := re.search(r"\.([0-9]+)", self.text)) else 0


@lru_cache(maxsize=8)  # each strand reads the same question in turn
def tidied(text: str) -> str:
    """With LaTeX and typographic marks as they would be typed. Tokens' spans are in this text."""
    text = re.sub("[₀-₉ₙₖ₊₋]+", lambda low: f"_{{{low[0].translate(_SUBSCRIPTS)}}}", text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"_\{([0-9]+|[a-z])\}", r"_\1", re.sub(" +", " ", text))


@lru_cache(maxsize=8)
def tokenise(text: str) -> tuple[Token, ...]:
    """Of a text that is already `tidied`."""
    tokens, at = [], 0
    while at < len(text):
        if text[at] == " " or (
            text[at] == "-" and re.fullmatch("[a-z]{2}-[a-z]{2}", text[at - 2 : at + 3], re.I)
        ):
            at += 1
            continue
        tokens.append(_next(text, at))
        at = tokens[-1].end
    return tuple(_grouped(text, list(_grouped(text, tokens, ":", 2)), ",", 3))


def _next(text: str, at: int) -> Token:
    def token(kind: str, end: int, **more: Any) -> Token:
        return replace(Token(kind, text[at:end], at, end, stem(text[at:end])), **more)

    if found := _SERIES.match(text, at):
        return _holding(token("list", found.end(), stem="+"), _terms(found))
    if found := _ORDINAL.match(text, at):
        return token("ordinal", found.end(), value=int(found[1]))
    maths, amount = _MATHS.match(text, at), _AMOUNT.match(text, at)
    if amount and not (maths and maths.end() > amount.end()):
        return _amount(amount)
    if (found := _NAME.match(text, at)) and not _is_an_article(text, at):
        return token("name", found.end(), stem=found[0].lower())
    if (found := _UNIT.match(text, at)) and len(found[0]) > 1:
        return token("unit", found.end(), unit=units.typed(found[0]))
    word = _WORD.match(text, at)
    if word and (
        _is_an_article(text, at) or (word[0][1:] and not (maths and maths.end() >= word.end()))
    ):
        if word[0].lower() in _PLACES:
            return token("ordinal", word.end(), value=_PLACES[word[0].lower()])
        if spelt := read_number(text, at):
            if found := _UNIT.match(text, spelt.end + 1):
                return token(
                    "number", found.end(), value=exact(spelt.value), unit=units.typed(found[0])
                )
            return token("number", spelt.end, value=exact(spelt.value))
        return token(
            "word", word.end(), stem=_SAME.get(word[0]) or stem(word[0].replace("'t", "t"))
        )
    if not maths:
        return token("sign", at + 1, stem=_SAME.get(text[at], text[at]))
    if re.fullmatch(_BRACKET, maths[0]) and "," in maths[0]:
        parts = [tokenise(part.strip()) for part in maths[0][1:-1].split(",")]
        if all(len(part) == 1 for part in parts):
            return _holding(token("point", maths.end(), stem=""), [part[0] for part in parts])
    kind = "letter" if re.fullmatch(_LETTER, maths[0]) else "maths"
    return token(kind, maths.end(), stem=maths[0].replace(" ", ""))


def _is_an_article(text: str, at: int) -> bool:
    found = re.compile(r"[aAIi](?:'[a-z]+| (?=[A-Za-z]{2}|[0-9£$]|[xy] [a-z]{4}))").match(text, at)
    return (
        bool(found)
        and not text[:at].endswith(("= ", "=", "vector "))
        and not _AFTER_A_LETTER.match(text, at + 1)
    )


def _amount(found: re.Match[str]) -> Token:
    whole, _, digits = (
        found["digits"].rpartition(" ") if "/" in found["digits"] else ("", "", found["digits"])
    )
    top, _, bottom = re.sub("[ ,]", "", digits).partition("/")
    value = (int(whole or 0) + Fraction(top) / int(bottom or 1)) * SCALES.get(found["scale"], 1)
    unit = units.typed(found["unit"]) if found["unit"] else found["pence"] or found["money"] or ""
    value = exact(-value if found["sign"] == "-" else value)
    unit = "₹" if unit.startswith("Rs") else unit
    return Token("number", found[0], *found.span(), found["digits"].replace(" ", ""), value, unit)


def _terms(series: re.Match[str]) -> Iterator[Token]:
    for found in re.finditer(rf"…|([-+]?) ?\(?(-?{_NUMBER})", series[0]):
        (term,) = tokenise(found[2] or "…")
        yield replace(term, value=-term.value) if found[1] == "-" else term


def _holding(token: Token, items: Iterator[Token] | list[Token]) -> Token:
    held = tuple(items)
    return replace(token, items=held, value=[item.value for item in held])


def _grouped(text: str, tokens: list[Token], mark: str, fewest: int) -> Iterator[Token]:
    """Ratios, if `mark` is a colon, and otherwise lists, which spaces or a last "and" may part."""
    at = 0
    while at < len(tokens):
        items, end = _run(tokens, at, mark)
        if len(items) >= fewest and any(item.kind in ("number", "maths") for item in items):
            span = items[0].start, items[-1].end
            kind = "ratio" if mark == ":" else "list"
            yield _holding(Token(kind, text[slice(*span)], *span), items)
            at = end
        else:
            yield tokens[at]
            at += 1


def _run(tokens: list[Token], at: int, mark: str) -> tuple[list[Token], int]:
    items: list[Token] = []
    end, is_last = at, False
    while at < len(tokens) and not is_last:
        gap = at
        while (
            items
            and gap + 1 < len(tokens)
            and tokens[gap].stem in (mark, "and" * (mark == ",") or mark)
        ):
            gap += 1
        item, between = tokens[gap], [token.stem for token in tokens[at:gap]]
        is_item = item.kind in ("number", "letter", "maths") or (items and item.text == "…")
        is_parted = (
            between
            or not items
            or (mark == "," and item.kind in ("number", "sign") and items[-1].kind != "letter")
        )
        is_defined = gap + 1 < len(tokens) and tokens[gap + 1].stem == "=" and mark == ","
        if not (is_item and is_parted) or is_defined or ("and" in between and len(items) < 2):
            break
        items.append(item)
        at = end = gap + 1
        is_last = "and" in between
    return items, end
