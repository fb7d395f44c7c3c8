"""The `load_league` command, which adds a league from its file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from league.access.actors import HOST
from league.common.commands import ChipoutCommand
from league.common.errors import Refusal
from league.transfer.league_file import NameTaken, load_league


class Command(ChipoutCommand):
    help = "Add a whole league from a file that its secretary downloaded, or export_league wrote."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", default="", help="a new name for the league")

    def handle(self, *args: Any, file: Path, name: str, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                league = load_league(source, name, by=HOST)
        except OSError as error:
            raise Refusal(f"{file} cannot be read: {error.strerror}.") from error
        except NameTaken as taken:
            raise Refusal(f"{taken} Use --name.") from taken
        self.stdout.write(f"Loaded {league}.")
        self.stderr.write(
            f"For its secretary's link, run: invite --league {league.slug} --secretary", str
        )
