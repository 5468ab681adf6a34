"""Every write to practice: `rounds` hands out questions, and `answers` takes what follows.

`set_work` hands out those of a teacher's set, and `tests` takes and marks a test's answers.
`keys` marks answers again when a teacher changes a key.

The solver is slow, so it is called first, with no lock. The student is then locked, and the rows
are read again. That makes a double click, or a second tab, harmless. Any function here raises
`Archived` in an archived course, and may raise `NoAnswer` if the solver cannot write a question.
"""
