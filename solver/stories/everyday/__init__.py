"""Everyday stories: prices, shares, journeys, shapes and number puzzles.

`question` tokenises a story, one of `readers` makes a problem of it, and `belonging` audits the
reading. `methods` solve it and `checks` test the answer. To add a kind of story, write a situation
in `situations/`, as docs/solver/everyday.md describes.
"""
