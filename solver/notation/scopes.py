"""Brackets what people leave unbracketed: scripts, a function's argument, an integrand."""

import unicodedata

from lark import Token

from solver.errors import Unreadable
from solver.limits import limit_nesting

_OPENERS = {"OPEN", "_BAR_OPEN", "_SCRIPT_OPEN"}
_CLOSERS = {"CLOSE", "_BAR_CLOSE", "_SCRIPT_CLOSE"}
_SUFFIXES = {"SUPERSCRIPT", "_BANG", "_PERCENT", "_DEGREES", "MARK"}
_ENDS_TERM = {"SIGN", "RELATION", "SEPARATOR", *_CLOSERS}
_INVERSE_MARKS = (["^", "{", "-", "1", "}"], ["^", "(", "-", "1", ")"], ["^", "-", "1"], ["⁻¹"])


def fault(cause: str, token: Token) -> Unreadable:
    return Unreadable(cause, token.start_pos or 0, token.end_pos or 0)


def bracket_scripts(tokens: list[Token]) -> None:
    """In `log_2 8` and `∫_0^1 2x dx`, a script ends after one number or letter."""
    for index in reversed(range(len(tokens))):
        kind, at = tokens[index].type, index + 1
        if kind == "_LIMIT":
            _bracket_approach(tokens, at)
        elif kind in ("FUNCTION", "_INTEGRAL", "_SIGMA"):
            if _type(tokens, at) == "SUPERSCRIPT":
                _spell_out_superscript(tokens, at)
            while _type(tokens, at) in ("_UNDER", "_CARET"):
                at = _bracket_script(tokens, at + 1, _end_of_atom(tokens, at + 1))


def _spell_out_superscript(tokens: list[Token], at: int) -> None:
    digits = unicodedata.normalize("NFKC", tokens[at]).replace("−", "-")
    sign = [("SIGN", "-")] if digits[0] == "-" else []
    parts = [("_CARET", "^"), *sign, ("NUMBER", digits.lstrip("-"))]
    tokens[at : at + 1] = [Token.new_borrow_pos(*part, tokens[at]) for part in parts]


def _bracket_script(tokens: list[Token], start: int, end: int) -> int:
    if _type(tokens, start) == "OPEN" and _end_of_group(tokens, start) == end:
        tokens[start].type, tokens[end - 1].type = "_SCRIPT_OPEN", "_SCRIPT_CLOSE"
        return end
    _wrap(tokens, start, end, "_SCRIPT_OPEN", "_SCRIPT_CLOSE")
    return end + 2


def _bracket_approach(tokens: list[Token], start: int) -> None:
    """The `x → 2+` of a limit ends at its bracket, or else at the first space."""
    if _type(tokens, start) == "OPEN":
        end = _end_of_group(tokens, start)
    else:
        end = _end_of_atom(tokens, start + 2)
        while end < len(tokens) and tokens[end - 1].end_pos == tokens[end].start_pos:
            if tokens[end].type in ("OPEN", "FUNCTION", "_FRAC"):
                break
            end += 1
    end = _bracket_script(tokens, start, end)
    if tokens[end - 2].type == "SIGN":
        tokens[end - 2].type = "SIDE"


def mark_differentials(tokens: list[Token]) -> None:
    """Find each integral's dx, and move it to the end if it is on top of a fraction."""
    for start in reversed([i for i, token in enumerate(tokens) if token.type == "_INTEGRAL"]):
        body = start + 1
        while _type(tokens, body) in ("_UNDER", "_CARET"):
            body = _end_of_group(tokens, body + 1)
        pairs = range(body, len(tokens) - 1)
        at = next((i for i in pairs if tokens[i] == "d" and _type(tokens, i + 1) == "LETTER"), None)
        if at is None:
            raise fault("this integral needs a dx at its end", tokens[start])
        differential = Token.new_borrow_pos("DIFFERENTIAL", tokens[at + 1].value, tokens[at + 1])
        alone = at == body or tokens[at - 1].type in ("OPEN", "SIGN")
        tokens[at : at + 2] = [Token.new_borrow_pos("NUMBER", "1", tokens[at])] * alone
        if not alone and tokens[at - 1].type == "TIMES":
            at -= 1
            del tokens[at]
        end = body
        while end < at + alone:
            end = _end_of_group(tokens, end)
        if end > at + alone or _type(tokens, end) == "SLASH":
            while end < len(tokens) and tokens[end].type not in _ENDS_TERM:
                end = _end_of_group(tokens, end)
        tokens.insert(end, differential)


def mark_function_names(tokens: list[Token], functions: str) -> None:
    """Tell the function in `f(x + 1)` from the factor in `a(x + 1)`."""
    known = {*"fgFG", *functions}
    known |= {token.value for index, token in enumerate(tokens) if _is_defined(tokens, index)}
    for index in reversed(range(len(tokens))):
        token, at = tokens[index], index + 1
        if token.type != "LETTER":
            continue
        for mark in _INVERSE_MARKS if token in known or token == "h" else ():
            if tokens[at : at + len(mark) + 1] == [*mark, "("]:
                tokens[at : at + len(mark)] = [Token.new_borrow_pos("MARK", "-1", tokens[at])]
        marked = _type(tokens, at) == "MARK"
        if tokens[at + marked : at + marked + 1] != ["("]:
            continue
        inside = tokens[at + marked + 1 : _end_of_group(tokens, at + marked) - 1]
        single = len(inside) == 1 or (len(inside) == 2 and inside[0] == "-")
        usual = token[0] in known or (token in ("h", "H", "P") and single)
        nested = any(part == token and part.type == "LETTER" for part in inside)
        if (usual and not nested) or (marked and single):
            token.type = "NAME"


def _is_defined(tokens: list[Token], index: int) -> bool:
    """Whether a statement starts here as `C(x) =` and `y(0) =` do."""
    if tokens[index].type != "LETTER" or (index and tokens[index - 1].type != "SEPARATOR"):
        return False
    match tokens[index : index + 5]:
        case [name, "(", argument, ")", "="] if argument != name:
            return argument.type == "LETTER" or name == "y"
    return False


def bracket_arguments(tokens: list[Token]) -> None:
    """`sin 2x cos x` is sin(2x) cos(x). The brackets that are added have no text."""
    for index in reversed(range(len(tokens))):
        if tokens[index].type != "FUNCTION":
            continue
        start = _end_of_scripts(tokens, index + 1)
        if _type(tokens, start) == "TIMES" and tokens[start] == "of":
            del tokens[start]
        if _type(tokens, start) in ("", "TIMES", "SLASH", "RELATION", *_CLOSERS):
            raise fault(f"something is missing after “{tokens[index]}”", tokens[index])
        if tokens[start].type != "OPEN":
            end = _end_of_argument(tokens, start)
            if _is_top_of_argument(tokens, index, start, end):
                end = _end_of_factor(tokens, end + 1)
            _wrap(tokens, start, end, "OPEN", "CLOSE")


def _is_top_of_argument(tokens: list[Token], name: int, start: int, end: int) -> bool:
    """Nobody who types `log 1/100` or `arcsin √3/2` means to divide the function's value."""
    if _type(tokens, end) != "SLASH" or tokens[end - 1].end_pos != tokens[end].start_pos:
        return False
    below_is_number = _type(tokens, end + 1) in ("NUMBER", "ROOT") or tokens[end + 1 : end + 2] == [
        "e"
    ]
    above_is_number = all(token.type in ("SIGN", "ROOT", "NUMBER") for token in tokens[start:end])
    is_inverse = "arc" in tokens[name] or "".join(tokens[name:start]).endswith("^-1")
    return below_is_number and above_is_number and (is_inverse or tokens[start:end] == ["1"])


def _end_of_argument(tokens: list[Token], start: int) -> int:
    start += tokens[start].type == "SIGN"
    end = _end_of_factor(tokens, start)
    if _type(tokens, start) in ("FUNCTION", "_BAR_OPEN"):
        return end
    while end < len(tokens) and tokens[end - 1].type != "_DEGREES":
        only_numbers = all(token.type != "LETTER" for token in tokens[start:end])
        touching = tokens[end - 1].end_pos == tokens[end].start_pos
        kind = tokens[end].type
        letter = kind == "CONSTANT" or (kind == "LETTER" and tokens[end] != "e")
        after_command = tokens[end - 1].startswith("\\")
        multiplied = only_numbers and kind in ("OPEN", "ROOT", "LATEX_ROOT", "LETTER")
        if multiplied or (letter and (only_numbers or touching or after_command)):
            end = _end_of_factor(tokens, end)
        elif kind == "SLASH" and touching and tokens[end - 1].type == "CONSTANT":  # sin π/6
            end = _end_of_factor(tokens, end + 1)
        else:
            break
    return end


def _end_of_factor(tokens: list[Token], start: int) -> int:
    end = _end_of_atom(tokens, start)
    while (kind := _type(tokens, end)) == "_CARET" or kind in _SUFFIXES:
        end = _end_of_atom(tokens, end + 1) if kind == "_CARET" else end + 1
    return end


def _end_of_atom(tokens: list[Token], start: int, depth: int = 0) -> int:
    limit_nesting(depth)
    match _type(tokens, start):
        case "":
            raise fault(f"something is missing after “{tokens[-1]}”", tokens[-1])
        case "SIGN" | "ROOT" | "LATEX_ROOT" | "NAME" | "_ABS":
            return _end_of_atom(tokens, start + 1, depth + 1)
        case "FUNCTION":
            return _end_of_atom(tokens, _end_of_scripts(tokens, start + 1), depth + 1)
        case "_FRAC":
            return _end_of_atom(tokens, _end_of_atom(tokens, start + 1, depth + 1), depth + 1)
    return _end_of_group(tokens, start)


def _end_of_scripts(tokens: list[Token], at: int) -> int:
    while _type(tokens, at) in ("_UNDER", "_CARET"):
        at = _end_of_group(tokens, at + 1)
    return at


def _end_of_group(tokens: list[Token], start: int) -> int:
    """Just past the token at `start`, or past its partner if it opens a bracket."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index].type in _OPENERS) - (tokens[index].type in _CLOSERS)
        if depth <= 0:
            return index + 1
    return len(tokens)


def _wrap(tokens: list[Token], start: int, end: int, opener: str, closer: str) -> None:
    tokens.insert(end, Token.new_borrow_pos(closer, "", tokens[end - 1]))
    tokens.insert(start, Token.new_borrow_pos(opener, "", tokens[start]))


def _type(tokens: list[Token], index: int) -> str:
    return tokens[index].type if index < len(tokens) else ""
