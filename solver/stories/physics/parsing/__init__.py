"""Reads a question before any law is chosen: its numbers, its goal and its conditions.

`story` puts the parts together. New wording goes in the catalogue or in `vocabulary.toml`.
"""
