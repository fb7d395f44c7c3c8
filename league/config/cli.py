"""The entry point of `chipout` and `manage.py`."""

import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

import league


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
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_usage())
    elif sys.argv[1:] in (["version"], ["--version"]):
        print(f"Chipout {league.__version__}")
    else:
        _run_command()


def _run_command() -> None:
    try:
        execute_from_command_line()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. What is unwritten must not fail again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _usage() -> str:
    """List our own commands. Django's still work, but would bury them."""
    django.setup()
    commands = {name: app for name, app in get_commands().items() if app.startswith("league.")}
    lines = [
        f"  {name:<15} {load_command_class(app, name).help}"
        for name, app in sorted(commands.items())
    ]
    return "\n".join(["Commands:", *lines, "", "Add --help to one for its options."])
