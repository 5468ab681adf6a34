"""Everyday maths in words."""
