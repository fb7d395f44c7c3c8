"""Plans the changes that a file's rows make to a season's matches and their cards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from league.cards import match_score, totals
from league.cards.bulk import Result
from league.cards.models import Card, CardEntry
from league.cards.operations import check_given_legs
from league.cards.scoreline import scoreline_of
from league.cards.typed_scores import UNSAID
from league.common.errors import Refusal, sentence
from league.fixtures.models import Match
from league.fixtures.operations import to_todays_pub
from league.fixtures.values import day_and_year
from league.seasons.models import Competition
from league.seasons.presets import WHOLE_MATCH
from league.seasons.rulebook import sections_in
from league.sheets.findings import Findings, Misfit, Question
from league.sheets.match import meetings
from league.sheets.match.games import GamePlanner
from league.sheets.match.meetings import Assignment, agree, combined, conflict, shown
from league.sheets.match.names import Mention
from league.sheets.match.plan import Meeting
from league.sheets.match.roster import Roster, pub_key
from league.sheets.parse.blocks import Block
from league.sheets.parse.headings import Kind, vocabulary_of
from league.sheets.parse.rows import MatchRow, Scores
from league.tables.results import NO_SCORES
from scoring import ScoringError
from scoring.match import StatedScore
from scoring.words import listed, quoted

MOST_SKIPPED = 6  # meetings, by a row that gives its number
OTHER_SIDE = {"home": "away", "away": "home"}


class MatchPlanner:
    """Takes a file's lists of matches in turn, and then looks for rows that have gone."""

    def __init__(self, roster: Roster) -> None:
        self.plan, self.roster, self.games = roster.plan, roster, GamePlanner(roster)
        self.today = self.plan.season.league.today()
        self.results: dict[object, Result] = {}

    def add(self, blocks: Sequence[Block]) -> None:
        """Plan for some blocks of one sheet, as one list for each division."""
        sheet, are_cards, listings = blocks[0].sheet, blocks[0].kind == Kind.CARDS, {}
        findings = self.plan.findings = self.plan.findings.on(sheet.source, sheet.name)
        for division, rows in self._by_division(blocks).items():
            with findings.at(0):
                if are_cards and not division.rulebook.format.games:
                    raise Misfit(f"{division} has no games on its card. Set them in its rules.")
                fitted = self._on_card(_as_cards(rows) if are_cards else rows, division)
                turned = self._right_way_round(list(fitted), division)
                listings[division] = meetings.list_matches(list(turned), findings)
        # With its bad rows left out, a whole season's sheet would raise doubts that it settles.
        doubts = Findings() if findings.is_blocked else findings
        for division, each in listings.items():
            self._add_numbered([row for rows in each.values() for row in rows], division)
            for row, met in Assignment(each, self.plan.meetings[division], doubts).pairs():
                with findings.at(row.line):
                    is_changed = self._take(row, met := met or self._add_match(row, division))
                    self.plan.unchanged += met.match.pk > 0 and not is_changed

    def finish(self) -> None:
        plan = self.plan
        unplayed = (one.match for one in plan.every_meeting() if not one.scores)
        plan.added.update("fixture" for match in unplayed if match.pk < 0 and not match.revision)
        if part := [one for one in plan.every_meeting() if one.result and not one.result.is_whole]:
            more = f", as do {len(part) - 1:,} more" if part[1:] else ""
            plan.findings.warn(0, f"{part[0].match} has only part of its score{more}. It counts.")
        for gone in () if plan.findings.is_blocked else meetings.removals(plan):
            met = gone.met
            plan.changes.append(f"Removed {gone}.")
            if rest := {key: score for key, score in met.scores.items() if key not in gone.scores}:
                self._state(met, rest, "")
            elif gone.with_match:
                self._drop(met)
            else:
                met.set_scoreline(NO_SCORES)
                plan.dropped_cards.append(met.match)
                if met.row:
                    self._move(met.row, met)

    # From the sheet's terms to the season's

    def _by_division(self, blocks: Sequence[Block]) -> dict[Competition, list[MatchRow]]:
        """Copies of the rows whose sides could be entered, with the names that the season has."""
        roster, rows = self.roster, [(row, one.division) for one in blocks for row in one.matches]
        spelt = roster.spelling([Mention(r.line, (r.home, r.away), r.date) for r, _ in rows])
        # A row of two new teams goes last, when other rows may have placed one of them.
        rows.sort(key=lambda pair: roster.entrants.keys().isdisjoint(pair[0].pairing))
        found = defaultdict(list)
        for row, usual in rows:
            with self.plan.findings.at(row.line):
                if all(names := (spelt(row.home), spelt(row.away))):
                    home, away = roster.place(row.line, names, row.division, usual)
                    if home == away:
                        raise Refusal(f"{home} cannot play itself. Correct one of the names.")
                    found[home.competition].append(replace(row, home=home.name, away=away.name))
        return {one: sorted(own, key=lambda row: row.line) for one, own in found.items()}

    def _on_card(self, rows: Sequence[MatchRow], division: Competition) -> Iterator[MatchRow]:
        """The rows that fit the division's card, with their scores by its sections."""
        card, sections = division.rulebook.format, self._sections(rows, division)
        if not division.of_players:
            self.games.sign_players(rows)
        for row in rows:
            with self.plan.findings.at(row.line):
                scores = {key: one for game, one in row.scores.items() if (key := sections[game])}
                try:
                    row.scores = {k: card.typed_score(s.games, s.legs) for k, s in scores.items()}
                except ScoringError as error:
                    raise Misfit(f"The score does not fit the card. {sentence(error)}") from error
                if row.games:
                    self.games.add_up(row, self._unsaved_match(row, division))
                if row.absent:
                    row.absent = self._who_was_absent(row, division)
                    row.scores = self._walkover(row.absent, division) | dict(row.scores)
                yield row

    def _sections(self, rows: Sequence[MatchRow], division: Competition) -> dict[str, str | None]:
        """The section for each game. A score beside others may have none, as it is their sum."""
        words = vocabulary_of(division.rulebook.format.sections)
        # The key of another division's section stands for its game.
        named = {one.key: words.game(one.name) for one in sections_in(self.roster.rulebooks)}
        games = sorted({game for row in rows for game in row.scores})
        found = {game: words.section(game) or words.section(named.get(game, "")) for game in games}
        is_sum = all(row.scores.keys() != {WHOLE_MATCH} for row in rows)
        if not all(found[game] or (game == WHOLE_MATCH and is_sum) for game in games):
            whose = division if division.rulebook_data else "the season"
            ours = _scores_named([one.key for one in words.sections])
            raise Misfit(
                f"The sheet has {_scores_named(games)}, but {whose} has {ours}. "
                "Change what its columns mean, or the season's rules."
            )
        return found

    def _who_was_absent(self, row: MatchRow, division: Competition) -> str:
        if row.absent != UNSAID:
            return row.absent
        known = self.plan.meetings[division][row.pairing]
        said = (one.scoreline.absent for one in known if row.date and one.date == row.date)
        missed = {"away": f"{row.away} did not turn up", "home": f"{row.home} did not turn up"}
        question = Question(
            f"absent:{row.key}",
            f"{row} is a walkover, but the sheet does not say for whom.",
            missed | {"both": "Neither turned up"},
            'Write "home w/o" or "away w/o" for the side that gets it.',
            assumed=next(filter(None, said), None),
        )
        return self.plan.findings.settle(row.line, question)

    def _walkover(self, absent: str, division: Competition) -> dict[str, StatedScore]:
        counting = self._result({}, absent, division).counting
        return {score["section"]: StatedScore((score["home"], score["away"])) for score in counting}

    def _result(self, scores: Scores, absent: str, division: Competition) -> Result:
        if (key := (*scores.items(), absent, division.pk)) not in self.results:
            if absent and scores and agree(scores, self._walkover(absent, division)):
                scores = {}  # so that it follows the league's rule, with that rule's legs
            try:
                self.results[key] = Result(division.rulebook, scores, absent)
            except Refusal as refusal:
                raise Misfit(f"The score does not fit the card. {refusal}") from refusal
        return self.results[key]

    # Matches

    def _right_way_round(self, rows: list[MatchRow], division: Competition) -> Iterator[MatchRow]:
        """A row with the date of an unlisted match the other way round is that match.

        The match is turned if only imports have written to it. Otherwise the row is.
        """
        known, claimed = self.plan.meetings[division], {(row.pairing, row.date) for row in rows}
        dated: dict[object, Meeting] = {(k, one.date): one for k in known for one in known[k]}
        for row in rows:
            own, back = (row.pairing, row.date), (row.pairing[::-1], row.date)
            if row.date and back in dated and not (row.meeting or own in dated or back in claimed):
                other = dated[back]
                is_fuller = row.games if other.card.has_games else row.is_played or not other.scores
                if not (other.card.is_disposable and is_fuller):
                    self.plan.findings.warn(row.line, f"{row} was played the other way round.")
                    yield _turned(row)
                    continue
                if self._is_same_match(row, other):
                    dated[own] = self._turn(other, row)
            yield row

    def _is_same_match(self, row: MatchRow, other: Meeting) -> bool:
        """With another score, it may be a second match on that night."""
        if not row.scores.keys() & other.scores or agree(row.scores, _mirrored(other.scores)):
            return True
        question = Question(
            f"turned:{other.match.pk}:{shown(row.scores)}",
            f"{row} is {shown(row.scores)} here, but {other.match} of that night is "
            f"{shown(other.scores)}.",
            {"same": "The same match: correct it", "another": "Another match: keep both"},
            "If they met twice, list both matches.",
            lasts=False,
        )
        if (answer := self.plan.findings.ask(row.line, question)) == "another":
            self.plan.kept.add(other)
        return answer == "same"

    def _turn(self, old: Meeting, row: MatchRow) -> Meeting:
        """It takes a new id, so that a phone cannot send in entries for the sides as they were."""
        was, absent = old.match, old.scoreline.absent
        self._drop(old)
        new = self._add_match(row, was.competition)
        new.match.date, new.match.planned_for = was.date, was.planned_for
        new.match.uid, new.match.revision = was.uid, was.revision + 1
        if old.scores:
            self._state(new, _mirrored(old.scores), OTHER_SIDE.get(absent, absent))
        self.plan.changes.append(f"Swapped home and away: {was} is now {new.match}.")
        return new

    def _drop(self, met: Meeting) -> None:
        if met.match.pk > 0:
            self.plan.edited.pop(met.match, None)
            self.plan.dropped_matches.append(met.match)
        else:
            self.plan.new[Match].remove(met.match)
        fellows = self.plan.meetings[met.match.competition][met.pairing]
        fellows.remove(met)
        for number, later in enumerate(fellows, 1):
            self.plan.change(later.match, meeting=number)

    def _unsaved_match(self, row: MatchRow, division: Competition) -> Match:
        home, away = (self.roster.entrants[key][division] for key in row.pairing)
        return Match(competition=division, home=home, away=away, venue_id=division.venue_id)

    def _add_match(self, row: MatchRow, division: Competition) -> Meeting:
        match = self._unsaved_match(row, division)
        fellows = self.plan.meetings[division][row.pairing]
        match.meeting = fellows[-1].match.meeting + 1 if fellows else 1
        match.date, match.planned_for = (None, row.date) if self._is_off(row) else (row.date, None)
        if row.venue and (team := match.home.team):
            if team.pub is None:
                self.roster.give_pub(team, self.roster.pub(row.venue))
            elif (pub := self.roster.pubs.get(pub_key(row.venue))) and pub != team.pub:
                match.venue = pub
        fellows.append(Meeting(self.plan.add(match)))
        return fellows[-1]

    def _add_numbered(self, rows: Sequence[MatchRow], division: Competition) -> None:
        """Add each meeting that a row gives the number of, and any before it as fixtures."""
        for row in sorted(rows, key=lambda row: row.meeting or 0):
            number, count = row.meeting or 0, len(self.plan.meetings[division][row.pairing])
            if number - count > MOST_SKIPPED:
                cure = "Correct the number, or list the earlier meetings"
                doubt = f"{row} is meeting {number}, but the next with {row.home} at home is"
                self.plan.findings.fault(row.line, f"{doubt} {count + 1}. {cure}.")
                continue
            for each in range(count + 1, number + 1):
                self._add_match(row if each == number else replace(row, date=None), division)

    def _is_off(self, row: MatchRow) -> bool:
        """Its night has gone, so it needs a new date, and nobody should be chased for its card."""
        return bool(row.postponed and row.date and row.date < self.today)

    def _move(self, row: MatchRow, met: Meeting) -> bool:
        match, date = met.match, met.match.date
        if self._is_off(row):
            date = None if row.date == date and not (met.scores or met.card.by_hand) else date
        # An old fixture list still has the date on which a match was first due.
        elif row.scores or not (met.scores or row.date == match.planned_for):
            date = row.date or date
        if date == match.date:
            return False
        first = match.planned_for or match.date
        was = f" from {day_and_year(match.date)}" if match.date else ""
        words = f"Moved {match}{was} to {day_and_year(date)}." if date else f"Postponed {match}."
        planned = None if date == first else first
        pub = {} if row.scores or met.scores else to_todays_pub(match, date)
        return self.plan.change(match, words, date=date, planned_for=planned, **pub)

    # Results

    def _take(self, row: MatchRow, met: Meeting) -> bool:
        """False if the row changes nothing."""
        findings, met.row = self.plan.findings, row
        for section in row.scores:
            sheet, first = met.given.setdefault(section, (findings.sheet, row))
            if first is not row and (words := conflict(row, first, f" of {quoted(sheet)}")):
                raise Refusal(words)
        if met.card.by_hand and row.is_played and not self._may_overwrite(row, met):
            return False
        return self._record(row, met) | self._move(row, met)

    def _may_overwrite(self, row: MatchRow, met: Meeting) -> bool:
        """A card that a person entered is changed only when the secretary says so."""
        is_locked = met.card.has_games or not met.card.status
        same = row.scores.keys() <= met.scores.keys() and agree(row.scores, met.scores)
        if same and row.absent in ("", met.scoreline.absent):
            return bool(row.games) and not is_locked
        theirs = f"says {shown(met.scores)}" if met.scores else "is being filled in, or is not sent"
        ours = (shown(row.scores) or "unfinished") + " (a walkover)" * bool(row.absent)
        options = {"keep": "Keep the card, and leave this row out"}
        question = Question(
            f"card:{met.match.pk}:{ours}:{theirs}",
            f"{row} is {ours} here, but its card {theirs}.",
            options if is_locked else options | {"overwrite": f"Change the card to {ours}"},
            "Put the card right, or change or empty this row's score.",
            lasts=False,
        )
        return self.plan.findings.settle(row.line, question) == "overwrite"

    def _record(self, row: MatchRow, met: Meeting) -> bool:
        """Put a row's score and games on the meeting's card. False if it has them already."""
        old, absent, plan = met.scores, met.scoreline.absent, self.plan
        scores = combined(old, row.scores)
        # A sheet that gives a walkover's score without marking it does not take the mark away.
        is_new = bool(row.scores) and (scores != old or row.absent not in ("", absent))
        if is_new and absent != row.absent:
            scores, absent = dict(row.scores), row.absent
        has_new_games = bool(row.games) and self.games.fill_in(row, met)
        if not (is_new or has_new_games):
            return False
        if not scores:
            raise Refusal(f"{row} lacks some games. List them all, or import its result first.")
        self._state(met, scores, absent, is_new=is_new)
        if is_new and old.keys() & row.scores:
            new = shown(scores) + ", a walkover" * bool(absent)
            plan.changes.append(f"Corrected {met.match} from {shown(old)} to {new}.")
        elif is_new:
            plan.added["result"] += 1
        return True

    def _state(self, met: Meeting, scores: Scores, absent: str, *, is_new: bool = True) -> None:
        """Give the meeting this result, which must fit its card, its handicaps and its games."""
        match = met.match
        met.result = result = self._result(scores, absent, match.competition)
        if not absent and match.competition.starts:
            check_given_legs(Card(match=match), self.games.lines[match.pk], scores)
        if met.games or met.card.has_games:
            lines = met.lines or self.games.lines[match.pk]
            sums = totals.add_up(match.rulebook, lines, [CardEntry(payload=result.payload)])
            if clashes := [words for total in sums for words in total.contradictions]:
                raise Refusal(f"{match} does not fit its games. {clashes[0].partition('. ')[0]}.")
        met.is_restated |= is_new
        met.set_scoreline(scoreline_of(result.counting))


def _as_cards(rows: Sequence[MatchRow]) -> list[MatchRow]:
    """One row for each card, with all its games, wherever on the sheet they were."""
    cards: dict[object, MatchRow] = {}
    for row in rows:
        if (card := cards.setdefault((row.pairing, row.date, row.meeting), row)) is not row:
            card.games += row.games
    return list(cards.values())


def _scores_named(sections: Sequence[str]) -> str:
    return "one score a match" if WHOLE_MATCH in sections else f"scores for {listed(sections)}"


def _mirrored(scores: Scores) -> dict[str, StatedScore]:
    return match_score.from_payload(match_score.mirrored(match_score.to_payload(scores)))


def _turned(row: MatchRow) -> MatchRow:
    """The same match, with home and away changed over."""
    games = []
    for game in row.games:
        winner = None if game.winner is None else 1 - game.winner
        score = game.score and game.score[::-1]
        games.append(replace(game, players=game.players[::-1], winner=winner, score=score))
    absent, scores = OTHER_SIDE.get(row.absent, row.absent), _mirrored(row.scores)
    return replace(row, home=row.away, away=row.home, scores=scores, absent=absent, games=(*games,))
