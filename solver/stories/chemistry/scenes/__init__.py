"""The kinds of chemistry story. Each scene casts a story's facts into laws.

A scene returns None for a story that is not its own. List a new one in `reader.SCENES`.
"""
