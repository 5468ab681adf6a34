"""Imports a file of problems into a course's bank.

`files` detects the format, and `records`, `moodle` or `canvas` reads it into the records in
`items`. `markup` converts their HTML. `loading` checks and stores the items, and `jobs` runs all
this in the background.

To add a format, write a reader that yields an `Item` for each problem, or a `Skipped` that says why
not, and choose it in `files._read`.
"""
