"""Downloads one league as a file and loads it again, and says which rows that holds."""

import datetime as dt
import tempfile
from functools import reduce
from operator import or_
from typing import IO, Any, TypeAlias

from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import DataError, IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from league.access.actors import Actor
from league.access.models import Account
from league.cards.models import Card
from league.clubs.models import League
from league.clubs.operations import create_league
from league.clubs.permissions import may_start_league, require_secretary
from league.common.errors import Refusal
from league.common.names import find, free_slug
from league.play.models import Game
from league.transfer.archive import (
    Archive,
    Damaged,
    Model,
    cleaned,
    foreign_keys,
    from_json,
    label,
    latest_migrations,
    our_models,
    write_archive,
)
from league.transfer.loader import Renumbering, batches, insert, prepared, trial_copy, upgraded_copy
from league.transfer.validation import tables_of, validate_league, validate_rows

KIND = "Chipout league"
REMIND_AFTER = dt.timedelta(weeks=6)

Selection: TypeAlias = dict[Model, QuerySet[Any]]

LEFT_OUT = {
    "access.signinlink": "signs someone in",
    "access.signedinphone": "signs someone in",
    "access.recoverycode": "signs someone in",
    "access.passwordattempt": "belongs to the installation",
    "clubs.role": "the other installation gives out its own",
    "cards.markercode": "lets someone score",
    "cards.markercode_markers": "lets someone score",
    "cards.squadlink": "lets someone answer for a team's players",
    "demo.demo": "belongs to the installation",
    "scorer.tablegame": "is in no league",
    "sheets.import": "can be undone only where it was made",
}
# Of someone who entered something, only the name goes.
WITHHELD = {
    "nights.night": {"token", "link", "codes", "started_from"},
    "access.account": {
        "uid",
        "password",
        "password_changed_at",
        "last_login",
        "username",
        "email",
        "is_active",
        "may_start_league",
        "is_host",
    },
    "clubs.league": {"token", "is_demo", "copy_offered_at"},
    "cards.card": {"token"},
    "money.line": {"token"},
}


class NameTaken(Refusal):
    """The file may be sound, but this site has a league of that name."""


def download_league(league: League, out: IO[bytes], *, by: Actor) -> None:
    require_secretary(by, league)
    write_archive(out, KIND, league_rows(league.pk), columns)


def is_download_due(league: League) -> bool:
    """Whether the league has a result, some weeks old, since its secretary was offered a copy."""
    cards = Card.objects.filter(
        match__competition__season__league=league, sent_at__lte=timezone.now() - REMIND_AFTER
    )
    if league.copy_offered_at:
        cards = cards.filter(sent_at__gt=league.copy_offered_at)
    return not league.is_demo and cards.exists()


def put_off_reminder(league: League, *, by: Actor) -> None:
    require_secretary(by, league)
    League.objects.filter(pk=league.pk).update(copy_offered_at=timezone.now())


def load_league(file: IO[bytes], name: str = "", *, by: Actor) -> League:
    """Start a league from a file, under its own name or a new one. It changes no other league."""
    if not may_start_league(by):
        raise PermissionDenied("Loading a league needs a link from whoever hosts this site.")
    archive = Archive(file, KIND)
    if archive.counts.get(label(League)) != 1:
        raise Damaged("It should hold one league.")
    try:
        if archive.migrations == latest_migrations():
            return _load(archive, name, by)
        with tempfile.TemporaryFile() as newer:
            with upgraded_copy(archive, from_json):
                write_archive(newer, KIND, league_rows(League.objects.get().pk), columns)
            return _load(Archive(newer, KIND), name, by)
    except (IntegrityError, DataError, RecursionError) as error:
        raise Damaged(f"Its rows cannot be stored together: {str(error)[:200]}") from error


def _load(archive: Archive, name: str, by: Actor) -> League:
    expected = {label(model): set(columns(model)) for model in league_rows(0)}
    for table in sorted(expected.keys() | archive.columns.keys()):
        if archive.columns.get(table) != expected.get(table):
            raise Damaged(f"Its {table[:60]} table is missing, or is not as in a league file.")
    tables = tables_of(archive, apps)
    keys = validate_rows(archive, tables, from_json)
    [details] = archive.rows(League, cleaned)
    old_key, own_name, slug = details.pop("id"), details.pop("name"), details.pop("slug")
    if taken := find(League.objects.all(), name or own_name):
        raise NameTaken(f"There is already a league called {taken}. Give this one a new name.")
    # The slow part is done elsewhere, since nobody else can save to SQLite during a transaction.
    with trial_copy(archive, tables):
        validate_league(League.objects.get())
    renumbering = Renumbering(tables, keys)
    authors_only = {label(Account): {"is_active": False, "password": make_password(None)}}
    rest = [model for model in tables if model is not League]
    work = batches(archive, rest, cleaned, renumbering, authors_only)
    with prepared(work) as rows, transaction.atomic():
        slug = free_slug(name or slug, League.objects.all(), "league")
        new_key = renumbering.numbers[label(League)][old_key]
        league = create_league(name or own_name, by=by, id=new_key, **details)
        league.slug, league.copy_offered_at = slug, timezone.now()
        league.save(update_fields=["slug", "copy_offered_at"])
        insert(rows)
    return league


# Which rows and columns make up one league. It is read from the models' foreign keys.


def columns(model: Model) -> list[str]:
    """Return the names of the columns that a league file holds for this model."""
    withheld = WITHHELD.get(label(model), ())
    return [field.name for field in model._meta.concrete_fields if field.name not in withheld]


def league_rows(league: int) -> Selection:
    """Return a queryset for each table, of the rows that belong to this league."""
    rows = _rows_under(League, League.objects.filter(pk=league))
    rows = _rows_under(Game, _pointed_at(Game, rows)) | rows
    return rows | {Account: _pointed_at(Account, rows)}


def _rows_under(root: Model, roots: QuerySet[Any]) -> Selection:
    """Select the rows that lead to one of `roots` through foreign keys that cannot be null."""
    paths: dict[Model, list[str]] = {root: []}
    parents = [root]
    for parent in parents:
        for model in our_models():
            for link in foreign_keys(model):
                needed = link.related_model is parent and not link.null
                if needed and model not in paths and label(model) not in LEFT_OUT:
                    paths[model] = [link.name, *paths[parent]]
                    parents.append(model)
    return {
        model: model._base_manager.filter(**{"__".join([*path, "pk", "in"]): roots.values("pk")})
        for model, path in paths.items()
    }


def _pointed_at(target: Model, rows: Selection) -> QuerySet[Any]:
    """Select the rows of `target` that any of `rows` points at."""
    pointers = (
        Q(pk__in=selected.values(link.name))
        for model, selected in rows.items()
        for link in foreign_keys(model)
        if link.related_model is target
    )
    return target._base_manager.filter(reduce(or_, pointers))
