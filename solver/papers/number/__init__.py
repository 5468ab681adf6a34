"""Kinds of whole number, place value, ordering, estimates and time."""
