"""Equations, inequalities and systems. Other topics solve theirs through `solving`.

To add a technique, write it in `rules` and call it from a method. A new kind of problem is a class
in `problems`, read in `reader`, with its method and its check paired in `topic`.
"""
