"""Physics problems, read from words and solved by chaining laws.

`parsing` reads the question, `candidates` finds each chain of laws that fits it, `reader` chooses
one, and `belonging` audits that choice. A new law needs no Python: add it to the data files that
`catalogue` loads, as docs/solver/laws.md describes.
"""
