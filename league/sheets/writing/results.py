"""Results and games, onto the cards of matches that have been identified."""

from functools import cached_property

from league.cards.bulk import Result, record_results
from league.cards.models import Card
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import Misfit, Question
from league.sheets.matching.listings import agree, combined, shown
from league.sheets.matching.meetings import Meeting
from league.sheets.parts import Part
from league.sheets.reading.kinds import Kind
from league.sheets.reading.matches import ResultRow, Scores
from league.sheets.reading.result_cells import scored_sections
from league.sheets.writing import cards
from league.sheets.writing.games import game_lines
from league.sheets.writing.known import KnownMatches
from league.sheets.writing.players import Squads
from league.sheets.writing.roster import Roster
from league.sheets.writing.season_terms import set_scores


class ResultWriter:
    def __init__(self, part: Part, roster: Roster, known: KnownMatches) -> None:
        self.roster, self.findings, self.known = roster, part.findings, known
        self.report, self.journal = roster.report, roster.journal
        self.rulebook = roster.season.rulebook
        sections = scored_sections(part.layout.columns) if part.kind == Kind.RESULTS else []
        self.one_section = len(sections) == 1 and WHOLE_MATCH not in sections
        self.is_blocked = False  # nothing will be saved, so slow work can be spared
        self.checked: dict[object, Result] = {}
        self.plain: list[tuple[Match, Result]] = []  # for matches with no card, to go in together

    @cached_property
    def squads(self) -> Squads:
        return Squads(self.roster, self.findings)

    @cached_property
    def games(self) -> dict[int, dict[int, cards.GameLine]]:
        return cards.games_on(self.roster.season)

    def save_batch(self) -> None:
        if self.plain:
            record_results(self.roster.season, self.plain, note=cards.IMPORTED, by=self.roster.by)
            self.journal.add_all(Card, (match.pk for match, _ in self.plain))
            self.plain = []

    def record(self, row: ResultRow, match: Match, meeting: Meeting) -> bool:
        """False if the row says nothing new."""
        was_absent = self.known.absent.get(match.pk, "")
        old = meeting.scores
        scores = combined(old, row.scores)
        # A sheet that gives a walkover's score without marking it does not take the mark away.
        restated = bool(row.scores) and (scores != old or row.absent not in ("", was_absent))
        if restated and was_absent != row.absent:
            scores = dict(row.scores)
        games = self._new_games(row, match)
        if not restated and not games:
            return False
        if row.games and not scores:
            raise Refusal(
                f"{row} has only some of its games, and no score yet. List them all, or import "
                "its result first."
            )
        if restated and old and match.pk in self.known.with_games and not (row.games or row.absent):
            raise Refusal(
                f"{row} is {shown(row.scores)} here, but the games on its card make it "
                f"{shown(old)}. Correct the games, or this row."
            )
        result = self._checked(row, scores) if restated else None
        if result and not games and match.pk not in self.known.with_card:
            self.plain.append((match, result))
        elif not (games and self.is_blocked):
            self._rewrite(match, result, games)
        if result and not result.is_whole and not self.one_section:
            self.findings.warn(row.line, f"{row} has only part of its score. That part counts.")
        if result and old.keys() & row.scores:
            new = shown(scores) + ", a walkover" * bool(row.absent)
            self.report.changes.append(f"Corrected {match} from {shown(old)} to {new}.")
        elif result:
            self.report.added["result"] += 1
        return True

    def _new_games(self, row: ResultRow, match: Match) -> dict[int, cards.GameLine]:
        if not row.games:
            return {}
        there, games = self.games.get(match.pk, {}), {}
        for number, game in game_lines(row, self.rulebook, self.squads).items():
            if (old := there.get(number)) is None or not old.result:
                self.report.added["game"] += 1
            elif old == game:
                continue
            else:
                self.report.changes.append(f"Corrected game {number} of {match}.")
            games[number] = game
        return games

    def _rewrite(
        self, match: Match, result: Result | None, games: dict[int, cards.GameLine]
    ) -> None:
        if match.pk is None:
            match.save()
            self.journal.add(match)
        before = cards.rewrite(match, result.payload if result else None, games, by=self.roster.by)
        if match.pk in self.known.with_card:
            self.journal.cards.append(before | {"imported": match.pk in self.known.imported})
        else:
            self.journal.add_all(Card, [match.pk])

    def _checked(self, row: ResultRow, scores: Scores) -> Result:
        key = (*scores.items(), row.absent)
        if key not in self.checked:
            if row.absent and agree(scores, set_scores(self.rulebook, row.absent)):
                scores = {}  # so that it follows the league's rule, with that rule's legs
            try:
                self.checked[key] = Result(self.rulebook, scores, row.absent)
            except Refusal as refusal:
                raise Misfit(f"The score does not fit the card. {refusal}") from refusal
        return self.checked[key]

    def may_overwrite(self, row: ResultRow, meeting: Meeting, match: Match) -> bool:
        """A card that a person entered is changed only when the secretary says so."""
        has_games, unsent = match.pk in self.known.with_games, match.pk in self.known.unsent
        same = row.scores.keys() <= meeting.scores.keys() and agree(row.scores, meeting.scores)
        if same and row.absent in ("", self.known.absent.get(match.pk)):
            if unsent:
                self.findings.warn(row.line, f"{row} will not count until its card is sent.")
            return bool(row.games) and not (has_games or unsent)
        theirs = f"says {shown(meeting.scores)}" if meeting.scores else "is being filled in"
        ours = (shown(row.scores) or "unfinished") + ", a walkover," * bool(row.absent)
        options = {"keep": "Keep the card, and leave this row out"}
        if not (has_games or unsent):
            options["overwrite"] = f"Change the card to {ours.rstrip(',')}"
        question = Question(
            f"card:{row.key}:{shown(meeting.scores)}",
            f"{row} is {ours} here, but its card {theirs}.",
            options,
            "Put the card right, or change or empty this row's score.",
        )
        return self.findings.ask(row.line, question) == "overwrite"
