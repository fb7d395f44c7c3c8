"""A sheet's matches in the season's own terms: its teams, its sections and its card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from league.cards.bulk import Result
from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.rulebook import Rulebook
from league.sheets.findings import Findings, Misfit, Question
from league.sheets.matching.near_misses import Mention
from league.sheets.parts import Part
from league.sheets.reading.kinds import Kind
from league.sheets.reading.matches import ResultRow
from league.sheets.reading.walkovers import UNKNOWN
from league.sheets.rulebooks import section_keys
from league.sheets.writing.games import numbered, scores_from
from league.sheets.writing.roster import Roster
from league.sheets.writing.spelling import spelling
from scoring.match import StatedScore


def in_season_terms(part: Part, roster: Roster) -> list[ResultRow]:
    """The rows that are safe to use, with their teams entered in their divisions."""
    rulebook, findings = roster.season.rulebook, part.findings
    with findings.at(0):
        if part.kind == Kind.CARDS and not rulebook.format.card:
            raise Misfit(f"{roster.season} has no games on its card. Set them in its rules first.")
        keys = section_keys(sorted({key for row in part.matches for key in row.scores}), rulebook)
        rows = []
        for row in _entered(list(_respelt(part.matches, roster, findings)), part, roster):
            row.scores = {keys[section]: score for section, score in row.scores.items()}
            if row.games:
                games = numbered(row, rulebook, findings)
                row.games = tuple(replace(game, number=at) for at, game in games.items())
                row.scores = scores_from(games, row, rulebook, findings)
            if not row.absent or _settle_walkover(row, rulebook, findings):
                rows.append(row)
        return sorted(rows, key=lambda row: row.line)
    return []


def _respelt(rows: Sequence[ResultRow], roster: Roster, findings: Findings) -> Iterator[ResultRow]:
    mentions = [Mention(row.line, (row.home, row.away), row.date) for row in rows]
    spelt = spelling(roster, mentions, findings)
    for row in rows:
        home, away = spelt(row.home), spelt(row.away)
        if home and name_key(home) == name_key(away):
            findings.fault(row.line, f"{home} cannot play itself. Correct one of the names.")
        elif home and away:
            yield replace(row, home=home, away=away)


def _entered(rows: list[ResultRow], part: Part, roster: Roster) -> Iterator[ResultRow]:
    # A row of two new teams goes last, when other rows may have placed one of them.
    for row in sorted(rows, key=lambda row: roster.entrants.keys().isdisjoint(row.pairing)):
        try:
            roster.place((row.home, row.away), row.division, part.division)
        except Refusal as refusal:
            part.findings.fault(row.line, str(refusal))
        else:
            yield row


def _settle_walkover(row: ResultRow, rulebook: Rulebook, findings: Findings) -> bool:
    """Find who was absent, and fill in the league's score for it. False while unanswered."""
    if row.absent == UNKNOWN:
        question = Question(
            f"absent:{row.key}",
            f"{row} is a walkover, but the sheet does not say for whom.",
            {
                "away": f"{row.away} did not turn up",
                "home": f"{row.home} did not turn up",
                "both": "Neither turned up",
            },
            'Write "home w/o" or "away w/o" for the side that gets it, or give the score: 5-4 w/o.',
        )
        row.absent = findings.ask(row.line, question) or ""
    if row.absent:
        row.scores = set_scores(rulebook, row.absent) | dict(row.scores)
    return bool(row.absent)


def set_scores(rulebook: Rulebook, absent: str) -> dict[str, StatedScore]:
    counting = Result(rulebook, {}, absent).counting
    return {score["section"]: StatedScore((score["home"], score["away"])) for score in counting}
