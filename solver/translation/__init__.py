"""Takes a language model's formal version of a question, and does the working on it.

`records` holds what the model sends and gets back. `equations` and `units` read and test it, and
`working` solves it. The model never decides that an answer is right, so whatever is added to a
record needs a check here.
"""
