"""Reads the settings that the host gives in environment variables."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parents[1]
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
# A wheel carries templates/ and static/ inside the package.
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE

PREFIX = "CHIPOUT_"
NAMES = ("DATA", "URL", "SECRET_KEY", "SMTP_URL", "MAIL_FROM")
# What Django's deployment check asks of a key.
SHORTEST_KEY, FEWEST_KINDS = 50, 5
CONNECT_SECONDS = 5
SITE = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def refuse_misspelt_names() -> None:
    """Stop at a near miss of a setting's name, which could start an empty site elsewhere."""
    meanings = {name: PREFIX + name for name in NAMES} | {"DATABASE_URL": "DATABASE_URL"}
    for given in os.environ:
        name = given.removeprefix(PREFIX)
        is_unknown = name != given and name not in NAMES
        if is_unknown and (near := get_close_matches(name, meanings, cutoff=0.65)):
            raise ImproperlyConfigured(f"there is no {given}. Did you mean {meanings[near[0]]}?")


def data_folder() -> Path:
    default = ASSETS / "data" if IN_CHECKOUT else platformdirs.user_data_path("chipout", False)
    folder = Path(os.environ.get("CHIPOUT_DATA") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be made ({error.strerror}). "
            "Set CHIPOUT_DATA to a folder that can be written to."
        ) from error
    if not os.access(folder, os.R_OK | os.W_OK):
        raise ImproperlyConfigured(f"this user cannot write to {folder}. Check CHIPOUT_DATA.")
    return folder


def secret_key(folder: Path, *, must_be_strong: bool) -> str:
    if key := os.environ.get("CHIPOUT_SECRET_KEY"):
        if must_be_strong and (len(key) < SHORTEST_KEY or len(set(key)) < FEWEST_KINDS):
            raise ImproperlyConfigured(
                f"on a public site, CHIPOUT_SECRET_KEY needs {SHORTEST_KEY} random characters "
                "or more. `openssl rand -hex 32` makes one."
            )
        return key
    if os.environ.get("DATABASE_URL"):
        raise ImproperlyConfigured(
            "set CHIPOUT_SECRET_KEY as well as DATABASE_URL: every server must share one key."
        )
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(SHORTEST_KEY))
        key = path.read_text(encoding="ascii", errors="ignore").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the key {path} cannot be made or read ({error.strerror}). Check CHIPOUT_DATA."
        ) from error
    if not key:
        raise ImproperlyConfigured(f"the key {path} is empty. Delete it, and a new one is made.")
    return key


def _write_once(path: Path, text: str) -> None:
    """Make a private file whole or not at all. Of two first starts, one wins."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w", encoding="ascii") as file:
        file.write(text)
    with suppress(FileExistsError):
        try:
            os.link(draft, path)
        except PermissionError:  # a drive without hard links
            Path(draft).rename(path)
    Path(draft).unlink(missing_ok=True)


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        return _postgresql(url)
    return {
        "ENGINE": "league.config.sqlite",
        "NAME": folder / "chipout.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails, rather than waits, when it meets another writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    with suppress(ValueError):
        found = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL should look like postgres://user:password@host/name."
        )
    if find_spec("psycopg") is None:
        raise ImproperlyConfigured('DATABASE_URL needs its driver: pip install "psycopg[binary]".')
    found.setdefault("OPTIONS", {}).setdefault("connect_timeout", CONNECT_SECONDS)
    return found


def site_url() -> str:
    """Return the public address with no closing slash, or "" if the host has not set one."""
    url = os.environ.get("CHIPOUT_URL", "").strip().rstrip("/").lower()
    if url and not SITE.fullmatch(url):
        raise ImproperlyConfigured(
            f"CHIPOUT_URL is {url!r}, but should be like https://league.example.org, with no path."
        )
    return url


def mail_server() -> SplitResult:
    """Return CHIPOUT_SMTP_URL in parts. It has no host name if the site sends no e-mail."""
    url = os.environ.get("CHIPOUT_SMTP_URL", "").strip()
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in ("smtp", "smtps") and parts.hostname and parts.port != 0):
            return parts
    raise ImproperlyConfigured("CHIPOUT_SMTP_URL should look like smtp://user:password@host:587.")


def mail_sender(server: SplitResult) -> str:
    sender = os.environ.get("CHIPOUT_MAIL_FROM", "").strip() or unquote(server.username or "")
    if server.hostname and "@" not in sender:
        raise ImproperlyConfigured("set CHIPOUT_MAIL_FROM to the address that e-mail comes from.")
    return sender
