"""Graphs: asked for, or sketched beside an answer. The web app draws them from their points.

`topic` and `plotting` answer "plot y = x²", and `sampling` finds the points to draw. To show a
graph beside another kind of problem, add its case to `sketches`.
"""
