"""Equations and their solutions."""
