"""Plans the changes that a file's rows make to a season's matches and their cards."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Exists, OuterRef

from league.cards import match_score, totals
from league.cards.bulk import Result
from league.cards.models import Absent, Card, CardGame, Photo, Score, Signature
from league.cards.operations import check_given_legs
from league.cards.typed_scores import UNSAID
from league.common.errors import Refusal, sentence
from league.common.tokens import digest
from league.fixtures.models import Match
from league.fixtures.values import day_and_year
from league.seasons.models import CarriedForward, Competition
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import Findings, Misfit, Question
from league.sheets.match.games import GamePlanner
from league.sheets.match.meetings import (
    NUMBER_THEM,
    Meeting,
    agree,
    combined,
    identify,
    list_matches,
    shown,
)
from league.sheets.match.names import Mention
from league.sheets.match.plan import CardChange, Plan, pub_key
from league.sheets.models import IMPORT_NOTES, imported_cards, matches_imported
from league.sheets.parse.blocks import Block
from league.sheets.parse.headings import Kind, Vocabulary, scored_games, vocabulary_of
from league.sheets.parse.rows import MatchRow, Pairing, Scores
from scoring import (
    ScoringError,
)
from scoring.match import StatedScore
from scoring.words import listed, quoted

MOST_ASKED_SINGLY = 8  # rows that have gone; any more are one question
OTHER_SIDE = {Absent.HOME.value: Absent.AWAY.value, Absent.AWAY.value: Absent.HOME.value}


@dataclass(slots=True, eq=False)
class Known:
    """A match of the season, as the plan has it so far."""

    match: Match
    pairing: Pairing
    scores: Scores = field(default_factory=dict)
    absent: str = ""
    has_card: bool = False
    has_lines: bool = False
    has_games: bool = False
    is_unsent: bool = False
    imported: bool = False  # an import had the last word on its card
    by_hand: bool = False  # a person had
    has_history: bool = False  # a person has signed its card, or added a photo
    row: MatchRow | None = None  # the last of this file's rows about it
    stated: tuple[str, MatchRow] | None = None  # the first to give a score, and its sheet
    sections_given: frozenset[str] = frozenset()  # those that this file has its score for

    def meeting(self) -> Meeting:
        match = self.match
        date = match.date or (None if self.scores else match.planned_for)
        return Meeting(match.meeting, date, self.scores, self.by_hand, match.planned_for)

    @property
    def is_disposable(self) -> bool:
        return not (self.by_hand or self.has_history)


class MatchPlanner:
    """Takes a file's lists of matches in turn, and then looks for rows that have gone."""

    def __init__(self, plan: Plan, words: Vocabulary, games: GamePlanner) -> None:
        self.plan, self.words, self.games = plan, words, games
        self.today = plan.season.league.today()
        self.known: dict[Pairing, list[Known]] = defaultdict(list)
        self.results: dict[object, Result] = {}
        self.turned: set[int] = set()
        self.is_one_game = False  # the list in hand gives only one game's scores
        self._read_season()

    def _read_season(self) -> None:
        season = self.plan.season
        entrants = {one.pk: (key, one) for key, one in self.plan.entrants.items()}
        by_id = {}
        for match in Match.objects.filter(competition__in=season.divisions()).order_by("meeting"):
            if not {match.home_id, match.away_id} <= entrants.keys():
                continue  # a player in two singles divisions is known by name only in the later
            home, match.home = entrants[match.home_id]
            away, match.away = entrants[match.away_id]
            match.competition = match.home.competition
            by_id[match.pk] = Known(match, (home, away))
            self.known[home, away].append(by_id[match.pk])
        cards = Card.objects.filter(match__competition__in=season.divisions())
        imported = set(imported_cards(season).values_list("pk", flat=True))
        own = {"card": OuterRef("pk")}
        lines, signed = CardGame.objects.filter(**own), Signature.objects.filter(**own)
        history = Exists(signed.exclude(note__in=IMPORT_NOTES)), Exists(Photo.objects.filter(**own))
        facts = Exists(lines), Exists(lines.exclude(game__depth="")), *history
        for pk, started, sent_at, *flags in cards.values_list("pk", "started", "sent_at", *facts):
            if one := by_id.get(pk):
                one.has_lines, one.has_games, one.has_history = flags[0], flags[1], any(flags[2:])
                one.has_card, one.imported = True, pk in imported
                one.is_unsent = started and not sent_at
                one.by_hand = started and not one.imported
        stored = Score.objects.filter(card__in=cards).order_by("pk")
        columns = "card", "section", "home", "away", "legs", "absent"
        for pk, section, home, away, legs, absent in stored.values_list(*columns):
            if one := by_id.get(pk):
                score = StatedScore((home, away), tuple(legs) if legs else None)
                one.scores, one.absent = {**one.scores, section: score}, absent
        unsent = self.games.read_lines(card__sent_at=None, card__started=True)
        for card in cards.filter(started=True, sent_at=None).prefetch_related("entries"):
            if one := by_id.get(card.pk):
                sums = totals.add_up(one.match.rulebook, unsent[card.pk], list(card.entries.all()))
                done = {total.section.key: total.score for total in sums if total.score.finished}
                one.scores = {key: StatedScore(s.games, s.legs) for key, s in done.items()}
        carried = CarriedForward.objects.filter(entrant__competition__season=season)
        self.carried_to = dict(carried.values_list("entrant", "up_to"))

    def add(self, blocks: Sequence[Block]) -> None:
        """Plan for some blocks of one sheet, as one list."""
        findings, rows = self.plan.turn_to(blocks[0]), []
        with findings.at(0):
            rows = sorted(self._in_season_terms(blocks), key=lambda row: row.line)
        listings = list_matches(rows, findings)
        # With its bad rows left out, a whole season's sheet would raise doubts that it settles.
        doubts = Findings() if findings.obstacles() else findings
        self._turn_swapped(listings, doubts)
        known = {pairing: [one.meeting() for one in some] for pairing, some in self.known.items()}
        headed = {game for block in blocks for game in scored_games(block.columns)}
        self.is_one_game = len(headed) == len({key for row in rows for key in row.scores}) == 1
        every = (one for some in self.known.values() for one in some)
        numbered = {(one.pairing, one.match.meeting): one for one in every}
        for row, meeting in list(identify(listings, known, doubts)):
            with findings.at(row.line):
                self._take(row, numbered[row.pairing, meeting.number] if meeting else None)

    # From the sheet's terms to the season's

    def _in_season_terms(self, blocks: Sequence[Block]) -> Iterator[MatchRow]:
        """The rows that are safe to use, with their teams entered in their divisions."""
        plan, findings = self.plan, self.plan.findings
        if blocks[0].kind == Kind.CARDS and not any(r.format.card for r in plan.rulebooks):
            raise Misfit(f"{plan.season} has no games on its card. Set them in its rules first.")
        listed_rows = [(row, block.division) for block in blocks for row in block.matches]
        if all(one.format.sections == self.words.sections for one in plan.rulebooks):
            # Then a column that does not fit is one fault, and not one in every row.
            games = {game for row, _ in listed_rows for game in row.scores}
            self._sections(self.words, games, "the season")
        mentions = [Mention(row.line, (row.home, row.away), row.date) for row, _ in listed_rows]
        spelt = plan.spelling(mentions)
        rows = [(replace(r, home=spelt(r.home), away=spelt(r.away)), d) for r, d in listed_rows]
        rows = [(row, division) for row, division in rows if row.home and row.away]
        # A row of two new teams goes last, when other rows may have placed one of them.
        rows.sort(key=lambda pair: plan.entrants.keys().isdisjoint(pair[0].pairing))
        entered = []
        for row, division in rows:
            with findings.at(row.line):
                if row.pairing[0] == row.pairing[1]:
                    raise Refusal(f"{row.home} cannot play itself. Correct one of the names.")
                home, _ = plan.place((row.home, row.away), row.division, division)
                if row.games:
                    plan.team_of(home)
                row.scores = self._stated(row.scores, home.competition)
                entered.append(row)
        self.games.sign_players(entered)
        for row in entered:
            if row.games:
                self.games.put_on_card(row)
            if not row.absent or self._settle_walkover(row):
                yield row

    def _division(self, row: MatchRow) -> Competition:
        return self.plan.entrants[row.pairing[0]].competition

    def _sections(self, words: Vocabulary, games: set[str], whose: str) -> dict[str, str]:
        found = {game: key for game in games if (key := words.section(game))}
        if len(found) < len(games):
            ours = [section.key for section in words.sections]
            raise Misfit(
                f"The sheet has {scores_named(sorted(games))}, but {whose} has "
                f"{scores_named(ours)}. Change what its columns mean, or the season's rules."
            )
        return found

    def _stated(self, scores: Scores, division: Competition) -> dict[str, StatedScore]:
        """By the sections of the division's own card."""
        card = division.rulebook.format
        words = vocabulary_of(card.sections)
        # The key of another division's section stands for its game.
        named = {one.key: words.game(one.name) for one in self.words.sections}
        scores = {
            game if words.section(game) else named.get(game) or game: score
            for game, score in scores.items()
            if game != WHOLE_MATCH or words.section(game) or len(scores) == 1  # or it is a sum
        }
        sections = self._sections(words, set(scores), division.name)
        try:
            return {sections[game]: card.typed_score(s.games, s.legs) for game, s in scores.items()}
        except ScoringError as error:
            raise Misfit(f"The score does not fit the card. {sentence(error)}") from error

    def _settle_walkover(self, row: MatchRow) -> bool:
        """Find who was absent, and fill in the league's score for it. False while unanswered."""
        if row.absent == UNSAID:
            same = (one for one in self.known[row.pairing] if one.match.date == row.date)
            question = Question(
                f"absent:{row.key}",
                f"{row} is a walkover, but the sheet does not say for whom.",
                {
                    "away": f"{row.away} did not turn up",
                    "home": f"{row.home} did not turn up",
                    "both": "Neither turned up",
                },
                'Write "home w/o" or "away w/o" for the side that gets it.',
                assumed=next((one.absent for one in same if row.date and one.absent), None),
            )
            row.absent = self.plan.findings.ask(row.line, question) or ""
        if row.absent:
            row.scores = self._set_scores(row.absent, self._division(row)) | dict(row.scores)
        return bool(row.absent)

    def _set_scores(self, absent: str, division: Competition) -> dict[str, StatedScore]:
        counting = self._result({}, absent, division).counting
        return {score["section"]: StatedScore((score["home"], score["away"])) for score in counting}

    def _result(self, scores: Scores, absent: str, division: Competition) -> Result:
        key = (*scores.items(), absent, division.pk)
        if key not in self.results:
            if absent and scores and agree(scores, self._set_scores(absent, division)):
                scores = {}  # so that it follows the league's rule, with that rule's legs
            try:
                self.results[key] = Result(division.rulebook, scores, absent)
            except Refusal as refusal:
                raise Misfit(f"The score does not fit the card. {refusal}") from refusal
        return self.results[key]

    # Matches

    def _turn_swapped(self, listings: dict[Pairing, list[MatchRow]], doubts: Findings) -> None:
        """A row with the date of an unlisted match the other way round is that match."""
        for (home, away), rows in listings.items():
            claimed = {row.date for row in listings.get((away, home), ())}
            own = {one.meeting().date for one in self.known.get((home, away), ())}
            others = {one.meeting().date: one for one in self.known.get((away, home), ())}
            for row in list(rows):
                other = others.get(row.date) if row.date and not row.meeting else None
                if other is None or row.date in claimed | own:
                    continue
                can_turn = other.is_disposable and (row.games or not other.has_games)
                if not can_turn or (other.scores and not row.is_played):
                    rows.remove(row)
                    self._keep_other_way_round(row, other, doubts)
                    continue
                question = Question(
                    f"turn:{home}:{away}:{row.date}",
                    f"{row} is recorded for {row.date:%d/%m/%Y} the other way round.",
                    {
                        "turn": "It is that match: swap its sides",
                        "both": "They met twice that night",
                    },
                    assumed="turn",
                )
                if doubts.ask(row.line, question) == "turn":
                    self._turn(other, row)

    def _keep_other_way_round(self, row: MatchRow, other: Known, doubts: Findings) -> None:
        mirrored = _mirrored(other.scores)
        if row.is_played and not agree(row.scores, mirrored):
            doubts.fault(
                row.line,
                f"{row} is recorded for that date the other way round, on a card that an import "
                "cannot turn. Write it as the card has it, or put the card right.",
            )
            return
        doubts.warn(row.line, f"{row} was played the other way round, and stays so.")
        other.sections_given |= set(row.scores)
        other.row = other.row or row
        self.plan.unchanged += 1

    def _turn(self, old: Known, row: MatchRow) -> None:
        """It takes a new id, so that a phone cannot send in entries for the sides as they were."""
        was = old.match
        self._drop(old)
        self.turned.add(was.pk)
        new = self._new_match(row)
        new.match.date, new.match.planned_for = was.date, was.planned_for
        new.match.uid, new.match.revision = was.uid, was.revision + 1
        if old.scores:
            new.scores, new.absent = _mirrored(old.scores), OTHER_SIDE.get(old.absent, old.absent)
            self._state(new, new.scores, new.absent)
        self.plan.changes.append(f"Swapped home and away: {was} is now {new.match}.")

    def _drop(self, one: Known) -> None:
        self.plan.cards.pop(one.match.pk, None)
        if one.match.pk > 0:
            self.plan.edited.pop(one.match, None)
            self.plan.dropped_matches.append(one.match)
        else:
            self.plan.new[Match].remove(one.match)
        self.known[one.pairing].remove(one)
        for number, later in enumerate(self.known[one.pairing], 1):
            self.plan.change(later.match, meeting=number)

    def _new_match(self, row: MatchRow) -> Known:
        plan, meetings = self.plan, self.known[row.pairing]
        home, away = (plan.entrants[key] for key in row.pairing)
        number = meetings[-1].match.meeting + 1 if meetings else 1
        match = Match(competition=home.competition, home=home, away=away, meeting=number)
        match.planned_for = row.date if self._was_put_off(row) else None
        match.date = None if match.planned_for else row.date
        match.venue_id = home.competition.venue_id
        if row.venue and home.team:
            team, pub = home.team, plan.pubs.get(pub_key(row.venue))
            if team.pub is None:
                plan.give_pub(team, plan.pub(row.venue))
            elif pub and pub != team.pub:
                match.venue = pub
        meetings.append(Known(plan.add(match), row.pairing))
        return meetings[-1]

    def _was_put_off(self, row: MatchRow) -> bool:
        """Its night has gone, so it needs a new date, and nobody should be chased for its card."""
        return bool(row.postponed and row.date and row.date < self.today)

    def _take(self, row: MatchRow, known: Known | None) -> None:
        one = known or self._new_match(row)
        one.row = row
        self._check_against_others(row, one)
        if one.by_hand and row.is_played and not self._may_overwrite(row, one):
            self.plan.unchanged += 1
            return
        recorded = self._record(row, one)
        if known:
            self.plan.unchanged += not (self._move(row, one) or recorded)

    def _move(self, row: MatchRow, one: Known) -> bool:
        match = one.match
        # An old fixture list still has the date on which a match was first due.
        is_stale = not row.scores and (one.scores or row.date == match.planned_for)
        if self._was_put_off(row):
            date = None if row.date == match.date and not one.meeting().is_begun else match.date
        else:
            date = row.date if row.date and not is_stale else match.date
        if date == match.date:
            return False
        move = f"Moved {match} from {_day(match.date)} to {_day(date)}."
        self.plan.changes.append(move if date else f"Postponed {match}.")
        first = match.planned_for or match.date
        return self.plan.change(match, date=date, planned_for=None if date == first else first)

    def _check_against_others(self, row: MatchRow, one: Known) -> None:
        """Against the file's other sheets, and against totals that stand for this match."""
        if not row.scores:
            return
        one.sections_given |= set(row.scores)
        sheet, first = one.stated = one.stated or (self.plan.findings.sheet, row)
        if first.scores.keys() & row.scores and not agree(first.scores, row.scores):
            raise Refusal(
                f"{row} is {shown(row.scores)} here, but {shown(first.scores)} on line "
                f"{first.line} of {quoted(sheet)}. Correct one or, if they are two matches, "
                f"{NUMBER_THEM}."
            )
        up_to, date = self.carried_to.get(one.match.home_id), row.date or one.match.date
        if up_to and date and date <= up_to and not one.has_card:
            self.plan.findings.warn(
                0,
                f"Results up to {_day(up_to)} do not move the table, as the totals that were "
                "carried forward count them already.",
            )

    # Results

    def _may_overwrite(self, row: MatchRow, one: Known) -> bool:
        """A card that a person entered is changed only when the secretary says so."""
        is_locked = one.has_games or one.is_unsent
        same = row.scores.keys() <= one.scores.keys() and agree(row.scores, one.scores)
        if same and row.absent in ("", one.absent):
            if one.is_unsent:
                self.plan.findings.warn(row.line, f"{row} will not count until its card is sent.")
            return bool(row.games) and not is_locked
        theirs = f"says {shown(one.scores)}" if one.scores else "is being filled in"
        ours = (shown(row.scores) or "unfinished") + ", a walkover," * bool(row.absent)
        options = {"keep": "Keep the card, and leave this row out"}
        options |= {} if is_locked else {"overwrite": f"Change the card to {ours.rstrip(',')}"}
        question = Question(
            f"card:{one.match.pk}:{ours}:{shown(one.scores)}",
            f"{row} is {ours} here, but its card {theirs}.",
            options,
            "Put the card right, or change or empty this row's score.",
            lasts=False,
        )
        return self.plan.findings.ask(row.line, question) == "overwrite"

    def _record(self, row: MatchRow, one: Known) -> bool:
        """False if the row says nothing new."""
        old = one.scores
        scores = combined(old, row.scores)
        # A sheet that gives a walkover's score without marking it does not take the mark away.
        restated = bool(row.scores) and (scores != old or row.absent not in ("", one.absent))
        if restated and one.absent != row.absent:
            scores = dict(row.scores)
        games = self.games.changed_games(row, one.match)
        if not restated and not games:
            return False
        if row.games and not scores:
            raise Refusal(
                f"{row} has only some of its games, and no score yet. List them all, or import "
                "its result first."
            )
        if restated and old and one.has_games and not (row.games or row.absent):
            raise Refusal(
                f"{row} is {shown(row.scores)} here, but the games on its card make it "
                f"{shown(old)}. Correct the games, or this row."
            )
        change = self._state(one, scores, row.absent if restated else one.absent, restated)
        if games:
            self.games.fill_in(change, games)
        if not restated:
            return True
        if not change.result.is_whole and not self.is_one_game:
            self.plan.findings.warn(
                row.line, f"{row} has only part of its score. That part counts."
            )
        if old.keys() & row.scores:
            new = shown(scores) + ", a walkover" * bool(row.absent)
            self.plan.changes.append(f"Corrected {one.match} from {shown(old)} to {new}.")
        else:
            self.plan.added["result"] += 1
        return True

    def _state(self, one: Known, scores: Scores, absent: str, restated: bool = True) -> CardChange:
        result = self._result(scores, absent, one.match.competition)
        if not absent and one.match.competition.starts:
            check_given_legs(Card(match=one.match), self.games.lines[one.match.pk], scores)
        change = self.plan.cards.setdefault(one.match.pk, CardChange(one.match, result))
        change.result, change.has_card, change.was_imported = result, one.has_card, one.imported
        change.is_restated |= restated
        change.is_replaceable = one.has_card and one.is_disposable and not one.has_lines
        one.scores, one.absent = scores, absent
        return change

    # Rows that have gone

    def finish(self) -> None:
        """Ask about whatever an earlier import gave the season and this file no longer has."""
        every = [one for some in self.known.values() for one in some]
        here = [one for one in every if one.row]
        self.plan.listed = [one.match for one in here]
        unplayed = (one for one in here if one.match.pk < 0 and not one.scores)
        self.plan.added.update("fixture" for one in unplayed if not one.match.revision)  # unturned
        if self.plan.findings.obstacles():
            return
        earlier, made = matches_imported(self.plan.season)
        gone = dict(self._gone(every, earlier, made))
        for group in [[one] for one in gone] if len(gone) <= MOST_ASKED_SINGLY else [list(gone)]:
            line = group[0].row.line if group[0].row else 0
            if self.plan.findings.ask(line, _gone_question(group)) == "remove":
                for one in group:
                    self._remove(one, gone[one], one.match.pk in made)

    def _gone(
        self, every: Sequence[Known], earlier: Sequence[set[int]], made: set[int]
    ) -> Iterator[tuple[Known, set[str]]]:
        """Each match that may be removed, with the sections whose scores have gone."""
        here, warn = [one for one in every if one.row], self.plan.findings.warn
        # A file with at least half of an earlier one's matches is that sheet again.
        ids = {one.match.pk for one in here} | self.turned
        ours = set[int]().union(*(some for some in earlier if len(some & ids) * 2 >= len(some)))
        sections = {key for one in here for key in one.sections_given}
        divisions = {one.match.competition_id for one in here}
        new = [one for one in here if one.match.pk < 0]
        new_nights, returns = _nights(new), {one.pairing[::-1] for one in new}
        nights = new_nights | _nights([one for one in here if one.match.pk in self.plan.cards])
        for one in every:
            match, own = one.match, _nights([one])
            clashes = not one.row and own & nights
            is_missed = match.pk in ours and match.competition_id in divisions
            lost = (one.scores.keys() & sections) - one.sections_given
            if one.imported and lost and not (one.row and one.row.games) and (is_missed or clashes):
                if one.is_disposable and (lost == one.scores.keys() or not one.has_games):
                    yield one, lost
                else:
                    warn(
                        0, f"The file no longer has the score of {match}. Take it off on its card."
                    )
            elif (
                not (one.row or one.scores) and one.is_disposable and is_missed and match.pk in made
            ):
                # A sheet of results need not list a fixture, so only a new one can replace it.
                if own & new_nights or (not match.date and one.pairing in returns):
                    yield one, set()
            elif clashes and one.scores and sections:
                warn(0, f"{match} is also on {_day(match.date)}. It still counts.")

    def _remove(self, one: Known, sections: set[str], was_imported: bool) -> None:
        match, rest = one.match, {k: score for k, score in one.scores.items() if k not in sections}
        removed = shown({key: one.scores[key] for key in one.scores if key in sections})
        what = f"the result of {match}, {removed}" if removed else match
        self.plan.changes.append(f"Removed {what}.")
        if rest:
            self._state(one, rest, "")
        elif one.row is None and was_imported:
            self._drop(one)
        else:
            one.scores = {}
            self.plan.dropped_cards.append(match)
            if one.row:
                self._move(one.row, one)


def _nights(some: Sequence[Known]) -> set[tuple[str, dt.date]]:
    return {(team, one.match.date) for one in some if one.match.date for team in one.pairing}


def _gone_question(group: Sequence[Known]) -> Question:
    described = [
        f"{one.match}"
        + f" of {_day(one.match.date)}" * bool(one.match.date)
        + f" ({shown(one.scores)})" * bool(one.scores)
        for one in group
    ]
    more = [f"{len(group) - 3:,} more"] * (len(group) > 3)
    it = "them" if more else "it"
    lacks = "the score of " if group[0].row else ""
    return Question(
        f"gone:{digest(described)}",
        f"This file no longer has {lacks}{listed(described[:3] + more)}, imported earlier.",
        {"remove": f"Remove {it}", "keep": f"Keep {it}"},
        f"Put {it} back in the file.",
    )


def scores_named(sections: Sequence[str]) -> str:
    return "one score a match" if WHOLE_MATCH in sections else f"scores for {listed(sections)}"


def _mirrored(scores: Scores) -> dict[str, StatedScore]:
    return match_score.from_payload(match_score.mirrored(match_score.to_payload(scores)))


def _day(date: dt.date | None) -> str:
    return day_and_year(date) if date else "no date"
