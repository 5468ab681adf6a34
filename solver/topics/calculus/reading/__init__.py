"""Turns the words of a calculus question into a problem.

`sentence` lists what was said and given, and `roles` tells what each piece of maths is for. To read
a new kind of question, write a function of a `Sentence` and list it in `reader`.
"""
