"""Imports a file of problems into a course's bank.

`files` detects the format, and a reader makes it into the records in `items`: `records` for tables
and JSON, and `moodle` (with `cloze` and `calculated`), `qti1`, `qti2`, `gift` or `aiken` for
quizzes. Those share `questions` and `keys`, and `markup` converts their HTML. `loading` checks the
items, `storing` writes them, `history` says what became of one that was imported before, and `jobs`
runs all this in the background.

To add a format, write a reader that yields an `Item` for each problem, or a `Skipped` that says why
not, and choose it in `files._read`.
"""
