"""The pages for a course itself (`courses`), and for its members and invitations (`people`).

A new view fetches through `access`, writes through `services` or `invitations`, and needs a line in
`urls` and in tests/isolation/table.py.
"""
