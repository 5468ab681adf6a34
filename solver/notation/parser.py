"""Reads one piece of maths."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from solver.errors import Unreadable
from solver.limits import limit_nesting
from solver.notation import tree
from solver.notation.builder import Builder
from solver.notation.scopes import fault
from solver.notation.tokens import settled

# Soft hyphens, joiners and marks of direction, which come with pasted text.
_INVISIBLE = map(
    chr, [0xAD, 0x61C, *range(0x200C, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A)]
)
# One character for one, so that a place in the result is a place in what was typed.
_LOOK_ALIKES = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("✕✖⨯", "×")
    | {"∗": "*"}
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("\u00a0\u2009\u200b\u202f\u3000\ufeff", " ")
    | dict.fromkeys(_INVISIBLE, " ")
    | {"’": "'", "ϕ": "φ", "µ": "μ"}
)
_PLAIN_WHOLE = re.compile("[1-9][0-9]{0,8}")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
# Older books print 2·5 for 2.5. They then need another sign for times, or show it by a zero.
_RAISED_POINT = re.compile(r"(?<=[0-9])·(?=[0-9])")
_SIGN_OF_RAISED_POINT = re.compile(r"[×*]|(?<![0-9.])0·|·0[0-9]")


@dataclass(frozen=True)
class Parsed:
    node: tree.Node
    guesses: tuple[tree.Node, ...]  # the meaning taken for each part that has two


def plain_characters(text: str) -> str:
    return text.translate(_LOOK_ALIKES)


def parse(text: str, offset: int = 0, functions: str = "", *, is_algebra: bool = False) -> Parsed:
    """Read `text`, which starts `offset` characters into the question.

    `functions` are letters that name a function, besides the usual f and g. In algebra, the e of
    `2e+3` is a letter.
    """
    if _PLAIN_WHOLE.fullmatch(text):  # most of a story's maths, and it needs no grammar
        return Parsed(tree.integer(int(text)), ())

    def read(maths: str) -> Parsed:
        return build(maths, settled(lex(maths), functions, is_algebra), Builder())

    def with_points(mark: re.Pattern[str]) -> Parsed | None:
        with suppress(Unreadable):
            decimal = read(mark.sub(".", padded))
            if not isinstance(decimal.node, tree.Chain):
                return Parsed(decimal.node, (*decimal.guesses, decimal.node))
        return None

    padded = " " * offset + plain_characters(text)
    parsed = read(padded)
    if _DECIMAL_COMMA.search(padded) and _commas_make_no_sense(parsed.node):
        return with_points(_DECIMAL_COMMA) or parsed
    if _RAISED_POINT.search(padded) and _SIGN_OF_RAISED_POINT.search(padded):
        return with_points(_RAISED_POINT) or parsed
    return parsed


def build(text: str, tokens: Iterable[Token], builder: Builder) -> Parsed:
    node = builder.built(_match(text, tokens))
    _limit_depth(node)
    if text.strip().startswith(r"\{") and isinstance(node, tree.Brackets):
        node = tree.Set((node.inner,))
    return Parsed(_without_brackets(node), tuple(map(_without_brackets, builder.guesses)))


def _commas_make_no_sense(node: tree.Node) -> bool:
    """As in `2,5 + 1,25` and `3(0,5 + x)`, but not in the lists `2,5` and `x = 2,5`."""
    if isinstance(node, tree.Product) and all(isinstance(f, tree.Tuple) for f in node.factors):
        return False  # (1,2)·(3,4) has vectors
    if isinstance(node, tree.Listing):
        items = [
            item.right
            if isinstance(item, tree.Relation) and i == 0 and _is_letter(item.left)
            else item
            for i, item in enumerate(node.items)
        ]
        return any(
            isinstance(item, tree.Relation | tree.Sum | tree.Quotient) for item in items
        ) or any(isinstance(item, tree.Product) and not tree.symbols(item) for item in items)
    return any(
        isinstance(part, tree.Product | tree.Power | tree.Quotient | tree.Root | tree.Function)
        and any(isinstance(child, tree.Tuple) for child in part.children())
        for part in tree.walk(node)
    )


def _is_letter(node: tree.Node) -> bool:
    return isinstance(node, tree.Symbol)


class _KeepTokens(PostLex):
    """Lark drops the terminals that no rule uses, unless a post-lexer asks for them."""

    always_accept = ("BAR", "GREEK", "UPRIGHT")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


@cache
def _grammar() -> Lark:
    source = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return Lark(
        source, parser="lalr", lexer="basic", postlex=_KeepTokens(), maybe_placeholders=False
    )


def lex(text: str) -> list[Token]:
    try:
        # `Lark.lex` would build a new lexer on every call, so this borrows the parser's own.
        parser = _grammar().parse_interactive(text)
        return list(parser.lexer_thread.lex(parser.parser_state))  # type: ignore[no-untyped-call]
    except UnexpectedCharacters as error:
        start = error.pos_in_stream or 0
        end = start + 1
        while text[start] == "\\" and text[end : end + 1].isalpha():
            end += 1
        raise Unreadable(f"I don't know “{text[start:end]}”", start, end) from None


def _match(text: str, tokens: Iterable[Token]) -> Tree[Token]:
    try:
        parser = _grammar().parse_interactive(text)
        token = Token("$END", "", 0, end_pos=0)
        for token in tokens:
            parser.feed_token(token)
        matched: Tree[Token] = parser.feed_eof(token)  # type: ignore[no-untyped-call]
        return matched
    except UnexpectedToken as error:
        token = error.token
        if token.type != "$END":
            raise fault(f"I didn't expect “{token}” here", token) from None
        last = text[token.start_pos : token.end_pos]
        raise fault(f"something is missing after “{last}”", token) from None


def _limit_depth(node: tree.Node) -> None:
    """Signs and powers nest without brackets, and everything that walks a tree recurses."""
    level, depth = [node], 0
    while level := [child for parent in level for child in parent.children()]:
        depth += 1
        limit_nesting(depth // 3)  # a bracket, its sum and a product make one level on paper


def _without_brackets(node: tree.Node) -> tree.Node:
    return tree.transform(node, lambda n: n.inner if isinstance(n, tree.Brackets) else n)
