"""Reads number and algebra as exam papers word them: statements that define things, then an ask.

`definitions` rewrites a paper's ways of naming a function or a curve, which is often all that
`solver.topics` needs. Otherwise `sheet` finds a lexicon's phrases, and `algebra` or `number` makes
a problem of them. Such a problem is `staged`: worked as a run of the topics' own problems.
"""
