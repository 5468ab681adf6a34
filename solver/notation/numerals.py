"""Settles where a number ends: at a comma, a space or an e, or past it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lark import Token

from solver.notation.scopes import fault

_SIGNED_TENS = re.compile(r"([0-9]+)(e)([-+])([1-9][0-9]*)")
_FIRST_GROUP = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})*")
_NEXT_GROUP = re.compile(r"[0-9]{3}(\.[0-9]+)?")
# After these, a space ends the number, as in `x^2 100` and `log 2 128`.
_TAKE_ONE_NUMBER = {"_CARET", "_UNDER", "_ARROW", "FUNCTION", "_FRAC"}


def without_false_thousands(tokens: list[Token]) -> Iterator[Token]:
    """The commas of `12,15,100` and of the point `(2,100)` separate numbers."""
    for index, token in enumerate(tokens):
        groups = token.split(",")
        plain = token.type == "NUMBER" and len(groups) > 1 and "{" not in token
        if plain and all(group[0] != "0" for group in groups) and _is_listed(tokens, index):
            for position, group in enumerate(groups):
                if position:
                    yield Token.new_borrow_pos("SEPARATOR", ",", token)
                yield Token.new_borrow_pos("NUMBER", group, token)
        else:
            yield token


def _is_listed(tokens: list[Token], index: int) -> bool:
    start = index - 1 if index and tokens[index - 1] == "-" else index
    before, after = tokens[max(start - 2, 0) : start][::-1], tokens[index + 1 : index + 3]
    if before[:1] == [","] and not spaced(before[0], tokens[start]):
        return True
    if after[1:] and after[0] == "," and not spaced(after[0], after[1]):
        return True
    enclosed = [token.type for token in before[:1] + after[:1]] == ["OPEN", "CLOSE"]
    return enclosed and all(
        token.type in ("SEPARATOR", "_UNION") or token in ("\\{", "\\}")
        for token in before[1:] + after[1:]
    )


def spaced(before: Token, after: Token) -> bool:
    return before.end_pos != after.start_pos


def reject_doubtful_tens(tokens: list[Token]) -> None:
    """`4e-2f` has a letter e, but in `1.5e-3x` it is as likely to be a power of ten."""
    for number, e, sign, tens in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        is_tight = tens.end_pos == (number.start_pos or 0) + len(number + e + sign + tens)
        is_decimal = number.type == "NUMBER" and "." in number
        if is_tight and is_decimal and e in ("e", "E") and sign in ("+", "-") and tens.isdigit():
            raise fault(
                f"write ({number}{e}{sign}{tens}) for a power of ten, or else put spaces "
                f"round the {sign}",
                e,
            )


def with_spaced_thousands(tokens: list[Token]) -> list[Token]:
    """`36 000` is one number, as is LaTeX's `36\\,000`."""
    kept: list[Token] = []
    for token in tokens:
        follows_group = kept and kept[-1].type == "NUMBER" and _FIRST_GROUP.fullmatch(kept[-1])
        before = [each.type for each in kept[-3:-1] if each.type != "SIGN"][-1:]
        if follows_group and _NEXT_GROUP.fullmatch(token) and _TAKE_ONE_NUMBER.isdisjoint(before):
            first = kept.pop()
            token = Token("NUMBER", f"{first},{token}", first.start_pos, end_pos=token.end_pos)
        kept.append(token)
    return kept


def with_letter_e(tokens: list[Token], is_algebra: bool) -> Iterator[Token]:
    """`2e+3` is 2000 on a calculator, and a sum in algebra."""
    kinds = {token.type for token in tokens}
    is_equation_in_e = "RELATION" in kinds and "LETTER" not in kinds
    has_letter = is_equation_in_e or "e" in tokens
    has_spaced_signs = any(
        sign.type == "SIGN" and spaced(sign, after) for sign, after in pairwise(tokens)
    )
    for index, token in enumerate(tokens):
        if not (found := _SIGNED_TENS.fullmatch(token)):
            yield token
            continue
        neighbours = {each.type for each in tokens[max(index - 1, 0) : index + 2]}
        is_factor = neighbours & {"TIMES", "DIVIDE", "SLASH"}
        before = [each.type for each in tokens[max(index - 2, 0) : index]]
        # No calculator prints 10e+15, and few people bracket a lone number as in 5(2e+3).
        is_bracketed = before == ["NUMBER", "OPEN"]
        is_sum = is_algebra or (found[3] == "+" and (len(found[1]) > 1 or is_bracketed))
        if has_letter or (is_sum and not is_factor and not has_spaced_signs):
            for group, kind in enumerate(("NUMBER", "LETTER", "SIGN", "NUMBER"), start=1):
                start, end = ((token.start_pos or 0) + at for at in found.span(group))
                yield Token(kind, found[group], start, end_pos=end)
        elif is_algebra or is_bracketed or (found[3] == "+" and tokens[1:] and not is_factor):
            yield Token.new_borrow_pos("DOUBTFUL_TENS", token.value, token)
        else:
            yield token
