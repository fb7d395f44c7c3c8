"""Which of a season's matches each row is about. Nothing here touches the database.

A row names two teams, but they may meet more than once at the same pub. A wrong guess would
overwrite one result or count another twice, so only the same number, the same date or a whole
season listed again is trusted. A likely reading gets a warning, and any other a question.
"""

import datetime as dt
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, TypeAlias

from league.sheets.findings import Findings, Question
from league.sheets.parse.rows import MatchRow, Pairing, Scores
from scoring.match import StatedScore

Listings: TypeAlias = dict[Pairing, list[MatchRow]]

NUMBER_THEM = 'give them different dates, or number them 1 and 2 in a column headed "meeting"'


class ReturnMatches:
    """When two teams met the other way round. They do so between two meetings at one pub."""

    def __init__(self, dates: Iterable[dt.date | None]) -> None:
        listed = list(dates)
        self.exist = bool(listed)
        self._dates = sorted(date for date in listed if date)

    def between(self, one: dt.date | None, other: dt.date | None) -> bool:
        if one is None or other is None:
            return False
        first_after = bisect_right(self._dates, min(one, other))
        return first_after < len(self._dates) and self._dates[first_after] < max(one, other)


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
    return " and ".join(
        "{}-{}".format(*score.games) + (" (legs {}-{})".format(*score.legs) if score.legs else "")
        for score in scores.values()
    )


def list_matches(rows: Sequence[MatchRow], findings: Findings) -> Listings:
    """Each pairing's matches, earliest first."""
    by_pairing: Listings = defaultdict(list)
    for row in rows:
        by_pairing[row.pairing].append(row)
    listings = {pairing: _merge_repeats(same, findings) for pairing, same in by_pairing.items()}
    several_rounds = _shows_another_round(listings)
    for (home, away), matches in listings.items():
        returns = ReturnMatches(row.date for row in by_pairing.get((away, home), ()))
        matches[:] = _drop_rearranged(matches, returns)
        for earlier, later in pairwise(matches):
            if earlier.meeting or later.meeting:
                continue
            if not (_occasion(earlier) and _occasion(later)) and not several_rounds:
                findings.fault(
                    later.line,
                    f"{later} is also on line {earlier.line}. If that is one match, delete a row. "
                    f"If it is two, {NUMBER_THEM}.",
                )
            elif earlier.date and later.date and not returns.between(earlier.date, later.date):
                findings.warn(
                    later.line,
                    f"{later} is also on line {earlier.line}, with no return match in between. "
                    "They were counted as two matches.",
                )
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
        first = matches.setdefault(occasion, row)
        if first is row:
            continue
        if agree(first.scores, row.scores):
            findings.warn(row.line, f"{row} repeats line {first.line}, and was counted once.")
        elif first.scores.keys() & row.scores:
            findings.fault(
                row.line,
                f"{row} is {shown(row.scores)} here, but {shown(first.scores)} on line "
                f"{first.line}. Delete the wrong row or, if they are two matches, {NUMBER_THEM}.",
            )
            continue
        scores, date = combined(first.scores, row.scores), first.date or row.date
        if first.scores and row.scores and first.absent != row.absent:
            findings.fault(
                row.line, f"{row} is a walkover on only one of this line and line {first.line}."
            )
        if not first.scores:
            first, date = row, row.date or date
        matches[occasion] = replace(first, scores=scores, date=date)
    return sorted(matches.values(), key=lambda row: row.date or dt.date.max)


def _drop_rearranged(rows: Sequence[MatchRow], returns: ReturnMatches) -> list[MatchRow]:
    """A sheet often keeps a postponed match's row, and adds another for its new date."""
    superseded = {
        row.line
        for row, later in pairwise(rows)
        if row.postponed and not row.meeting and not returns.between(row.date, later.date)
    }
    return [row for row in rows if row.line not in superseded]


def _shows_another_round(listings: Listings) -> bool:
    """With no dates, only a whole round of fresh scores shows that a repeat is not a slip."""
    repeated = {pairing: rows for pairing, rows in listings.items() if len(rows) > 1}
    teams, again = ({team for pairing in of for team in pairing} for of in (listings, repeated))
    return (
        len(again) >= len(teams) - 1  # one may have had a bye
        and all((away, home) in listings for home, away in repeated)
        and not all(agree(rows[0].scores, rows[1].scores) for rows in repeated.values())
    )


LONGEST_SEASON = dt.timedelta(days=300)
MOST_SKIPPED = 5


@dataclass(frozen=True, slots=True)
class Meeting:
    """A match that the season already has."""

    number: int
    date: dt.date | None = None
    scores: Scores = field(default_factory=dict)
    on_card: bool = False  # a person entered it, so a sheet need not list it
    planned_for: dt.date | None = None

    @property
    def imported(self) -> bool:
        return bool(self.scores) and not self.on_card

    @property
    def is_begun(self) -> bool:
        return bool(self.scores) or self.on_card

    def within(self, sections: set[str]) -> "Meeting":
        if not sections or self.scores.keys() <= sections:
            return self
        return replace(self, scores={key: self.scores[key] for key in sections & set(self.scores)})


Known: TypeAlias = Mapping[Pairing, Sequence[Meeting]]
Identified: TypeAlias = tuple[MatchRow, Meeting | None]  # None for a new match


def scoreline(match: MatchRow | Meeting) -> object:
    return frozenset((section, score.games) for section, score in match.scores.items())


def _gap(row: MatchRow, meeting: Meeting) -> dt.timedelta:
    return abs(row.date - meeting.date) if row.date and meeting.date else dt.timedelta.max


class _Unanswered(Exception):
    pass


class SameFixture:
    """Pairs off the rows and the meetings of one home team and one away team, surest first."""

    def __init__(
        self,
        rows: Sequence[MatchRow],
        meetings: Sequence[Meeting],
        returns: ReturnMatches,
        findings: Findings,
    ) -> None:
        self.rows = list(rows)
        by_date = sorted(meetings, key=lambda meeting: meeting.date or dt.date.max)
        self.free = {meeting.number: meeting for meeting in by_date}
        self.count = len(meetings)
        self.returns = returns
        self.findings = findings

    def identify(self, whole_season: bool) -> Iterator[Identified]:
        lists_them_all = whole_season and len(self.rows) >= self.count
        numbered_anew = []
        for row in [row for row in self.rows if row.meeting]:
            if meeting := self.free.pop(row.meeting or 0, None):
                yield row, meeting
            else:
                numbered_anew.append(row)
        self.rows = [row for row in self.rows if not row.meeting]
        yield from self._pair(lambda match: match.date and (match.date, scoreline(match)))
        yield from self._pair(lambda match: match.date)
        yield from self._pair(lambda row: row.date, lambda meeting: meeting.planned_for)
        if whole_season:
            yield from self._pair(
                lambda row: (scoreline(row), row.date is None),
                lambda met: (lists_them_all or met.imported) and (scoreline(met), True),
            )
            yield from self._pair(scoreline, lambda met: met.date is None and scoreline(met))

        new = set()
        # Results choose first: a fixture's row must not take the played match that one is about.
        for row in sorted(self.rows, key=lambda row: not row.scores):
            try:
                if meeting := self._likeliest(row, whole_season):
                    yield row, self.free.pop(meeting.number)
                else:
                    new.add(id(row))
            except _Unanswered:
                continue
        yield from self._number(deque(row for row in self.rows if id(row) in new), numbered_anew)

    def _pair(
        self, row_key: Callable[[Any], object], key: Callable[[Meeting], object] | None = None
    ) -> Iterator[Identified]:
        """Pair rows, in order, with the meetings that have their key. A false key pairs nothing."""
        if not (self.rows and self.free):
            return
        queues: dict[object, deque[Meeting]] = defaultdict(deque)
        for meeting in self.free.values():
            if value := (key or row_key)(meeting):
                queues[value].append(meeting)
        rows, self.rows = self.rows, []
        for row in rows:
            if queue := queues.get(row_key(row)):
                yield row, self.free.pop(queue.popleft().number)
            else:
                self.rows.append(row)

    def _likeliest(self, row: MatchRow, whole_season: bool) -> Meeting | None:
        """For a row that no date settles. None for a further meeting."""
        free = sorted(self.free.values(), key=lambda met: (_gap(row, met), not met.scores))
        played = [meeting for meeting in free if meeting.scores]
        waiting = next((meeting for meeting in free if not meeting.scores), None)
        if not played:
            return waiting
        another_round = all(self.returns.between(row.date, meeting.date) for meeting in played)
        nearer = waiting if waiting and _gap(row, waiting) < _gap(row, played[0]) else None
        if not row.scores:
            return waiting if nearer or another_round else played[0]

        same = next((meeting for meeting in played if agree(row.scores, meeting.scores)), None)
        likely, listed = same or played[0], whole_season and played[0].imported
        if row.date is None or likely.date is None:
            if same or listed or (self.count == 1 and not self.returns.exist):
                return self._taken(row, likely, f"the match recorded as {shown(likely.scores)}")
            return self._ask(row, likely, waiting)

        crossed = self.returns.between(row.date, likely.date)
        overdue = bool(waiting and waiting.date and waiting.date <= row.date)
        moved = f"the match of {likely.date:%d/%m/%Y}, moved"
        if listed:
            if same or not crossed:
                return self._taken(row, likely, moved)
        elif waiting and (nearer or (overdue and not same)):
            return self._taken(row, waiting, f"the fixture of {waiting.date:%d/%m/%Y}")
        elif same:
            if not (crossed or overdue):
                return self._taken(row, likely, moved)
        elif another_round and not waiting and _gap(row, likely) <= LONGEST_SEASON:
            return self._taken(row, None, "a further meeting, since it follows their return")
        return self._ask(row, likely, waiting)

    def _taken(self, row: MatchRow, meeting: Meeting | None, words: str) -> Meeting | None:
        self.findings.warn(
            row.line,
            f'{row} was taken as {words}. If that is wrong, add a column headed "meeting".',
        )
        return meeting

    def _ask(self, row: MatchRow, meeting: Meeting, waiting: Meeting | None) -> Meeting | None:
        when = f" on {meeting.date:%d/%m/%Y}" if meeting.date else ""
        other = waiting.number if waiting else self.count + 1
        question = Question(
            f"meeting:{self.findings.sheet}:{row.key}",
            f"{row} ({shown(row.scores)}) could be the match already recorded{when} as "
            f"{shown(meeting.scores)}, or another one.",
            {"same": "The same match: correct it", "another": "Another match: keep both"},
            f'Add a column headed "meeting" with {meeting.number} for the same match or {other} '
            "for another.",
            lasts=False,
        )
        if (answer := self.findings.ask(row.line, question)) is None:
            raise _Unanswered
        return meeting if answer == "same" else waiting

    def _number(self, new: deque[MatchRow], numbered: list[MatchRow]) -> Iterator[Identified]:
        """New matches take the next numbers, so a numbered row must wait for its turn."""
        for row in sorted(numbered, key=lambda row: row.meeting or 0):
            skipped = (row.meeting or 0) - self.count - 1
            if not 0 <= skipped <= len(new) + MOST_SKIPPED:
                self.findings.fault(
                    row.line,
                    f"{row} is given as meeting {row.meeting}, but the next with {row.home} at "
                    f"home is {self.count + 1}. Correct the number, or list the earlier meetings.",
                )
                continue
            for _ in range(skipped):
                if not new:
                    self.findings.warn(row.line, f"An earlier {row} was added, as yet unplayed.")
                yield new.popleft() if new else MatchRow(row.line, row.home, row.away, {}), None
            self.count += skipped + 1
            yield row, None
        yield from ((row, None) for row in new)


def identify(listings: Listings, known: Known, findings: Findings) -> Iterator[Identified]:
    """Each row with its meeting. A pairing's new matches come in the order to add them."""
    # A sheet of darts scores says nothing of the doms, so those must not tell meetings apart.
    sections = {key for rows in listings.values() for row in rows for key in row.scores}
    seen = {pairing: [met.within(sections) for met in known[pairing]] for pairing in known}
    whole_season = _restates_season(listings, seen)
    for (home, away), rows in listings.items():
        reverse = away, home
        returns = ReturnMatches(
            match.date for match in [*known.get(reverse, ()), *listings.get(reverse, ())]
        )
        in_full = {meeting.number: meeting for meeting in known.get((home, away), ())}
        pairing = SameFixture(rows, seen.get((home, away), ()), returns, findings)
        for row, meeting in pairing.identify(whole_season):
            yield row, meeting and in_full[meeting.number]


def _restates_season(listings: Listings, known: Known) -> bool:
    """Whether this is the running sheet again, and so has a row for every result it gave before.

    A sheet of the next two rounds also has a row for each, but not the same dates or scores.
    """
    results = recognised = 0
    for pairing, meetings in known.items():
        rows = listings.get(pairing, [])
        imported = [meeting for meeting in meetings if meeting.imported]
        if len(rows) < len(imported):
            return False
        dates, scores = {row.date for row in rows}, {scoreline(row) for row in rows}
        for meeting in meetings:
            if not (meeting.imported or (meeting.scores and scoreline(meeting) in scores)):
                continue
            undated = meeting.date is None or None in dates
            results += 1
            recognised += len(rows) >= len(meetings) > 1 or (
                scoreline(meeting) in scores if undated else meeting.date in dates
            )
    return recognised * 2 > results
