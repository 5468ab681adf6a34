"""Shows that a story's values belong to the thing, the person and the moment that are asked about.

`scene` parses the story, `owners` and `wording` audit it, and `audit` is what a reader calls.
"""
