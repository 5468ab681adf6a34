"""The methods that schools teach, each a few lines of working with a check by another route.

They are data: `methods/` has a TOML file for each topic, and docs/solver/skills.md explains the
keys. `method` loads them, and works and checks a `SchoolProblem`. `formulas` evaluates the
formulas in those files, `templates` fills their text, and `functions` has what both may call.
"""
