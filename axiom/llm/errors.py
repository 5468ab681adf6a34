class NoReply(Exception):
    """No model answered. The message says why, and is written for a student."""


class BadReply(NoReply):
    """A model answered, but not in the form that was asked for."""
