"""Brings a file of problems into a course's bank."""
