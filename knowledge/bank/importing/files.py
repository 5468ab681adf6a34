"""Tells which format a file is in, and reads all of it before anything is stored."""

from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from axiom.lib.subprocesses import BadFile, run_in_subprocess
from axiom.lib.tables import decode, open_zip
from axiom.lib.workbook import ZIP_DAMAGE
from knowledge.bank.importing import canvas, moodle, records
from knowledge.bank.importing.items import Item, Skipped

MAX_BYTES = 50 * 1024**2
MAX_PROBLEMS = 50_000
MAX_SECONDS = 480  # within an import's lease
MAX_XML_TAGS = 5_000_000
MAX_XML_LEVELS = 100
_QUIZZES = {"quiz": moodle.from_quiz, "questestinterop": canvas.from_assessment}


def limit_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFile(f"The file is over the limit of {MAX_BYTES // 1024**2} MB. Split it.")


def read_safely(name: str, data: bytes) -> list[Item | Skipped]:
    limit_size(len(data))
    return run_in_subprocess(read_file, name, data, seconds=MAX_SECONDS)


def read_file(name: str, data: bytes) -> list[Item | Skipped]:
    found = list(islice(_read(name.lower(), data), MAX_PROBLEMS + 1))
    if len(found) > MAX_PROBLEMS:
        raise BadFile(f"The file has over {MAX_PROBLEMS:,} problems. Split it.")
    if not found:
        raise BadFile("The file has no problems in it.")
    return found


def _read(name: str, data: bytes) -> Iterator[Item | Skipped]:
    if not data.strip():
        raise BadFile("The file is empty.")
    if data.startswith(b"%PDF"):
        raise BadFile("This is a PDF. A bank is JSON, CSV, Excel, Moodle XML or Canvas QTI.")
    if data.startswith(b"PK\x03\x04"):
        is_package = name.endswith((".zip", ".imscc"))
        return _from_package(data) if is_package else records.from_table(data)
    if name.endswith((".csv", ".tsv", ".xls")):
        return records.from_table(data)
    text = decode(data).lstrip("\ufeff")
    start = text.lstrip()[:1]
    if start == "<":
        root = _parse_xml(text)
        if not (reader := _QUIZZES.get(_name(root))):
            raise BadFile(f"This XML is <{_name(root)}>, not Moodle XML or Canvas's QTI 1.2.")
        return reader(root)
    if name.endswith((".jsonl", ".ndjson")) and start != "[":
        return records.from_json_lines(text)
    if start in ("[", "{") or name.endswith(".json"):
        return records.from_json(text)
    return records.from_table(data)


def _from_package(data: bytes) -> Iterator[Item | Skipped]:
    archive = open_zip(data)
    for path in sorted(archive.namelist()):
        if not path.lower().endswith((".xml", ".qti")) or path.startswith("__MACOSX/"):
            continue
        limit_size(archive.getinfo(path).file_size)
        try:
            root = _parse_xml(decode(archive.read(path)))
        except (BadFile, *ZIP_DAMAGE) as error:
            yield Skipped(where=path, why=str(error))
            continue
        if reader := _QUIZZES.get(_name(root)):
            yield from reader(root, f"{path}, ")


def _parse_xml(text: str) -> Element:
    if text.count("<") > MAX_XML_TAGS:
        raise BadFile(f"This XML is over the limit of {MAX_XML_TAGS:,} tags. Split it.")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ParseError as error:
        raise BadFile(f"This is not valid XML: {error}.") from None
    except DefusedXmlException:
        raise BadFile("This XML declares entities of its own, which no quiz needs.") from None
    level = [root]
    for _ in range(MAX_XML_LEVELS):
        level = [child for parent in level for child in parent]
    if level:
        raise BadFile(f"This XML is nested too deeply: the limit is {MAX_XML_LEVELS} levels.")
    return root


def _name(root: Element) -> str:
    return root.tag.rpartition("}")[2]
