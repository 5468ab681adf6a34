"""What one document may cost. docs/limits.md lists these."""

from axiom.lib.subprocesses import BadFile

MAX_BYTES = 50 * 1024**2
MAX_PAGES = 1500
MAX_CHARACTERS = 5_000_000
MAX_PRIVATE_DOCUMENTS = 50


def limit_text(pages: int, characters: int) -> None:
    if pages > MAX_PAGES:
        raise BadFile(f"It has {pages:,} pages, and the limit is {MAX_PAGES:,}.")
    if characters > MAX_CHARACTERS:
        raise BadFile(f"It is too long: the limit is {MAX_CHARACTERS:,} characters.")
