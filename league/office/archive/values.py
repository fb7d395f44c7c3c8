"""One column's value, to JSON and back."""

import datetime as dt
import re
import uuid
from hashlib import sha256
from typing import Any, TypeAlias

from django.core.exceptions import ValidationError
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations

from league.common.names import clean_values, tidy

Column: TypeAlias = "models.Field[Any, Any]"
RANGES = BaseDatabaseOperations.integer_field_ranges
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")


def to_json(value: object) -> object:
    if isinstance(value, dt.datetime):
        return value.astimezone(dt.UTC).isoformat()
    return str(value) if isinstance(value, dt.date | dt.time | uuid.UUID) else value


def from_json(column: Column, written: object) -> Any:
    """Raises ValueError, with the cause, unless it is just as `to_json` would have written it."""
    if written is None:
        if not column.null:
            raise ValueError("It cannot be empty.")
        return None
    try:
        value = column.to_python(written)
        column.run_validators(value)
        if to_json(value) != written or (isinstance(column, models.SlugField) and not value):
            raise TypeError
    except ValidationError as error:
        raise ValueError(error.messages[0][:200]) from error
    except (TypeError, OverflowError) as error:
        raise ValueError("It is the wrong kind of value.") from error
    # SQLite takes any number, which would stop the whole site from moving to PostgreSQL.
    limits = RANGES.get(column.get_internal_type())
    if limits and not limits[0] <= value <= limits[1]:
        raise ValueError("The number is out of range.")
    if not _is_text(value):
        raise ValueError("It cannot hold a NUL or half a character.")
    if column.choices and value != "" and value not in dict(column.flatchoices):
        raise ValueError("It is not one of the choices.")
    return value


def _is_text(value: object) -> bool:
    """SQLite would store what PostgreSQL cannot, and what no page can show."""
    match value:
        case str():
            return not NOT_TEXT.search(value)
        case list():
            return all(map(_is_text, value))
        case dict():
            return all(map(_is_text, [*value, *value.values()]))
    return True


def as_written(column: Column, written: object) -> Any:
    """For a value that has been checked already, or that the host vouches for."""
    try:
        return None if written is None else column.to_python(written)
    except (ValidationError, TypeError) as error:
        raise ValueError("It is the wrong kind of value.") from error


def cleaned(column: Column, written: object) -> Any:
    """A checked value, with its text cleaned as it would have been if typed into a page."""
    value = as_written(column, written)
    if column.name == "name" and value:
        return tidy(value) or "Unnamed"
    return clean_values(value)


def renewed(value: Any, salt: uuid.UUID) -> Any:
    """With each UUID in it, however deep, swapped for another: the same one every time."""
    match value:
        case uuid.UUID():
            return uuid.UUID(bytes=sha256(salt.bytes + value.bytes).digest()[:16], version=4)
        case str() if len(value) == 36 and value.count("-") == 4 and _is_uuid(value):
            return str(renewed(uuid.UUID(value), salt))
        case list():
            return [renewed(item, salt) for item in value]
        case dict():
            return {renewed(key, salt): renewed(item, salt) for key, item in value.items()}
    return value


def _is_uuid(text: str) -> bool:
    try:
        return str(uuid.UUID(text)) == text
    except ValueError:
        return False
