"""Ranks any school-owned rows, by meaning or by words, on either database.

`vectors` holds the embedding model and its column, `ranking` finds the nearest vectors, and
`full_text` matches words. To make another model searchable, give it the fields that `ranking`
lists, and add the index from `full_text` in a migration.
"""
