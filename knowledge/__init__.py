"""What a school has given Axiom to answer from.

`bank` holds each course's problems and their solutions, and `documents` its notes and textbooks.
`search` ranks the rows of either by words and by meaning. A new kind of source is a new app beside
those two, which uses `search` in the same way.
"""
