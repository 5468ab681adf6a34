"""Facts of English that every reader shares: `numbers` in words, and the `stems` of words.

Nothing here imports the rest of the solver, so the site can use it outside a worker process. Add
only what holds whatever the subject. A word that means something to one reader belongs in that
reader's vocabulary.
"""
