"""Reads, solves and checks school mathematics, with no model and no network.

The names below are public. Every other module of this package is internal.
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
