"""Brings a season's matches into line with a sheet's rows."""

import datetime as dt
from collections import defaultdict

from django.db.models import Exists, OuterRef

from league.cards.models import Card, CardEntry, CardGame, Score
from league.cards.operations import record_result
from league.cards.totals import totals_of
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.fixtures.operations import add_match, move_match
from league.seasons.models import Competition
from league.sheets.clashes import report_clashes
from league.sheets.findings import Findings
from league.sheets.listings import Listings, Pairing, agree, combined, shown
from league.sheets.meetings import Meeting, identify
from league.sheets.reading.results import ResultRow
from league.sheets.roster import Roster
from scoring.match import StatedScore


class MatchWriter:
    def __init__(self, roster: Roster, findings: Findings) -> None:
        self.entrants, self.report, self.by = roster.entrants, roster.report, roster.by
        self.findings = findings
        self.known: dict[Pairing, list[Meeting]] = defaultdict(list)
        self.matches: dict[tuple[Pairing, int], Match] = {}
        self.unsent: set[int] = set()

    def write(self, listings: Listings) -> None:
        for division in {self.entrants[home].competition for home, _ in listings}:
            self._load(division)
        # With its bad rows left out, a whole season's sheet would raise doubts that it settles.
        doubts = Findings(self.findings.source) if self.findings.faults else self.findings
        identified = list(identify(listings, self.known, doubts))
        report_clashes(identified, self.known, doubts)
        for row, meeting in identified:
            with self.findings.at(row.line):
                if meeting is None:
                    self._add(row)
                else:
                    self._update(row, meeting)

    def _load(self, division: Competition) -> None:
        scores: dict[int, dict[str, StatedScore]] = defaultdict(dict)
        for score in Score.objects.filter(card__match__competition=division).order_by("pk"):
            legs = tuple(score.legs) if score.legs else None
            scores[score.card_id][score.section] = StatedScore((score.home, score.away), legs)
        cards = _captains_cards(division)
        keys = {entrant.pk: key for key, entrant in self.entrants.items()}
        for match in division.matches.order_by("meeting"):
            pairing = keys[match.home_id], keys[match.away_id]
            match.home, match.away = (self.entrants[key] for key in pairing)
            card = cards.get(match.pk)
            if card and card.sent_at is None:
                card.match = match
                self.unsent.add(match.pk)
                scores[match.pk] = {
                    total.section.key: StatedScore(total.score.games, total.score.legs)
                    for total in totals_of(card)
                    if total.score.finished
                }
            self.matches[pairing, match.meeting] = match
            meeting = Meeting(match.meeting, match.date, scores[match.pk], card is not None)
            self.known[pairing].append(meeting)

    def _add(self, row: ResultRow) -> None:
        home, away = (self.entrants[key] for key in row.pairing)
        match = add_match(home, away, row.date, by=self.by)
        if row.scores:
            self._record(match, row, {})
        self.report.added["result" if row.scores else "fixture"] += 1

    def _update(self, row: ResultRow, meeting: Meeting) -> None:
        match = self.matches[row.pairing, meeting.number]
        old, changed = dict(meeting.scores), False
        if row.scores and meeting.on_card:
            self._check_against_card(row, meeting, match)
        elif changed := combined(old, row.scores) != old:
            new = self._record(match, row, old)
            if old:
                self.report.changes.append(f"Corrected {match} from {shown(old)} to {new}.")
            else:
                self.report.added["result"] += 1
        # An old fixture list still has the date on which a played match was first due.
        if row.date and row.date != match.date and (row.scores or not old):
            self.report.changes.append(
                f"Moved {match} from {_day(match.date)} to {_day(row.date)}."
            )
            move_match(match, row.date, by=self.by)
        elif not changed:
            self.report.unchanged += 1

    def _record(self, match: Match, row: ResultRow, old: dict[str, StatedScore]) -> str:
        scores = combined(old, row.scores)
        try:
            record_result(match, scores, by=self.by)
        except Refusal as refusal:
            raise Refusal(f"{shown(row.scores)} does not fit the card. {refusal}") from refusal
        if len(scores) < len(match.season.rulebook.format.sections):
            self.findings.warn(row.line, f"{row} has only part of its score. That part counts.")
        return shown(scores)

    def _check_against_card(self, row: ResultRow, meeting: Meeting, match: Match) -> None:
        if not (row.scores.keys() <= meeting.scores.keys() and agree(row.scores, meeting.scores)):
            theirs = f"says {shown(meeting.scores)}" if meeting.scores else "is being filled in"
            raise Refusal(
                f"{row} is {shown(row.scores)} here, but its card {theirs}, and an import never "
                "overwrites a card. Put the card right, or change or empty this row's score."
            )
        if match.pk in self.unsent:
            self.findings.warn(row.line, f"{row} will not count until its card is sent.")


def _captains_cards(division: Competition) -> dict[int, Card]:
    """The cards that a person has sent, or has put a score or a game on."""
    cards = Card.objects.filter(match__competition=division)
    typed = CardEntry.objects.filter(card=OuterRef("pk"), author__isnull=False)
    games = CardGame.objects.filter(card=OuterRef("pk")).exclude(game__depth="")
    return (
        cards.filter(sent_by__isnull=False)
        | cards.filter(Exists(typed) | Exists(games), started=True)
    ).in_bulk()


def _day(date: dt.date | None) -> str:
    return f"{date:%a} {date.day} {date:%b %Y}" if date else "no date"
