"""Encrypted copies of the site on any rclone remote, and rebuilding a lost site from them.

All the set-up is in one file, `rclone.conf` in the data folder. It has the host's own remotes, and
a `crypt` remote that wraps one of them and holds the key. The host keeps a copy of that file, the
*recovery file*. A *copy* is a zip of a backup and of the site's address and secret key.
"""

import configparser
import datetime as dt
import hashlib
import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from league.clubs.models import League
from league.common.errors import Refusal
from league.common.locks import lock_file
from league.common.tokens import hash_secret, new_secret
from league.transfer.backups import atomic_file, days_to_keep, take_backup
from league.transfer.restore import Replaced, open_backup, restore

CRYPT = "chipout"  # the name of the remote that encrypts
COPY_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}\.zip")
BACKUP, SITE, UNPROVED = "site.backup", "site.json", ".part"
LONGEST_TRANSFER = dt.timedelta(hours=2)
PUBLIC_OPTIONS = {"type", "provider", "vendor"}


@dataclass(frozen=True)
class Status:
    is_set_up: bool
    proved_at: dt.datetime | None  # when a copy was last sent and read back
    fault: str  # why the latest try failed, if it did
    host_has_recovery_file: bool


@dataclass(frozen=True)
class Rebuilt:
    copy: str
    replaced: Replaced
    other_address: str  # the copied site's, if it is not this one's


def status() -> Status:
    record, config = _read_record(), _read_config(_config_file())
    return Status(
        is_set_up=CRYPT in config,
        proved_at=dt.datetime.fromisoformat(at) if (at := record.get("proved_at")) else None,
        fault=record.get("fault", ""),
        host_has_recovery_file=CRYPT in config and record.get("taken") == _fingerprint(config),
    )


def set_up(remote: str) -> str:
    """Send a first copy to this remote, and keep it as the place for copies only if that works."""
    if ":" not in remote or not remote.isprintable():
        raise Refusal("Give an rclone remote and a folder, such as storage:chipout.")
    config = _read_config(_config_file())
    if not config.sections() and _config_file().exists() and _config_file().read_bytes().strip():
        raise Refusal(f"{_config_file()} cannot be read. It must not have a password of its own.")
    if remote.startswith(f"{CRYPT}:") or config.get(CRYPT, "type", fallback="crypt") != "crypt":
        raise Refusal(f"Chipout needs the name “{CRYPT}” itself. Give your remote another.")
    with _scratch_folder() as folder:
        rclone = Rclone(folder / "rclone.conf")
        key = config.get(CRYPT, "password", fallback="") or rclone(
            "obscure", "-", text=new_secret()
        )
        config[CRYPT] = {"type": "crypt", "remote": remote, "password": key.strip()}
        text = io.StringIO()
        config.write(text)
        _write_private(rclone.config, text.getvalue())
        name = _send(rclone)
        _write_private(_config_file(), rclone.config.read_text(encoding="utf-8"))
    _record(proved_at=timezone.now().isoformat(), fault="")
    return name


def send_copy() -> str:
    """Send a new copy, and return its name. The outcome is recorded for the host's page."""
    if not status().is_set_up:
        raise Refusal("Say where copies should go, as in: chipout offsite storage:chipout")
    try:
        name = _send(Rclone(_config_file()))
    except Refusal as refusal:
        _record(fault=str(refusal))
        raise
    _record(proved_at=timezone.now().isoformat(), fault="")
    return name


def take_recovery_file() -> str:
    """The file's text. It is recorded that the host now has it."""
    if CRYPT not in (config := _read_config(_config_file())):
        raise Refusal("There is no recovery file until copies have been set up.")
    _record(taken=_fingerprint(config))
    return _config_file().read_text(encoding="utf-8")


def rebuild(recovery_file: str, day: dt.date | None = None) -> Rebuilt:
    """Restore the newest copy, or that day's, with its secret key, and carry on sending copies.

    A site at another address is taken to be a trial, and sends none: they would pass for the real
    site's newest.
    """
    with suppress(DatabaseError):  # it may well be missing or damaged
        if League.objects.filter(is_demo=False).exists():
            raise Refusal(
                "This site has a league, and would lose results. Rebuild on a new server."
            )
    with _scratch_folder() as folder:
        rclone = Rclone(folder / "rclone.conf")
        _write_private(rclone.config, recovery_file)
        if CRYPT not in (config := _read_config(rclone.config)):
            raise Refusal("That is not a recovery file. Use the one from the host’s page.")
        name = _choose_copy(rclone.copies(), day)
        rclone("copyto", f"{CRYPT}:{name}", str(folder / name))
        backup, site = _unpack(folder / name)
        replaced = restore(backup)
        _write_private(Path(settings.DATA_FOLDER) / "secret-key", site["secret_key"])
        if site["url"] != settings.SITE_URL:
            return Rebuilt(name, replaced, other_address=site["url"] or "no public address")
        _write_private(_config_file(), rclone.config.read_text(encoding="utf-8"))
    made_at = timezone.make_aware(dt.datetime.strptime(name, "%Y-%m-%d-%H%M%S.zip"))  # noqa: DTZ007
    _record(proved_at=made_at.isoformat(), fault="", taken=_fingerprint(config))
    return Rebuilt(name, replaced, other_address="")


def _choose_copy(names: list[str], day: dt.date | None) -> str:
    if not names:
        raise Refusal("The remote has no copy that this recovery file can open.")
    if not (wanted := [name for name in names if day in (None, _day_of(name))]):
        days = ", ".join(sorted({str(_day_of(name)) for name in names}))
        raise Refusal(f"There is no copy from {day}. There are copies from {days}.")
    return max(wanted)


# One copy


def _send(rclone: "Rclone") -> str:
    """A copy gets its proper name only once it has been read back, and has opened as a backup."""
    name = f"{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
    unproved = f"{CRYPT}:{name}{UNPROVED}"
    with _scratch_folder() as folder:
        _pack(copy := folder / name)
        rclone("copyto", str(copy), unproved)
        try:
            _read_back(rclone, unproved, copy)
        except Refusal:
            with suppress(Refusal):  # or a failure each hour would fill the remote
                rclone("deletefile", unproved)
            raise
    rclone("moveto", unproved, f"{CRYPT}:{name}")
    _delete_old_copies(rclone)
    return name


def _read_back(rclone: "Rclone", remote_file: str, copy: Path) -> None:
    sent = _digest(copy)
    copy.unlink()
    rclone("copyto", remote_file, str(copy))
    if not copy.is_file() or _digest(copy) != sent:
        raise Refusal("The copy that was read back is not the one that was sent.")
    with open_backup(_unpack(copy)[0]):
        pass


def _pack(copy: Path) -> None:
    take_backup(backup := copy.with_name(BACKUP))
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.write(backup, BACKUP)
        site = {"url": settings.SITE_URL, "secret_key": settings.SECRET_KEY}
        file.writestr(SITE, json.dumps(site))
    backup.unlink()


def _unpack(copy: Path) -> tuple[Path, dict[str, str]]:
    try:
        with zipfile.ZipFile(copy) as file:
            unpacked = Path(file.extract(BACKUP, copy.parent)), json.loads(file.read(SITE))
    except (zipfile.BadZipFile, KeyError) as error:
        raise Refusal(f"The copy {copy.name} is damaged.") from error
    copy.unlink()
    return unpacked


def _delete_old_copies(rclone: "Rclone") -> None:
    names = rclone.files()
    copies = set(filter(COPY_NAME.fullmatch, names))
    kept = days_to_keep(map(_day_of, copies))
    for name in names:
        # Today's unproved copy may be another server's, and on its way.
        is_abandoned = name.endswith(UNPROVED) and name < str(timezone.localdate())
        if is_abandoned or (name in copies and _day_of(name) not in kept):
            rclone("deletefile", f"{CRYPT}:{name}")


def _day_of(name: str) -> dt.date:
    return dt.date.fromisoformat(name[:10])


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix="chipout-") as folder:
            yield Path(folder)
    except OSError as error:
        raise Refusal(f"A file could not be written: {error.strerror}.") from error


# rclone and its file


@dataclass(frozen=True)
class Rclone:
    """Runs rclone with one configuration file, and keeps that file's values out of its errors."""

    config: Path

    def __call__(self, *arguments: str, text: str = "") -> str:
        if not (program := shutil.which("rclone")):
            raise Refusal("Copies need rclone, which is not installed: apt-get install rclone")
        options = ["--config", str(self.config), "--ask-password=false", "--quiet"]
        try:
            done = subprocess.run(
                [program, *options, *arguments],
                input=text,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                cwd=self.config.parent,
                timeout=LONGEST_TRANSFER.total_seconds(),
            )
        except subprocess.TimeoutExpired:
            raise Refusal("rclone took too long, and was stopped.") from None
        if done.returncode:
            last_line = done.stderr.strip().rpartition("\n")[2]
            cause = self._without_secrets(re.sub(r"^[\d/]+ [\d:]+ ", "", last_line))
            raise Refusal(f"rclone failed: {cause[:300]}")
        return done.stdout

    def files(self) -> list[str]:
        """rclone lists only those that this key has encrypted, so no other is ever deleted."""
        return self("lsf", "--files-only", f"{CRYPT}:").splitlines()

    def copies(self) -> list[str]:
        return list(filter(COPY_NAME.fullmatch, self.files()))

    def _without_secrets(self, message: str) -> str:
        """Any word of a value may be a secret: a remote's name can itself hold a password."""
        words = {
            word
            for remote in _read_config(self.config).values()
            for option, value in remote.items()
            if option not in PUBLIC_OPTIONS
            for word in re.findall(r"\w+", value)
        }
        return re.sub(r"\w+", lambda word: "…" if word[0] in words else word[0], message)


def _config_file() -> Path:
    return Path(settings.DATA_FOLDER) / "rclone.conf"


def _read_config(path: Path) -> configparser.ConfigParser:
    """Empty if it is missing or makes no sense. The parser's own error would quote a line of it."""
    config = configparser.ConfigParser(interpolation=None, delimiters=["="], strict=False)
    try:
        config.read(path, encoding="utf-8-sig")
    except (configparser.Error, UnicodeError):
        config.clear()
    return config


def _fingerprint(config: configparser.ConfigParser) -> str:
    """It changes when an older recovery file would stop working. rclone renews tokens itself."""
    values = [each for remote in config.values() for each in remote.items() if each[0] != "token"]
    return hash_secret(repr(sorted(values)))


def _write_private(path: Path, text: str) -> None:
    with atomic_file(path) as draft:
        draft.write_text(text, encoding="utf-8")


# What the host's page is told


def _record_file() -> Path:
    return Path(settings.DATA_FOLDER) / "offsite.json"


def _read_record() -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(json.loads(_record_file().read_bytes()))
    return {}


def _record(**changes: str) -> None:
    # On a full disk the host must still get the recovery file, or the real cause of a failure.
    with suppress(OSError, Refusal), lock_file(_record_file().with_suffix(".lock")):
        _write_private(_record_file(), json.dumps(_read_record() | changes))
