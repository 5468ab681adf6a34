"""Typed maths and LaTeX, to and from the tree.

`parser` splits text by `grammar.lark`, has `tokens` settle what depends on its neighbours, and has
`builder` make the nodes of `tree`. `printer` writes them as LaTeX that reads back the same. For a
new piece of notation, add a node to `tree`, a rule to the grammar, and its case to `builder` and
`printer`. If it has a value, add that to `solver.maths.numeric` and `solver.maths.cas`.
"""
