"""Substances and reactions, apart from any question: formulas, names, masses and products.

To add a substance or a name for one, list it in `substances.toml`.
"""
