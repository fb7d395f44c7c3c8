from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from league.access.actors import HOST
from league.common.commands import ChipoutCommand
from league.common.errors import Refusal
from league.seasons.presets import PRESETS
from league.seasons.tie_breaks import DEFAULT_TIE_BREAKS, TIE_BREAKS
from league.sheets.operations import ResultsImport, import_results
from league.sheets.reading.rows import MOST_BYTES, File
from league.sheets.rules import RuleChanges


class Command(ChipoutCommand):
    help = "Import a season's results from a CSV or text file: all of them, or none."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help="date,home,away,home_score,away_score or date,home,away,darts,doms")
        add("--league", required=True, type=_text, help="a name or slug; made if it is new")
        add("--season", required=True, type=_text, help="a name or slug; made if it is new")
        add("--division", type=_text, help="default: the division that each row's teams are in")
        add("--points", type=_points, metavar="W,D,L", help="a new season has 2,1,0")
        add("--per-game", type=int, metavar="N", help="points for each game won")
        add("--close-loss", type=int, metavar="N", help="points for losing by one game")
        add(
            "--tie-breaks",
            type=_tie_breaks,
            metavar="RULE,...",
            help=f"from {', '.join(TIE_BREAKS)}; a new season has {','.join(DEFAULT_TIE_BREAKS)}",
        )
        add(
            "--card",
            choices=list(PRESETS),
            metavar="PRESET",
            help=f"the games of a match night, for captains to score: {', '.join(PRESETS)}",
        )
        teams: dict[str, Any] = {"action": "append", "default": [], "type": _text}
        add(
            "--withdrawn",
            **teams,
            metavar="TEAM",
            help="expunge this team's results; may be repeated",
        )
        add("--new-team", **teams, metavar="TEAM", help="this name only looks like a slip")
        add("--adjustments", metavar="FILE", help="team,points,reason and an optional table")
        add("--dry-run", action="store_true", help="say what would change, and save nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        extras = {key: options[key] for key in ("per_game", "close_loss")}
        points = {key: value for key, value in extras.items() if value is not None}
        adjustments = options["adjustments"]
        job = ResultsImport(
            _read(options["file"]),
            options["league"],
            options["season"],
            options["division"],
            RuleChanges(points | (options["points"] or {}), options["tie_breaks"], options["card"]),
            None if adjustments is None else _read(adjustments),
            options["withdrawn"],
            options["new_team"],
        )
        report = import_results(job, dry_run=options["dry_run"], by=HOST)
        for warning in report.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        for line in report.summary():
            self.stdout.write(line)
        if options["dry_run"]:
            self.stdout.write("That was a dry run: nothing was saved.")


def _read(path: str) -> File:
    name = _text(path)
    try:
        with Path(path).open("rb") as stream:
            return File(
                Path(name).name, stream.read(MOST_BYTES + 1)
            )  # enough to tell it is too big
    except OSError as error:
        cause = "It is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise Refusal(f'"{name}" cannot be read. {cause}.') from error


def _text(argument: str) -> str:
    """Bytes that the terminal's encoding did not fit can be neither stored nor printed."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _points(text: str) -> dict[str, int]:
    try:
        return dict(zip(("win", "draw", "loss"), map(int, text.split(",")), strict=True))
    except ValueError:
        raise ArgumentTypeError(
            f'"{text}" is not the points for a win, a draw and a loss, like 2,1,0'
        ) from None


def _tie_breaks(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (rule.strip().lower() for rule in text.split(","))))
