"""Where a student wrote the words that were screened."""

from django.db import models


class Source(models.TextChoices):
    CHAT = "chat", "In the chat"
    API = "api", "Through another of the school's systems"
    COMMENT = "comment", "In a comment meant for their teacher"
    SEARCH = "search", "In a search of documents"
    PHOTO = "photo", "Read from a photo"
    HISTORY = "history", "In a search of their own questions"
    TITLE = "title", "As the title of an upload"
    PRACTICE = "practice", "In an answer to a practice question"
