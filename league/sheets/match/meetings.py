"""Which of a division's matches each row is about, and which matches have lost their row.

A row names two teams, but they may meet more than once at the same pub. A wrong guess would
overwrite one result or count another twice, so only the same number, the same date or a whole
season listed again is trusted. A likely reading gets a warning, and any other a question.
"""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from league.common.tokens import digest
from league.fixtures.values import day_and_year
from league.sheets.findings import Findings, Question, Unanswered
from league.sheets.match.plan import Meeting, Meetings, Plan
from league.sheets.models import matches_imported
from league.sheets.parse.rows import MatchRow, Pairing, Scores
from scoring.match import StatedScore
from scoring.words import listed

Listings: TypeAlias = dict[Pairing, list[MatchRow]]
Assigned: TypeAlias = tuple[MatchRow, Meeting | None]  # None for a new match

NUMBER_THEM = 'give them different dates, or number them 1 and 2 in a column headed "meeting"'
MOST_ASKED_SINGLY = 8  # rows that have gone; any more are one question
MOST_ROWS_A_PAIRING = 200  # each is compared with each
LONGEST_SEASON = dt.timedelta(days=300)


def agree(one: Scores, other: Scores) -> bool:
    """True where both give a score and nothing that both give differs."""
    both = [(one[section], other[section]) for section in one.keys() & other.keys()]
    return bool(both) and all(
        ours.games == theirs.games and (not ours.legs or ours.legs == (theirs.legs or ours.legs))
        for ours, theirs in both
    )


def combined(old: Scores, new: Scores) -> dict[str, StatedScore]:
    """The new scores, keeping a section or its legs where they say nothing."""
    return dict(old) | {
        section: score
        for section, score in new.items()
        if score.legs or section not in old or old[section].games != score.games
    }


def shown(scores: Scores) -> str:
    """Such as `3-2 (legs 7-5) and 1-3`. Legs that only repeat the games are left out."""
    parts = []
    for score in scores.values():
        games, legs = ("{}-{}".format(*pair) for pair in (score.games, score.legs or score.games))
        parts.append(games if legs == games else f"{games} (legs {legs})")
    return " and ".join(parts)


def conflict(row: MatchRow, first: MatchRow, sheet: str = "") -> str:
    """What is wrong, if two rows about one match give it different results."""
    if first.scores.keys() & row.scores and not agree(first.scores, row.scores):
        return (
            f"{row} is {shown(row.scores)} here, but {shown(first.scores)} on line {first.line}"
            f"{sheet}. Correct one or, if they are two matches, {NUMBER_THEM}."
        )
    return ""


def _has_return(returns: Sequence[dt.date], one: dt.date | None, other: dt.date | None) -> bool:
    """Whether the teams met the other way round between two dates, as between two rounds."""
    if one is None or other is None:
        return False
    return bisect_right(returns, min(one, other)) < bisect_left(returns, max(one, other))


def list_matches(rows: Sequence[MatchRow], findings: Findings) -> Listings:
    """Each pairing's matches, earliest first, with one row for each."""
    by_pairing: Listings = defaultdict(list)
    for row in rows:
        (same := by_pairing[row.pairing]).append(row)
        if len(same) > MOST_ROWS_A_PAIRING:
            findings.fault(row.line, f"{row} is in the file over {MOST_ROWS_A_PAIRING} times.")
            return {}
    listings = {pairing: _merge_repeats(same, findings) for pairing, same in by_pairing.items()}
    several_rounds = _shows_another_round(listings)
    for pairing, matches in listings.items():
        returns = sorted(map(_in_order, by_pairing.get(pairing[::-1], ())))
        for row, later in pairwise(list(matches)):
            also = f"{later} is also on line {row.line}"
            crossed = _has_return(returns, row.date, later.date)
            if row.postponed and not (row.meeting or crossed):
                matches.remove(row)  # a sheet often keeps that row, and adds one for the new date
            elif row.meeting or later.meeting:
                continue
            elif not (several_rounds or (_occasion(row) and _occasion(later))):
                cure = f"If that is one match, delete a row. If it is two, {NUMBER_THEM}"
                findings.fault(later.line, f"{also}. {cure}.")
            elif row.date and later.date and not crossed:
                note = "with no return match in between. They were counted as two matches"
                findings.warn(later.line, f"{also}, {note}.")
    return listings


def _occasion(row: MatchRow) -> object:
    """What shows two rows of one pairing to be the same match."""
    return row.meeting or row.date or row.week


def _merge_repeats(rows: Sequence[MatchRow], findings: Findings) -> list[MatchRow]:
    matches: dict[object, MatchRow] = {}
    occasion: object = None
    for row in rows:
        last = matches.get(occasion)
        other_half = last and last.scores and row.scores and not last.scores.keys() & row.scores
        occasion = _occasion(row) or (occasion if other_half else ("line", row.line))
        if (first := matches.setdefault(occasion, row)) is row:
            continue
        if words := conflict(row, first):
            findings.fault(row.line, words)
        elif first.scores and row.scores and first.absent != row.absent:
            findings.fault(row.line, f"{row} is a walkover here or on line {first.line}, not both.")
        elif agree(first.scores, row.scores):
            findings.warn(row.line, f"{row} repeats line {first.line}, and was counted once.")
        kept, other = (first, row) if first.scores else (row, first)
        scores = combined(other.scores, kept.scores)
        matches[occasion] = replace(kept, scores=scores, date=kept.date or other.date)
    return sorted(matches.values(), key=_in_order)


def _shows_another_round(listings: Listings) -> bool:
    """With no dates, only a whole round of fresh scores shows that a repeat is not a slip."""
    repeated = {pairing: rows for pairing, rows in listings.items() if len(rows) > 1}
    teams, again = ({team for pairing in of for team in pairing} for of in (listings, repeated))
    return (
        len(again) >= len(teams) - 1  # one may have had a bye
        and all(pairing[::-1] in listings for pairing in repeated)
        and not all(agree(rows[0].scores, rows[1].scores) for rows in repeated.values())
    )


class Assignment:
    """Pairs off the rows of one list with the division's meetings, surest first."""

    def __init__(self, listings: Listings, known: Meetings, findings: Findings) -> None:
        self.listings, self.known, self.findings = listings, known, findings
        self.sections = {key for rows in listings.values() for row in rows for key in row.scores}
        self.is_whole_season = self._restates_season()

    def pairs(self) -> list[Assigned]:
        """A pairing's new matches come in the order in which to add them."""
        return [pair for pairing in self.listings for pair in self._pair_off(pairing)]

    def _is_played(self, met: Meeting) -> bool:
        """To a sheet of darts scores, a match that has only its doms score is still waiting."""
        return bool(met.scores.keys() & self.sections if self.sections else met.scores)

    def _is_imported(self, met: Meeting) -> bool:
        return self._is_played(met) and not met.card.by_hand

    def _restates_season(self) -> bool:
        """Whether this is the running sheet again, with a row for every result it gave before.

        A sheet of the next two rounds also has a row for each, but not the same dates or scores.
        """
        results = recognised = 0
        for pairing, meetings in self.known.items():
            rows = self.listings.get(pairing, [])
            if len(rows) < sum(map(self._is_imported, meetings)):
                return False
            dates = {row.date for row in rows}
            for met in meetings:
                has_score = any(agree(row.scores, met.scores) for row in rows)
                if has_score or self._is_imported(met):
                    is_seen = has_score if met.date is None or None in dates else met.date in dates
                    results += 1
                    recognised += is_seen or len(rows) >= len(meetings) > 1
        return recognised * 2 > results

    def _pair_off(self, pairing: Pairing) -> Iterator[Assigned]:
        rows, meetings = list(self.listings[pairing]), self.known.get(pairing, [])
        free = sorted(meetings, key=_in_order)
        lists_all = len(rows) >= len(meetings)

        def is_repeated(row: MatchRow, met: Meeting) -> bool:
            is_undated = not met.date or (not row.date and (lists_all or self._is_imported(met)))
            return self.is_whole_season and is_undated and agree(row.scores, met.scores)

        proofs: tuple[Callable[[MatchRow, Meeting], object], ...] = (
            lambda row, met: row.meeting == met.match.meeting,
            lambda row, met: row.date and row.date == met.date and agree(row.scores, met.scores),
            lambda row, met: row.date and row.date == met.date,
            lambda row, met: row.date and row.date == met.match.planned_for,
            is_repeated,
        )
        for proof in proofs:
            for row in [row for row in rows if bool(row.meeting) == (proof is proofs[0])]:
                if found := next((met for met in free if proof(row, met)), None):
                    rows.remove(row)
                    free.remove(found)
                    yield row, found
        # Results choose first: a fixture's row must not take the played match that one is about.
        new = []
        for row in sorted((row for row in rows if not row.meeting), key=lambda row: not row.scores):
            with suppress(Unanswered):
                if found := self._likeliest(row, free):
                    free.remove(found)
                    yield row, found
                else:
                    new.append(row)
        yield from ((row, None) for row in sorted(new, key=_in_order))

    def _likeliest(self, row: MatchRow, free: Sequence[Meeting]) -> Meeting | None:
        """For a row that no date settles. None for a further meeting."""
        free = sorted(free, key=lambda met: _gap(row, met))
        played = [met for met in free if self._is_played(met)]
        waiting = next((met for met in free if not self._is_played(met)), None)
        if not played:
            return waiting
        back = row.pairing[::-1]
        returns = sorted(map(_in_order, [*self.known.get(back, ()), *self.listings.get(back, ())]))
        another_round = all(_has_return(returns, row.date, met.date) for met in played)
        is_nearer = waiting and _gap(row, waiting) < _gap(row, played[0])
        if not row.scores:
            return waiting if is_nearer or another_round else played[0]

        same = next((met for met in played if agree(row.scores, met.scores)), None)
        likely = same or played[0]
        relisted = self.is_whole_season and self._is_imported(played[0])
        crossed = _has_return(returns, row.date, likely.date)
        overdue = waiting and waiting.date and row.date and waiting.date <= row.date
        is_this_season = _gap(row, likely) <= LONGEST_SEASON
        if not (row.date and likely.date):
            if same or relisted or (len(self.known[row.pairing]) == 1 and not returns):
                return self._taken(row, likely, f"the match recorded as {shown(likely.scores)}")
        elif not relisted and waiting and (is_nearer or (overdue and not same)):
            return self._taken(row, waiting, f"the fixture of {waiting.date:%d/%m/%Y}")
        elif (same or not crossed) if relisted else (same and not (crossed or overdue)):
            return self._taken(row, likely, f"the match of {likely.date:%d/%m/%Y}, moved")
        elif another_round and is_this_season and not (relisted or same or waiting):
            return self._taken(row, None, "a further meeting, since it follows their return")
        return self._asked(row, likely, waiting)

    def _taken(self, row: MatchRow, met: Meeting | None, words: str) -> Meeting | None:
        cure = 'If that is wrong, add a column headed "meeting"'
        self.findings.warn(row.line, f"{row} was taken as {words}. {cure}.")
        return met

    def _asked(self, row: MatchRow, met: Meeting, waiting: Meeting | None) -> Meeting | None:
        when = f" on {met.date:%d/%m/%Y}" if met.date else ""
        other = waiting.match.meeting if waiting else len(self.known[row.pairing]) + 1
        question = Question(
            f"meeting:{self.findings.sheet}:{row.key}",
            f"{row} ({shown(row.scores)}) could be the match already recorded{when} as "
            f"{shown(met.scores)}, or another one.",
            {"same": "The same match: correct it", "another": "Another match: keep both"},
            f'Add a column headed "meeting" with {met.match.meeting} for the same match or '
            f"{other} for another.",
            lasts=False,
        )
        return met if self.findings.settle(row.line, question) == "same" else waiting


def _in_order(match: MatchRow | Meeting) -> dt.date:
    return match.date or dt.date.max


def _gap(row: MatchRow, met: Meeting) -> dt.timedelta:
    return abs(row.date - met.date) if row.date and met.date else dt.timedelta.max


# What an earlier import gave the season, and this file no longer has


class Gone(NamedTuple):
    met: Meeting
    scores: set[str]  # the sections whose scores have gone
    with_match: bool  # an import added the match, and it has no row now

    def __str__(self) -> str:
        match, lost = self.met.match, {key: self.met.scores[key] for key in sorted(self.scores)}
        what = f"the score of {match}" if self.met.row else str(match)
        when = f" of {day_and_year(match.date)}" if match.date else ""
        return f"{what}{when} ({shown(lost)})" if lost else f"{what}{when}"


def removals(plan: Plan) -> Iterator[Gone]:
    """Those that the secretary has agreed to."""
    gone = list(_gone(plan))
    for group in [[one] for one in gone] if len(gone) <= MOST_ASKED_SINGLY else [gone]:
        row, names, it = group[0].met.row, list(map(str, group)), "them" if group[1:] else "it"
        some = [*names[:3], f"{len(names) - 3:,} more"] if names[3:] else names
        question = Question(
            f"gone:{digest(names)}",
            f"This file no longer has {listed(some)}, imported earlier.",
            {"remove": f"Remove {it}", "keep": f"Keep {it}"},
            f"Put {it} back in the file.",
        )
        if plan.findings.ask(row.line if row else 0, question) == "remove":
            yield from group


def _gone(plan: Plan) -> Iterator[Gone]:
    earlier, made = matches_imported(plan.season)
    here = [one for one in plan.every_meeting() if one.row]
    # A file with at least half of an earlier one's matches is that sheet again.
    ids = {match.pk for match in (*(one.match for one in here), *plan.dropped_matches)}
    ours = {pk for some in earlier if len(some & ids) * 2 >= len(some) for pk in some}
    sections = {key for one in here for key in one.given}
    divisions = {one.match.competition_id for one in here}
    new = [one for one in here if one.match.pk < 0]
    new_nights, returns = _nights(new), {one.match.sides[::-1] for one in new}
    nights = new_nights | _nights(one for one in here if one.result)
    for one in (one for one in plan.every_meeting() if one not in plan.kept):
        match, card, lost = one.match, one.card, (one.scores.keys() & sections) - one.given.keys()
        is_struck_out = match.struck_out or any(side.expunged for side in match.sides)
        is_missed = match.pk in ours and match.competition_id in divisions and not is_struck_out
        own = _nights([one])
        clashes = not one.row and own & nights
        gone = Gone(one, lost, match.pk in made and not one.row)
        if lost and (clashes or (is_missed and card.imported)) and not (one.row and one.row.games):
            if card.is_disposable and (lost == one.scores.keys() or not card.has_games):
                yield gone
            else:
                plan.findings.warn(0, f"This file lacks {gone}. It counts until its card changes.")
        # A sheet of results need not list a fixture, so only a new one can replace it.
        is_replaced = own & new_nights or (not match.date and match.sides in returns)
        if is_replaced and is_missed and gone.with_match and card.is_disposable and not one.scores:
            yield gone


def _nights(some: Iterable[Meeting]) -> set[object]:
    return {(side, m.date) for m in some if m.is_nights_only_match for side in m.match.sides}
