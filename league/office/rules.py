"""Keeps the draft of a season's, division's or cup's rules, shows its effect, and adopts it.

Throughout, `competition` is the division or cup whose rules they are. None is the whole season.
"""

from copy import copy
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from league.access.actors import Actor
from league.cards.models import Card
from league.cards.rule_changes import RuleChange
from league.clubs.models import SetUp
from league.clubs.permissions import lock_as_secretary, require_secretary
from league.cups.formats import rulebook_for
from league.cups.models import Cup
from league.cups.operations import set_card
from league.office.models import RulesDraft
from league.seasons.formats import MatchFormat
from league.seasons.models import Competition, Season
from league.seasons.rulebook import Rulebook, Table
from league.tables.results import SeasonResults, read_season
from league.tables.standings import Row, Standings, standings


def cup_of(competition: Competition | None) -> Cup | None:
    is_cup = competition and competition.kind == Competition.Kind.CUP
    return Cup.of(competition) if competition and is_cup else None


def saved_rules(season: Season, competition: Competition | None = None) -> Rulebook:
    if cup := cup_of(competition):
        return _card_only((rulebook_for(cup, final=False) or season.rulebook).format)
    return (competition or season).rulebook


def _card_only(card: MatchFormat) -> Rulebook:
    """A cup has no tables to edit: a tie is won on the whole card."""
    return Rulebook(card, (Table("cup", "Cup", tuple(part.key for part in card.sections)),))


def _stored(season: Season, competition: Competition | None) -> QuerySet[RulesDraft]:
    return RulesDraft.objects.filter(season=season, competition=competition)


def draft_of(season: Season, competition: Competition | None = None) -> Rulebook:
    """The rules as they are being edited or, with no draft, as they are saved."""
    draft = _stored(season, competition).first()
    return Rulebook.from_data(draft.rulebook_data) if draft else saved_rules(season, competition)


def has_results(season: Season, competition: Competition | None = None) -> bool:
    cards = Card.objects.filter(match__competition__season=season, started=True)
    return (cards.filter(match__competition=competition) if competition else cards).exists()


@transaction.atomic
def keep_draft(
    season: Season, rulebook: Rulebook, competition: Competition | None = None, *, by: Actor
) -> None:
    """Store the draft, or delete it if it is the same as the saved rules."""
    lock_as_secretary(by, season.league)
    if cup_of(competition):
        rulebook = _card_only(rulebook.format)
    if rulebook == saved_rules(season, competition):
        _stored(season, competition).delete()
    else:
        season.require_open()
        data = {"rulebook_data": rulebook.to_data()}
        RulesDraft.objects.update_or_create(season=season, competition=competition, defaults=data)


def adopt_draft(season: Season, competition: Competition | None = None, *, by: Actor) -> None:
    """Make the draft the rules.

    The cards are counted first, so that the captains wait only for a short write.
    """
    require_secretary(by, season.league)
    draft, cup = draft_of(season, competition), cup_of(competition)
    change = None if cup else RuleChange(season, draft, competition)
    with transaction.atomic():
        if change:
            change.save(by=by)
        elif cup:
            set_card(cup, draft.format, by=by)
        if draft_of(season, competition) == draft:  # or it has been edited again meanwhile
            _stored(season, competition).delete()
        if competition is None:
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


def effects_of(
    season: Season, rulebook: Rulebook, competition: Competition | None = None
) -> Effects:
    """What these rules would change. It raises the refusal that saving them would."""
    if cup_of(competition):
        return Effects([], 0)  # a tie that has begun keeps its card
    change = RuleChange(season, rulebook, competition)
    trial, division = copy(season), copy(competition)
    if division:
        division.rulebook_data = rulebook.to_data()
    else:
        trial.rulebook = rulebook
    before = _tables(read_season(season))
    after = _tables(read_season(trial, change.scores, division))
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
        for table in division.rulebook.tables
    }


def _shown(row: Row) -> tuple[int, int]:
    return row.position, row.record.points
