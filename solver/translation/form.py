"""Reads the lines in which a model sets a question up. docs/models.md shows the form.

A small model strays from any form: it adds bullets, puts spaces in names and works things out
though told not to. What it plainly meant is kept, and its own arithmetic is thrown away.
"""

import re
from dataclasses import dataclass

from solver.notation.formulas import FUNCTIONS

_MOST_LINES = 40
_NAME = re.compile(r"(?<![\w.])[A-Za-z]\w*|(?<=[0-9])(?![eE][-+]?[0-9])[A-Za-z]\w*")
_LABEL = re.compile(r"(plan|solve|find|answer)\s*:\s*(.*)", re.IGNORECASE)
_SPOKEN_NAME = re.compile(r"[A-Za-z][A-Za-z']+(?: [A-Za-z][\w']*)+|P\([^()]+\)")
_GIVEN = re.compile(
    r"(?P<currency>[£$€₹])?(?P<number>-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]{1,2})?)"
    r"(?: ?\* ?10\^\(?(?P<power>[-+]?[0-9]{1,2})\)?)?"
    r" ?(?P<unit>(?:[^\W\d]|[°%£$€₹])[^-+*]*(?:-[1-4][^-+*]*)*)?"
)
_TRAILING_UNIT = re.compile(r"(?<=[0-9)]) ([A-Za-zΩ]+)(?:[/^ ][A-Za-z0-9/^]+)?$")
_ROUNDING = re.compile(
    r",? ?\(?\b(?:rounded )?to (?:[0-9]|(?:the )?nearest).*"
)  # is the question's
_IN_UNIT = re.compile(r" in ((?:terms|the) .*|[^,]*)")
_NO_UNIT = re.compile(r"terms|simplest|its|the|standard|(?:square |cubic )?units")
_LAST_EQUATION = re.compile(r"[a-z]{2}[:,]? ((?:(?![a-z]{2})[^=])+=[^=]+?)\.?$")
_SPACED_DECIMALS = re.compile(r"(?<=\.[0-9]{3})(?: [0-9]{3})* [0-9]{1,3}\b")
_TIMES = re.compile(r"(?<=[0-9)}]) ?[xX] ?(?=10 ?\^)|(?<=[0-9)}]) [xX] (?=\(?[0-9.]+(?![0-9.]*x))")
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^(?:[-*•]|[0-9]+[.)]) +|`|\s+(?:#|//).*|\.$", ""),
        (r"\*\*(?=[A-Za-z ]+:)|(?<=:)\*\*", ""),
        (r"\*\*", "^"),
        (
            r"(?<=[0-9] )([^-+*=]*[A-Za-z]) ?[·*] ?(?=(?:°?[KC]|m|s|h|mol|kg)\)?$)",
            r"\1 ",
        ),  # J/(kg·K)
        (r"\^\{([^{}]*)\}", r"^(\1)"),
        (r"[×·]|\\times|\\cdot", "*"),
        (r"(?:(?<=[0-9)])|(?<=\w{4})) x (?=[0-9£$€₹]|\w{4}(?!\())", "*"),
        (_TIMES.pattern, "*"),
        ("÷", "/"),
        ("[−–]", "-"),
        ("≈", "="),
        ("²", "^2"),
        ("³", "^3"),
        ("π", " pi "),
        ("θ", "theta"),
        (r"\b(?:nCr|choose|binomial)\(|\bC\((?=[^()]*,)", "comb("),
        (r"(?i)\b(?:hcf|gcd) ?\(", "gcd("),
        (r"\bLCM ?\(", "lcm("),
        (r"(?i)\b(?:inv_?norm(?:al)?|norm(?:al)?_?(?:inv|ppf))\(", "inverse_normal("),
        (r"\b(?:Phi|Φ|norm(?:al)?_?cdf)\(", "normal_cdf("),
        (r"\b(sin|cos|tan)(?:\^\(?-1\)?|⁻¹)", r"a\1"),
        (r"√ ?([0-9.]+)", r" sqrt(\1)"),
        ("√", " sqrt"),
        (r"\|([^|=]+)\|", r"abs(\1)"),
        (r"\blog\(", "log10("),
        (r"\b([0-9]+)!", r"factorial(\1)"),
        (r"\s+", " "),
    ]
]


@dataclass(frozen=True)
class Given:
    name: str
    value: float
    unit: str
    is_late: bool  # after an equation that uses it, so it may be the model's own result


@dataclass(frozen=True)
class Form:
    """It has a `problem` in symbols, or else equations and what to `find`."""

    givens: tuple[Given, ...] = ()
    equations: tuple[tuple[str, str], ...] = ()
    find: str = ""
    units: tuple[str, ...] = ()  # one for all that is to be found, or one for each
    problem: str = ""


def names_in(text: str) -> list[str]:
    """A function's name is free to use, as in mean = total / 5."""
    return [
        name[0]
        for name in _NAME.finditer(text)
        if name[0] != "pi" and not (name[0] in FUNCTIONS and text.startswith("(", name.end()))
    ]


def with_names(text: str, meanings: dict[str, str]) -> str:
    return _NAME.sub(lambda found: meanings.get(found[0], found[0]), text)


def split_list(text: str) -> list[str]:
    """At each comma or colon outside brackets."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character in ",:" and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces]


def read_form(text: str) -> Form:
    labelled, lines = {}, []
    for line in text.splitlines()[:_MOST_LINES]:
        if label := _LABEL.fullmatch(tidy := tidied(line)):
            is_problem = label[1].lower() == "solve"
            labelled[label[1].lower()] = (
                line.partition(":")[2].strip(" *") if is_problem else label[2]
            )
        elif "=" in tidy:
            lines.append(tidy.rpartition(": ")[2])
    find = labelled.get("find") or labelled.get("answer", "")
    if labelled.get("solve") and not (lines and find):
        return Form(problem=_TIMES.sub(" × ", _without_talk(labelled["solve"])))
    *lines, find = _with_plain_names([*lines, find])
    givens, equations = _sorted(lines, find)
    find = _ROUNDING.sub("", find).replace(" and ", ", ")
    units = tuple(each.strip() for each in _IN_UNIT.findall(find))
    units = tuple(each for each in units if not _NO_UNIT.match(each))
    return Form(tuple(givens), tuple(equations), _IN_UNIT.sub("", find).strip(), units)


def _without_talk(problem: str) -> str:
    """ "Let x be the angle. The equation is 3x = 90." is only that equation."""
    equation = _LAST_EQUATION.search(problem)
    is_talk = problem.startswith("Let ") and problem.count("=") == 1
    return f"Solve {equation[1]}" if equation and is_talk else problem


def tidied(line: str) -> str:
    for pattern, replacement in _SPELLINGS:
        line = pattern.sub(replacement, line.strip())
    line = _SPACED_DECIMALS.sub(lambda found: found[0].replace(" ", ""), line)
    if re.search(r"[a-z]{3}\([^()]*,|\([-0-9., ]+,", line):
        return re.sub(", ?", ", ", line)
    return re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)", "", line)


def _with_plain_names(lines: list[str]) -> list[str]:
    """ "Total cost" becomes total_cost, P(red) becomes P_red, and x1 becomes x_1."""
    starts = (line.partition("=")[0].strip() for line in lines[:-1])
    text = "\n".join(lines)
    for name in sorted(filter(_SPOKEN_NAME.fullmatch, starts), key=len, reverse=True):
        joined = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", joined, text, flags=re.IGNORECASE)
    if re.fullmatch("[a-z]", goal := lines[-1]) and names_in(text).count(goal) == 1:
        text = re.sub(rf"\b([a-z]){goal}\b", rf"\1*{goal}", text)  # ar^4, where r is to be found
    return re.sub(r"\b([A-Za-z])([0-9]+)\b", r"\1_\2", text).split("\n")


def _sorted(lines: list[str], find: str) -> tuple[list[Given], list[tuple[str, str]]]:
    chains = [[side.strip() for side in line.split("=") if side.strip()] for line in lines]
    chains = [chain for chain in chains if chain[1:]]
    defined = {chain[0] for chain in chains}
    known = defined | {*names_in(find.partition(" in ")[0])}
    known |= {name for chain in chains for name in names_in(chain[0])}
    givens: dict[str, Given] = {}
    equations: list[tuple[str, str]] = []
    for left, *rights in chains:
        # Of A = pi r^2 = pi 5^2 = 78.5, the first side that says all that it needs.
        right = next((each for each in rights if {*names_in(each)} <= known), rights[0])
        right = rights[0] if _GIVEN.fullmatch(right) else right
        given, is_name = _GIVEN.fullmatch(right), _NAME.fullmatch(left)
        if given and is_name and not _is_product(given, known):
            if all(left != other for other, _ in equations):
                is_late = any(left in names_in(" ".join(each)) for each in equations)
                givens.setdefault(left, _given(left, given, is_late))
        else:
            unit = _TRAILING_UNIT.search(right)
            if unit and unit[1] not in known and unit[1] != "pi" and is_name:
                right = right[: unit.start()]
            equations.append((as_formula(left), as_formula(right)))
    return list(givens.values()), list(dict.fromkeys(equations))


def _is_product(given: re.Match[str], known: set[str]) -> bool:
    """2x and 4 pi are no measures, but 3 m is one even where m is also a name."""
    word = re.split(r"\W", given["unit"] or "")[0]
    is_joined = given.start("unit") == given.end("number")
    is_called = word in FUNCTIONS and given["unit"].startswith(f"{word}(")  # 5 min is a time
    return word == "pi" or is_called or (word in known and is_joined)


def _given(name: str, given: re.Match[str], is_late: bool) -> Given:
    unit = re.sub(r" \([a-z ]{4,}.*", "", given["unit"] or "").strip()
    if given["currency"]:
        unit = given["currency"] + unit.replace("per ", "/")
    value = float(given["number"])
    value = float(f"{value:.15f}e{given['power']}") if given["power"] else value
    return Given(name, value, unit, is_late)


def as_formula(side: str) -> str:
    side = re.sub(r"([0-9.]+) ?%", r"(\1/100)", re.sub("[£$€₹°]", "", side))
    return re.sub(r" \([a-z]+ [a-z ,0-9]*\)$", "", side).strip()
