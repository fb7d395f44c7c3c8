"""Which of a season's matches each row is about.

A row names two teams, but they may meet more than once at the same pub. A wrong guess would
overwrite one result or count another twice, so a row that could be either is refused.
"""

import datetime as dt
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from league.common.errors import Refusal
from league.sheets.findings import Findings
from league.sheets.listings import Listings, Pairing, ReturnMatches, Scores, agree, shown
from league.sheets.reading.results import ResultRow

# Any longer, and a small division could have come round to the same fixture again.
LONGEST_SLIP = dt.timedelta(days=14)
LONGEST_SEASON = dt.timedelta(days=300)


@dataclass(frozen=True)
class Meeting:
    """A match that the season already has."""

    number: int
    date: dt.date | None = None
    scores: Scores = field(default_factory=dict)
    on_card: bool = False  # the captains entered it, so a sheet need not list it

    @property
    def imported(self) -> bool:
        return bool(self.scores) and not self.on_card


Known: TypeAlias = Mapping[Pairing, Sequence[Meeting]]
Identified: TypeAlias = tuple[ResultRow, Meeting | None]  # None for a new match


def identify(listings: Listings, known: Known, findings: Findings) -> Iterator[Identified]:
    """Each row with its meeting. A pairing's new matches come in the order to add them."""
    whole_season = _restates_season(listings, known)
    for (home, away), rows in listings.items():
        reverse = away, home
        returns = ReturnMatches(
            match.date for match in [*known.get(reverse, ()), *listings.get(reverse, ())]
        )
        pairing = _Pairing(rows, known.get((home, away), ()), returns, findings)
        yield from pairing.identify(whole_season)


def _restates_season(listings: Listings, known: Known) -> bool:
    """Whether this is the running sheet again, and so has a row for every result it gave before.

    A sheet of the next two rounds also has a row for each, but not the same dates or scores.
    """
    results = redated = recognised = 0
    for pairing, meetings in known.items():
        rows = listings.get(pairing, [])
        imported = [meeting for meeting in meetings if meeting.imported]
        if len(rows) < len(imported):
            return False
        dates, scores = {row.date for row in rows}, {_games(row) for row in rows}
        for meeting in imported:
            same_score = _games(meeting) in scores
            undated = meeting.date is None or None in dates
            results += 1
            redated += same_score and len(rows) >= len(meetings)
            recognised += same_score if undated else meeting.date in dates
    return results > 0 and (redated == results or recognised * 2 >= results)


def _games(match: ResultRow | Meeting) -> object:
    return frozenset((section, score.games) for section, score in match.scores.items())


def _gap(row: ResultRow, meeting: Meeting) -> dt.timedelta:
    return abs(row.date - meeting.date) if row.date and meeting.date else dt.timedelta.max


class _Pairing:
    """Pairs off the rows and the meetings of one home team and one away team, surest first."""

    def __init__(
        self,
        rows: Sequence[ResultRow],
        meetings: Sequence[Meeting],
        returns: ReturnMatches,
        findings: Findings,
    ) -> None:
        self.rows = {row.line: row for row in rows}
        by_date = sorted(meetings, key=lambda meeting: meeting.date or dt.date.max)
        self.free = {meeting.number: meeting for meeting in by_date}
        self.count = len(meetings)
        self.returns = returns
        self.findings = findings

    def identify(self, whole_season: bool) -> Iterator[Identified]:
        lists_them_all = len(self.rows) >= self.count
        numbered_anew = []
        for row in [row for row in self.rows.values() if row.meeting]:
            del self.rows[row.line]
            if meeting := self.free.pop(row.meeting or 0, None):
                yield row, meeting
            else:
                numbered_anew.append(row)
        yield from self._pair_by(lambda match: match.date and (match.date, _games(match)))
        yield from self._pair_by(lambda match: match.date)
        if whole_season:
            imported = {number for number, meeting in self.free.items() if meeting.imported}
            listed = set(self.free) if lists_them_all else imported
            yield from self._pair_by(_games, among=listed)
            yield from self._pair_by(lambda match: bool(match.scores), among=imported)
            yield from self._pair_by(lambda match: "in order", among=listed)

        new = set()
        # Results choose first: a fixture's row must not take the played match that one is about.
        for row in sorted(self.rows.values(), key=lambda row: not row.scores):
            with self.findings.at(row.line):
                if meeting := self._likeliest(row):
                    yield row, self.free.pop(meeting.number)
                else:
                    new.add(row.line)
        in_order = deque(row for line, row in self.rows.items() if line in new)
        yield from self._number(in_order, numbered_anew)

    def _pair_by(
        self, key: Callable[[ResultRow | Meeting], object], among: set[int] | None = None
    ) -> Iterator[Identified]:
        """Pair rows, in order, with the meetings that have their key. A false key pairs nothing."""
        queues: dict[object, deque[Meeting]] = defaultdict(deque)
        for meeting in self.free.values():
            if key(meeting) and (among is None or meeting.number in among):
                queues[key(meeting)].append(meeting)
        for row in list(self.rows.values()):
            if queue := queues.get(key(row)):
                yield self.rows.pop(row.line), self.free.pop(queue.popleft().number)

    def _likeliest(self, row: ResultRow) -> Meeting | None:
        """For a row that no date settles, in a sheet that holds only part of the season."""
        free = sorted(self.free.values(), key=lambda meeting: _gap(row, meeting))
        played = [meeting for meeting in free if meeting.scores]
        waiting = [meeting for meeting in free if not meeting.scores]
        if not played:
            return next(iter(waiting), None)
        closest = played[0]
        if waiting and _gap(row, waiting[0]) < _gap(row, closest):
            return waiting[0]
        another_round = all(self.returns.between(row.date, meeting.date) for meeting in played)
        if not row.scores:
            return next(iter(waiting), None) if another_round else closest

        same = next((meeting for meeting in played if agree(row.scores, meeting.scores)), None)
        if row.date is None or closest.date is None:
            only_one = len(free) == 1 and not self.returns.exist
            if same and not only_one:
                self.findings.warn(
                    row.line,
                    f"{row} was taken as the match already recorded with that score. If it is "
                    'another, add a column headed "meeting" and number it.',
                )
            if same or only_one:
                return same or closest
            raise self._doubt(row, closest, waiting)

        overdue = [meeting for meeting in waiting if meeting.date and meeting.date <= row.date]
        if same:
            close = _gap(row, same) <= LONGEST_SLIP
            if close and not overdue and not self.returns.between(row.date, same.date):
                return same
        elif overdue:
            return overdue[0]
        elif another_round and not waiting and _gap(row, closest) <= LONGEST_SEASON:
            self.findings.warn(
                row.line, f"{row} was taken as a further meeting, since it follows their return."
            )
            return None
        raise self._doubt(row, same or closest, waiting)

    def _number(self, new: deque[ResultRow], numbered: list[ResultRow]) -> Iterator[Identified]:
        """New matches take the next numbers, so a numbered row must wait for its turn."""
        for row in sorted(numbered, key=lambda row: row.meeting or 0):
            while new and row.meeting != self.count + 1:
                self.count += 1
                yield new.popleft(), None
            if row.meeting == self.count + 1:
                self.count += 1
                yield row, None
            else:
                self.findings.fault(
                    row.line,
                    f"{row} is given as meeting {row.meeting}, but the next with {row.home} at "
                    f"home is {self.count + 1}. Correct the number, or list the earlier meeting.",
                )
        yield from ((row, None) for row in new)

    def _doubt(self, row: ResultRow, meeting: Meeting, waiting: Sequence[Meeting]) -> Refusal:
        when = f" on {meeting.date:%d/%m/%Y}" if meeting.date else ""
        other = waiting[0].number if waiting else self.count + 1
        return Refusal(
            f"{row} ({shown(row.scores)}) could be the match already recorded{when} as "
            f"{shown(meeting.scores)}, or another one. Import the whole season's sheet, or add a "
            f'column headed "meeting" with {meeting.number} for the same match or {other} for '
            "another."
        )
