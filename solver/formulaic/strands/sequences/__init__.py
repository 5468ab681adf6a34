"""Sequences and series.

`notation` puts subscripts and a story's rows or weeks into words, `sequence` finds which sequence
the facts describe, and `goals` answers each thing that is asked of it. `sums` has the questions
that are one piece of notation: a sigma, or three terms in a letter.
"""
