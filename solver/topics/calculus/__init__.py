"""Limits, derivatives, integrals and first-order differential equations."""
