"""Stores the embeddings by which a student's earlier problems are found again."""

from knowledge.search import vectors
from tutoring.chat.models import Memory, Question


def save(problem: Question, vector: vectors.Vector) -> None:
    """Called the first time that a problem is searched, and again after a change of model."""
    defaults = {"model": vectors.MODEL, "vector": vector}
    Memory.objects.update_or_create(question=problem, defaults=defaults)
