"""Shows that the values of a question are of one sample, and says when each holds.

`facts` calls these checks for every question, so a new one is added there.
"""
