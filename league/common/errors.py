"""`Refusal`, the exception that carries a message for the user."""

from http import HTTPStatus


class Refusal(Exception):
    """What was asked cannot be done. The message tells a user why, and nothing was saved."""

    status = HTTPStatus.UNPROCESSABLE_ENTITY


def sentence(words: object) -> str:
    """Makes a sentence of one of the referee's findings, which come without a full stop."""
    text = str(words)
    return text if text.endswith((".", "?")) else f"{text}."
