import logging
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

logger = logging.getLogger(__name__)


class Unsent(BaseEmailBackend):
    """With no mail server. Printing a message would put its sign-in link in the logs."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        logger.warning("An e-mail was not sent, because EMAIL_URL is not set")
        return 0
