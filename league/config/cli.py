"""The entry point of `chipout` and `manage.py`."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a piped table in its legacy code page, and fail on some names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        from django.conf import settings

        settings.INSTALLED_APPS  # noqa: B018 - Django would hide a bad setting behind "Unknown command"
    except ImproperlyConfigured as error:
        sys.exit(f"Chipout cannot start: {error}")
    execute_from_command_line()
