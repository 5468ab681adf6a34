"""Compares a final answer with its key. Start at `comparing.compare`.

`money`, `clocks`, `ranges` and `spelling` judge answers that are not plain maths. The rest are read
into trees, which `values` pairs up for `quantities`, `formulas` and `conditions`. `asked` and
`forms` hold the answer to what the question demands. For a new kind of answer, write a function
that returns an `Outcome`, or None for any other kind, and call it from `comparing`.
"""
