"""Numbers and expressions: working them out and rewriting them.

To add a rewrite, write it in `rules` and list it in a rulebook in `methods.books`. A new form of
answer is a member of `problems.Form`, with its phrases in vocabulary.toml and its test in `forms`.
"""
