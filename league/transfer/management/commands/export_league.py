"""The `export_league` command, which writes a league's file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from league.access.actors import HOST
from league.clubs.models import League
from league.common.commands import ChipoutCommand
from league.common.names import pick
from league.transfer.backups import atomic_file, require_new
from league.transfer.league_file import download_league


class Command(ChipoutCommand):
    help = "Write a whole league to one file, which load_league reads."
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as league.zip")
        parser.add_argument("--league", required=True, help="the league's name or slug")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        league = pick(League.objects.all(), options["league"], "league")
        require_new(file)
        with atomic_file(file) as draft, draft.open("wb") as out:
            download_league(league, out, by=HOST)
        self.stdout.write(f"Wrote {league} to {file}.")
