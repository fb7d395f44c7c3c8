"""Splitting teams that are level by the result of a play-off."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from django.db import transaction

from league.access.actors import Actor
from league.common.errors import Refusal
from league.seasons.models import Competition, Entrant, PlayOffPlace, Season
from league.seasons.operations import begin_change
from league.seasons.rulebook import Table
from league.seasons.tie_breaks import PLAY_OFF
from league.tables.results import SeasonResults, read_season
from league.tables.standings import standings

NO_LONGER_LEVEL = "The table has changed, and those are no longer the teams that are level."


@dataclass(frozen=True)
class Level:
    """Teams that a play-off would split."""

    division: Competition
    position: int
    points: int
    teams: list[Entrant]


def level_teams(results: SeasonResults, table: Table) -> Iterator[Level]:
    """Those left level by the tie-breaks that come before a play-off."""
    before = tuple(takewhile(lambda rule: rule != PLAY_OFF, table.tie_breaks))
    for division in results.divisions:
        rows = standings(results, division, replace(table, tie_breaks=before)).rows
        for position, sharing in groupby(rows, lambda row: row.position):
            first, *others = sharing
            if others and first.record.played:
                teams = [row.entrant for row in (first, *others)]
                yield Level(division, position, first.record.points, teams)


@transaction.atomic
def record_play_off(season: Season, table: Table, places: Mapping[int, int], *, by: Actor) -> None:
    """`places` are by entrant. A table without a play-off gains one, as its last tie-break."""
    begin_change(season, by)
    table = season.rulebook.table(table.key)
    groups = [
        {team.pk for team in level.teams} for level in level_teams(read_season(season), table)
    ]
    if set(places) not in groups:
        raise Refusal(NO_LONGER_LEVEL)
    if len(set(places.values())) == 1:
        raise Refusal("That would leave them all level. Give them different places.")
    for entrant, place in places.items():
        PlayOffPlace.objects.update_or_create(
            entrant_id=entrant, table=table.key, defaults={"place": place}
        )
    if PLAY_OFF not in table.tie_breaks:
        amended = replace(table, tie_breaks=(*table.tie_breaks, PLAY_OFF))
        tables = tuple(amended if each == table else each for each in season.rulebook.tables)
        season.rulebook = replace(season.rulebook, tables=tables)
        season.rulebook_data = season.rulebook.to_data()
        season.save(update_fields=["rulebook_data"])


@transaction.atomic
def take_back_play_off(
    season: Season, table: Table, entrants: Collection[int], *, by: Actor
) -> None:
    begin_change(season, by)
    PlayOffPlace.objects.filter(
        entrant__competition__season=season, entrant__in=entrants, table=table.key
    ).delete()
