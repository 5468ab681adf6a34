"""The shared pieces of a question, mended for what calculus books and students write."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from solver.notation.parser import plain_characters
from solver.reading.pieces import Piece, split

# Each is padded to the length of what it replaces, so that places in the question still hold.
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\bl'? ?h[oô]s?pital'?s?": "lhopital",
        r"\(hint:.*\)|\bhint:.*|\[T\]|(?<=calculus),? \(?part (1|2|II?)\)?": "",
        r"\$?\bu\$?[- ](?=sub)": "",
        r"\bw\.r\.t\.?": "wrt",
        r"limaçon": "limacon",
        r"(?<=limit )at infinity(?=: )|(?<![a-z\\])log(?= function)": "",
        r"(?<=[xy$])-(?=coord|value)": "",
        r"\bby integrating (over|along) the \$?[xy]\$?[- ]?(\\text\{ ?)?-?axis(\}\$)?": "",
        r"\$?(\\frac\{0\}\{0\}|0/0)\$?(?=[.,] then)": "",
        r"\$\\frac\{dy\}\{dx\} ?= ?\\frac\{dy\}\{du\}[^$]{,7}\\frac\{du\}\{dx\}\$": "",
        r"given \$y ?= ?f\(u\)\$ and \$u ?= ?g\(x\)\$|\$y ?= ?f\(x\)\$(?= near)": "",
        r"(?<=[a-z]{2})\(s\)(?![$=])": "",
        r"\bor \$?y\$?[- ]?(\\text\{ ?)?-?axis(\}\$)?(?=,? whichever)": "",
        r"\bif you (cannot|can't|are unable)\b[^.:$]*": "",
        r"(?<=[a-z]\()[tx] ?=(?= ?-?[0-9]+\) ?=)": "",
        r"\\(?:mathbf|vec)\{r\}": "r",
        r"(\\left)?\\langle|⟨": "(",
        r"(\\right)?\\rangle|⟩": ")",
        r"(?<=negative )infinity|(?<=minus )infinity|-(infinity|inf)\b": "-∞",
        r"\b(negative|minus|positive|plus)(?= (-∞|infinity))": "",
        r"(?<![a-z\\])(infinity|inf)\b": "∞",
    }.items()
]
_TEXT = re.compile(
    r"\\(?:text|mathrm)\{(?! *(?:sech|csch|arc\w+|d|e) *\})([^{}]*)\}"
    r"|(\\in(?![a-z])|∈)|(?<= )(of)(?= )"
)
_EDGES = re.compile(r"(?:[\s,;:]|\\[,;: ]|\\q?quad)*(.*?)(?:[\s,;:.]|\\[,;: ]|\\q?quad)*", re.S)
_DIFFERENTIAL = re.compile(r"d[rstuvwxyz]")
_AXIS = re.compile(r"(.*?)(?:^|,)\s*([xy])\s*-?")


def respelt(question: str) -> str:
    text = plain_characters(question)
    for pattern, plain in _RESPELLINGS:
        for match in pattern.finditer(text):
            text = text[: match.start()] + plain.rjust(len(match[0])) + text[match.end() :]
    return text


def pieces_of(text: str) -> list[Piece]:
    """Words and maths, without punctuation. An axis is the maths `y = 0` or `x = 0`."""
    pieces = [
        part for piece in _with_differentials(split(text), text) for part in _outside_text(piece)
    ]
    trimmed = map(_trimmed, _without_asides(_with_axes(pieces)))
    return [piece for piece in trimmed if piece.text and piece.kind != "punctuation"]


def runs(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Each run of words, and each piece of maths on its own."""
    for are_words, group in groupby(pieces, key=lambda piece: piece.kind == "word"):
        run = list(group)
        yield from [run] if are_words else ([piece] for piece in run)


def _with_differentials(pieces: list[Piece], text: str) -> list[Piece]:
    """The `dx` that ends an integral looks like a word, and a bare `∫` is one."""
    kept: list[Piece] = []
    for piece in pieces:
        follows = kept and kept[-1].kind == "maths" and not text[kept[-1].end : piece.start].strip()
        if follows and (piece.kind == "maths" or _DIFFERENTIAL.fullmatch(piece.text)):
            start = kept.pop().start
            piece = Piece("maths", text[start : piece.end], start, piece.end)
        kept.append(piece)
    return [replace(p, kind="word", text="integral") if p.text == "∫" else p for p in kept]


def _outside_text(piece: Piece) -> Iterator[Piece]:
    """LaTeX may hold words, as in `x = 0 \\text{ to } x = 1`."""
    if piece.kind not in ("latex", "maths"):
        yield piece
        return
    done = 0
    for match in _TEXT.finditer(piece.text):
        yield _slice(piece, done, match.start())
        start, done = piece.start + match.start(), match.end()
        for word in ["over"] if match[2] else re.findall(r"[^\s,.-]+", match[1] or match[3] or ""):
            yield Piece("word", word, start, piece.start + done)
    yield _slice(piece, done, len(piece.text))


def _slice(piece: Piece, start: int, end: int) -> Piece:
    return Piece(piece.kind, piece.text[start:end], piece.start + start, piece.start + end)


def _trimmed(piece: Piece) -> Piece:
    match = _EDGES.fullmatch(piece.text)
    return _slice(piece, *match.span(1)) if match and piece.kind != "word" else piece


def _with_axes(pieces: list[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        if piece.text.lower() == "axis":
            while kept and kept[-1].text.strip() in ("", "-"):
                kept.pop()
            if kept and (match := _AXIS.fullmatch(kept[-1].text)):
                kept[-1] = _slice(kept[-1], *match.span(1))
                piece = replace(piece, kind="latex", text="y=0" if match[2] == "x" else "x=0")
        kept.append(piece)
    return kept


def _without_asides(pieces: list[Piece]) -> Iterator[Piece]:
    """Drop the brackets around a remark in words."""
    is_open = False
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        if piece.kind == "maths":
            if is_open and piece.text.count(")") > piece.text.count("(") and piece.text[-1] == ")":
                piece, is_open = _slice(piece, 0, len(piece.text) - 1), False
            elif piece.text.endswith("(") and following and following.kind == "word":
                piece, is_open = _slice(piece, 0, len(piece.text) - 1), True
        yield piece
