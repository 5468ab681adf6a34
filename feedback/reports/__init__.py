"""What a teacher is told about their class.

`activity` reads a period's rows, `insights` counts them, and `digests` sends the daily e-mail. To
add a figure, write a function of an `Activity` in `insights`, and reuse the rows that it has
already read where you can.
"""
