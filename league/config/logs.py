"""Formats the log, and logs an e-mail that could not be sent."""

import logging
import re
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from league.common.outages import outage

# Whoever has one of these addresses can use it, so no log may hold one.
SECRET = re.compile(
    r"/(?:sign-in|can-play|cards/mark|score/play|nights/[^/\s]+/\d+/(?:link|boards))"
    r"/([^/\s'\"]{16,})"
)

logger = logging.getLogger(__name__)


class Formatter(logging.Formatter):
    """Hides the secrets in addresses, and gives an outage one line with no traceback."""

    def format(self, record: logging.LogRecord) -> str:
        # An outage fails every request, and their tracebacks would bury its cause.
        if record.exc_info and (cause := outage(record.exc_info[1])):
            record = logging.makeLogRecord(
                {**vars(record), "msg": f"{record.getMessage()}: {cause}", "args": None}
            )
            record.exc_info = record.exc_text = None
        text = super().format(record)
        for secret in set(SECRET.findall(text)):
            text = text.replace(secret, "[secret]")
        return text


class EmailBackend(smtp.EmailBackend):
    """Django's SMTP backend, which also logs why a message was not sent."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except OSError as error:  # every SMTP error is one
            logger.error("An e-mail was not sent through %s:%s: %r", self.host, self.port, error)
            raise
