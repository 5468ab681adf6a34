"""Reads stories in which quantities belong to a body and a moment, and makes a `System` of them.

`marking` gives each word its meaning from `meanings.toml`, and `sheet` collects the quantities and
relations. A story is held together by one of four things, and each has a module that says what
follows from it: the stages of a journey share their speeds (`stages`), bodies on a rope share an
acceleration (`bodies`), purchases share their prices (`purchases`), and one person's money must
balance (`spending`). None knows a type of question: any quantity may be the one that is asked for.
`goals` asks the other readers for each of several things in turn.
"""
