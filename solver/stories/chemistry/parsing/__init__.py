"""Turns a question into tokens and clauses, and defines the story that is read from them.

New wording goes in `vocabulary.toml`.
"""
