"""Functions and coordinate geometry.

A reader takes what it uses from the `FunctionRequest`, and anything left over makes the question
unanswered. To find something new, add a `Task` to `problems` and its phrases to vocabulary.toml,
then pair a method and a check for it in `topic`.
"""
