"""Turns the HTML of a quiz question into text and LaTeX, or refuses where meaning would be lost."""

import re
import warnings
from collections.abc import Callable
from xml.parsers.expat import ExpatError

from bs4 import BeautifulSoup, MarkupResemblesLocatorWarning, ParserRejectedMarkup, Tag
from mathml_to_latex.converter import MathMLToLaTeX
from mathml_to_latex.el_to_tex.protocols import InvalidNumberOfChildrenError

from knowledge.bank.importing.items import InvalidItem

MAX_CHARACTERS = 100_000
_BLOCKS = ["p", "div", "br", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"]
_MEDIA = ["img", "svg", "video", "audio", "iframe", "object", "embed", "math"]
# The converter would pass over any other tag in silence.
_MATHML = """mi mn mo mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover
mfenced mstyle mtable mtr mtd"""
_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", strict=True))),
    "sub": ("_", dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))),
}
# One letter after < starts a tag only if the tag ends there, or goes on with an attribute.
_LESS_THAN = re.compile(
    r"""<(?=[A-Za-z](?![A-Za-z0-9:]))(?![abipqsu] ?/?>|[abipqsu] [\w:-]+ ?= ?[^<>]*>)""",
    re.IGNORECASE,
)
_RAISED_BY_STYLE = re.compile(r"vertical-align: ?(sup|sub)", re.IGNORECASE)

warnings.filterwarnings("ignore", category=MarkupResemblesLocatorWarning)


def plain_text(html: str, picture: Callable[[str, str], str] | None = None) -> str:
    """`picture` gives the text that stands for one, from its address and its description."""
    if len(html) > MAX_CHARACTERS:
        raise InvalidItem(f"It has over {MAX_CHARACTERS:,} characters of HTML.")
    try:
        page = BeautifulSoup(_LESS_THAN.sub("&lt;", re.sub(r"\s+", " ", html)), "html.parser")
    except ParserRejectedMarkup:
        raise InvalidItem("Its HTML is damaged.") from None
    for hidden in page.find_all(["script", "style"]):
        hidden.decompose()
    for media in page.find_all(_MEDIA):
        if latex := _latex(media):
            media.replace_with(f"${latex}$")
        elif media.name == "img" and picture:
            media.replace_with(picture(str(media.get("src", "")), str(media.get("alt", ""))))
        else:
            kind = "a picture" if media.name == "img" else f"<{media.name}>"
            raise InvalidItem(f"It has {kind}, which the bank cannot hold.")
    for span in page.find_all("span"):
        if style := _RAISED_BY_STYLE.search(str(span.get("style"))):
            span.name = style[1].lower()
    for script in reversed(page.find_all(list(_SCRIPTS))):
        script.replace_with(_script_as_text(script))
    for cell in page.find_all(["td", "th"]):
        if cell.find_next_sibling():
            cell.append(" | ")
    for block in page.find_all(_BLOCKS):
        block.insert(0, "\n")  # not beside it, which would search its siblings each time
        block.append("\n")
    lines = (" ".join(line.split()) for line in page.get_text().splitlines())
    return "\n".join(filter(None, lines))


def _latex(media: Tag) -> str:
    """Canvas's equation editor makes a picture that carries its source, and MathML may too."""
    if source := media.get("data-equation-content"):
        return str(source).strip()
    if "equation_image" in media.get_attribute_list("class") and media.get("title"):
        return str(media["title"]).strip()
    if annotation := media.find("annotation", encoding=re.compile("tex", re.IGNORECASE)):
        return annotation.get_text().strip()
    return _from_mathml(media) if media.name == "math" else ""


def _from_mathml(maths: Tag) -> str:
    for note in maths.find_all(["annotation", "annotation-xml"]):
        note.extract()
    for wrapper in maths.find_all("semantics"):
        wrapper.unwrap()
    if unknown := {tag.name for tag in maths.find_all()} - set(_MATHML.split()):
        raise InvalidItem(f"Its MathML has <{min(unknown)}>, which Axiom cannot read.")
    try:
        latex: str = MathMLToLaTeX().convert(str(maths))
    except (ExpatError, LookupError, RecursionError, InvalidNumberOfChildrenError):
        raise InvalidItem("Its MathML is damaged.") from None
    # The converter makes a pair of each bracket, which the solver would not read.
    return re.sub(r"\\left([(\[])\\right\.|\\left\.\\right([)\]])", r"\1\2", latex).strip()


def _script_as_text(script: Tag) -> str:
    sign, small = _SCRIPTS[script.name]
    text = script.get_text().strip()
    if set(text) <= small.keys():
        return "".join(small[character] for character in text)
    return f"{sign}({text})"
