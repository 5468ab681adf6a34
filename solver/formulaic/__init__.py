"""Reads questions whose wording is formulaic: terms of a sequence, bounds, vectors, points.

`tokens` splits a question, `phrases` finds a strand's lexicon among the tokens, and `reading`
accounts for every token. Each module of `strands` turns the facts and goals that were found into
the school's methods (`problems`), which `working` writes out and `checking` checks.
docs/solver/formulaic.md says how to add a wording or a strand.
"""
