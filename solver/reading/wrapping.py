"""Takes off what a paper puts round a question: its number, its marks, notes and typography."""

import re
import tomllib
import unicodedata
from pathlib import Path

from solver.reading.source import Source

_WORDS = tomllib.loads(Path(__file__).with_name("wrapping.toml").read_text("utf-8"))
_NOTES, _COMMANDS, _LEAD_INS, _OPENERS = (
    "|".join(_WORDS[key]) for key in ("notes", "commands", "lead_ins", "openers")
)
_LONE_PART = r"\ ?\(?[a-h]\)(?!.*\b[b-i]\))"
_NUMBER = re.compile(
    rf"""^\s*\*?(?:
        (?i:q(?:uestion|n|u)?|ex(?:ercise)?|problem|no|\#)\.?\ ?[0-9]{{1,3}}(?:\.[0-9]{{1,2}})?
            (?:{_LONE_PART}|[a-h])? (?:\ ?[.:)]\s+ | \s+(?=[A-Za-z]{{3}}|A\ [a-z0-9]))
      | \#[0-9]{{1,3}}\s+(?=[0-9A-Za-z(])
      | \((?:ii|iii|iv)\)\s+(?=[0-9A-Za-z])(?!.*\b(?:iii|iv|v)\))
      | 0[0-9]\ ?\.\ ?[0-9]\s+(?=[A-Z])
      | [0-9]{{1,3}}(?:[.)]|\.?{_LONE_PART})\s+(?=[A-Za-z]{{2}}|A\ )
      | [0-9]{{1,2}}[a-h](?:\)|\.(?=\s+[A-Za-z]{{3}}))\s+(?!.*\b[0-9]*[b-i]\)\s)
      | [0-9]{{1,2}}[.)]?\s+(?=\(a\)\ [A-Z])
      | \(?(?:[a-h]|i{{1,3}}|iv)\)\s+(?=[A-Z][a-z]|A\ )(?!.*\b(?:[b-i]|ii+|iv|v)[.)])
      | [0-9]{{1,2}}\s+(?=(?:{_OPENERS})\b | (?<!\b1\ )[A-Z][a-z]+[a-rt-z]\ (?:has|is|was)\b
            | A\ (?!current|fuse|flow|pass|through|is\b|for\b|in\b|at\b|of\b|and\b)[a-z]{{3}})
    )""",
    re.VERBOSE | re.DOTALL,
)
# Equations that are numbered in front. The (2) of "(2) 2x + y = 8" is then no factor.
_NUMBERED_EQUATIONS = re.compile(r"\(1\) [^=]+=[^=]+?[\s,;]\(2\) [^=]+=")
_EQUATION_NUMBER = re.compile(r"(?:^|(?<=[\n:])|(?<=[,;:.] )|(?<=[a-z]{3} ))\([1-4]\) +")
_MARKS = re.compile(
    r"""\ ?(?: [(\[]\ ?(?:total:?\ )?[0-9]{1,2}\ ?(?:marks?|mks?|pts?)\ ?[)\]]
      | [(\[][0-9]{1,2}\ points?[)\]](?=\s*$) | \[total:?\ [0-9]{1,2}\]
      | (?<=[.?])\s+(?:[(\[][0-9]{1,2}[)\]]|[0-9]{1,2}\ marks?\.?)(?=\s*$|\s+\(?[b-h]\)|\s+\(total)
      | (?<=[a-z]{3})(?<!sin|cos|tan|log|sec|cot|qrt|abs|exp)\ +\[[0-9]{1,2}\](?=\s*$) )""",
    re.VERBOSE | re.IGNORECASE,
)
_NOTE = re.compile(
    rf" ?[(\[](?:{_NOTES})\.?[)\]]"
    rf"|(?:^|(?<=[.?!)\]] )|(?<=\n))(?:{_NOTES})(?:[.!:,]\s*|\s*\n|\s*$)"
    rf"|, (?:and )?(?:{_NOTES}|showing (?:all )?(?:of )?your work(?:ing)?)(?=[.!]|\s*$)",
    re.IGNORECASE,
)
# After maths, a bracketed number is marks only in a question that is printed as a paper's is.
_LAST_MARKS = re.compile(
    rf"^((?:{_OPENERS})\b.*\S) +\[[0-9]\]\s*$|([.?] \([^()]*[=:][^()]*\)) +[(\[][0-9][)\]]\s*$",
    re.DOTALL,
)
_MASS = (
    r"(?:A_?[rᵣ] ?(?:of )?)?\(?([A-Z][a-z]?)\)?(?: ?[=:,] ?| is | )([0-9]+(?:\.[0-9]+)?)(?: ?u\b)?"
)
_MASSES = re.compile(
    r"[(\[]?(?:(?i:use|using|take|given(?: that)?|the)[: ]+)*"
    r"(?P<heading>(?:(?i:(?:relative )?atomic (?:mass(?:es)?|weights?))|,? ?\(?A_?[rᵣ]\b\)?)+"
    r"(?: values| of the elements)?(?: are)? ?:? ?)?"
    rf"(?P<masses>(?<![A-Za-z]){_MASS}(?:(?:[,;]? and |[,;] ?| +){_MASS})*)\.?[)\]]?\.?"
    r"(?=\s*$|\s+[A-Z][a-z]{2})"
)
_FORMULA = re.compile(r"[A-Z][a-z]?[0-9₂-₉]|[A-Z][a-z][A-Z]|\bmol(?:es?|ar)?\b")
_BLANK = re.compile(r"(?<=[.?])\s+(?:Answer:? ?)?(?:\.{5,}|_{3,}|…{2,})\s*$")
_PI = re.compile(
    r"[ ,]*[(\[]?(?:\b(?:use|using|take|taking|assume|let|with) (?:the value of )?"
    r"(?:(?:π|pi) ?(?:=|as|to be|≈) ?(?P<after>3\.14[0-9]*|22/7|3\b(?!\.[0-9]))"
    r"|(?P<before>3\.14[0-9]*|22/7) (?:for|as) (?:π|pi))"
    r"|(?<=[(\[])(?:π|pi) ?= ?(?P<alone>3\.14[0-9]*|22/7))\.?[)\]]?(?P<stop>[.,](?![0-9]))?",
    re.IGNORECASE,
)
_TYPOGRAPHY: list[tuple[re.Pattern[str], str]] = [
    (re.compile(pattern), plainer)
    for pattern, plainer in [
        (r"−", "-"),
        (r"(\b(?i:find|what is|what'?s|work out) dy/dx) (?=y ?=)", r"\1 if "),
        (r"(?:\bm ?)?∠ ?", "angle "),
        (r"(?<![A-Za-z])([cmdk]m)2\b(?!\.[0-9])", r"\1²"),
        (r"(?<![A-Za-z])([cmdk]m)3\b(?!\.[0-9])", r"\1³"),
        (
            r"(?<![0-9.] )(?<![0-9])(0\.[0-9]{3})\s([0-9]{1,3})\b(?![./ ]?[0-9])",
            r"\1\2",
        ),
    ]
]
_SPACED_AMOUNT = re.compile(
    r"(?<![0-9.,/^])(?<![0-9,] )[1-9][0-9]{0,2}(?:(?:\s[0-9]{3})*\s0[0-9]{2}(?:\s[0-9]{3})*\b"
    r"|\s[0-9]{3}(?= (?!and |or )[A-Za-z]))(?! [0-9])"
)
_EMPHASIS = re.compile(r"(?<=\bwhat )(?:even|exactly|on earth|the (?:heck|hell)) (?=is|are)", re.I)
_INDIRECT = re.compile(r"(?:(?<=check )|(?<=know )|(?<=me ))what ([0-9][^,.?]*) is(?=[.?]*$)")
_DISPLAY = re.compile(
    r"write down all (?:of )?the (?:figures|digits) on your calculator(?: display)?", re.I
)
_RAISED_LETTERS = re.compile(r"(?<=[0-9a-z)])[⁰¹²³⁴-⁹⁺⁻]*[ⁿˣʸᵏᵐ][⁰¹²³⁴-⁹⁺⁻ⁿˣʸᵏᵐ]*")
# The first test only saves time: most places are inside a word.
_STARTS_A_CLAUSE = r"(?<!\S)(?:^|(?<=[.?!,:;)] )|(?<=\n)|(?<=\band ))"
_LEAD_IN = re.compile(rf"{_STARTS_A_CLAUSE}(?:(?:{_LEAD_INS}) )+(?=[a-z]{{3}})", re.IGNORECASE)
_COMMAND = re.compile(rf"{_STARTS_A_CLAUSE}(?:{_COMMANDS})\b", re.IGNORECASE)


def unwrapped(question: str) -> Source:
    """The question alone. One that is nothing but wrapping is left as it is."""
    source = Source.of(question)
    for pattern, plainer in _TYPOGRAPHY:
        source = source.sub(pattern, plainer)
    source = source.sub(
        _RAISED_LETTERS,
        lambda power: f"^({unicodedata.normalize('NFKC', power[0]).replace('−', '-')})",
    )
    if _NUMBERED_EQUATIONS.search(source.text):
        source = source.sub(_EQUATION_NUMBER, "")
    for pattern in (_NUMBER, _MARKS, _NOTE, _MARKS, _NOTE, _BLANK):
        source = source.sub(pattern, "")
    if marks := _LAST_MARKS.search(source.text):
        source = source.replace(marks.end(marks.lastindex or 0), marks.end())
    source = _with_pi_last(source.stripped())
    return source if source.text else Source.of(question)


def wrapping_in(question: str) -> list[range]:
    """Where its number, its marks and its notes stand."""
    spans = [found.span() for each in (_NUMBER, _MARKS, _NOTE) for found in each.finditer(question)]
    if marks := _LAST_MARKS.search(question):
        spans.append((marks.end(marks.lastindex or 0), marks.end()))
    return [range(*span) for span in spans]


def with_plain_commands(source: Source) -> Source:
    """ "Hence write down" is "Find", and atomic masses are listed in one way."""
    source = source.sub(_LEAD_IN, "").sub(_MASSES, _listed_masses)
    source = source.sub(_EMPHASIS, "").sub(_INDIRECT, r"what is \1")
    source = source.sub(_SPACED_AMOUNT, lambda amount: "".join(amount[0].split()))
    source = source.sub(_DISPLAY, "Give your answer to 10 significant figures")
    return source.sub(_COMMAND, lambda said: "Find" if said[0][0].isupper() else "find")


def _listed_masses(found: re.Match[str]) -> str:
    masses = re.findall(_MASS, found["masses"])
    is_apart = found.string[: found.start()].rstrip(" ")[-1:] in ".?\n" or found[0][0] in "(["
    if not found["heading"] and not (masses[1:] and is_apart and _FORMULA.search(found.string)):
        return found[0]
    return f"(Ar: {', '.join(f'{element} = {mass}' for element, mass in masses)})"


def _with_pi_last(source: Source) -> Source:
    """It stays in the question, so that a reader must use it or decline."""
    if len(found := list(_PI.finditer(source.text))) != 1:
        return source
    said = found[0]
    ends_sentence = said["stop"] == "." and source.text[: said.start()][-1:] not in ".?"
    rest = source.replace(*said.span(), "." if ends_sentence else "").stripped()
    stop = "" if rest.text.endswith((".", "?")) else "."
    value = said["after"] or said["before"] or said["alone"]
    return rest.replace(len(rest.text), len(rest.text), f"{stop} Take π = {value}.")
