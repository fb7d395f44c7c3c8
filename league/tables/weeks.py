"""Cuts a list of fixtures down to the ones that a player came to see."""

import datetime as dt
from collections.abc import Iterable, Sequence

from league.tables.results import Fixture

# Dates closer than this are one week's matches, even where a few are played a day early or late.
SAME_WEEK = dt.timedelta(days=6)
UNDATED_SHOWN = 10


def week_ends(played: Iterable[Fixture]) -> list[dt.date]:
    """The last date of each week that has a result, earliest first."""
    ends: list[dt.date] = []
    for date, _ in _latest_first(played):
        if not ends or ends[-1] - date >= SAME_WEEK:
            ends.append(date)
    return ends[::-1]


def week_before(played: Iterable[Fixture]) -> dt.date | None:
    """The last day before the latest week of results, if any has a date."""
    dated = _latest_first(played)
    return _nearest_match_night(dated) - SAME_WEEK if dated else None


def latest_results(played: Sequence[Fixture]) -> list[Fixture]:
    """The latest week's, with any rearranged matches that have been played since."""
    if before := week_before(played):
        return [fixture for date, fixture in _latest_first(played) if date > before]
    return [fixture for fixture in played if not fixture.dated_ahead][-UNDATED_SHOWN:]


def next_fixtures(to_play: Sequence[Fixture], night: dt.date) -> list[Fixture]:
    """The next week's, with any rearranged matches that come before them."""
    ahead = [(f.date, f) for f in to_play if f.date and f.date >= night]
    end = _nearest_match_night(ahead) + SAME_WEEK if ahead else night
    return [fixture for date, fixture in ahead if date < end]


def _latest_first(played: Iterable[Fixture]) -> list[tuple[dt.date, Fixture]]:
    return [(f.night, f) for f in newest_first(played) if f.night and not f.dated_ahead]


def _nearest_match_night(dated: Sequence[tuple[dt.date, Fixture]]) -> dt.date:
    """The first date in the list that is one of the league's own nights.

    Moved matches and cup ties make a week of their own only if there are a week's worth of them.
    """
    nearest = dated[0][0]
    usual = next((date for date, f in dated if not (f.moved or f.is_cup)), nearest)
    sizes = [sum(abs(date - night) < SAME_WEEK for date, _ in dated) for night in (nearest, usual)]
    is_own_week = abs(usual - nearest) >= SAME_WEEK and sizes[0] >= max(sizes[1], 2)
    return nearest if is_own_week else usual


def newest_first(fixtures: Iterable[Fixture]) -> list[Fixture]:
    return sorted(fixtures, key=lambda fixture: fixture.night or dt.date.min, reverse=True)


def split_overdue(
    to_play: Sequence[Fixture], night: dt.date
) -> tuple[list[Fixture], list[Fixture]]:
    """Those still to come, and those whose date has passed with no result."""
    coming = [fixture for fixture in to_play if not fixture.date or fixture.date >= night]
    return coming, [fixture for fixture in to_play if fixture.date and fixture.date < night]
