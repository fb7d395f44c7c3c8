"""Checks that an archive's rows fit together, and that a loaded league can be scored."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from typing import Any, TypeAlias

from django.apps.registry import Apps

from league.about.operations import check_loaded
from league.cards.models import CardGame
from league.clubs.models import League
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play.score_sheet import ScoreSheet
from league.seasons.rulebook import Rulebook
from league.tables.averages import averages
from league.tables.results import read_season
from league.tables.standings import standings
from league.transfer.archive import (
    Archive,
    Damaged,
    Model,
    Reader,
    foreign_keys,
    label,
    target_table,
)

Keys: TypeAlias = Mapping[str, Set[Any]]  # by table


def tables_of(archive: Archive, apps: Apps) -> list[Model]:
    """Return the models that the file has tables for, and refuse any other table."""
    known = {label(model): model for model in apps.get_models(include_auto_created=True)}
    for name, columns in archive.columns.items():
        if name not in known or known[name]._meta.pk.name not in columns:
            raise Damaged(f"It has a table that is not Chipout’s: {name[:60]}.")
    return [known[name] for name in archive.columns]


def validate_rows(archive: Archive, tables: Sequence[Model], read: Reader) -> Keys:
    """Check every value and foreign key without saving, and return each table's keys."""
    present: dict[str, set[object]] = defaultdict(set)
    wanted: dict[tuple[str, str], set[object]] = defaultdict(set)
    for model in tables:
        name, pointers = (
            label(model),
            [(link.name, target_table(link)) for link in foreign_keys(model)],
        )
        for row in archive.rows(model, read):
            present[name].add(row[model._meta.pk.name])
            for column, other in pointers:
                wanted[name, other].add(row.get(column))
        if len(present[name]) != archive.counts[name]:
            raise Damaged(f"Two rows of {name} have the same key.")
    for (name, other), keys in wanted.items():
        if strays := keys - present[other] - {None}:
            raise Damaged(f"A row of {name} points at {other} {strays.pop()}, which is not in it.")
    return present


def validate_league(league: League) -> None:
    """Rank every table and replay every game, since rules and logs are free JSON."""
    if not league.seasons.exists():
        raise Damaged("It has no season.")
    try:
        check_loaded(league)
    except Refusal as refusal:
        raise Damaged(f"The league’s own pages cannot be used. {refusal}") from refusal
    for season in league.seasons.all():
        matches = Match.objects.filter(competition__season=season)
        with _trying(f"The tables of {season}"):
            for rules in matches.values_list("rulebook_data", flat=True):
                if rules:
                    Rulebook.from_data(rules)
            results = read_season(season)
            for division in results.divisions:
                for table in division.rulebook.tables:
                    standings(results, division, table)
            averages(season)
        lines = CardGame.objects.filter(card__match__in=matches).select_related("game")
        for line in lines.prefetch_related("game__entries").iterator(200):
            with _trying(f"{line} of a card in {season}"):
                ScoreSheet(line.game, (), list(line.game.entries.all()))


@contextmanager
def _trying(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # edited JSON can fail in any way at all
        raise Damaged(f"{what} cannot be worked out.") from error
