"""Deductions and bonuses. Each is shown under its table, with its reason."""

import datetime as dt

from django.db import transaction

from league.access.actors import Actor
from league.common.errors import Refusal
from league.common.names import tidy
from league.fixtures.values import day_and_year
from league.seasons.models import Adjustment, Entrant
from league.seasons.operations import adjust_points, begin_change, reread
from league.seasons.rulebook import Rulebook, Table

EVERY_TABLE = "*"


def tables_meant(rulebook: Rulebook, key: str) -> list[Table]:
    """A table that adds others up takes their adjustments too, so "every" leaves it out."""
    if key == EVERY_TABLE:
        return [table for table in rulebook.tables if table.sections]
    return [rulebook.table(key)]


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
    """It counts from `date`, or else from today."""
    season = entrant.competition.season
    begin_change(season, by)
    reread(entrant, "expunged")
    today = season.league.today()
    if not points or not (reason := tidy(reason)):
        raise Refusal("Give the points, and a reason for them.")
    if (date := date or today) > today:
        raise Refusal(f"{day_and_year(date)} has not come yet. Choose today or an earlier day.")
    for each in tables_meant(season.rulebook, table):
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
    season.rulebook.table(removed.table)  # refuses a table that has gone since
    if not Adjustment.objects.filter(pk=removed.pk).exists():
        removed.save(force_insert=True)
