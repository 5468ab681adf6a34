"""Shows that each value belongs to the body and the moment that a law needs.

`accounting.audit` is the entry. To refuse a new kind of misreading, add a check to `roles`.
"""
