"""Files, names and dates as a command is given them."""

import datetime as dt
from argparse import ArgumentTypeError
from pathlib import Path

from league.common.errors import Refusal
from league.common.names import tidy
from league.sheets.parse.cells import DateReader
from league.sheets.parse.files import MOST_BYTES, File


def read_file(path: str) -> File:
    name = text(path)
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)  # enough to tell that it is too big
            return File(tidy(Path(name).name), data)
    except OSError as error:
        cause = "It is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise Refusal(f'"{name}" cannot be read. {cause}.') from error


def text(argument: str) -> str:
    """Bytes that the terminal's encoding did not fit can be neither stored nor printed."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def day(argument: str) -> dt.date:
    try:
        return DateReader().read(text(argument))
    except Refusal as refusal:
        raise ArgumentTypeError(refusal) from None
