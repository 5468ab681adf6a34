"""Gets the text of an uploaded file, page by page."""

from dataclasses import dataclass
from pathlib import PurePath

from axiom.lib.subprocesses import BadFile, run_in_subprocess
from axiom.lib.tables import decode
from knowledge.documents.limits import MAX_BYTES, limit_text

_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".text")


@dataclass(frozen=True)
class Extracted:
    pages: list[str]
    is_pdf: bool
    content: bytes  # a text file's is in UTF-8, however it came

    @property
    def blank_pages(self) -> list[int]:
        return [number for number, page in enumerate(self.pages, 1) if not page.strip()]


def limit_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFile(f"It is too large: the limit is {MAX_BYTES // 1024**2} MB.")


def extract(name: str, content: bytes) -> Extracted:
    """Raises `BadFile` with the cause."""
    limit_size(len(content))
    suffix = PurePath(name).suffix.lower()
    if suffix == ".pdf" or content.startswith(b"%PDF-"):
        extracted = Extracted(run_in_subprocess(_pdf_pages, content), True, content)
        empty = "It has no text, only pictures. If it is a scan, run text recognition (OCR) first."
    elif suffix in _TEXT_SUFFIXES:
        text = decode(content).replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            raise BadFile("It is not text in UTF-8. Save it as that, and upload it again.")
        limit_text(pages=text.count("\f") + 1, characters=len(text))
        extracted, empty = Extracted(text.split("\f"), False, text.encode()), "It is empty."
    else:
        raise BadFile("Only PDF, Markdown (.md) and text (.txt) can be read. Save it as a PDF.")
    if len(extracted.blank_pages) == len(extracted.pages):
        raise BadFile(empty)
    return extracted


def _pdf_pages(content: bytes) -> list[str]:
    from knowledge.documents.reading.pdf import (
        read,  # so that only the reader's process loads PDFium
    )

    return read(content)
