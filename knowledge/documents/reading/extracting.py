"""Gets the text of an uploaded file, page by page."""

from dataclasses import dataclass
from pathlib import PurePath

from axiom.lib.subprocesses import BadFile, run_in_subprocess
from axiom.lib.tables import decode
from knowledge.documents.limits import MAX_BYTES, limit_text
from knowledge.documents.reading import marks

ACCEPTED = ".pdf,.docx,.md,.markdown,.txt"
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # a .doc, and also a .docx that has a password
_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".text")


@dataclass(frozen=True)
class Extracted:
    pages: list[str]
    is_pdf: bool
    content: bytes  # a text file's is in UTF-8, however it came

    @property
    def blank_pages(self) -> list[int]:
        pages = enumerate(self.pages, 1)
        return [number for number, page in pages if not page.replace(marks.PICTURE, "").strip()]

    @property
    def unread_equations(self) -> int:
        return sum(page.count(marks.OLD_EQUATION) for page in self.pages)


def limit_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFile(f"It is too large: the limit is {MAX_BYTES // 1024**2} MB.")


def suffix_of(content: bytes, is_pdf: bool) -> str:
    """Of a file that was stored."""
    return ".pdf" if is_pdf else ".docx" if content.startswith(_ZIP) else ".txt"


def extract(name: str, content: bytes, *, marked: bool = False) -> Extracted:
    """Raises `BadFile` with the cause. A PDF's text has `marks` only if `marked`."""
    limit_size(len(content))
    suffix = PurePath(name).suffix.lower()
    if suffix == ".pdf" or content.startswith(b"%PDF-"):
        extracted = Extracted(run_in_subprocess(_pdf_pages, content, marked), True, content)
        empty = "It has no text, only pictures. If it is a scan, run text recognition (OCR) first."
    elif content.startswith(_OLD_OFFICE):
        raise BadFile("It is in an old format, or has a password. Save it as .docx, without one.")
    elif suffix == ".docx" or (suffix in _TEXT_SUFFIXES and content.startswith(_ZIP)):
        extracted = Extracted([run_in_subprocess(_word_text, content)], False, content)
        empty = "It has no text. If it holds a scan, run text recognition (OCR) first."
    elif suffix in _TEXT_SUFFIXES:
        text = decode(content).replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            raise BadFile("It is not text in UTF-8. Save it as that, and upload it again.")
        limit_text(pages=text.count("\f") + 1, characters=len(text))
        extracted, empty = Extracted(text.split("\f"), False, text.encode()), "It is empty."
    else:
        raise BadFile("Only PDF, Word (.docx), Markdown and text can be read. Save it as a PDF.")
    if len(extracted.blank_pages) == len(extracted.pages):
        raise BadFile(empty)
    return extracted


def _pdf_pages(content: bytes, marked: bool) -> list[str]:
    from knowledge.documents.reading.pdf import (
        read,  # so that only the reader's process loads PDFium
    )

    return read(content, marked)


def _word_text(content: bytes) -> str:
    from knowledge.documents.reading.word import read

    return read(content)
