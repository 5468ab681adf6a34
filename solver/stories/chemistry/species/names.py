"""Finds a substance in text, by its name or by its formula."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from solver.stories.chemistry.species.formulas import (
    ELECTRON,
    ELEMENTS,
    Formula,
    known,
    parse_charge,
    parse_formula,
)
from solver.stories.chemistry.species.substances import (
    ANIONS,
    NON_METALS,
    TABLES,
    familiar_formulas,
    free_element,
    ion,
    salt,
)

_PREFIXES = ["mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona", "deca"]
_NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii"]
_SYMBOLS = {element.name: symbol for symbol, element in ELEMENTS.items()} | TABLES["spellings"]
_COMMON = TABLES["names"] | {f"{name} acid": text for name, (text, _) in TABLES["acids"].items()}
_SCHOOL_ELEMENTS = NON_METALS | {*TABLES["cations"], "V", "Pt", "U"} - {"NH4"}
_NAME_WORD = re.compile(r" ?(?:([a-z]+)|\(([iv]+)\))(?![\w^])", re.IGNORECASE)
_LONGEST_NAME = 5

_STATE = r"\((?:s|l|g|aq)\)"
_BODY = re.compile(rf"(?:(?!{_STATE})[A-Za-z0-9()\[\]]|·\d* ?){{1,80}}")
_AFTER = re.compile(
    rf"""(?: \^(?P<charge> \d?[+-] (?!\d) | [+-]\d )
           | \ (?P<spaced> [2-4][+-] ) (?= \ [+→⇌] | \ ?{_STATE} | \] | $ )
           | (?P<sign> \+ (?! \ ?[\d/]*\ ? (?!{_STATE}) [A-Z(\[] | [\w] ) | - (?!\w) )
         )? (?: \ ?(?P<state> {_STATE} ) )?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Found:
    formula: Formula
    end: int
    state: str = ""  # s, l, g or aq
    by_name: bool = False


def name_at(text: str, start: int) -> Found | None:
    """The longest name that starts here. An element's name means its usual form: O2, not O."""
    words: list[str] = []
    ends: list[int] = []
    while len(words) < _LONGEST_NAME and (
        word := _NAME_WORD.match(text, ends[-1] if ends else start)
    ):
        words.append((word[1] or word[2]).lower().replace("sulph", "sulf"))
        ends.append(word.end())
    for length in range(len(words), 0, -1):
        if formula := _named(words[:length]):
            return Found(formula, ends[length - 1], by_name=True)
    return None


def name_words() -> list[str]:
    """Every name has one of these words or phrases in it."""
    stems = [*_SYMBOLS, *ANIONS]
    counted = [prefix + stem for prefix in _PREFIXES for stem in _SYMBOLS]
    return [*stems, *counted, *_COMMON, *TABLES["cation_names"], "acid"]


def _named(words: list[str]) -> Formula | None:
    name = " ".join(words)
    if name in _COMMON:
        return known(_COMMON[name])
    if name in _SYMBOLS:
        return free_element(_SYMBOLS[name])
    if words[-1] in ("ion", "ions"):
        return ANIONS.get(" ".join(words[:-1])) or _cation(words[:-1])
    if name in ANIONS or name in TABLES["cation_names"]:
        return ANIONS.get(name) or _cation(words)
    if words[-1].endswith("hydrate") and len(words) > 1:
        count, rest = _prefix(words[-1], {"hydrate"})
        dry = _named(words[:-1]) if rest else None
        return known(f"{dry.text}·{count if count > 1 else ''}H2O") if dry and count else None
    return _molecule(words) or _salt(words)


def _cation(words: list[str]) -> Formula | None:
    match words:
        case [name] if name in TABLES["cation_names"]:
            return known(TABLES["cation_names"][name])
        case [name] if len(charges := TABLES["cations"].get(_SYMBOLS.get(name), [])) == 1:
            return ion(_SYMBOLS[name], charges[0])
        case ["copper" | "lead" as name]:  # without a numeral, books mean the usual ion
            return ion(_SYMBOLS[name], 2)
        case [name, numeral] if name in _SYMBOLS and numeral in _NUMERALS:
            return ion(_SYMBOLS[name], _NUMERALS.index(numeral) + 1)
    return None


def _salt(words: list[str]) -> Formula | None:
    for split in range(1, len(words)):
        anion = ANIONS.get(" ".join(words[split:]))
        if anion and (cation := _cation(words[:split])):
            return salt(cation, anion)
    return None


def _molecule(words: list[str]) -> Formula | None:
    """A name that counts its atoms, such as dinitrogen tetroxide."""
    if len(words) != 2:
        return None
    first_count, first = _prefix(words[0], set(_SYMBOLS))
    second_count, second = _prefix(words[1], set(ANIONS))
    if not (first and second and (first_count or second_count) and ANIONS[second].text in ELEMENTS):
        return None
    parts = [(_SYMBOLS[first], first_count), (ANIONS[second].text, second_count)]
    return known("".join(f"{symbol}{count if count > 1 else ''}" for symbol, count in parts))


def _prefix(word: str, stems: set[str]) -> tuple[int, str]:
    if word in stems:
        return 0, word
    for count, prefix in enumerate(_PREFIXES, start=1):
        for spelling in (prefix, prefix.rstrip("ao")):
            if word.startswith(spelling) and word[len(spelling) :] in stems:
                return count, word[len(spelling) :]
    return 0, ""


def formula_at(text: str, start: int, *, any_case: bool = False) -> Found | None:
    """The formula that starts here, with its charge and state.

    In lower case it must be familiar, or have a digit and just one reading; `any_case` waives the
    digit, for a place where only a formula can stand.
    """
    body = _BODY.match(text, start)
    if not body:
        return None
    written = body[0]
    while written.count(")") + written.count("]") > written.count("(") + written.count("["):
        written = written[: max(written.rfind(")"), written.rfind("]"))]
    after = _AFTER.match(text, start + len(written))
    if not written or not after:
        return None
    state = (after["state"] or "").strip("()")
    if written == "e" and "-" in after[0]:
        return Found(ELECTRON, after.end())
    if after["sign"]:
        formula = _ion_without_caret(written, after["sign"], any_case)
    else:
        formula = _cased(written, parse_charge(after["charge"] or after["spaced"] or ""), any_case)
    return Found(formula, after.end(), state) if formula else None


def _ion_without_caret(written: str, sign: str, any_case: bool) -> Formula | None:
    """In Fe3+ and SO42- the last digit is the charge, but in NO3- it counts atoms."""
    single = _cased(written, parse_charge(sign), any_case)
    if not written[-1].isdigit():
        return single
    multiple = _cased(written[:-1], parse_charge(written[-1] + sign), any_case)
    if multiple and (multiple.text in ELEMENTS or multiple.text[-1] in "]23456789"):
        return multiple
    familiar = [*ANIONS.values(), known("NH4^+"), known("HC2O4^-"), known("C2H3O2^-")]
    if single and (single.text.endswith("NH3") or any(map(single.same_atoms, familiar))):
        return single
    return None


def _cased(written: str, charge: int, any_case: bool) -> Formula | None:
    if formula := parse_formula(written, charge):
        return formula
    lower = written.lower()
    if familiar := familiar_formulas().get(lower):
        return parse_formula(familiar, charge)
    if written != lower or not (any_case or re.search(r"[a-z)]\d", lower)):
        return None
    # Among carbon and hydrogen, "co" is never cobalt.
    organic = re.search(r"c\d*h", lower) is not None
    readings = list(islice(_capitalised(lower, organic), 2)) if len(lower) <= 24 else []
    return parse_formula(readings[0], charge) if len(readings) == 1 else None


def _capitalised(lower: str, organic: bool) -> Iterator[str]:
    if not lower:
        yield ""
    elif not lower[0].isalpha():
        yield from (lower[0] + rest for rest in _capitalised(lower[1:], organic))
    else:
        for symbol in dict.fromkeys([lower[:1].upper(), lower[:2].capitalize()]):
            if symbol in _SCHOOL_ELEMENTS and not (organic and symbol in ("Co", "Cs", "Sc", "Sn")):
                yield from (symbol + rest for rest in _capitalised(lower[len(symbol) :], organic))
