import tempfile
from typing import IO

from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import DataError, IntegrityError, transaction

from league.access.actors import Actor
from league.access.models import Account
from league.clubs.models import League
from league.clubs.operations import create_league
from league.clubs.permissions import may_start_league, require_secretary
from league.common.errors import Refusal
from league.common.names import find, free_slug
from league.office.archive.contents import columns, league_rows
from league.office.archive.copying import batches, check, insert, prepared, tables_of
from league.office.archive.keys import Renumbering
from league.office.archive.proving import prove
from league.office.archive.reading import Archive, Damaged
from league.office.archive.schema import label, latest_migrations
from league.office.archive.scratch import trial_copy, upgraded_copy
from league.office.archive.values import cleaned, from_json
from league.office.archive.writing import write

KIND = "Chipout league"


class NameTaken(Refusal):
    """The file may be sound, but this site has a league of that name."""


def download_league(league: League, out: IO[bytes], *, by: Actor) -> None:
    require_secretary(by, league)
    write(out, KIND, league_rows(league.pk), columns)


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
                write(newer, KIND, league_rows(League.objects.get().pk), columns)
            return _load(Archive(newer, KIND), name, by)
    except (IntegrityError, DataError, RecursionError) as error:
        raise Damaged(f"Its rows cannot be stored together: {str(error)[:200]}") from error


def _load(archive: Archive, name: str, by: Actor) -> League:
    expected = {label(model): set(columns(model)) for model in league_rows(0)}
    for table in sorted(expected.keys() | archive.columns.keys()):
        if archive.columns.get(table) != expected.get(table):
            raise Damaged(f"Its {table[:60]} table is missing, or is not as in a league file.")
    tables = tables_of(archive, apps)
    keys = check(archive, tables, from_json)
    [details] = archive.rows(League, cleaned)
    old_key, own_name, slug = details.pop("id"), details.pop("name"), details.pop("slug")
    if taken := find(League.objects.all(), name or own_name):
        raise NameTaken(f"There is already a league called {taken}. Give this one a new name.")
    # The slow part is done elsewhere, since nobody else can save to SQLite during a transaction.
    with trial_copy(archive, tables):
        prove(League.objects.get())
    renumbering = Renumbering(tables, keys)
    authors_only = {label(Account): {"is_active": False, "password": make_password(None)}}
    rest = [model for model in tables if model is not League]
    work = batches(archive, rest, cleaned, renumbering, authors_only)
    with prepared(work) as rows, transaction.atomic():
        slug = free_slug(name or slug, League.objects.all(), "league")
        new_key = renumbering.numbers[label(League)][old_key]
        league = create_league(name or own_name, by=by, id=new_key, **details)
        league.slug = slug
        league.save(update_fields=["slug"])
        insert(rows)
    return league
