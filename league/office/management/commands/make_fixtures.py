from typing import Any

from django.core.management import CommandParser

from league.access.actors import HOST
from league.common.commands import ChipoutCommand
from league.fixtures.values import ROUNDS, Plan
from league.office.scheduling import describing, from_file
from league.seasons.presets import PRESETS, WHOLE_MATCH
from league.sheets.management.arguments import day, read_file, text
from league.sheets.rulebooks import scores_only
from league.sheets.teams import read_teams

WRITERS = {"text": from_file.as_text, "csv": from_file.as_csv}


class Command(ChipoutCommand):
    help = "Make or remake a season's fixtures from a list of teams. Played matches never change."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="TEAMS_FILE", help="team,venue with optional boards and division")
        add("--league", required=True, type=text, help="a name or slug; made if it is new")
        add("--season", required=True, type=text, help="a name or slug; made if it is new")
        add("--start", required=True, type=day, metavar="DATE", help="the first match night")
        add("--rounds", type=int, choices=ROUNDS, default=2, help="default: 2, home and away")
        skip = "a match night to leave free; may be repeated"
        add("--skip", type=day, action="append", default=[], metavar="DATE", help=skip)
        add("--afresh", action="store_true", help="do not keep the order of existing fixtures")
        card = f"a new season's games, for captains to score: {', '.join(PRESETS)}"
        add("--card", choices=list(PRESETS), metavar="PRESET", help=card)
        add("--format", choices=list(WRITERS), default="text")
        add("--dry-run", action="store_true", help="print the fixtures, and save nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        start, card = options["start"], options["card"]
        draft = from_file.fixtures_for(
            read_teams(read_file(options["file"]).data),
            options["league"],
            options["season"],
            PRESETS[card].rulebook if card else scores_only([WHOLE_MATCH]),
            Plan(start, options["rounds"], frozenset(options["skip"]), options["afresh"]),
            dry_run=options["dry_run"],
            by=HOST,
        )
        self.stdout.write(WRITERS[options["format"]](draft))
        remarks = [describing.summary(draft), *describing.notes(draft)]
        remarks += [
            f"Warning: --skip {date} changes nothing. Matches are on {start:%A}s from {start}."
            for date in options["skip"]
            if date < start or date.weekday() != start.weekday()
        ]
        if options["dry_run"]:
            remarks.append("That was a dry run: nothing was saved.")
        self.stderr.write("\n".join(remarks), str)
