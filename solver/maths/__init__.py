"""The mathematics that every topic shares.

Methods write a `working` by applying each `rule`, often to `terms`. Checks evaluate with `numeric`,
which shares nothing with the rules. `cas` is the way to and from SymPy, and `rounding` reads and
does a question's rounding. Add here only what more than one topic needs.
"""
