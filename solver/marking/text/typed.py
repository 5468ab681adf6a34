"""Turns a line as a student types it into the LaTeX that `solver.audit.lines` reads."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from solver.notation.parser import plain_characters
from solver.reading.pieces import split
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
_UNREAD = "?"


def _any_of(key: str) -> str:
    return "|".join(map(re.escape, VOCABULARY[key]))


_MATHS = re.compile(VOCABULARY["maths"])
_LETTERS = re.compile(r"\\(?:text|mathrm|begin|end)\{[^{}]*\}|_\{[^{}]*\}|[\\_]?[A-Za-z]{2,}")
_LABEL = re.compile(
    r"^\s*(?:step ?[0-9]+[:.)]?|[0-9]{1,2}[.)](?=\s+[^-+*/×=\s])|\([0-9]\):?(?= +\w)|•)\s*", re.I
)
_NOTE = re.compile(r"\s[(\[]((?:[^()]|\([^()]*\))*)[)\]]")
_MARGIN = re.compile(
    r"(?:←|<-+\s|#|//|[✓✔]).*"
    r"|(?:\s{2,}|\s*(?:\.{3}|…)\s*)[(\[](?:[-+×÷*/x] ?[0-9.]+[a-z]?|[0-9])[)\]]\s*$"
    r"|\s\((?:[÷×/*][^()]*|[0-9]+ ?(?:d\.?p|s\.?f)\.?|[0-9]+ ?: ?[0-9]+|[^()]*[=<>][^()]*)\)"
    r"|\s(?:to )?[0-9] ?(?:d\.?p|s\.?f)\b\.?"
)
_BETWEEN_CLAUSES = re.compile(
    rf"<?=+>|[⇒⟹⇔∴]|\\(?:Rightarrow|implies|therefore)|(?<!\\);|(?<=\S):\s|\.\s|,\s(?=[A-Za-z]{{3}})"
    rf"|(?<![\w{{])(?:{_any_of('joining')})(?![\w}}])",
    re.IGNORECASE,
)
_RUN_ON = re.compile(r"(?<![0-9.])([0-9.]+) +(?=([0-9][^=]*|[a-z] ?)=)")
_ONE_NUMBER = re.compile(r"[0-9]{3}(?![0-9])|([0-9]+)/([0-9]+)")  # the end of 12 000, or of 1 3/4
_ARROW = re.compile(r"-+>|→")
_BETWEEN_SIDES = re.compile(r"([<>]=?|[=≈≤≥]|\\approx|\bor\b|,\s(?=[^,()]*=))")
_OPERATING = re.compile(_any_of("operating"), re.IGNORECASE)
_DENYING = re.compile(rf"\b(?:{_any_of('denying')})(?:ed|s|ion)?\b|[✗✘≠]|\\neq?\b", re.IGNORECASE)
_BOUNDS = re.compile(r"\](?: from | ?\(| ?_\()(\S+?)(?: to |, ?|\)\^\()([^\s)]+)\)?")
_POWER_OF_TEN = re.compile(
    r"(?<=[0-9])(?: ?(?:[×xX*·]|\\times|\\cdot) ?10 ?(?:\^|\*\*) ?|[eE](?=[-+]?[0-9]))"
    r"(?:[({]([-+]?[0-9]+)[)}]|([-+]?[0-9]+))"
)
_DIVISOR = re.compile(r"(?<=[/÷]) ?([0-9.]+ \\times 10\^\{-?[0-9]+\})(?! ?[A-Za-z])")
_SPACED_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9/]))")
_PI = r"(?<=[0-9\\])pi|(?<![A-Za-z])pi(?![a-z])"  # and not the pi of "pupils" or "pins"
_BEFORE_UNIT = re.compile(rf"(?:(?<![\w.])[0-9.]*[0-9]|[)}}π]|{_PI})(?:\\?[ ,;])*(?![0-9.])")
_IN_TEXT = re.compile(r"(\\(?:text|mathrm)\{[^{}]*\}|_\{[^{}]*\})")
_NAME = re.compile(rf"(?<![A-Za-z\\])(?:{'|'.join(VOCABULARY['names'])})(?![A-Za-z])")
_NAMINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b([nmMcVA]) ?\(([A-Z](?:[\w+-]|\(\w+\))*|[a-z]{3,})\)", r" \1_{\2}"),  # n(H2O)
        (r"\[([A-Z][\w()^+-]*)\]", r" c_{\1}"),  # [H+]
        (r"(?<![A-Za-z_{])([A-Za-z])_?([0-9])(?![0-9.}])", r" \1_{\2} "),  # V1
        (r"Δ", r" \\Delta "),
    ]
]
_SHORT_NAME = re.compile(r"\s*([A-Z])([a-zT]|net|tot|eq|max)\s*")  # Fx


@dataclass(frozen=True)
class Typed:
    clauses: tuple[str, ...]
    in_prose: bool  # words around the maths may change what it says
    denies: bool


def usual_characters(text: str) -> str:
    """Without invisible marks, and with ASCII for the styled letters and digits of other apps."""
    return "".join(map(_usual_character, plain_characters(text)))


def _usual_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    if character in "‒―➖":
        return "-"
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith(
        ("<font>", "<small>", "<noBreak>", "<square>")
    ):
        return character if character == "ℝ" else unicodedata.normalize("NFKC", character)
    return " " if unicodedata.category(character) == "Zs" else character


def read_typed(line: str, measures: bool) -> Typed:
    """With `measures`, letters after a number are its unit, and names may be long."""
    text = unboxed(usual_characters(line))
    denies = bool(_DENYING.search(text))
    pieces = split(text)
    if maths := [piece.text for piece in pieces if piece.kind == "latex"]:
        return Typed(tuple(maths), sum(piece.kind == "word" for piece in pieces) > 1, denies)
    text = _MARGIN.sub("", _LABEL.sub("", text))
    text = _NOTE.sub(lambda note: "" if _is_note(note[1], measures) else note[0], text)
    text = _BOUNDS.sub(r"]_{\1}^{\2}", re.sub(r"\\?[$£€]", "", text))
    if "lim" not in text:
        text = _ARROW.sub(";", text)
    text = _RUN_ON.sub(lambda gap: f"{gap[1]}; " if _ends_a_step(gap, measures) else gap[0], text)
    clauses, in_prose = [], False
    for clause in _BETWEEN_CLAUSES.split(text.replace("+/-", "±").replace("+-", "±")):
        read, cut = _clause(clause.strip(" ,."), measures)
        clauses += [read] if read.strip(_UNREAD) else []
        in_prose |= cut
    return Typed(tuple(clauses), in_prose, denies)


def _ends_a_step(gap: re.Match[str], measures: bool) -> bool:
    """Only a space parts the two steps of "25 - 13 = 12 12/6 = 2", or of "6x = 12 x = 2"."""
    before, number, after = gap.string[: gap.start()], gap[1], gap[2].strip()
    if "=" not in before or re.search(r"[A-Za-z]{2}[ _]?$", before):  # log 2 8
        return False
    if after.isalpha():
        return not measures and bool(re.search(rf"(?<![0-9] )(?<![a-z]){after}(?![a-z])", before))
    if not (part := _ONE_NUMBER.match(after)):
        return "." not in number or not after.isdigit()  # 3.141 59
    return float(part[1]) >= float(part[2]) if part[1] else part[0] == number


def unboxed(text: str) -> str:
    while box := re.search(r"\\(?:boxed|fbox|textbf|mathbf) *\{", text):
        depth, end = 1, box.end()
        while depth and end < len(text):
            depth += {"{": 1, "}": -1}.get(text[end], 0)
            end += 1
        text = text[: box.start()] + text[box.end() : end - (not depth)] + text[end:]
    return text


def words_in(text: str) -> list[re.Match[str]]:
    return [run for run in _LETTERS.finditer(text) if _is_word(run[0])]


def _is_word(run: str) -> bool:
    if run.lower() in VOCABULARY["short_words"]:
        return True
    if run[0] in "\\_" or len(run) < 3 or _MATHS.fullmatch(run) or not run[1:].islower():
        return False
    is_product = len(run) == 3 and run == "".join(sorted(run)) and run.islower()  # abc
    return bool(re.search("[aeiou]", run.lower())) and not is_product


def _is_note(text: str, measures: bool) -> bool:
    return bool(words_in(with_units(text) if measures else text))


def _clause(text: str, measures: bool) -> tuple[str, bool]:
    """The maths of a clause, and whether words had to be cut from its start."""
    parts = _BETWEEN_SIDES.split(text)
    cut = False
    for at in range(0, len(parts), 2):
        side, is_last = parts[at], at == len(parts) - 1
        if measures:
            side = with_units(side, tight=is_last and not (at and parts[0].strip()[:1].isdigit()))
        is_first = not is_last and (not at or parts[at - 1].strip() in (",", "or"))
        if is_first and measures and (name := _as_name(side)):
            side = name
        elif words := words_in(side):
            cut |= is_first
            side = _without_words(side, words, is_first, is_last and at > 0)
        parts[at] = with_names(side) if measures else side
    return "".join(parts), cut


def _as_name(side: str) -> str | None:
    if (short := _SHORT_NAME.fullmatch(side)) and short[0].strip() not in VOCABULARY["names"]:
        return f"{short[1]}_{{{short[2]}}}"
    is_label = re.fullmatch(r"[A-Za-z%][\w ()'%]*", side.strip())
    if is_label and words_in(side) and not re.search(r" (?:[0-9]\S*|[a-z])$", side.strip()):
        return f"w_{{{re.sub(r'[^A-Za-z0-9]', '', side)}}}"
    return None


def _without_words(side: str, words: list[re.Match[str]], is_first: bool, is_last: bool) -> str:
    if is_first:
        rest = side[words[-1].end() :]
        whole = not (_OPERATING.fullmatch(words[-1][0]) or re.match(r"\s*[-+*/×÷)',]|\s*x ", rest))
        return rest if whole else _UNREAD
    rest, tail = side[: words[0].start()], side[words[0].start() :]
    goes_on = re.search(r"[-+*/×÷] ?[0-9(]", tail) or (
        _OPERATING.fullmatch(words[0][0]) and (words[0][0] != "of" or re.search("[0-9]", tail))
    )
    return rest if is_last and not goes_on else _UNREAD


def with_units(side: str, tight: bool = True) -> str:
    """Marks units as text, unless other letters show that this is a formula such as 2 a s.

    Only if `tight` is the m of 2m a unit.
    """
    text = side if "\\" in side or "{" in side else plain(side)
    text = _POWER_OF_TEN.sub(lambda ten: rf" \times 10^{{{int(ten[1] or ten[2])}}}", text)
    text = _DIVISOR.sub(r"(\1)", _SPACED_THOUSANDS.sub("", text))
    text = re.sub(r"(?<![0-9.])10\^(-?[0-9]+)", r"10^{\1}", text)
    spans: list[tuple[int, int]] = []
    for number in _BEFORE_UNIT.finditer(text):
        start = number.end()
        if (spans and start <= spans[-1][1]) or not (found := read_unit(text, start)):
            continue
        name = text[start : found[1]]
        is_letter = len(name) == 1 and name.islower() and text[start - 1] != " " and not tight
        if name not in "°%ydcu" and not is_letter:
            spans.append((start, found[1]))
    marked = text
    for start, end in reversed(spans):
        marked = rf"{marked[:start]} \text{{{marked[start:end]}}}{marked[end:]}"
    rest = _IN_TEXT.sub(" ", marked)
    for word in reversed(words_in(rest)[:1]):
        rest = rest[: word.start()]
    if re.search("[A-Za-z]", _MATHS.sub("", re.sub(r"\\[A-Za-z]+| x ", "", rest))):
        return text
    if len(spans) == 1 and spans[0][1] == len(text) and "/" in text[: spans[0][0]]:
        return rf"({text[: spans[0][0]]}) \text{{{text[spans[0][0] :]}}}"  # 1/2 kg
    return marked


def with_names(side: str) -> str:
    """Gives each name of several characters a subscript, so that it is not read as a product."""
    parts = _IN_TEXT.split(side)
    for at in range(0, len(parts), 2):
        text = _NAME.sub(lambda name: f" {VOCABULARY['names'][name[0]]} ", parts[at])
        text = re.sub(r"(?<=[0-9A-Za-z)²³]) [xX] (?=[0-9(A-Za-zα-ω\\])", " × ", text)
        for pattern, replacement in _NAMINGS:
            text = pattern.sub(replacement, text)
        parts[at] = text
    return re.sub(r"_\{([^{}]*)\}", lambda s: f"_{{{re.sub('[_^ ]', '', s[1])}}}", "".join(parts))
