"""What a captain can see and change of their own squad."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Q

from league.access.actors import HOST, Actor
from league.cards import eligibility
from league.cards.models import Appearance, Side
from league.clubs.models import Player, Team
from league.clubs.permissions import lock_as_captain
from league.common.errors import Refusal
from league.common.names import alike, checked_name, name_key
from league.fixtures.models import Match
from league.fixtures.queries import matches_of
from league.office import players, records
from league.seasons.models import Registration, Season
from league.seasons.operations import register_player


@dataclass(frozen=True)
class Member:
    registration: Registration
    games: int
    barred: list[str]  # why they may not play in the next match


def members(season: Season, team: Team, next_match: Match | None) -> list[Member]:
    signings = season.registrations.filter(team=team, left_on=None).select_related("player")
    signings = signings.order_by("player__name", "pk")
    seats = Appearance.objects.filter(
        Q(side=Side.HOME, card_game__card__match__home__team=team)
        | Q(side=Side.AWAY, card_game__card__match__away__team=team),
        card_game__card__in=matches_of(team.entrants.filter(competition__season=season)).values(
            "pk"
        ),
        card_game__game__finished=True,
        card_game__game__unplayed=False,
    )
    games = dict(seats.order_by().values_list("player").annotate(games=Count("pk")))
    squad = [each.player for each in signings]
    barred = eligibility.barred(next_match, team, squad) if next_match else {}
    return [
        Member(each, games.get(each.player_id, 0), barred.get(each.player_id, []))
        for each in signings
    ]


# Each of these checks the captain's right, and then has the office's own operation do the work.


@transaction.atomic
def sign_on(season: Season, team: Team, name: str, *, by: Actor) -> None:
    """Sign a player, or bring back one of that name. Either awaits the secretary's approval."""
    lock_as_captain(by, team)
    name = checked_name(name, "player")
    players.require_no_namesake(season, team, name)
    gone = season.registrations.filter(team=team).exclude(left_on=None).select_related("player")
    if former := next((r for r in gone if name_key(r.player.name) == name_key(name)), None):
        _restore(former)
        signing = Registration.objects.filter(pk=former.pk, approved=True)
        signing.update(approved=False, back_on=season.league.night())
    else:
        signed_on = players.signing_date(season, season.league.night())
        register_player(season, team, name, signed_on=signed_on, approved=False)


@transaction.atomic
def mend_name(registration: Registration, name: str, *, by: Actor) -> None:
    """An approved player cannot be made into somebody else, who would take over their record."""
    player = _own_player(registration, by)
    if registration.approved and not alike(player.name, name):
        raise Refusal(
            f"{name} looks like somebody other than {player}. "
            "Sign them as a new player, or ask the secretary to change the name."
        )
    players.rename_player(registration.season, player, name, by=HOST)


@transaction.atomic
def retire(registration: Registration, *, by: Actor) -> None:
    """A new player who has played stays until approved."""
    player = _own_player(registration, by)
    if records.has_played_unapproved(registration):
        raise Refusal(f"{player} is on a card, so the secretary must approve their signing first.")
    players.release_player(registration, by=HOST)


@transaction.atomic
def undo_retiring(registration: Registration, *, by: Actor) -> None:
    """The caller makes sure that it was the captain who retired them, and not the secretary."""
    lock_as_captain(by, registration.team)
    _restore(registration)


def _restore(registration: Registration) -> None:
    player = registration.player
    elsewhere = player.registrations.filter(season=registration.season, left_on=None)
    if now := elsewhere.exclude(pk=registration.pk).first():
        raise Refusal(f"{player} is now with {now.team}. Ask the secretary for a transfer.")
    players.restore_player(registration, by=HOST)


def _own_player(registration: Registration, by: Actor) -> Player:
    lock_as_captain(by, registration.team)
    registration.refresh_from_db()
    if registration.left_on:
        raise Refusal(f"{registration.player} is no longer in the squad.")
    return registration.player


@transaction.atomic
def set_contact(team: Team, contact_name: str, contact_phone: str, *, by: Actor) -> None:
    lock_as_captain(by, team)
    team.contact_name, team.contact_phone = contact_name, contact_phone
    team.save(update_fields=["contact_name", "contact_phone"])
    team.league.renew_token()  # the opponents' phones keep it with the card
