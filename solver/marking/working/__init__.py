"""Finds the first wrong line of a student's working, and names the likely mistake.

`judging` picks the judge for a page: `solving` for equations, `rewriting` for one expression, and
`calculating` for numbers with units, whose true values are in `figures`. To name a new mistake,
yield its result from `mistakes`, and give it a name and a hint in `mistakes.toml`.
"""
