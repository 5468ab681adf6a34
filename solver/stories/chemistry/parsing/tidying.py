"""Mends the tokens of a question before it is read: other names, shared units, loose spellings."""

import re
from dataclasses import replace
from itertools import pairwise

from solver.english.numbers import CARDINALS
from solver.stories.chemistry.parsing.tokens import Token, tokenise
from solver.stories.chemistry.species.formulas import known
from solver.stories.chemistry.species.substances import TABLES
from solver.stories.science import prose
from solver.stories.science.measures import Rounding

_COUNTS = {"a": 1, "half a": 0.5} | {word: n for word, n in CARDINALS.items() if 0 < n <= 10}
_COUNTED = re.compile(
    rf"\b({'|'.join(_COUNTS)}) (?:single )?"
    r"(?=(?:moles?|grams?|kilograms?|lit(?:er|re)s?|molecules?|atoms?|hours?)\b"
    r"(?! fraction| ratio))",
    re.IGNORECASE,
)
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=\d) ?k\b(?! ?=)", " K"),
        (r"(?<=\d) ?(?:c|oC)\b(?! ?=)", " °C"),
        (r"(?<=\d) ?(?:gms?|grms?)\b", " g"),
        (r"(?<=\d) ?(?:mls|ML)\b", " mL"),
        (r"(?<=[a-z])×(?=[A-Za-z°])| × (?=K\b|°C|mol|s\b|atm)", "·"),
        (r"\bmol(?:es?)?\.? ?dm ?\^?-3", "mol/dm^3"),
        (r"(?<=[A-Z\d)]) per (?:lit(?:er|re)|L)\b(?<!\d per L)", " in 1 L"),
        (r"(Δ ?[GHS])(?:298|rxn|r)?°(?:298|rxn)?", r"\1°"),
        (r"\bΔ ", "Δ"),
        (r"\b(?!PH3\b)(?i:p ?(o?H|Ka))(?=\d)", r"p\1 "),
        (r"^\(?[a-h1-9]\) ", ""),
        (
            r"(?<=[a-z]),? (?:which )?(?:has|with) the (?:molecular |chemical )?formula (?=[A-Z])",
            ", ",
        ),
        (r"(?<=\d M)-(?=[A-Z])", " "),
        (r"\bKP\b", "Kp"),
        (r"\bKC\b", "Kc"),
        (r"(?i)\bvitamin (?!c\b)[a-k]\d*\b", "vitamin"),
        (r"(?i)\b(joules|J) per degree\b(?! ?[CKF])", "J/°C"),
        (r"(?i)\b(?:lowest(?: possible)?|ground[- ]state) energy\b", "energy (n = 1)"),
        (
            r"(?:lowers the freezing point|freezing point is (?:lowered|depressed)) by",
            "has a freezing point depression of",
        ),
        (
            r"(?:raises the boiling point|boiling point is (?:raised|elevated)) by",
            "has a boiling point elevation of",
        ),
        (r"(?i)\b(?:pv ?= ?nrt|([mcp])1 ?v1 ?= ?\1[2] ?v2|n ?= ?m/mr?|c ?= ?n/v)\b,?", ""),
        (r"(?<![\d ])%(?= ?[A-Z][a-z]? in )", "percent "),
        (
            r"(?i)\bhow much (\S+(?: \S+)?) in (grams|moles|lit(?:er|re)s|kg|mL)\b",
            r"how many \2 of \1",
        ),
        (r"(?<![\w.^])(\d{1,3})(?=[A-Z][a-z]? ?\(\d[\d.]* ?%\))", r"^\1"),
        (r"(?i)\b(how many|number of) (?!separate|mol|gram)(\S+ ions)\b", r"\1 particles of \2"),
        (r"(?<=\d) ?molal\b", " mol/kg"),
        (r" per (?=[\d.]+ ?(?:m?L|[cd]m\^?3)\b)", " in "),
        (r"\[HA\]", "acid concentration"),
        (r"\[A\^?-\]", "conjugate base concentration"),
        (r"(?i)\b(how many|number of|no\. of) (?:total )?ions\b", r"\1 separate ions"),
        (r"(?i)\b(mol(?:es)? of) (?:total )?ions\b(?! of)", r"\1 all ions"),
        (r"= ?(?:\?|_+) ?(?=(?:[mk]?g|grams|mol|moles|m?L|M|molecules|atoms)\b)", "=? in "),
        (r"(?i)\b(?:a )?1 ?: ?1(?: mole| molar)?(?: ratio)?(?![\d.]\d|\d| ?:)", "one to one"),
        (r"(?i)(times (?:faster|as fast)\b[^.?]*?) (?:than|as)\b", r"\1 beside"),
        (r"→ ?(?=(?:grams|moles|mols?|g|lit(?:er|re)s|molecules|atoms)\b)", "to "),
        (r"\(\^\d+ ?[A-Z][a-z]? ?→[^()]*\)", ""),  # a decay's equation adds nothing to its rate
    ]
]
_CHEMICAL_WORD = re.compile(r".{2,}(?:ate|ide|ite|yl|ium)$")


def tidy_tokens(plain_text: str) -> tuple[list[Token], Rounding]:
    text, rounding = prose.without_rounding(prose.plain(plain_text))
    text = re.sub(r"\(Hint:[^()\d]*\)", "hints", text)
    text = _COUNTED.sub(lambda found: f"{_COUNTS[found[1].lower()]} ", text)
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    tokens = _without_other_names(_whole_names(tokenise(text)))
    return _sharing_units(_with_neighbours(tokens)), rounding


def _with_neighbours(tokens: list[Token]) -> list[Token]:
    """In "oxygen atoms" the element is O, and in "0.1 M in NH3" the "in" means "of"."""
    mended = list(tokens)
    for index, (token, following) in enumerate(pairwise([*tokens, Token("stop", "")])):
        element = token.formula.element if token.by_name and token.formula else None
        is_an_atom = index > 1 and tokens[index - 2].text == "relative atomic mass"
        if element and (following.means("atoms") or is_an_atom):
            mended[index] = replace(token, formula=known(element), by_name=False)
        solute = following.formula and following.formula.text not in TABLES["solvents"]
        if token.text == "in" and index and tokens[index - 1].is_molar and solute:
            mended[index] = Token("link", "of")
    return mended


def _whole_names(tokens: list[Token]) -> list[Token]:
    """Sodium stearate is not sodium: a name that is only partly known is not known."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else Token("stop", "")
        ends_a_name = token.by_name or token.kind == "unknown"
        if ends_a_name and (
            (last.by_name and _CHEMICAL_WORD.match(token.text))
            or (token.by_name and last.kind == "unknown" and _CHEMICAL_WORD.match(last.text))
        ):
            joined[-1] = Token("unknown", f"{last.text} {token.text}")
        else:
            joined.append(token)
    return joined


def _without_other_names(tokens: list[Token]) -> list[Token]:
    """In "cholesterol, C27H46O" and "C2H6O (ethanol)" there is one substance, here and later."""
    kept: list[Token] = []
    aliases: dict[str, Token] = {}
    open_aside = ""
    for token in tokens:
        if open_aside and token.text == open_aside:
            open_aside = ""
            continue
        open_aside = ""
        if token.by_name or token.kind == "unknown":
            token = aliases.get(token.text.lower(), token)
        set_apart = len(kept) > 1 and kept[-1].text in (",", "(")
        back = 1 + set_apart
        while len(kept) > back and kept[-back].text in ("gas", "metal", "ion", "ions"):
            back += 1
        if len(kept) >= back and (formula := _one_substance(kept[-back], token, set_apart)):
            name = token if formula is kept[-back] else kept[-back]
            aliases[name.text.lower()] = formula
            open_aside = {",": ",", "(": ")"}[kept[-1].text] if set_apart else ""
            kept[-back:] = [formula]
        else:
            kept.append(token)
    return kept


def _one_substance(first: Token, second: Token, set_apart: bool) -> Token | None:
    """The token that has the formula, if the other is only its name."""
    if first.formula and second.formula:
        same = first.formula.same_atoms(second.formula)
        if same or (first.by_name and first.formula.element == second.formula.element is not None):
            return second if first.by_name else first
    written = second.formula and not second.by_name and len(second.formula.atoms) > 1
    return second if written and set_apart and first.kind == "unknown" else None


def _sharing_units(tokens: list[Token]) -> list[Token]:
    """In "from 20 to 80 °C" both numbers have the unit."""
    shared = list(tokens)
    for index in range(len(tokens) - 3, -1, -1):
        first, joint, second = shared[index : index + 3]
        named = index and tokens[index - 1].kind in ("name", "is")
        joined = joint.means("to", "and") and not named
        if joined and first.measure and second.measure and not first.measure.unit:
            shared[index] = replace(first, measure=replace(first.measure, unit=second.measure.unit))
    return shared
