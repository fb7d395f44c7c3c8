"""Adds, renames, transfers, releases and deletes players."""

import datetime as dt

from django.db import transaction
from django.db.models import F

from league.access.actors import Actor
from league.cards.operations import recheck_cards, refresh_cards
from league.clubs.models import Player, Team
from league.clubs.pasted_names import names_on
from league.clubs.permissions import require_own
from league.clubs.queries import selves
from league.common.errors import Refusal
from league.common.names import checked_name, name_key
from league.cups.entries import keep_ties_pubs, rename_in_cups
from league.fixtures.clashes import warn
from league.office import records
from league.office.duplicates import hand_over
from league.seasons.models import Registration, Season
from league.seasons.operations import (
    approve_signing,
    begin_change,
    register_player,
    require_room,
    squad,
)
from scoring.words import counted


@transaction.atomic
def add_players(season: Season, team: Team, text: str, *, by: Actor) -> list[Player]:
    """Sign everyone in a pasted list of names, or nobody if any line is refused."""
    begin_change(season, by)
    require_own(season.league, team)
    # A team's first list is its squad from the start, however late it is typed in.
    listed = season.registrations.filter(team=team, approved=True).exists()
    signed_on = signing_date(season, season.league.today()) if listed else None
    added = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            for name in names_on(line, team.name):
                require_no_namesake(season, team, name)
                added.append(register_player(season, team, name, signed_on=signed_on))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from refusal
    if not added:
        raise Refusal("Type or paste some names, one on each line.")
    return added


def signing_date(season: Season, date: dt.date) -> dt.date | None:
    """The date to store for a signing: None, for "from the start", before the season."""
    return date if date > season.starts_on else None


def require_no_namesake(
    season: Season, team: Team, name: str, player: Player | None = None
) -> None:
    """Refuse a name that the squad has already: its captain could not tell them apart."""
    others = (other for other in squad(season, team) if other != player)
    if namesake := next((o for o in others if name_key(o.name) == name_key(name)), None):
        raise Refusal(f"{team} already has {namesake}. If there are two, add an initial to one.")


@transaction.atomic
def rename_player(
    season: Season, player: Player, name: str, *, in_the_past: bool = False, by: Actor
) -> Player:
    """Give a player a new name, and return the entry that has it.

    Closed seasons keep the old name unless `in_the_past`, so the player may get a new row.
    """
    begin_change(season, by)
    records.require_current(season, player)
    name = checked_name(name, "player")
    for registration in player.registrations.filter(season=season, left_on=None):
        require_no_namesake(season, registration.team, name, player)
    if in_the_past:
        renamed = [player, *filter(records.in_closed_season, selves(player)[1:])]
    elif name != player.name and records.in_closed_season(player):
        former, player = player, season.league.players.create(name=name)
        former.merges.update(kept=player)
        hand_over(former, player)
        renamed = [player]
    else:
        renamed = [player]
    for each in renamed:
        each.former_names = sorted({*each.former_names, each.name} - {name})
        each.name = name
        each.save(update_fields=["name", "former_names"])
    rename_in_cups(*renamed)
    refresh_cards(player.appearances.values_list("card_game__card", flat=True))
    return player


@transaction.atomic
def transfer_player(
    season: Season, player: Player, team: Team, on: dt.date, *, anyway: bool = False, by: Actor
) -> None:
    """Move a player into this squad, out of any other. It also brings back one who left.

    One past the league's limit raises a `Clash`. Made `anyway`, it awaits approval like a signing
    on the night, and is a breach on any card until it has that.
    """
    begin_change(season, by)
    records.require_current(season, player)
    require_own(season.league, team)
    if on > season.league.today():
        raise Refusal("A transfer takes effect at once, so its date cannot be after today.")
    registrations = player.registrations.filter(season=season)
    others = registrations.filter(left_on=None).exclude(team=team)
    if player not in squad(season, team):
        require_room(season, team)
        require_no_namesake(season, team, player.name)
    elif not others:
        raise Refusal(f"{player} is already in the squad of {team}.")
    for other in others:
        games = records.games_for(player, other.team, season)
        if late := games.filter(
            card_game__card__match__date__gt=on, card_game__card__started=True
        ).first():
            match = late.card_game.card.match
            raise Refusal(f"{player} played in {match} after that date. Choose a later one.")
        if records.has_played_unapproved(other):
            raise Refusal(
                f"{player} is on a card for {other.team}, and awaits approval there. "
                "First approve them or turn them down, in that squad."
            )
    number = _count_transfer(season, player, team, on, anyway)
    keep_ties_pubs(player)
    others.update(left_on=on)
    is_allowed = season.most_transfers is None or number <= season.most_transfers
    counts = {"approved": is_allowed} | ({"transfer": number} if number else {})
    registrations.filter(team=team, approved=True).update(back_on=on)
    back = {"left_on": None, **counts}
    registrations.update_or_create(
        season=season,
        player=player,
        team=team,
        defaults=back,
        create_defaults={"signed_on": signing_date(season, on), **counts},
    )
    rename_in_cups(player)


def _count_transfer(season: Season, player: Player, team: Team, on: dt.date, anyway: bool) -> int:
    """Which of the player's transfers this season a move would be, or 0 if it is not one.

    A first signing is none, nor is a move before the season starts. A move straight back, from
    the same date, takes the last one back.
    """
    signings = player.registrations.filter(season=season)
    last = signings.order_by(F("left_on").asc(nulls_last=True), "transfer").last()
    if last is None or last.team == team or signing_date(season, on) is None:
        return 0
    if last.transfer and signings.filter(team=team, left_on__gte=on).exists():
        signings.filter(pk=last.pk).update(transfer=0)
        return 0
    made, most = max(each.transfer for each in signings), season.most_transfers
    if most is not None and made >= most:
        had = f"{player} has had {counted(made, 'transfer')} this season. " if made else ""
        then = "If you go ahead, each card that names them is flagged until you approve the move."
        warn([f"{had}The league allows {most or 'no transfers'}.", then], anyway)
    return made + 1


@transaction.atomic
def approve_player(registration: Registration, *team_mates: Registration, by: Actor) -> None:
    """Approve one signing or several, which may be all that a card was flagged for."""
    for signing in (registration, *team_mates):
        approve_signing(signing, by=by)
    recheck_cards(registration.season, by=by)


@transaction.atomic
def release_player(registration: Registration, *, by: Actor) -> None:
    """Take them out of the squad. For a signing that awaits approval, this turns it down."""
    begin_change(registration.season, by)
    registration.refresh_from_db()
    keep_ties_pubs(registration.player)
    registration.left_on = registration.left_on or registration.season.league.today()
    registration.save(update_fields=["left_on"])
    if not registration.approved:  # so they were not eligible for the games that they have played
        games = records.games_for(registration.player, registration.team, registration.season)
        recheck_cards(registration.season, games.values_list("card_game__card", flat=True), by=by)


@transaction.atomic
def restore_player(registration: Registration, *, by: Actor) -> None:
    """Undo `release_player`."""
    season, team, player = registration.season, registration.team, registration.player
    begin_change(season, by)
    records.require_current(season, player)
    registration.refresh_from_db()
    if registration.left_on:
        if now := player.registrations.filter(season=season, left_on=None).first():
            raise Refusal(f"{player} is now with {now.team}. Tap their name to transfer them back.")
        require_room(season, team)
        require_no_namesake(season, team, player.name)
        registration.left_on = None
        registration.save(update_fields=["left_on"])
        recheck_cards(season, by=by)


@transaction.atomic
def delete_player(season: Season, player: Player, *, by: Actor) -> None:
    begin_change(season, by)
    require_own(season.league, player)
    player.refresh_from_db()
    if records.has_history(player) or player.merged_into:
        raise Refusal(f"{player} is in the league’s records, so cannot be deleted.")
    player.delete()
