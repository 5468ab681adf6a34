import re
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from knowledge.bank.templatetags.maths import MATHS

register = template.Library()

_DISPLAYED = re.compile(r"\$\$|\\\[")


def _find_maths(state: StateInline, silent: bool) -> bool:
    """Runs before Markdown can take a backslash for an escape, or an asterisk for emphasis."""
    if not (match := MATHS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("maths", "span", 0)
        token.content = match[match.lastindex or 0].strip()
        token.info = "maths line" if _DISPLAYED.match(match[0]) else "maths"
    state.pos = match.end()
    return True


def _render_maths(renderer: Any, tokens: list[Token], index: int, *context: Any) -> str:
    return format_html('<span class="{}">{}</span>', tokens[index].info, tokens[index].content)


# No HTML, links or images: a model's text must not send a student, or their data, elsewhere.
_MARKDOWN = MarkdownIt("js-default").disable(
    ["link", "image", "autolink", "reference", "heading", "lheading", "code"]
)
_MARKDOWN.inline.ruler.before("escape", "maths", _find_maths)
_MARKDOWN.add_render_rule("maths", _render_maths)


@register.filter
def prose(text: str) -> SafeString:
    """Markdown, with its maths marked for the browser to typeset."""
    # On one line, so that a line of a formula that starts with a minus does not start a list.
    html: str = _MARKDOWN.render(MATHS.sub(lambda maths: " ".join(maths[0].split()), text))
    return mark_safe(html)
