"""Asks about whatever an earlier import gave the season and this file no longer has."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from league.common.tokens import digest
from league.fixtures.values import day_and_year
from league.sheets.findings import Question
from league.sheets.match.meetings import shown
from league.sheets.match.plan import Meeting, Plan
from league.sheets.models import matches_imported
from scoring.words import listed

MOST_ASKED_SINGLY = 8  # any more are one question


class Gone(NamedTuple):
    met: Meeting
    scores: set[str]  # the sections whose scores have gone
    with_match: bool  # an import added the match, and it has no row now

    def __str__(self) -> str:
        match, scores = (
            self.met.match,
            shown({key: self.met.scores[key] for key in sorted(self.scores)}),
        )
        when = f" of {day_and_year(match.date)}" if match.date else ""
        return f"{'the score of ' * bool(self.met.row)}{match}{when}" + f" ({scores})" * bool(
            scores
        )


def removals(plan: Plan) -> Iterator[Gone]:
    """Those that the secretary has agreed to."""
    gone = list(_gone(plan))
    for group in [[one] for one in gone] if len(gone) <= MOST_ASKED_SINGLY else [gone]:
        row = group[0].met.row
        if plan.findings.ask(row.line if row else 0, _question(group)) == "remove":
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
    for one in plan.every_meeting():
        match, card, lost = one.match, one.card, (one.scores.keys() & sections) - one.given.keys()
        is_missed = match.pk in ours and match.competition_id in divisions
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


def _nights(some: Iterable[Meeting]) -> set[tuple[int, dt.date]]:
    """Each side with its date, in divisions where a side plays once a night."""
    matches = (one.match for one in some if one.match.competition.matches_a_night == 1)
    return {(side, one.date) for one in matches if one.date for side in (one.home_id, one.away_id)}


def _question(group: Sequence[Gone]) -> Question:
    described = list(map(str, group))
    more = [f"{len(group) - 3:,} more"] * (len(group) > 3)
    it = "them" if group[1:] else "it"
    return Question(
        f"gone:{digest(described)}",
        f"This file no longer has {listed(described[:3] + more)}, imported earlier.",
        {"remove": f"Remove {it}", "keep": f"Keep {it}"},
        f"Put {it} back in the file.",
    )
