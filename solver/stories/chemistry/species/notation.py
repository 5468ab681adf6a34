"""One plain spelling for chemistry typed as text, Unicode, LaTeX or mhchem.

Subscripts join their formula (H2O), a charge follows a caret (SO4^2-), and arrows are → or ⇌.
"""

import re

from solver.notation.parser import plain_characters

_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₐ", "0123456789a")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_COMMANDS = {
    "times": "×", "cdot": "×", "bullet": "×", "circ": "°", "degree": "°", "Delta": "Δ",
    "theta": "θ", "lambda": "λ", "mu": "µ", "Pi": "Π", "pi": "π", "rho": "ρ", "AA": "Å",
    "to": " → ", "rightarrow": " → ", "longrightarrow": " → ", "rightleftharpoons": " ⇌ ",
    "leftrightharpoons": " ⇌ ", "leftrightarrow": " ⇌ ", "longleftrightarrow": " ⇌ ",
    "quad": " ; ", "qquad": " ; ", "left": "", "right": "",
}  # fmt: skip
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2 "),
        (r"\\(?:text|mathrm|ce|mathit|textrm) ?\{((?:[^{}]|\{[^{}]*\})*)\}", r"{\1}"),
        (r"\$|\\[()\[\]]", ""),
        (r"\\[ ,;:!]|~", " "),
        (r"\\%", "%"),
        (r"\{,\}", ","),
        (r"\^\{*°\}*|[º˚⦵]", "°"),
        (r"∆", "Δ"),
        (r"_\{+(\d+)\}+\{*\}*\^\{+(\d+)\}+(?=\{*[A-Z])", r"^\2"),  # a nuclide's atomic number
        (r"\^\{+(\d*[+-])\}+(?=[\d+-])", r"^\1 "),
        (r"_\{+(\d+)\}+ ?(?=\d)", r"\1 "),
        (r"[{}_]", ""),
        (r"<[-=]{1,2}>|[⇋⇄↔⟷]", " ⇌ "),
        (r"--?>|={1,2}>|[⟶⇒]", " → "),
        (r"(?<=[\dA-Za-z)])[×·*.] ?(?=\d{0,2} ?H2O)(?<!\s\d\.)(?<!^\d\.)", "·"),
        (r" [×·*] (?=\d{0,2} ?H2O)", "·"),
        (r"[ \t]+", " "),
    ]
]


def plain(text: str) -> str:
    text = plain_characters(text).translate(_SUBSCRIPTS)
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+", lambda run: "^" + run[0].translate(_SUPERSCRIPTS), text)
    text = re.sub(r"\\([A-Za-z]+) ?", lambda found: _COMMANDS.get(found[1], found[0]), text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()
