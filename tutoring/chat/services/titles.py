"""A conversation is named after its first message that is not private, as others read titles."""

from django.utils.text import Truncator

from knowledge.bank.pictures import PICTURE
from tutoring.chat.models import Conversation

_MAX_CHARACTERS = 60


def set_if_missing(conversation: Conversation, text: str) -> None:
    if not conversation.title:
        Conversation.objects.filter(pk=conversation.pk, title="").update(title=_title(text))


def reset(conversation: Conversation) -> None:
    """Choose the title again, after a message has been erased or made private."""
    first = conversation.questions.filter(is_private=False).first()
    title = _title(first.text) if first else ""
    Conversation.objects.filter(pk=conversation.pk).update(title=title)


def _title(text: str) -> str:
    # Truncator does not count combining characters, but the column does.
    return Truncator(PICTURE.sub(r"\1", text)).chars(_MAX_CHARACTERS)[:_MAX_CHARACTERS]
