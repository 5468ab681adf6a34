"""Respells a final answer in the one way that the grammar reads."""

import math
import re
from collections.abc import Callable

from solver.english.numbers import DENOMINATORS, ORDINALS, SCALES, as_digits
from solver.marking.text.typed import (
    VOCABULARY,
    unboxed,
    usual_characters,
    words_in,
)

SAME = {word: group[0] for group in VOCABULARY["answers"]["same"] for word in group}
_SIGNS = VOCABULARY["answers"]["signs"]
_A_PART = re.compile(
    rf"[0-9./]+ of |(?:(?:a|[0-9]+)[ -])?(?:{'|'.join(DENOMINATORS)}) "
)  # of an hour
_SCALE = "|".join(SCALES)
_HEDGE = (
    r"(?:i (?:think|guess|reckon|believe|hope)(?: so)?|maybe|probably|perhaps|lol|lmao|haha|idk"
    r"|um+|hm+|pls|please|thanks|thx|is (?:that|this|it) (?:right|correct))"
)
# After a unit, "right" may be a direction.
_CHATTER = re.compile(
    rf"^(?:{_HEDGE},? )+(?=[-0-9(]|[a-z] ?[=<>])"
    rf"|(?:,? {_HEDGE}|(?:,|(?<=[0-9)])) (?:right|yeah)|(?<![= ]) ?\?){{1,6}}$",
    re.IGNORECASE,
)


def _joined(digits: re.Match[str]) -> str:
    return digits[0].replace(" ", "")


def _repeating(found: re.Match[str]) -> str:
    """Two equal digits before the dots, as in 1.7322…, may be chance."""
    is_plain = len(found[2]) > 1 or found[0].count(found[2]) > 2 or not found[1]
    return rf"{found[1]}\overline{{{found[2]}}}" if is_plain else found[0]


def _bearing(compass: re.Match[str]) -> str:
    turn = float(compass[2]) * (1 if compass[1] + compass[3] in ("NE", "SW") else -1)
    return f"{(turn + 180 * (compass[1] == 'S')) % 360:g}°"


def _as_points(solutions: re.Match[str]) -> str:
    """From "x = 1, y = 2 or x = 2, y = 1"."""
    pairs = [
        sorted(re.findall(r"([a-z]) ?= ?(.+?)(?:,| and |$)", each))
        for each in re.split(r",? or |;", solutions[0])
    ]
    if any(len({name for name, _ in pair}) != 2 for pair in pairs):
        return solutions[0]
    return ", ".join(f"({first}, {second})" for (_, first), (_, second) in pairs)


_RESPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\\?[$£€]|\\[()\[\]]|\\!|\\(?:left|right|displaystyle)(?![a-z])", ""),
    (
        r"^(?:(?:so|therefore|thus|hence|∴),? )?"
        r"(?:(?:(?:the|my) )?(?:final )?ans(?:wer)?(?: is)?|it is|it's)\b[ :=]*",
        "",
    ),
    (r"^(?:its )?at (?=\([^()]*,|[a-z] ?=|[0-9])", ""),  # not the product of a and t
    (
        r"^(?:so|therefore|∴|about|approx(?:imately|\.)?|roughly|[=≈~]|\\approx)\s*(?=[^A-Za-z]|[a-z]\b)",
        "",
    ),
    (
        r"\s*(?:\((?:to )?|to )[0-9] ?(?:d\.?p|s\.?f|sig|dec)[a-z. ]*\)?$|\s[0-9] ?(?:dp|sf)$",
        "",
    ),
    (r"\\text\{\s*(or|and)\s*\}", r" \1 "),
    (r"\+/-|\+-(?=\s*[0-9s√(])(?<![0-9a-z)]\+-)", "±"),
    (r"\boo\b", "∞"),
    (r"\+\s*(∞|\\infty)", r"\1"),
    (
        r"^\\?\{\s*[a-z]\s*(?:(?:∈|\\in)\s*\S+\s*)?(?:[|:]|\\mid)(.*?)\\?\}$",
        r"\1",
    ),  # {x | x > 1}
    (r"^[a-z](?:\s*∈|\s*\\in\b| in\b)\s*(?=[(\[{\\ℝ])", ""),
    (r"^[∠<] ?(?=[A-Z]{1,3} ?=)", ""),
    (r"!=", "≠"),
    (r"^([a-z]) (?:is|equals) (?=-?[0-9])", r"\1 = "),
    (r"^an? (?=[0-9.]+ ?% [a-z])", ""),
    (
        r"^(?:all|any) (?:real )?(?:numbers?|reals|values?|x)(?: of x)?,? "
        r"(?:except|but|apart from|other than)(?: for)? (?:x ?= ?)?(\S+)$",
        r"x ≠ \1",
    ),
    (
        r",? \(?(?:a )?(?:repeated|double|twice|only)(?: root| solution)?\)$"
        r"|,? (?:repeated root|only)$",
        "",
    ),
    (
        r"(?:\b(?:the )?square |(?<!cube )(?<![a-z]))root(?: of | |(?=[0-9]))"
        r"([0-9]+|[a-z](?! ?[-+]))\b",
        r"sqrt(\1)",
    ),
    (r"(?<![a-z])([0-9]+|[abnxyz]) (squared|cubed)\b", lambda p: f"{p[1]}^{2 + (p[2] == 'cubed')}"),
    (r"^(?:the )?(?:modulus|absolute value) of (-?[0-9.]+|[a-z]|\([^()]*\))$", r"|\1|"),
    (r"^there (?:is|are)(?:n'?t| not) any(?: real)?(?: solutions?| roots?)?\.?$", "none"),
    (r"\b(north|south|east|west|left|right)wards?\b", r"\1"),
    (r"^(\S+) over (\S+)$", r"(\1)/(\2)"),
    (r"^an? (?=(?:hour|minute|day|week|year) and)", "1 "),
    (r"^(\w+) (\w+) and (a half|a quarter|three quarters)$", r"\1 and \3 \2"),
    (r"=>(?= ?-?[0-9.]+$)", "≥"),
    (r"=<", "≤"),
    (
        r"^(([a-z]) ?= ?-?[0-9./]+),? ?((?!\2)([a-z]) ?= ?-?[0-9./]+)(?:,? and |,? or |[,;]? ?)"
        r"(\2 ?= ?-?[0-9./]+),? ?(\4 ?= ?-?[0-9./]+)$",
        r"\1, \3 or \5, \6",
    ),
    (r"(= ?-?[0-9./]+) +(?=[a-z] ?= ?-?[0-9./]+$)", r"\1, "),
    (r"^⁻(?=[0-9])", "-"),
    (r"\bcycles? ?(?:per |/)", "rev/"),
    (r"(?<![a-z])j ?/ ?(\(?k?g)[ /·*]?(?:deg(?:rees?)? ?|o)?c\b", r"J/\1 °C"),  # not the coulomb
    (r"\btg\b", "tan"),
    (r"^(?-i:([NS]) ?([0-9]{1,2})°? ?([EW]))$", _bearing),
    (r"^(?:[a-z] ?=[^=,]+(?:,| and) ?[a-z] ?=[^=,]+(?:,? or |; ?|$)){2,}$", _as_points),
    (r"(?<=[)\]}]) ?U ?(?=\\?[(\[{])", " ∪ "),
    (r"^([0-9]+)(?:st|nd|rd|th)$", r"\1"),
    (rf"^(?:the )?({'|'.join(ORDINALS)})$", lambda word: str(ORDINALS[word[1].lower()])),
    (r"(?<=[0-9])\*(?=k?ohm)", " "),
    (r"^(-?)(pi|π)(?=.* rad)", r"\g<1>1\2"),
    (
        r"\\(?:mathrm|text|operatorname|mathit)\{(?-i:([ei]|\\pi))\}"
        r"|(?<![0-9] )(?<![0-9])%(e|i|pi)\b",
        r"\1\2",
    ),
    (r"\\?(?<![a-z])lg(?![a-z])", "log"),
    (r"\bbinomial\(([^(),]+),([^(),]+)\)", r"\\binom{\1}{\2}"),
    (r"^([0-9]+) ?(?-i:C) ?([0-9]+)(?= ?= ?[0-9]+$)", r"\\binom{\1}{\2}"),
    (r"\+ ?(?:a )?const(?:ant)?$", "+ C"),
    (r"(?<=[0-9]) ?(?-i:Cal)(?:ories?)?\b", " kcal"),
    (r"^[<⟨](.*,.*)[>⟩]$|^(?-i:[A-Z])['′’]? ?(?:=|is(?: at)?)? ?\((.*[,;].*)\)$", r"(\1\2)"),
    (r"^\((-?[0-9.]+) ?\| ?(-?[0-9.]+)\)$", r"(\1, \2)"),
    (r"^\](?=.*[,;])", "("),  # ]1, 4[
    (r"(?<=[0-9∞])\[$", ")"),
    (r"^(?:R|ℝ|\\mathbb\{R\}) ?(?:\\setminus|[-\\]) ?\\?\{([^,{}\\]+)\\?\}$", r"x ≠ \1"),
    (r"(?<=[0-9¼-¾⅐-⅞]) ?per ?cent", "%"),
    (r"^([0-9]+) (?:in|out of) ([0-9]+)$", r"\1/\2"),
    (r"^([0-9]+) ([0-9]+)/([0-9]+) ?%$", r"\1\\frac{\2}{\3}%"),
    (r"^([0-9]+)° ?([0-9.]+)['′]$", r"(\1 + \2/60)°"),
    (r"^([0-9]+ ?[a-z]+),? and (?=[0-9]+ ?(?:min|sec|inch|ounce))", r"\1 "),
    (r"(?<=\.[0-9]{3})((?: [0-9]{3})*)(?: ([0-9]{1,3}))(?![0-9/.])", _joined),
    (r"(?<=\.)([0-9]{0,9}?)([0-9]{1,9}?)\2+ ?(?:\.{3}|…|\\l?dots)", _repeating),
    (
        r"(?<=\.)([0-9]{0,9}?)([0-9]{1,9}?)\2* ?\(?(?:recurring|repeating|r$)\)?",
        r"\1\\overline{\2}",
    ),
    (r"(?<=\.[0-9]{2})([0-9]*) ?(?:\.{3}|…|\\l?dots)", r"\1"),
    (
        r"(?<![0-9.,_])(?<!log)([0-9]{1,3})(?: |\\,)([0-9]{3})(?:(?: |\\,)([0-9]{3}))?(?![0-9/])",
        r"\1\2\3",
    ),
    (r"^(?:minus|negative) ", "-"),
    (r"(?<!\.)\.$", ""),
]
_TIDYING = [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in _RESPELLINGS]


def without_chatter(line: str) -> str:
    """The "i think" of "x = 13 i think" would otherwise be multiplied in as letters."""
    return _CHATTER.sub("", line) if re.search("[0-9=]", line) else line


def tidied(answer: str) -> str:
    text = without_chatter(usual_characters(answer).strip())
    if "\\boxed" in text and words_in(text[: text.rindex("\\boxed")]):
        text = re.split(r"\$|\\[)\]]", text[text.rindex("\\boxed") :])[0]
    text = re.sub(r"^\\(?:text|mathrm)\{([^{}]*)\}$", r"\1", unboxed(text).strip("$ "))
    for pattern, replacement in _TIDYING:
        text = pattern.sub(replacement, text).strip()
    return text if text.lower() in SAME else _in_digits(text)


def _in_digits(text: str) -> str:
    text = re.sub(
        rf"(?:\bis )?\b({'|'.join(_SIGNS)})\b",
        lambda said: _SIGNS[said[1]],
        as_digits(re.sub(rf"({_SCALE}), (?=[a-z])", r"\1 ", text)),
    )
    text = re.sub(r"(?<=[0-9]) point((?: [0-9])+)$", lambda d: "." + d[1].replace(" ", ""), text)
    text = re.sub(r" (?:of )?an? (?=[a-z]+$)", " ", text) if _A_PART.match(text) else text
    text = re.sub(
        rf"\b(?:(a|[0-9]+)[ -])?({'|'.join(DENOMINATORS)})(?=$| (?!past|to|of|after)[a-z]+$)",
        lambda part: f"{(part[1] or 'a').replace('a', '1')}/{DENOMINATORS[part[2]]}",
        text,
    )
    text = re.sub(r"([0-9]) and ([0-9]+/[0-9]+)(?=$| [a-z]+$)", r"\1 \2", text)
    return re.sub(rf"(?<=[0-9]) ({_SCALE})$", lambda s: f"e{math.log10(SCALES[s[1]]):.0f}", text)
