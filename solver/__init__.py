"""Reads, solves and checks school mathematics, with no model and no network.

The names below are public. Every other module of this package is internal.

`client` sends each call to a worker in `process`. There `engine` offers the question to each topic
in `registry`: those in symbols are in `topics` and `graphs`, and those in words in `stories`. A
topic reads a `Problem`, works it, and checks the answer by another route. `marking` judges a
student's work, `audit` checks anyone else's, and `situations` works anyone's reading. All of
them stand on `reading`, `maths`, `notation` and `english`.

To teach the solver more mathematics, start at `solver.topics`.
"""

from solver.answer import Answer, Check, FinalAnswer, Place, Similar, Source, Status, Step, Verdict
from solver.client import mark, solve
from solver.marking.marks import Mark

__all__ = [
    "Answer",
    "Check",
    "FinalAnswer",
    "Mark",
    "Place",
    "Similar",
    "Source",
    "Status",
    "Step",
    "Verdict",
    "mark",
    "solve",
]
