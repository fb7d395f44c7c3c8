from argparse import ArgumentTypeError
from typing import Any

from django.core.management import CommandParser

from league.access.actors import HOST
from league.common.commands import ChipoutCommand
from league.seasons.presets import PRESETS
from league.seasons.tie_breaks import DEFAULT_TIE_BREAKS, TIE_BREAKS
from league.sheets.findings import Choices, gathered
from league.sheets.management.arguments import day, read_file, text
from league.sheets.match.names import NEW, team_question
from league.sheets.operations import Job, import_file
from league.sheets.parse.headings import Kind

STATUS_WIDTH = 50


class Command(ChipoutCommand):
    help = "Import results, fixtures, teams, squads, cards or totals: all of a file, or none."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help="CSV, TSV, text, .xlsx, .xls or .ods")
        add("--league", required=True, type=text, help="a name or slug; made if it is new")
        add("--season", required=True, type=text, help="a name or slug; made if it is new")
        add("--division", type=text, help="default: the division that each row's teams are in")
        add("--points", type=_points, metavar="W,D,L", help="a new season has 2,1,0")
        add("--per-game", type=int, metavar="N", help="points for each game won")
        add("--close-loss", type=int, metavar="N", help="points for losing by one game")
        ties = f"from {', '.join(TIE_BREAKS)}; a new season has {','.join(DEFAULT_TIE_BREAKS)}"
        add("--tie-breaks", type=_tie_breaks, metavar="RULE,...", help=ties)
        cards = f"a preset's games, points and tie-breaks: {', '.join(PRESETS)}"
        add("--card", choices=list(PRESETS), metavar="PRESET", help=cards)
        teams: dict[str, Any] = {"action": "append", "default": [], "type": text, "metavar": "TEAM"}
        add("--withdrawn", **teams, help="strike out this team's results; may be repeated")
        add("--new-team", **teams, help="this name only looks like a slip")
        add("--adjustments", metavar="FILE", help="team,points,reason and an optional table")
        kinds = [kind.value for kind in Kind if kind != Kind.NOTHING]
        add("--holds", choices=kinds, help="what a file of one sheet holds, if it does not say")
        add("--up-to", type=day, metavar="DATE", help="the last night that totals cover")
        reply = "answer a question that an error gave the code of; may be repeated"
        add("--answer", action="append", type=_answer, metavar="CODE=ANSWER", help=reply)
        add("--dry-run", action="store_true", help="say what would change, and save nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        points = {k: options[k] for k in ("per_game", "close_loss") if options[k] is not None}
        adjustments = options["adjustments"]
        choices = Choices(
            kinds={"": options["holds"]} if options["holds"] else {},
            lasting={team_question(name): NEW for name in options["new_team"]},
            up_to=str(options["up_to"] or ""),
            by_code=dict(options["answer"] or ()),
        )
        job = Job(
            read_file(options["file"]),
            options["league"],
            options["season"],
            options["division"],
            choices,
            None if adjustments is None else read_file(adjustments),
            options["withdrawn"],
            options["card"] and PRESETS[options["card"]].rulebook,
            points | (options["points"] or {}),
            options["tie_breaks"],
        )
        try:
            self._show("Reading…")
            done = import_file(job, self._progress, dry_run=options["dry_run"], by=HOST)
        finally:
            self._show("")
        for warning in sorted(set(done.plan.findings.warnings)):
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        self.stdout.write("\n".join(done.plan.summary()))
        for place, what in gathered(done.plan.findings.left_out):
            self.stdout.write(f"Left out: {what} ({place}).")
        for comparison in done.comparisons:
            self.stdout.write(f"{comparison.title}: {comparison.verdict}")
            for difference in comparison.differences:
                self.stdout.write("  {}: {} {}".format(*difference))
        if options["dry_run"]:
            self.stdout.write("That was a dry run: nothing was saved.")

    def _progress(self, done: int, total: int) -> None:
        self._show(f"Importing… {done:,} of {total:,} results")

    def _show(self, status: str) -> None:
        """On one line of a terminal, each over the last. A log gets none of it."""
        if self.stderr.isatty():
            self.stderr.write(f"\r{status:<{STATUS_WIDTH}}\r", style_func=str, ending="")
            self.stderr.flush()


def _points(given: str) -> dict[str, int]:
    try:
        return dict(zip(("win", "draw", "loss"), map(int, given.split(",")), strict=True))
    except ValueError:
        wanted = "the points for a win, a draw and a loss, like 2,1,0"
        raise ArgumentTypeError(f'"{given}" is not {wanted}') from None


def _tie_breaks(given: str) -> tuple[str, ...]:
    return tuple(filter(None, (rule.strip().lower() for rule in given.split(","))))


def _answer(given: str) -> tuple[str, str]:
    code, equals, answer = text(given).partition("=")
    if not equals:
        raise ArgumentTypeError(f'"{code}" is not a code and an answer, like 3fa2c19b=leave')
    return code, answer
