"""Formulas, reactions and amounts of substance.

`parsing` splits the question, `facts` gives each number its quantity and owner, and `belonging`
audits them. The first of `scenes` that accounts for every fact builds a `plan` of laws. To add a
kind of problem, write its laws in `laws/` and a scene that casts them, and list it in `reader`.
"""
