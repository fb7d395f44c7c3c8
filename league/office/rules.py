"""The draft of a season's rules: keeps it, shows what it would do to the tables, and adopts it."""

from copy import copy
from dataclasses import dataclass

from django.db import transaction

from league.access.actors import Actor
from league.cards.models import Card
from league.cards.rule_changes import RuleChange
from league.clubs.models import SetUp
from league.clubs.permissions import require_secretary
from league.office.models import RulesDraft
from league.seasons.models import Season
from league.seasons.rulebook import Rulebook
from league.tables.results import SeasonResults, read_season
from league.tables.standings import Row, Standings, standings


def draft_of(season: Season) -> Rulebook:
    """The season's own rules, until they are edited."""
    draft = RulesDraft.objects.filter(season=season).first()
    return Rulebook.from_data(draft.rulebook_data) if draft else season.rulebook


def has_results(season: Season) -> bool:
    return Card.objects.filter(match__competition__season=season, started=True).exists()


@transaction.atomic
def keep_draft(season: Season, rulebook: Rulebook, *, by: Actor) -> None:
    """Keeping the season's own rules throws the draft away."""
    season.league.lock()
    require_secretary(by, season.league)
    if rulebook == season.rulebook:
        RulesDraft.objects.filter(season=season).delete()
    else:
        season.require_open()
        data = {"rulebook_data": rulebook.to_data()}
        RulesDraft.objects.update_or_create(season=season, defaults=data)


def adopt_draft(season: Season, *, by: Actor) -> None:
    """The cards are counted first, so that the captains wait only for a short write."""
    require_secretary(by, season.league)
    draft = draft_of(season)
    change = RuleChange(season, draft)
    with transaction.atomic():
        change.save(by=by)
        if draft_of(season) == draft:  # or it has been edited again meanwhile
            RulesDraft.objects.filter(season=season).delete()
        SetUp.objects.filter(league=season.league).update(format_chosen=True)


# What new rules would do to the tables. Nothing is written to find out.


@dataclass(frozen=True)
class TableEffect:
    standings: Standings  # under the new rules
    rows: list[tuple[Row | None, Row]]  # before and after; a new table has no before


@dataclass(frozen=True)
class Effects:
    tables: list[TableEffect]  # only those that would change
    newly_flagged: int


def effects_of(season: Season, rulebook: Rulebook) -> Effects:
    """Raises the refusal that saving these rules would."""
    change = RuleChange(season, rulebook)
    trial = copy(season)
    trial.rulebook = rulebook
    before, after = _tables(read_season(season)), _tables(read_season(trial, change.scores))
    tables = []
    for key, table in after.items():
        was = {row.entrant.pk: row for row in before[key].rows} if key in before else {}
        rows = [(was.get(row.entrant.pk), row) for row in table.rows]
        if any(old is None or _shown(old) != _shown(new) for old, new in rows):
            tables.append(TableEffect(table, rows))
    return Effects(tables, len(change.cards_to_flag()))


def _tables(results: SeasonResults) -> dict[tuple[int, str], Standings]:
    return {
        (division.pk, table.key): standings(results, division, table)
        for division in results.divisions
        for table in results.season.rulebook.tables
    }


def _shown(row: Row) -> tuple[int, int]:
    return row.position, row.record.points
