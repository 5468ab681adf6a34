"""Tells which format a file is in, and reads all of it before anything is stored."""

import posixpath
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZipFile

from defusedxml import DefusedXmlException, ElementTree

from axiom.lib.subprocesses import BadFile, run_in_subprocess
from axiom.lib.tables import decode, open_zip
from axiom.lib.workbook import ZIP_DAMAGE
from knowledge.bank.importing import aiken, gift, moodle, qti1, qti2, records
from knowledge.bank.importing.items import InvalidItem, Item, Skipped
from knowledge.bank.importing.questions import no_files

MAX_BYTES = 50 * 1024**2
MAX_PROBLEMS = 50_000
MAX_SECONDS = 480  # within an import's lease
MAX_XML_TAGS = 5_000_000
MAX_XML_LEVELS = 100
_QUIZZES = {
    "quiz": moodle.from_quiz,
    "questestinterop": qti1.from_assessment,
    "assessmentItem": qti2.from_item,
}
_QTI_3 = "qti-assessment-item"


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
        raise BadFile("This is a PDF. A bank is JSON, CSV, Excel, Moodle XML, QTI, GIFT or Aiken.")
    if data.startswith(b"PK\x03\x04"):
        is_package = name.endswith((".zip", ".imscc"))
        return _from_package(data) if is_package else records.from_table(data)
    if name.endswith((".csv", ".tsv", ".xls")):
        return records.from_table(data)
    text = decode(data).lstrip("\ufeff")
    start = text.lstrip()[:1]
    if start == "<":
        root = _parse_xml(text)
        if not (reader := _QUIZZES.get(root.tag)):
            raise BadFile(
                f"This XML is <{root.tag}>, not a question in Moodle XML or QTI 1.2 to 2.2."
            )
        return reader(root, "", no_files)
    if name.endswith(".gift") or text.lstrip().startswith(
        ("[html]", "[moodle]", "[plain]", "[markdown]")
    ):
        return gift.from_text(text)
    if name.endswith((".jsonl", ".ndjson")) and start != "[":
        return records.from_json_lines(text)
    if start in ("[", "{") or name.endswith(".json"):
        return records.from_json(text)
    rows = records.from_table(data)
    try:
        return chain(list(islice(rows, 1)), rows)
    except BadFile:  # It has no header.
        if aiken.is_aiken(text):
            return aiken.from_text(text)
        if gift.is_gift(text):
            return gift.from_text(text)
        raise


def _from_package(data: bytes) -> Iterator[Item | Skipped]:
    archive = open_zip(data)
    seen = set()
    # A course from Canvas has each quiz twice, and the .qti file is the one that has it whole.
    for path in sorted(archive.namelist(), key=lambda path: (not path.endswith(".qti"), path)):
        if not path.lower().endswith((".xml", ".qti")) or path.startswith("__MACOSX/"):
            continue
        limit_size(archive.getinfo(path).file_size)
        try:
            root = _parse_xml(decode(archive.read(path)))
        except (BadFile, *ZIP_DAMAGE) as error:
            yield Skipped(where=path, why=str(error))
            continue
        if root.tag == _QTI_3:
            yield Skipped(where=path, why="It is QTI 3. Export it as QTI 2.1 or 2.2.")
        elif root.tag == "manifest":
            yield from _missing_from(archive, path, root)
        elif reader := _QUIZZES.get(root.tag):
            found = list(reader(root, f"{path}, ", partial(_file_in, archive, path)))
            yield from (
                e for e in found if isinstance(e, Skipped) or (e.ref, e.problem) not in seen
            )
            seen |= {
                (each.ref, each.problem) for each in found if isinstance(each, Item) and each.ref
            }


def _missing_from(archive: ZipFile, path: str, manifest: Element) -> Iterator[Skipped]:
    names = set(archive.namelist())
    for resource in manifest.iter("resource"):
        address = resource.get("href", "")
        if address and "qti" in resource.get("type", "") and _beside(path, address) not in names:
            yield Skipped(where=address, why="The zip lists this file, and does not have it.")


def _file_in(archive: ZipFile, path: str, address: str) -> bytes | None:
    """Canvas starts an address with $IMS-CC-FILEBASE$, for a folder that it does not name."""
    names = archive.namelist()
    if (wanted := _beside(path, address)) not in names:
        ending = "/" + _beside("", address).rpartition("FILEBASE$/")[2]
        if len(found := [name for name in names if f"/{name}".endswith(ending)]) != 1:
            return None
        wanted = found[0]
    try:
        return archive.read(wanted)
    except ZIP_DAMAGE:
        raise InvalidItem(f"Its picture “{wanted}” is damaged.") from None


def _beside(path: str, address: str) -> str:
    relative = unquote(address.partition("?")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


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
    for element in root.iter():  # Each version of QTI has a namespace of its own.
        element.tag = element.tag.rpartition("}")[2]
    return root
