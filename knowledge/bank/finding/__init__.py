"""Finds the bank's entries for a question.

Other apps call `matching`. Only `matching.same_problem` finds an entry whose answer can be served
as the question's own: `matching.close_to` finds entries to offer beside it. `candidates` searches
by words and meaning, `similarity` scores what it finds, and `listing` keeps the indexes up to date.

A new way to tell two questions apart goes in `similarity.Similarity.difference`.
"""
