"""A course's documents and each student's own uploads, and answers drawn from them.

`reading` extracts a file's text, `services` stores it as passages, and `tasks` embeds them.
`retrieval` finds the passages for a question, and `asking` has a model answer from those. Always
take the documents to search from `access`, so that hidden and private ones stay out.

See `reading` for how to add a type of file.
"""
