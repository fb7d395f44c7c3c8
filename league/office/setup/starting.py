"""Who may start a league, and starting one."""

import datetime as dt
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from league.access.actors import HOST, Actor, account_of
from league.access.links import new_account, new_link
from league.access.models import Account
from league.access.origins import is_at_server
from league.clubs.models import League
from league.clubs.operations import create_league
from league.office.demo.building import delete_demo, demo_league
from league.office.setup.models import SetUp
from league.seasons.operations import create_season
from league.seasons.presets import PRESETS

FIRST_SECRETARY = "the first secretary"
SUMMER = 5  # from May, a league that is being set up is for the coming winter


def has_real_league() -> bool:
    return League.objects.filter(is_demo=False).exists()


def only_the_demo() -> League | None:
    """The demo league, while there is no other."""
    return None if has_real_league() else demo_league()


@transaction.atomic
def first_secretary_link(site: str) -> str | None:
    """For a new installation. It goes in the server's log, so it must not work for ever."""
    if has_real_league():
        return None
    return new_link(first_secretary(), site, single_use=True)


def first_secretary() -> Account:
    """One account however often the server starts, so all its links start one league at most."""
    waiting = Account.objects.filter(name=FIRST_SECRETARY, may_start_league=True).first()
    return waiting or new_account(FIRST_SECRETARY, may_start_league=True)


def may_start_from_demo(request: HttpRequest) -> bool:
    return is_at_server(request) and only_the_demo() is not None


def likely_season(today: dt.date) -> str:
    year = today.year - (today.month < SUMMER)
    return f"{year}-{(year + 1) % 100:02}"


@transaction.atomic
def start_league(
    name: str, season: str, *, remove_demo: bool = False, by: Actor, **details: Any
) -> League:
    """A league with its first season, ready for the rest of the set-up."""
    demo = only_the_demo()
    league = create_league(name, by=by, **details)
    create_season(league, season, PRESETS["darts-and-doms"].rulebook, by=by)
    SetUp.objects.create(league=league)
    if founder := account_of(by):
        founder.links.filter(single_use=True).delete()
    if demo and remove_demo:
        delete_demo(demo, by=HOST)
    return league
