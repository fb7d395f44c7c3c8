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
        parser.add_argument("--table", help="darts, doms or overall; default: the main table")
        parser.add_argument("--format", choices=list(WRITERS), default="text")

    def handle(self, *args: Any, **options: Any) -> None:
        league = pick(League.objects.all(), options["league"], "league")
        season = pick(league.seasons.all(), options["season"], "season")
        table = season.rulebook.table(options["table"])
        results = read_season(season)
        divisions = results.divisions
        if options["division"] is not None:
            divisions = [pick(divisions, options["division"], "division")]
        tables = [standings(results, division, table) for division in divisions]
        self.stdout.write(WRITERS[options["format"]](tables))
