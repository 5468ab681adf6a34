"""The coach gives hints, marks attempts and answers follow-ups about the problem in hand.

It decides on a `Move` and stores nothing. The chat's `follow_ups` saves what it decides.
"""
