"""Finds the task amid a student's talk: "my homework says 2x + 1 = 5 and i dont get it".

It runs only when no reader can account for the whole message, and what it finds is a guess. No list
could hold all that is harmless, so talk is known by its shape. `outline` blanks out the maths,
`remarks` finds the clauses that ask for nothing, and `gaps` chooses what to cut. `rewording` and
`spelling` mend what is left, and `cores` offers each result in turn.
"""
