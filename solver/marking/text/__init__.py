"""Reads what a student typed, and judges nothing.

`tidying` respells a final answer, `variants` lists its other readings, and `sentences` finds it in
prose. `typed` and `page` turn lines of working into maths. To accept another way of writing an
answer, add it to `tidying` or `vocabulary.toml`, with a case in tests/solver/marking/kinds.txt.
"""
