import re

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

# As in Pandoc, so that "$3 and $4" stays money: no space inside the signs, no digit after.
# The search for a closing bracket ends at the next opening one, which keeps it linear.
MATHS = re.compile(
    r"\$\$([^$]+)\$\$"
    r"|\$(?!\s)([^$]+)(?<!\s)\$(?![0-9])"
    r"|\\\(((?:(?!\\\().)+?)\\\)"
    r"|(?<!\\)\\\[((?:\\\\|(?!\\[\\\[]).)+?)\\\]",
    re.DOTALL,
)


@register.filter
def maths(text: str) -> SafeString:
    """Escape text, and mark its maths for the browser to typeset."""
    pieces, position = [], 0
    for match in MATHS.finditer(text):
        latex = match[match.lastindex or 0]
        pieces += [
            escape(text[position : match.start()]),
            format_html('<span class="maths">{}</span>', latex),
        ]
        position = match.end()
    return mark_safe("".join([*pieces, escape(text[position:])]))
