"""Gives deductions and bonuses, records play-offs, and puts up notices."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from operator import attrgetter

from django.db import transaction
from django.db.models import Max

from league.access.actors import Actor
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.names import clean_text, tidy
from league.fixtures.values import day_and_year
from league.seasons.models import Adjustment, Competition, Entrant, PlayOffPlace, Season
from league.seasons.operations import adjust_points, begin_change, begin_league_change, reread
from league.seasons.rulebook import Table
from league.seasons.tie_breaks import PLAY_OFF
from league.tables.ledger import Ledger
from league.tables.models import NOTICE_LENGTH, Notice
from league.tables.results import SeasonResults, read_season

EVERY_TABLE = "*"

NO_LONGER_LEVEL = "The table has changed, and those are no longer the teams that are level."


def tables_meant(division: Competition, key: str) -> list[Table]:
    """The tables that an adjustment goes in.

    A table that adds others up takes their adjustments too, so "every" leaves it out.
    """
    if key == EVERY_TABLE:
        return [table for table in division.rulebook.tables if table.sections]
    return [division.table(key)]


@transaction.atomic
def give_adjustment(
    entrant: Entrant,
    points: int,
    reason: str,
    table: str,
    date: dt.date | None = None,
    *,
    by: Actor,
) -> None:
    """Give a team a deduction or bonus, which counts from `date` or else from today."""
    season = entrant.competition.season
    begin_change(season, by)
    reread(entrant, "expunged")
    today = season.league.today()
    if not points or not (reason := tidy(reason)):
        raise Refusal("Give the points, and a reason for them.")
    if (date := date or today) > today:
        raise Refusal(f"{day_and_year(date)} has not come yet. Choose today or an earlier day.")
    reread(entrant.competition, "rulebook_data")
    for each in tables_meant(entrant.competition, table):
        if entrant.adjustments.filter(table=each.key, points=points, reason=reason, date=date):
            raise Refusal(
                f"{entrant} already have {points:+} for this in the {each.name} table. If it has "
                "happened again, give that day's date."
            )
        adjust_points(entrant, points, reason, table=each.key, date=date, by=by)


@transaction.atomic
def remove_adjustment(adjustment: Adjustment, *, by: Actor) -> None:
    begin_change(adjustment.entrant.competition.season, by)
    Adjustment.objects.filter(pk=adjustment.pk).delete()


@transaction.atomic
def restore_adjustment(removed: Adjustment, *, by: Actor) -> None:
    """Undo `remove_adjustment`. It has its old id, and so its old place among the table's notes."""
    season = removed.entrant.competition.season
    begin_change(season, by)
    removed.entrant.competition.table(removed.table)  # refuses a table that has gone since
    if not Adjustment.objects.filter(pk=removed.pk).exists():
        removed.save(force_insert=True)


# Splitting teams that are level by the result of a play-off.


@dataclass(frozen=True)
class Level:
    """Teams that a play-off would split."""

    division: Competition
    table: Table
    position: int
    points: int
    teams: list[Entrant]


def level_teams(results: SeasonResults, key: str) -> Iterator[Level]:
    """Those left level in the tables with this key by the tie-breaks before a play-off."""
    tables = ((each, table) for each, table in results.tables_called(key) if table.key == key)
    for division, table in tables:
        before = tuple(takewhile(lambda rule: rule != PLAY_OFF, table.tie_breaks))
        ledger = Ledger(results, division, replace(table, tie_breaks=before))
        for position, sharing in groupby(ledger.places(ledger.entries()), attrgetter("position")):
            first, *others = sharing
            if others and first.record.played:
                teams = [ledger.teams[place.team] for place in (first, *others)]
                yield Level(division, table, position, first.record.points, teams)


@transaction.atomic
def record_play_off(season: Season, table: Table, places: Mapping[int, int], *, by: Actor) -> None:
    """Save the order in which level teams finished a play-off.

    `places` are by entrant. A table without a play-off gains one, as its last tie-break.
    """
    begin_change(season, by)
    levels = level_teams(read_season(season), table.key)
    level = next((each for each in levels if {t.pk for t in each.teams} == set(places)), None)
    if level is None:
        raise Refusal(NO_LONGER_LEVEL)
    division, table = level.division, level.table
    if len(set(places.values())) == 1:
        raise Refusal("That would leave them all level. Give them different places.")
    earlier = PlayOffPlace.objects.filter(entrant__competition__season=season)
    number = earlier.aggregate(last=Max("number", default=0))["last"] + 1
    for entrant, place in places.items():
        PlayOffPlace.objects.update_or_create(
            entrant_id=entrant, table=table.key, defaults={"place": place, "number": number}
        )
    if PLAY_OFF not in table.tie_breaks:
        amended = replace(table, tie_breaks=(*table.tie_breaks, PLAY_OFF))
        tables = tuple(amended if each == table else each for each in division.rulebook.tables)
        owner = division if division.rulebook_data else season
        owner.rulebook_data = replace(division.rulebook, tables=tables).to_data()
        owner.save(update_fields=["rulebook_data"])
        vars(season).pop("rulebook", None)


@transaction.atomic
def take_back_play_off(
    season: Season, table: Table, entrants: Collection[int], *, by: Actor
) -> None:
    begin_change(season, by)
    PlayOffPlace.objects.filter(
        entrant__competition__season=season, entrant__in=entrants, table=table.key
    ).delete()


# Writing, changing and taking down the notices on the league's home page.


@transaction.atomic
def put_up_notice(notice: Notice, text: str, last_day: dt.date | None, *, by: Actor) -> None:
    """Pin up a new notice, or a new wording of an old one."""
    league = notice.league
    begin_league_change(league, by)
    if not 0 < len(text := clean_text(text).strip()) <= NOTICE_LENGTH:
        raise Refusal(f"Write the notice, in {NOTICE_LENGTH} characters or fewer.")
    if notice.pk is None and _is_up_already(league, text):
        raise Refusal("That notice is up already.")
    notice.text, notice.last_day, notice.taken_down = text, last_day, False
    notice.posted_on = league.today()
    notice.save()


@transaction.atomic
def set_taken_down(notice: Notice, taken_down: bool, *, by: Actor) -> None:
    begin_league_change(notice.league, by)
    reread(notice, "last_day")
    notice.taken_down = taken_down
    if notice.has_lapsed and not taken_down:
        notice.last_day = None
    notice.save(update_fields=["taken_down", "last_day"])


def _is_up_already(league: League, text: str) -> bool:
    return any(notice.is_up for notice in league.notices.filter(text=text))
