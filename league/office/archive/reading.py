"""Opens a file that anyone may have made, and reads its rows."""

import io
import json
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeAlias

from django.db import models

from league.common.errors import Refusal
from league.common.names import clean_text
from league.office.archive.schema import Migrations, Model, Row, label
from league.office.archive.values import Column, as_written
from league.office.archive.writing import MANIFEST, VERSION, attachment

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
    """A file of one kind, opened and, unless it is the host's own, found to be within limits."""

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
                            path = attachment(table, line, column)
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
