"""The `standings` command, which prints a table."""

from typing import Any

from django.core.management import CommandParser

from league.clubs.models import League
from league.common.commands import ChipoutCommand
from league.common.names import pick
from league.tables.exports import WRITERS
from league.tables.results import read_season
from league.tables.standings import standings


class Command(ChipoutCommand):
    help = "Print a season's table."
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--league", required=True, help="the league's name or slug")
        parser.add_argument("--season", required=True, help="the season's name or slug")
        parser.add_argument("--division", help="one division; default: all of them")
        parser.add_argument("--table", help="such as darts or crib; default: the main table")
        parser.add_argument("--format", choices=list(WRITERS), default="text")

    def handle(self, *args: Any, **options: Any) -> None:
        league = pick(League.objects.all(), options["league"], "league")
        season = pick(league.seasons.all(), options["season"], "season")
        results = read_season(season)
        found = results.tables_called(options["table"])
        if options["division"] is not None:
            division = pick(results.divisions, options["division"], "division")
            found = [(division, division.table(options["table"]))]
        elif not found:
            results.rulebooks[0].table(options["table"])  # refuses, and lists the tables
        tables = [standings(results, division, table) for division, table in found]
        self.stdout.write(WRITERS[options["format"]](tables))
