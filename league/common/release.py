"""A digest of the code, templates and static files, which changes with every release."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.template import engines

import league
import scoring


@cache
def release() -> str:
    """A digest of the code, so that no page cached before an upgrade is shown after it."""
    folders = [
        *(Path(str(package.__file__)).parent for package in (league, scoring)),
        *map(Path, engines["django"].template_dirs),
        *settings.STATICFILES_DIRS,
    ]
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".py", ".html", ".css", ".js", ".svg"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
