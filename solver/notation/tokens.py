"""Settles what a token means from its neighbours, and catches slips where they can be named."""

from collections.abc import Iterator

from lark import Token

from solver.limits import limit_nesting
from solver.notation import numerals, scopes
from solver.notation.numerals import spaced
from solver.notation.scopes import fault

_CLOSERS = {"(": (")", "]"), "[": ("]", ")"), "{": ("}",), "\\{": ("\\}",)}
_NUMERALS = {"NUMBER", "DOUBTFUL_TENS", "MIXED", "RECURRING"}
_ENDS_OPERAND = _NUMERALS | {
    "SHORT_FRACTION", "LETTER", "CONSTANT", "SUPERSCRIPT", "CLOSE", "_BAR_CLOSE", "_BANG",
    "_PERCENT", "_DEGREES", "MARK", "WORD",
}  # fmt: skip


def settled(tokens: list[Token], functions: str, is_algebra: bool) -> Iterator[Token]:
    """The tokens as the grammar wants them. `functions` are letters known to name one."""
    tokens = list(map(_as_letter, tokens))
    tokens = numerals.with_spaced_thousands(list(numerals.without_false_thousands(tokens)))
    tokens = list(numerals.with_letter_e(tokens, is_algebra))
    numerals.reject_doubtful_tens(tokens)
    _pair_brackets(tokens)
    scopes.bracket_scripts(tokens)
    scopes.mark_differentials(tokens)
    _mark_times_signs(tokens)
    scopes.mark_function_names(tokens, functions)
    yield from _with_neighbours_settled(tokens)


def _as_letter(token: Token) -> Token:
    if token.type == "UPRIGHT":  # \mathrm{d}
        return Token("LETTER", token[-2], token.start_pos, end_pos=token.end_pos)
    if token.type == "GREEK":
        token.type = "LETTER"
    return token


def settled_formula(tokens: list[Token]) -> Iterator[Token]:
    """In a formula no name is a function or a times sign, so there is less to settle."""
    _pair_brackets(tokens)
    yield from _with_neighbours_settled(tokens)


def _with_neighbours_settled(tokens: list[Token]) -> Iterator[Token]:
    scopes.bracket_arguments(tokens)
    for index, token in enumerate(tokens):
        if index:
            _reject_bad_neighbour(tokens[index - 1], token)
            _reject_split_mixed_number(tokens, index)
        if token.type == "SLASH" and index and spaced(tokens[index - 1], token):
            token.type = "SPACED_SLASH"
        if _follows_a_fraction(tokens, index):
            yield Token.new_borrow_pos("TIMES", "*", token)
        yield token


def _pair_brackets(tokens: list[Token]) -> None:
    opened: list[Token] = []
    after_operand = False
    for token in tokens:
        if token.type == "BAR":
            closes = after_operand and opened and opened[-1].type == "_BAR_OPEN"
            token.type = "_BAR_CLOSE" if closes else "_BAR_OPEN"
        if token.type in ("OPEN", "_BAR_OPEN"):
            opened.append(token)
            limit_nesting(len(opened))
        elif token.type == "_BAR_CLOSE":
            opened.pop()
        elif token.type == "CLOSE":
            if not opened:
                raise fault(f"this “{token}” closes a bracket that was never opened", token)
            if token not in _CLOSERS.get(opener := opened.pop(), ()):
                raise fault(f"this “{token}” does not match the “{opener}” before it", token)
        after_operand = token.type in _ENDS_OPERAND
    if opened:
        raise fault(f"this “{opened[-1]}” is never closed", opened[-1])


def _mark_times_signs(tokens: list[Token]) -> None:
    """Read the x of `3 x 4` as times, unless x is also the name of something."""
    letters = [index for index, token in enumerate(tokens) if token.type == "LETTER"]
    crosses = [index for index in letters if tokens[index] in ("x", "X")]
    is_equation = any(token.type == "RELATION" for token in tokens)

    def is_times(index: int) -> bool:
        if not 0 < index < len(tokens) - 1:
            return False
        before, cross, after = tokens[index - 1 : index + 2]
        if before.type not in _ENDS_OPERAND - {"LETTER"}:
            return False
        stands_apart = spaced(before, cross) and spaced(cross, after)
        if after.type in _NUMERALS:
            return stands_apart or (len(crosses) == len(letters) and not is_equation)
        opens_operand = after.type in (
            "OPEN",
            "ROOT",
            "SHORT_FRACTION",
            "FUNCTION",
            "CONSTANT",
        ) or (after == "-" and index + 2 < len(tokens) and not spaced(after, tokens[index + 2]))
        return stands_apart and opens_operand and not is_equation

    if all(map(is_times, crosses)):
        for index in crosses:
            tokens[index].type = "TIMES"


def _reject_bad_neighbour(before: Token, token: Token) -> None:
    if token.type in _NUMERALS and before.type == "LETTER":
        raise fault(
            f"a number can't follow a letter. Write {before}^{token} for a power, "
            f"or {token}{before} for a product",
            token,
        )
    if token.type in _NUMERALS and before.type in {*_NUMERALS, "SUPERSCRIPT", "_PERCENT"}:
        raise fault("two numbers need a sign between them", token)
    if token.type in _NUMERALS and before.type == "CLOSE" and not before:  # log 2 8
        raise fault("two numbers need a sign between them. Write a base as in log_2(8)", token)
    if token == "√" and before in ("³", "⁴", "⁵") and not spaced(before, token):
        raise fault(r"write a higher root as in \sqrt[3]{8}, or put × after a power", token)
    if token.type == "MIXED" and before.type in ("_CARET", "SLASH", "ROOT"):
        raise fault("a mixed number needs brackets here", token)
    if token in ("...", "…") and before.type in _NUMERALS:
        raise fault("I can't tell how this goes on. Write a series as in 1 + 2 + ... + 9", token)
    if token.type == before.type and token.type in ("_BANG", "_PERCENT"):
        raise fault(f"I don't know the sign “{before}{token}”", token)


def _reject_split_mixed_number(tokens: list[Token], index: int) -> None:
    """In `2½²` and `√2¼`, the power or the root would take only half of the number."""
    if (tokens[index - 1].type, tokens[index].type) != ("NUMBER", "SHORT_FRACTION"):
        return
    before = {token.type for token in tokens[max(index - 2, 0) : index]}
    after = {token.type for token in tokens[index + 1 : index + 2]}
    if "ROOT" in before or after & {"_CARET", "SUPERSCRIPT"}:
        raise fault("a mixed number needs brackets here", tokens[index])


def _follows_a_fraction(tokens: list[Token], index: int) -> bool:
    """The space in `2/3 x` shows that the fraction has ended."""
    return (
        [token.type for token in tokens[max(index - 3, 0) : index]] == ["NUMBER", "SLASH", "NUMBER"]
        and tokens[index].type in ("LETTER", "WORD", "OPEN", "CONSTANT", "ROOT", "FUNCTION")
        and spaced(tokens[index - 1], tokens[index])
    )
