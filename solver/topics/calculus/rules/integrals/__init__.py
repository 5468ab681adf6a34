"""Techniques of integration.

To add one, write a function of an `Attempt` that returns a `Plan`, or None where it does not
apply. List it in methods/antiderivative.py, and give its name a hint in steps.toml.
"""
