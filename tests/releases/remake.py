"""Writes this release's files, which every later one must open: python -m tests.releases.remake

Run it once the release's migrations are final. An earlier release's folder is never remade.
"""

import gzip
import io
import os
import sys
import tempfile
from pathlib import Path

import django

from league import __version__

HERE = Path(__file__).parent
SECRET_KEY = "the-key-of-a-made-up-site-in-the-tests-and-of-nowhere-else"
SESSION_KEY = "homecaptainsphone0123456789abcde"
LINK_SECRET = "the-away-captains-link"
PDF = b"%PDF-1.4 made up"
MOVES = """\
game: fives-and-threes
players: Ann Ash, Eve Elm
deal: 3

Ann Ash holds 6-6 3-0 2-1
Eve Elm holds 6-3 5-5 4-4
Ann Ash 6-6
Eve Elm 6-3
Ann Ash 3-0 on 3
Eve Elm knock

hand
Ann Ash holds 5-0 6-2 1-1
Eve Elm holds 5-5 2-0 6-5
Eve Elm 5-5
Ann Ash 5-0
Eve Elm 2-0
Ann Ash 6-2
Eve Elm 6-5 on 6
"""


def main():
    if (HERE / __version__).exists():
        sys.exit(f"{__version__} has its files already. Raise the version in league/__init__.py.")
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ["DJANGO_SETTINGS_MODULE"] = "league.config.settings"
        os.environ |= {"CHIPOUT_DATA": data, "CHIPOUT_SECRET_KEY": SECRET_KEY}
        django.setup()
        write_files(HERE / __version__, Path(data) / "backup")


def write_files(folder, draft):
    from django.core.management import call_command

    from league.transfer.backups import write_every_row
    from scoring import read_log, write_log
    from tests.releases.site import build_site
    from tests.transfer.files import file_of

    call_command("migrate", verbosity=0)
    league = build_site()
    call_command("backup", draft, stdout=io.StringIO())
    folder.mkdir()
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress(draft.read_bytes()))
    with (folder / "backup.zip").open("wb") as out:
        write_every_row(out)
    (folder / "league.zip").write_bytes(file_of(league).read())
    (folder / "leg.dom").write_text(write_log(read_log(MOVES)), encoding="utf-8")
    print(f"Wrote {folder}.")


if __name__ == "__main__":
    main()
