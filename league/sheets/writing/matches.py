"""Brings a season's matches into line with a sheet's rows."""

import datetime as dt
from collections.abc import Callable
from typing import TypeAlias

from league.common.errors import Refusal
from league.fixtures.models import Match
from league.fixtures.operations import move_match
from league.fixtures.values import day_and_year
from league.sheets.findings import Findings
from league.sheets.matching.clashes import report_clashes
from league.sheets.matching.identifying import identify
from league.sheets.matching.listings import NUMBER_THEM, agree, list_matches, shown
from league.sheets.matching.meetings import Meeting
from league.sheets.parts import Part
from league.sheets.reading.matches import ResultRow
from league.sheets.writing.games import sign_everyone
from league.sheets.writing.known import KnownMatches
from league.sheets.writing.results import ResultWriter
from league.sheets.writing.roster import Roster, pub_key
from league.sheets.writing.season_terms import in_season_terms
from league.sheets.writing.teams import give_pub, pub_called
from scoring.words import quoted

Progress: TypeAlias = Callable[[int, int], None]  # matches done, and how many there are

BATCH = 500


class MatchWriter:
    def __init__(self, part: Part, roster: Roster) -> None:
        self.rows = in_season_terms(part, roster)
        self.roster, self.findings = roster, part.findings
        self.report, self.journal = roster.report, roster.journal
        self.known = KnownMatches(roster)
        self.results = ResultWriter(part, roster, self.known)
        self.new: list[Match] = []
        self.covered: dt.date | None = None
        self.numbers = {pairing: met[-1].number for pairing, met in self.known.meetings.items()}

    def write(self, progress: Progress) -> None:
        listings = list_matches(self.rows, self.findings)
        if any(row.games for row in self.rows):
            sign_everyone(self.rows, self.results.squads)
        # With its bad rows left out, a whole season's sheet would raise doubts that it settles.
        self.results.is_blocked = bool(self.findings.obstacles())
        doubts = Findings("") if self.results.is_blocked else self.findings
        identified = list(identify(listings, self.known.meetings, doubts))
        report_clashes(identified, self.known.meetings, doubts)
        for start in range(0, len(identified), BATCH):
            for row, meeting in identified[start : start + BATCH]:
                with self.findings.at(row.line):
                    self._write(row, meeting)
            self._save_batch()
            progress(min(start + BATCH, len(identified)), len(identified))
        if self.covered:
            self.findings.warn(
                0,
                f"Results up to {_day(self.covered)} do not move the table, as the totals that "
                "were carried forward count them already.",
            )

    def _save_batch(self) -> None:
        unsaved = Match.objects.bulk_create(match for match in self.new if match.pk is None)
        self.journal.add_all(Match, (match.pk for match in unsaved))
        self.results.save_batch()
        self.new = []

    def _write(self, row: ResultRow, meeting: Meeting | None) -> None:
        if meeting is None:
            match = self._new_match(row)
            self._check(row, match)
            if not self.results.record(row, match, Meeting(match.meeting)):
                self.report.added["fixture"] += 1
            return
        match = self.known.matches[row.pairing, meeting.number]
        self._check(row, match)
        if (
            meeting.on_card
            and (row.scores or row.games)
            and not self.results.may_overwrite(row, meeting, match)
        ):
            self.report.unchanged += 1
            return
        recorded = self.results.record(row, match, meeting)
        # An old fixture list still has the date on which a match was first due.
        is_stale = not row.scores and (meeting.scores or row.date == match.planned_for)
        if self._was_called_off(row):
            date = None if row.date == match.date and not meeting.is_begun else match.date
        else:
            date = row.date if row.date and not is_stale else match.date
        if date != match.date:
            self._move(match, date)
        else:
            self.report.unchanged += not recorded

    def _check(self, row: ResultRow, match: Match) -> None:
        """Against the file's other sheets, and against totals that stand for this match."""
        if not row.scores:
            return
        name = self.findings.sheet
        sheet, first = self.roster.stated.setdefault((row.pairing, match.meeting), (name, row))
        if first.scores.keys() & row.scores and not agree(first.scores, row.scores):
            raise Refusal(
                f"{row} is {shown(row.scores)} here, but {shown(first.scores)} on line "
                f"{first.line} of {quoted(sheet)}. Correct one or, if they are two matches, "
                f"{NUMBER_THEM}."
            )
        up_to, date = self.known.carried_to.get(match.home_id), row.date or match.date
        if up_to and date and date <= up_to and match.pk not in self.known.with_card:
            self.covered = max(up_to, self.covered or up_to)

    def _was_called_off(self, row: ResultRow) -> bool:
        """Its night has gone, so it needs a new date, and nobody should be chased for its card."""
        return bool(row.postponed and row.date and row.date < self.roster.season.league.today())

    def _new_match(self, row: ResultRow) -> Match:
        home, away = (self.roster.entrants[key] for key in row.pairing)
        number = self.numbers[row.pairing] = self.numbers.get(row.pairing, 0) + 1
        match = Match(
            competition=home.competition, home=home, away=away, meeting=number, date=row.date
        )
        if self._was_called_off(row):
            match.date, match.planned_for = None, row.date
        if row.venue:
            team, pub = self.roster.teams[row.pairing[0]], self.roster.pubs.get(pub_key(row.venue))
            if team.pub_id is None:
                give_pub(team, pub_called(row.venue, self.roster), self.roster)
            elif pub and pub.pk != team.pub_id:
                match.venue = pub
        self.new.append(match)
        return match

    def _move(self, match: Match, date: dt.date | None) -> None:
        change = f"Moved {match} from {_day(match.date)} to {_day(date)}."
        self.report.changes.append(change if date else f"Postponed {match}.")
        before = {"date": match.date, "planned_for": match.planned_for}
        move_match(match, date, by=self.roster.by)
        self.journal.note(match, **before)


def _day(date: dt.date | None) -> str:
    return day_and_year(date) if date else "no date"
