"""Turns a teacher's worksheet into a problem set.

`lines` tidies a file's text and finds its labels, `outline` groups the lines under those, and
`splitting` makes a `Row` of each question or part, with its answer from `keys` and its `cautions`.
`checking` has the solver answer a row, or check the answer that it has. The teacher finishes the
rows in `forms`, and `services` sets them.
"""
