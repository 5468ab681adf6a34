"""The pages of the review queue and the insights.

Teachers use `queue`, `cards` and `insights`. `students` takes a student's rating or request for
help. A new view fetches through `access`, writes through `services`, and needs a line in `urls` and
in tests/isolation/table.py.
"""
