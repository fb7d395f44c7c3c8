"""Which rows and columns make up one league. It is read from the models' foreign keys."""

from functools import reduce
from operator import or_
from typing import Any, TypeAlias

from django.db.models import Q, QuerySet

from league.access.models import Account
from league.clubs.models import League
from league.office.archive.schema import Model, label, links, our_models
from league.play.models import Game

Selection: TypeAlias = dict[Model, QuerySet[Any]]

LEFT_OUT = {
    "access.signinlink": "signs someone in",
    "access.signedinphone": "signs someone in",
    "access.recoverycode": "signs someone in",
    "access.passwordattempt": "belongs to the installation",
    "clubs.role": "the other installation gives out its own",
    "cards.markercode": "lets someone score",
    "cards.markercode_markers": "lets someone score",
    "office.demo": "belongs to the installation",
    "scorer.tablegame": "is in no league",
    "sheets.import": "can be undone only where it was made",
}
# Of someone who entered something, only the name goes.
WITHHELD = {
    "access.account": {
        "uid",
        "password",
        "password_changed_at",
        "last_login",
        "username",
        "email",
        "is_active",
        "may_start_league",
    },
    "clubs.league": {"token", "is_demo"},
    "cards.card": {"token"},
}


def columns(model: Model) -> list[str]:
    withheld = WITHHELD.get(label(model), ())
    return [field.name for field in model._meta.concrete_fields if field.name not in withheld]


def league_rows(league: int) -> Selection:
    """A row belongs to whatever it cannot be without, and so on up to the league or a game."""
    rows = _hanging_from(League, League.objects.filter(pk=league))
    rows = _hanging_from(Game, _pointed_at(Game, rows)) | rows
    return rows | {Account: _pointed_at(Account, rows)}


def _hanging_from(root: Model, roots: QuerySet[Any]) -> Selection:
    paths: dict[Model, list[str]] = {root: []}
    parents = [root]
    for parent in parents:
        for model in our_models():
            for link in links(model):
                needed = link.related_model is parent and not link.null
                if needed and model not in paths and label(model) not in LEFT_OUT:
                    paths[model] = [link.name, *paths[parent]]
                    parents.append(model)
    return {
        model: model._base_manager.filter(**{"__".join([*path, "pk", "in"]): roots.values("pk")})
        for model, path in paths.items()
    }


def _pointed_at(target: Model, rows: Selection) -> QuerySet[Any]:
    pointers = (
        Q(pk__in=selected.values(link.name))
        for model, selected in rows.items()
        for link in links(model)
        if link.related_model is target
    )
    return target._base_manager.filter(reduce(or_, pointers))
