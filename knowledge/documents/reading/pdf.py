"""Reads a PDF's pages. PDFium is not thread-safe, so call this only with `run_in_subprocess`."""

import math
import sys
import unicodedata
from collections.abc import Iterator
from ctypes import c_double

import pypdfium2
from pypdfium2 import raw

from axiom.lib.subprocesses import BadFile
from knowledge.documents.limits import limit_text
from knowledge.documents.reading import marks
from knowledge.documents.reading.layout import LARGE_ROOTS, Bar, Glyph, page_text, with_blanks
from knowledge.documents.reading.pdf_pictures import is_scan, with_pictures

_MOST_BARS = 1000  # a page with more is a drawing
# TeX's large brackets have no Unicode in older files, and come out as their place in the font.
_LARGE_BRACKETS = dict(zip(b"\x00\x01\x10\x11\x12\x13\x14\x15", "()()()[]", strict=True))
_BROKEN_WORD = "\x02"  # PDFium's mark for a hyphen at the end of a line


def read(content: bytes, marked: bool = False) -> list[str]:
    """If `marked`, the text has `marks`, and a tab for each wide gap."""
    pages, characters = [], 0
    try:
        document = pypdfium2.PdfDocument(content)
        for page in document:
            pages.append(_page(page, marked))
            characters += len(pages[-1])
            limit_text(len(document), characters)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            encrypted = "It is encrypted. Save a copy without the password, and upload that."
            raise BadFile(encrypted) from None
        raise BadFile("It is damaged, or is not a PDF.") from None
    return pages


def _page(page: pypdfium2.PdfPage, marked: bool) -> str:
    glyphs, bars = list(_glyphs(page.get_textpage())), _bars(page)
    if not (marked and glyphs):
        text = page_text(glyphs, bars).replace("\t", " ")
    elif is_scan(page):
        text = f"{marks.SCAN}\n{page_text(glyphs, bars)}"
    else:
        text = page_text(with_pictures(with_blanks(glyphs, bars), page), bars)
    page.close()
    return text.replace(_BROKEN_WORD + "\n", "").replace(_BROKEN_WORD, "-")


def _glyphs(text: pypdfium2.PdfTextPage) -> Iterator[Glyph]:
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    gap, right = "", 0.0
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        if not (character := _character(code, raw.FPDFText_GetUnicode(text, index + 1))):
            continue
        if character.isspace():
            gap += character
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        raw.FPDFText_GetMatrix(text, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d) or 1
        # PDFium starts a new line after each exponent, though the text goes straight on.
        spaced = bool(gap.strip("\r\n") or (gap and abs(x.value - right) > size / 5))
        gap, right = "", text.get_charbox(index, loose=True)[2]
        if code in _LARGE_BRACKETS:  # it hangs from its top, and is centred on the line
            _, bottom, _, top = text.get_charbox(index)
            y.value, size = (bottom + top) / 2 - size / 4, max(top - bottom, size)
        if abs(matrix.b) > abs(matrix.a):  # it runs up or down the page
            yield Glyph(character, 0, 0, 0, 1, spaced)
        else:
            hangs = character in LARGE_ROOTS and _hangs(text.get_charbox(index), y.value)
            yield Glyph(character, x.value, right, y.value, size, spaced, hangs)


def _hangs(box: tuple[float, float, float, float], baseline: float) -> bool:
    _, bottom, _, top = box
    return top - baseline < (baseline - bottom) / 4


def _character(code: int, following: int) -> str:
    """PDFium counts in UTF-16, where each of Word's italic letters is a pair."""
    if 0xDC00 <= code <= 0xDFFF:
        return ""
    if 0xD800 <= code < 0xDC00:
        pair = (chr(code) + chr(following)).encode("utf-16", "surrogatepass")
        return unicodedata.normalize("NFKC", pair.decode("utf-16", "replace"))
    character = _LARGE_BRACKETS.get(code) or chr(min(code, sys.maxunicode))
    known = character.isprintable() or character.isspace() or character == _BROKEN_WORD
    return character if known else "\ufffd"


def _bars(page: pypdfium2.PdfPage) -> list[Bar]:
    # TeX draws a rule as a path or, through dvips, as an image.
    shapes = page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE], max_depth=1)
    bars = [
        Bar(left, right, (bottom + top) / 2)
        for left, bottom, right, top in (shape.get_bounds() for shape in shapes)
        if top - bottom < 1.5 < right - left
    ]
    return bars if len(bars) <= _MOST_BARS else []
