"""Checks working that the solver did not write, line by line, with no need to read the question.

`lines` turns LaTeX into statements. `steps` checks them, by `amounts` for numbers with units and by
`symbolic` for calculus. `results` reads and compares final answers. To check a new kind of line,
read it in `lines` and judge it in `steps`. A line that cannot be judged must never count as passed.
"""
