"""Reads a Word file with Pandoc, which writes its equations as LaTeX and counts its lists.

Pandoc is a program of its own, under the GPL. Start it only from `run_in_subprocess`, whose limit
on memory it inherits.
"""

import io
import json
import re
import subprocess
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.dom.minidom import Document, Element
from xml.parsers.expat import ExpatError

import pypandoc
from defusedxml import DefusedXmlException, minidom

from axiom.lib.subprocesses import MAX_MEMORY_BYTES, MAX_SECONDS, BadFile
from axiom.lib.tables import open_zip
from axiom.lib.workbook import ZIP_DAMAGE
from knowledge.documents.limits import limit_text
from knowledge.documents.reading import marks
from knowledge.documents.reading.layout import grouped

Node = dict[str, Any]  # of Pandoc's tree: "t" is its type, and "c" its content

_SECONDS = MAX_SECONDS * 3 // 4  # so that Pandoc is stopped before the process that started it
_DAMAGED = "It is damaged, or is not a Word file."
_BODY = re.compile(r"word/document[0-9]*\.xml")
_TAB = "\u2003"  # Pandoc would make a space of a real one
_DRAWINGS = ("mc:AlternateContent", "w:drawing", "w:pict", "w:object")
_ARTWORK = ("a:blip", "v:imagedata", "wpg:wgp", "wpc:wpc", "v:group")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def read(content: bytes) -> str:
    command = [pypandoc.get_pandoc_path(), "--sandbox", "--from=docx", "--to=json"]
    try:
        pandoc = subprocess.run(
            command, input=_prepared(content), capture_output=True, timeout=_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise BadFile("It takes too long to read. Split it.") from None
    except subprocess.CalledProcessError:
        memory = f"{MAX_MEMORY_BYTES // 1024**2:,} MB"
        raise BadFile(f"It is damaged, or needs over {memory} of memory to read.") from None
    tree = json.loads(pandoc.stdout)
    titles = [tree["meta"].get(name, {}) for name in ("title", "subtitle")]
    headings = [f"# {_inlines(each['c'])}" for each in titles if each.get("t") == "MetaInlines"]
    text = "\n\n".join([*headings, *_blocks(tree["blocks"])]).replace(_TAB, "\t")
    limit_text(pages=1, characters=len(text))
    return text


def _prepared(content: bytes) -> bytes:
    """The file's XML alone, with all that Pandoc would silently drop put into its text."""
    archive, prepared = open_zip(content), io.BytesIO()
    names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
    if not any(map(_BODY.fullmatch, names)):
        raise BadFile(_DAMAGED)
    try:
        with zipfile.ZipFile(prepared, "w") as copy:
            for name in dict.fromkeys(names):
                part = archive.read(name)
                copy.writestr(name, _spelt_out(part) if _BODY.fullmatch(name) else part)
    except (*ZIP_DAMAGE, ExpatError, DefusedXmlException):
        raise BadFile(_DAMAGED) from None
    return prepared.getvalue()


def _spelt_out(xml: bytes) -> bytes:
    body: Document = minidom.parse(io.BytesIO(xml), forbid_dtd=True)
    for fallback in body.getElementsByTagName("mc:Fallback"):  # repeats what stands before it
        fallback.childNodes.clear()
    for paragraph in reversed(body.getElementsByTagName("w:p")):  # the innermost first
        boxed: list[Element] = []
        for run in paragraph.getElementsByTagName("w:r"):
            for child in [each for each in run.childNodes if isinstance(each, Element)]:
                if child.tagName == "w:tab":
                    run.replaceChild(_text(body, _TAB), child)
                elif child.tagName in _DRAWINGS:
                    run.replaceChild(_text(body, _mark(child)), child)
                    boxed += child.getElementsByTagName("w:txbxContent")
        if boxed and (parent := paragraph.parentNode):
            following = paragraph.nextSibling
            for block in [block for box in boxed for block in box.childNodes]:
                parent.insertBefore(block, following)  # type: ignore[arg-type,type-var]
    return body.toxml("utf-8")


def _mark(drawing: Element) -> str:
    programs = [each.getAttribute("ProgID") for each in drawing.getElementsByTagName("o:OLEObject")]
    if any(program.startswith("Equation") for program in programs):
        return marks.OLD_EQUATION
    is_text_box = drawing.getElementsByTagName("w:txbxContent")
    return (
        ""
        if is_text_box and not any(map(drawing.getElementsByTagName, _ARTWORK))
        else marks.PICTURE
    )


def _text(body: Document, text: str) -> Element:
    element = body.createElement("w:t")
    element.appendChild(body.createTextNode(text))
    return element


def _blocks(blocks: list[Node]) -> Iterator[str]:
    for block in blocks:
        match block["t"], block.get("c", []):
            case "Para" | "Plain", inlines:
                yield _inlines(inlines)
            case "Header", [_, _, inlines]:
                yield f"# {_inlines(inlines)}"
            case "CodeBlock", [_, text]:
                yield text
            case ("BlockQuote", inner) | ("Div", [_, inner]):
                yield from _blocks(inner)
            case "Figure", [_, [_, caption], inner]:
                yield from _blocks([*inner, *caption])
            case "BulletList", items:
                yield from ("• " + "\n\n".join(_blocks(item)) for item in items)
            case "OrderedList", [[start, style, _], items]:
                for number, item in enumerate(items, start):
                    yield f"{_label(number, style['t'])} " + "\n\n".join(_blocks(item))
            case "DefinitionList", items:
                for term, meanings in items:
                    yield _inlines(term)
                    yield from (text for meaning in meanings for text in _blocks(meaning))
            case "Table", [_, [_, caption], _, [_, head], bodies, [_, foot]]:
                rows = [*head, *(row for body in bodies for row in body[2] + body[3]), *foot]
                yield from _blocks(caption)
                yield "\n".join(
                    "\t".join("\n".join(_blocks(cell[4])) for cell in cells) for _, cells in rows
                )


def _label(number: int, style: str) -> str:
    letter = chr(ord("a") + (number - 1) % 26)
    roman = "x" * (number % 100 // 10) + _ROMAN_UNITS[number % 10]
    return {
        "LowerAlpha": f"({letter})",
        "UpperAlpha": f"{letter.upper()}.",
        "LowerRoman": f"({roman})",
        "UpperRoman": f"{roman.upper()}.",
    }.get(style, f"{number}.")


def _inlines(inlines: list[Node]) -> str:
    text, after_script = [], False
    for inline in inlines:
        piece = _inline(inline)
        # Without a space, x^2 and a following 4 would read as x^24.
        text.append(f" {piece}" if after_script and piece[:1].isalnum() else piece)
        after_script = piece.startswith(("^", "_")) and inline["t"].endswith("script")
    return "".join(text)


def _inline(inline: Node) -> str:
    match inline["t"], inline.get("c", []):
        case ("Str", text) | ("Code", [_, text]):
            return str(text)
        case "Space" | "SoftBreak", _:
            return " "
        case "LineBreak", _:
            return "\n"
        case "Math", [_, latex]:
            return _maths(latex)
        case "Superscript", inner:
            return _raised(_inlines(inner).strip())
        case "Subscript", inner:
            return f"_{grouped(text)}" if (text := _inlines(inner).strip()) else ""
        case "Strikeout", inner:
            return f"~~{_inlines(inner)}~~"
        case "Emph" | "Strong" | "Underline" | "SmallCaps", inner:
            return _inlines(inner)
        case "Span" | "Link" | "Quoted" | "Cite", [_, inner, *_]:
            return _inlines(inner)
        case "Note", blocks:
            return f" ({' '.join(_blocks(blocks))})"
    return ""


def _maths(latex: str) -> str:
    """On one line, and without the spaces that were typed at its ends."""
    words = re.sub(r"(?<!\\)\\ ", " ", " ".join(latex.splitlines())).split()
    words = [word.replace(r"{^\circ}", r"^{\circ}") for word in words]
    return f"${' '.join(words)}$" if words else ""


def _raised(text: str) -> str:
    """People raise a letter o for degrees, and the ending of 4th."""
    if text in ("o", "O", "°", "º"):
        return "°"
    return text if text in ("", "st", "nd", "rd", "th") else f"^{grouped(text)}"
