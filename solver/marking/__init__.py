"""Marks a student's answer and working. Where it cannot tell, the mark is `unsure`.

`marker` marks against a key or a question, and `attempts` marks a message in the chat. `keys` finds
what to mark against, and `carrying` credits a figure carried from an earlier part. Below them,
`text` reads what was typed, `answers` compares a final answer with its key, and `working` finds the
first wrong line. Each of those three says how to extend it.
"""
