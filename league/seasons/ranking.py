"""Puts teams in order. Pure: plain values in and out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple, Self

from league.seasons.tie_breaks import TIE_BREAKS, Measure, Record, Showing, TieBreak


class Meeting(NamedTuple):
    """What a match was worth to its two sides, whoever they were."""

    home: Showing
    away: Showing
    home_record: Record
    away_record: Record

    @classmethod
    def of(cls, home: Showing, away: Showing) -> Self:
        return cls(home, away, Record.of(home, away, away=False), Record.of(away, home, away=True))


Played = tuple[int, int, Meeting]  # the home team first


@dataclass(frozen=True)
class Place:
    position: int
    team: int
    record: Record
    split_by: TieBreak | None  # the rule that put it below the team above, if level on points


def records(teams: Iterable[int], played: Iterable[Played]) -> dict[int, Record]:
    """Each team's totals from the matches that these teams played among themselves."""
    own: dict[int, list[Record]] = {team: [] for team in teams}
    for home, away, met in played:
        if home in own and away in own:
            own[home].append(met.home_record)
            own[away].append(met.away_record)
    return {team: Record.total(matches) for team, matches in own.items()}


def rank(
    season: Mapping[int, Record], played: Iterable[Played], tie_breaks: Sequence[str]
) -> list[Place]:
    """Teams that no rule can split share a position, and keep the order they were given in."""
    matches = cache(lambda: list(played))  # most tables have no tie that needs them

    def split(
        level: list[int],
        rules: Sequence[TieBreak],
        mini_table: Mapping[int, Record] | None,
        split_by: TieBreak | None,
    ) -> Iterator[tuple[list[int], TieBreak | None]]:
        if len(level) == 1 or not rules:
            yield level, split_by
            return
        rule = rules[0]
        if rule.among_level and mini_table is None:
            # Made once, from all who are level here; later head-to-head rules use the same one.
            mini_table = records(level, matches())
        source = mini_table if rule.among_level and mini_table else season
        can_split = rule.can_split(source[team] for team in level)
        for group in _best_first(level, source, rule.measure) if can_split else [level]:
            yield from split(group, rules[1:], mini_table, split_by)
            split_by = rule

    rules = [TIE_BREAKS[name] for name in tie_breaks]
    places: list[Place] = []
    for level in _best_first(list(season), season, lambda record: record.points):
        for group, split_by in split(level, rules, None, None):
            position = len(places) + 1
            places += [
                Place(position, team, season[team], split_by if team == group[0] else None)
                for team in group
            ]
    return places


def _best_first(
    teams: list[int], source: Mapping[int, Record], measure: Measure
) -> list[list[int]]:
    value = {team: found for team in teams if (found := measure(source[team])) is not None}
    if len(value) < len(teams):
        return [teams]
    ordered = sorted(teams, key=value.__getitem__, reverse=True)
    return [list(group) for _, group in groupby(ordered, value.__getitem__)]
