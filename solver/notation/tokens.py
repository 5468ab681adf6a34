"""Settles what a token means from its neighbours, and catches slips where they can be named."""

from collections.abc import Iterator

from lark import Token

from solver.limits import limit_nesting
from solver.notation import scopes
from solver.notation.scopes import fault

_CLOSERS = {"(": (")", "]"), "[": ("]", ")"), "{": ("}",), "\\{": ("\\}",)}
_NUMERALS = {"NUMBER", "MIXED", "RECURRING"}
_ENDS_OPERAND = _NUMERALS | {
    "SHORT_FRACTION", "LETTER", "CONSTANT", "SUPERSCRIPT", "CLOSE", "_BAR_CLOSE", "_BANG",
    "_PERCENT", "_DEGREES", "MARK", "WORD",
}  # fmt: skip


def settled(tokens: list[Token], functions: str) -> Iterator[Token]:
    """The tokens as the grammar wants them. `functions` are letters known to name one."""
    for token in tokens:
        if token.type == "GREEK":
            token.type = "LETTER"
    tokens = list(_without_false_thousands(tokens))
    _reject_doubtful_tens(tokens)
    _pair_brackets(tokens)
    scopes.bracket_scripts(tokens)
    scopes.mark_differentials(tokens)
    _mark_times_signs(tokens)
    scopes.mark_function_names(tokens, functions)
    yield from _with_neighbours_settled(tokens)


def settled_formula(tokens: list[Token]) -> Iterator[Token]:
    """In a formula no name is a function or a times sign, so there is less to settle."""
    _pair_brackets(tokens)
    yield from _with_neighbours_settled(tokens)


def _with_neighbours_settled(tokens: list[Token]) -> Iterator[Token]:
    scopes.bracket_arguments(tokens)
    for index, token in enumerate(tokens):
        if index:
            _reject_bad_neighbour(tokens[index - 1], token)
        if token.type == "SLASH" and index and _spaced(tokens[index - 1], token):
            token.type = "SPACED_SLASH"
        if _follows_a_fraction(tokens, index):
            yield Token.new_borrow_pos("TIMES", "*", token)
        yield token


def _without_false_thousands(tokens: list[Token]) -> Iterator[Token]:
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
    if before[:1] == [","] and not _spaced(before[0], tokens[start]):
        return True
    if after[1:] and after[0] == "," and not _spaced(after[0], after[1]):
        return True
    enclosed = [token.type for token in before[:1] + after[:1]] == ["OPEN", "CLOSE"]
    return enclosed and all(
        token.type in ("SEPARATOR", "_UNION") or token in ("\\{", "\\}")
        for token in before[1:] + after[1:]
    )


def _spaced(before: Token, after: Token) -> bool:
    return before.end_pos != after.start_pos


def _reject_doubtful_tens(tokens: list[Token]) -> None:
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
        stands_apart = _spaced(before, cross) and _spaced(cross, after)
        if after.type in _NUMERALS:
            return stands_apart or (len(crosses) == len(letters) and not is_equation)
        opens_operand = after.type in (
            "OPEN",
            "ROOT",
            "SHORT_FRACTION",
            "FUNCTION",
            "CONSTANT",
        ) or (after == "-" and index + 2 < len(tokens) and not _spaced(after, tokens[index + 2]))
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
    if token.type == "MIXED" and before.type in ("_CARET", "SLASH", "ROOT"):
        raise fault("a mixed number needs brackets here", token)
    if token in ("...", "…") and before.type in _NUMERALS:
        raise fault(r"write a recurring decimal with a bar, as in 0.\overline{3}", token)
    if token.type == before.type == "_BANG":
        raise fault("I don't know the sign “!!”", token)


def _follows_a_fraction(tokens: list[Token], index: int) -> bool:
    """The space in `2/3 x` shows that the fraction has ended."""
    return (
        [token.type for token in tokens[max(index - 3, 0) : index]] == ["NUMBER", "SLASH", "NUMBER"]
        and tokens[index].type in ("LETTER", "WORD", "OPEN", "CONSTANT", "ROOT", "FUNCTION")
        and _spaced(tokens[index - 1], tokens[index])
    )
