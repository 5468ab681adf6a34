"""Turns the words of a calculus question into a problem."""
