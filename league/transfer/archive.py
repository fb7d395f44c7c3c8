"""The zip of JSON Lines that holds a league file or a PostgreSQL backup: writes and reads it."""

import datetime as dt
import io
import json
import re
import shutil
import sys
import tempfile
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import IO, Any, TypeAlias

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection, models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.migrations.loader import MigrationLoader
from django.db.models import QuerySet
from django.utils import timezone

from league.common.errors import Refusal
from league.common.names import clean_text, clean_values, tidy

Model: TypeAlias = type[models.Model]
Row: TypeAlias = dict[str, Any]  # by column name
Migrations: TypeAlias = dict[str, str]  # each app's latest

Column: TypeAlias = "models.Field[Any, Any]"
RANGES = BaseDatabaseOperations.integer_field_ranges
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")

VERSION = 1
MANIFEST = "manifest.json"
ENCODER = json.JSONEncoder(ensure_ascii=False)
IN_MEMORY = 8 * 1024 * 1024

Reader: TypeAlias = Callable[[Column, object], Any]
DECODER = json.JSONDecoder(parse_constant=int)  # so NaN and Infinity are refused
MB = 1024 * 1024
MOST_ROWS, MOST_BYTES, MOST_SWELLING = 2_000_000, 4096 * MB, 50
LONGEST_LINE, LARGEST_PHOTO = 1 * MB, 20 * MB
# Python unpacks the other methods whole, whatever size the zip claims.
METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    LookupError,
    ValueError,
)


def our_apps() -> set[str]:
    return {app.label for app in apps.get_app_configs() if app.name.startswith("league.")}


def our_models() -> list[Model]:
    ours = our_apps()
    return [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label in ours]


def label(model: Model) -> str:
    """Return a table's name in the file, such as `clubs.team`."""
    return model._meta.label_lower


def foreign_keys(model: Model) -> "list[models.ForeignKey[Any, Any]]":
    return [field for field in model._meta.concrete_fields if isinstance(field, models.ForeignKey)]


def target_table(link: "models.ForeignKey[Any, Any]") -> str:
    """Return the name of the table that a foreign key points at."""
    return label(link.target_field.model)


def latest_migrations() -> Migrations:
    """Return the name of the latest migration of each of our apps."""
    ours = our_apps()
    return {app: name for app, name in MigrationLoader(None).graph.leaf_nodes() if app in ours}


# One column's value, to JSON and back.


def to_json(value: object) -> object:
    if isinstance(value, dt.datetime):
        return value.astimezone(dt.UTC).isoformat()
    return str(value) if isinstance(value, dt.date | dt.time | uuid.UUID) else value


def from_json(column: Column, written: object) -> Any:
    """Check a value from a file and return it, or raise ValueError with the cause.

    It is accepted only in the exact form that `to_json` writes.
    """
    if written is None:
        if not column.null:
            raise ValueError("It cannot be empty.")
        return None
    try:
        value = column.to_python(written)
        column.run_validators(value)
        needs_a_slug = isinstance(column, models.SlugField) and not column.blank
        if to_json(value) != written or (needs_a_slug and not value):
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
    """Whether every string in it is free of NULs and lone surrogates, which only SQLite stores."""
    match value:
        case str():
            return not NOT_TEXT.search(value)
        case list():
            return all(map(_is_text, value))
        case dict():
            return all(map(_is_text, [*value, *value.values()]))
    return True


def as_written(column: Column, written: object) -> Any:
    """Convert a value with no checks: it has had them already, or is from a backup."""
    try:
        return None if written is None else column.to_python(written)
    except (ValidationError, TypeError) as error:
        raise ValueError("It is the wrong kind of value.") from error


def cleaned(column: Column, written: object) -> Any:
    """Convert a checked value, and clean its text as a form would."""
    value = as_written(column, written)
    if column.name == "name" and value:
        return tidy(value) or "Unnamed"
    return clean_values(value)


def with_new_uuids(value: Any, salt: uuid.UUID) -> Any:
    """Replace every UUID in a value, however deep. One salt always gives the same replacements."""
    match value:
        case uuid.UUID():
            return uuid.UUID(bytes=sha256(salt.bytes + value.bytes).digest()[:16], version=4)
        case str() if len(value) == 36 and value.count("-") == 4 and _is_uuid(value):
            return str(with_new_uuids(uuid.UUID(value), salt))
        case list():
            return [with_new_uuids(item, salt) for item in value]
        case dict():
            return {
                with_new_uuids(key, salt): with_new_uuids(item, salt) for key, item in value.items()
            }
    return value


def _is_uuid(text: str) -> bool:
    try:
        return str(uuid.UUID(text)) == text
    except ValueError:
        return False


# Writes a zip of a manifest, a JSON Lines file for each table, and the photos.


def write_archive(
    out: IO[bytes],
    kind: str,
    tables: Mapping[Model, QuerySet[Any]],
    columns: Callable[[Model], Sequence[str]],
    migrations: Migrations | None = None,
) -> None:
    """Write these columns of these rows as a zip. Give `migrations` if they are not the latest."""
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as file, _snapshot():
        listing = {label(m): _write_table(file, rows, columns(m)) for m, rows in tables.items()}
        manifest: Row = {"format": kind, "version": VERSION, "made_at": to_json(timezone.now())}
        manifest |= {"migrations": migrations or latest_migrations(), "tables": listing}
        file.writestr(MANIFEST, json.dumps(manifest, indent=1))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read every table as at one moment. `atomic` would keep SQLite's writers waiting."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        level = "" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
        cursor.execute(f"BEGIN {level}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(file: zipfile.ZipFile, rows: QuerySet[Any], columns: Sequence[str]) -> Row:
    name, count = label(rows.model), 0
    # A zip takes one member at a time, so the lines wait while their photos go in.
    with tempfile.SpooledTemporaryFile(IN_MEMORY) as lines:
        for count, values in enumerate(rows.order_by("pk").values_list(*columns).iterator(100), 1):
            row = dict(zip(columns, map(to_json, values), strict=True))
            for column, value in row.items():
                if isinstance(value, bytes | memoryview):
                    row[column] = attachment_path(name, count, column)
                    file.writestr(attachment_path(name, count, column), value, zipfile.ZIP_STORED)
            lines.write(ENCODER.encode(row).encode() + b"\n")
        is_huge = lines.tell() > 2**30
        lines.seek(0)
        with file.open(f"tables/{name}.jsonl", "w", force_zip64=is_huge) as member:
            shutil.copyfileobj(lines, member)
    return {"columns": columns, "rows": count}


def attachment_path(table: str, line: int, column: str) -> str:
    """Return the path in the zip of a binary value, such as a photo."""
    return f"files/{table}/{line}.{column}"


# Opens a file that anyone may have made, and reads its rows.


class Damaged(Refusal):
    def __init__(self, cause: str) -> None:
        cause = clean_text(cause.encode(errors="replace").decode())  # it may quote the file
        super().__init__(f"The file is damaged or has been edited, so nothing was loaded. {cause}")


class TooNew(Refusal):
    def __init__(self) -> None:
        super().__init__("The file is from a later Chipout. Upgrade this one, then load it again.")


class WrongKind(Refusal):
    def __init__(self, wanted: str, found: object = None) -> None:
        super().__init__(f"That is not a whole {wanted} file. Use the .zip as it was downloaded.")
        self.found = found


class Archive:
    """Reads a zip of the kind given. With `limited`, it first refuses one that is too big."""

    def __init__(self, file: IO[bytes], kind: str, *, limited: bool = True) -> None:
        size = file.seek(0, io.SEEK_END)
        self._longest_line = LONGEST_LINE if limited else -1
        self._largest_file = LARGEST_PHOTO if limited else sys.maxsize - 1
        try:
            self._zip = zipfile.ZipFile(file)
            if not {member.compress_type for member in self._zip.infolist()} <= METHODS:
                raise WrongKind(kind)
            manifest = json.loads(self._read(MANIFEST, LONGEST_LINE))
            if manifest["format"] != kind:
                raise WrongKind(kind, manifest["format"])
            if manifest["version"] > VERSION:
                raise TooNew
            self.migrations: Migrations = {a: str(m) for a, m in manifest["migrations"].items()}
            tables = manifest["tables"].items()
            self.columns = {name: set(table["columns"]) for name, table in tables}
            self.counts = {name: int(table["rows"]) for name, table in tables}
        except (*UNREADABLE, TypeError, AttributeError) as error:
            raise WrongKind(kind) from error
        if limited:
            self._check_limits(size)

    def _check_limits(self, size: int) -> None:
        if sum(map(abs, self.counts.values())) > MOST_ROWS:
            raise Refusal(f"The file has over {MOST_ROWS:,} rows, which is the limit.")
        most = min(MOST_BYTES, MOST_SWELLING * size + 10 * MB)
        if sum(member.file_size for member in self._zip.infolist()) > most:
            raise Refusal(f"The file unpacks to over {most // MB:,} MB, the limit for its size.")

    def rows(self, model: Model, read: Reader = as_written) -> Iterator[Row]:
        """Yield a table's rows, with each value converted by `read`."""
        table, line = label(model), 0
        name = f"tables/{table}.jsonl"
        fields = {f.name: f for f in model._meta.concrete_fields if f.name in self.columns[table]}
        column = ""
        try:
            with self._zip.open(name) as lines:
                for line, text in enumerate(
                    iter(lambda: lines.readline(self._longest_line), b""), 1
                ):
                    row = DECODER.decode(text.decode())
                    if line > self.counts[table]:
                        break
                    if not isinstance(row, dict) or row.keys() != self.columns[table]:
                        raise ValueError("It has the wrong columns.")
                    for column, value in row.items():
                        if value is not None and isinstance(fields[column], models.BinaryField):
                            path = attachment_path(table, line, column)
                            row[column] = self._read(path, self._largest_file)
                        else:
                            row[column] = read(fields[column], value)
                    column = ""
                    yield row
        except UNREADABLE as error:
            where = ", ".join(filter(None, [name, f"line {line}" if line else "", column]))
            raise Damaged(f"{where}: {error}") from error
        if line != self.counts[table]:
            raise Damaged(f"{name} should have {self.counts[table]} rows.")

    def _read(self, name: str, most: int) -> bytes:
        with self._zip.open(name) as member:
            data = member.read(most + 1)
        if len(data) > most:
            raise ValueError(f"{name} is over {most // MB} MB.")
        return data
