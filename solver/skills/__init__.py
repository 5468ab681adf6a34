"""What a student can learn, and endless checked questions on it. See docs/solver/skills.md.

`catalogue` loads the skills from the TOML files in `strands/`. `generating` writes a question from
values that `chance` draws, has the solver work and check it, and has `figures` draw it. `marking`
marks a student's answer to one. `catalogue` and `records` load no mathematics, so any process may
import them; the rest is called through `solver.client`.
"""
