"""The names of symbols, as they are typed and as they are printed."""

import unicodedata

from solver.notation import tree


def symbol(typed: str) -> tree.Symbol:
    """`θ`, `theta` and `\\theta` are one symbol, and so are `x₁`, `x_1` and `x_{1}`."""
    letter, _, subscript = typed.strip().partition("_")
    if lowered := "".join(c for c in letter if "SUBSCRIPT" in unicodedata.name(c)):
        letter, subscript = letter.removesuffix(lowered), unicodedata.normalize("NFKC", lowered)
    if not letter.isascii():
        name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
        letter = name.lower() if letter.islower() else name.title()
    letter = letter.removeprefix("\\").removeprefix("var")
    subscript = subscript.strip("{}").replace(" ", "")
    return tree.Symbol(f"{letter}_{subscript}" if subscript else letter)


def written(name: str) -> str:
    letter, _, subscript = name.partition("_")
    letter = letter if len(letter) == 1 else f"\\{letter}"
    return f"{letter}_{{{subscript}}}" if subscript else letter
