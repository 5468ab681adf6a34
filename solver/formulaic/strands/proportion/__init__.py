"""Ratio, proportion and percentages.

`shares` has amounts in a ratio, `variation` has y proportional to a power of x, and `rates` changes
one kind of amount into another. `changes` has percentage changes, and `parts` a part of a whole.
"""
