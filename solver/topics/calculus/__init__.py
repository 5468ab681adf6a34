"""Limits, derivatives, integrals, series and differential equations.

To add a technique, write it in `rules`, list it where a teacher would try it, and give its step a
hint in methods/steps.toml. A new kind of problem is a class in `problems`, read in `reading`, with
its method and its check paired in `topic`.
"""
