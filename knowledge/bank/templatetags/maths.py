import re

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from knowledge.bank.pictures import PICTURE

register = template.Library()

# What may stand between dollar signs. An escaped one, as in $P = \$800$, is money.
BETWEEN_DOLLARS = r"(?:\\.|[^$\\])++"
# As in Pandoc, so that "$3 and $4" stays money: no space inside the signs, no digit after.
# The search for a closing bracket ends at the next opening one, which keeps it linear.
MATHS = re.compile(
    rf"(?<!\\)\$\$({BETWEEN_DOLLARS})\$\$"
    rf"|(?<!\\)\$(?!\s)({BETWEEN_DOLLARS})(?<!\s)\$(?![0-9])"
    r"|\\\(((?:(?!\\\().)+?)\\\)"
    r"|(?<!\\)\\\[((?:\\\\|(?!\\[\\\[]).)+?)\\\]"
    r"|(\\(?:ce|pu)\{(?:[^{}]|\{[^{}]*\})*+\})",  # chemistry, which needs no signs around it
    re.DOTALL,
)


@register.filter
def maths(text: str) -> SafeString:
    """Escape text, show its pictures, and mark its maths for the browser to typeset."""
    first, *rest = PICTURE.split(str(text))
    pieces = [_typeset(first)]
    for description, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        address, words = reverse("knowledge:picture", args=[name]), description or "A picture"
        pieces += [
            format_html('<img class="picture" src="{}" alt="{}">', address, words),
            _typeset(after.removeprefix("\n")),
        ]
    return mark_safe("".join(pieces))


def _typeset(text: str) -> SafeString:
    pieces, position = [], 0
    for match in MATHS.finditer(text):
        latex = match[match.lastindex or 0]
        pieces += [
            _words(text[position : match.start()]),
            format_html('<span class="maths">{}</span>', latex),
        ]
        position = match.end()
    return mark_safe("".join([*pieces, _words(text[position:])]))


def _words(text: str) -> SafeString:
    return escape(text.replace(r"\$", "$"))
