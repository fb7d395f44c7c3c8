"""Who is in which squad. A player's games stay with the team that they were played for."""

import datetime as dt

from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import Player, Team
from league.clubs.permissions import require_own
from league.common.errors import Refusal
from league.common.names import checked_name, name_key
from league.office.people import records
from league.office.people.merging import hand_over
from league.office.people.name_lists import names_on
from league.seasons.models import Registration, Season
from league.seasons.operations import begin_change, register_player, require_room, squad


@transaction.atomic
def add_players(season: Season, team: Team, text: str, *, by: Actor) -> list[Player]:
    """A list of names, as a captain might send it. All are added, or none."""
    begin_change(season, by)
    require_own(season.league, team)
    # A team's first list is its squad from the start, however late it is typed in.
    listed = season.registrations.filter(team=team, approved=True).exists()
    signed_on = _signing_date(season, season.league.today()) if listed else None
    added = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            for name in names_on(line, team.name):
                _require_no_namesake(season, team, name)
                added.append(register_player(season, team, name, signed_on=signed_on))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from refusal
    if not added:
        raise Refusal("Type or paste some names, one on each line.")
    return added


def _signing_date(season: Season, date: dt.date) -> dt.date | None:
    """Whoever joins before the season starts has been there from the start."""
    return date if date > season.starts_on else None


def _require_no_namesake(
    season: Season, team: Team, name: str, player: Player | None = None
) -> None:
    """Players may share a name, but in one squad the captain could not tell them apart."""
    others = (other for other in squad(season, team) if other != player)
    if namesake := next((o for o in others if name_key(o.name) == name_key(name)), None):
        raise Refusal(f"{team} already has {namesake}. If there are two, add an initial to one.")


@transaction.atomic
def rename_player(
    season: Season, player: Player, name: str, *, in_the_past: bool = False, by: Actor
) -> Player:
    """Closed seasons keep the old name unless `in_the_past`, so the player may get a new row."""
    begin_change(season, by)
    records.require_current(season, player)
    name = checked_name(name, "player")
    for registration in player.registrations.filter(season=season, left_on=None):
        _require_no_namesake(season, registration.team, name, player)
    if in_the_past:
        renamed = [player, *filter(records.in_closed_season, records.selves(player)[1:])]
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
    records.rename_in_cups(*renamed)
    records.refresh_cards(player.appearances.values_list("card_game__card", flat=True))
    return player


@transaction.atomic
def transfer_player(season: Season, player: Player, team: Team, on: dt.date, *, by: Actor) -> None:
    """Out of any other squad and into this one. It also brings back someone who had left."""
    begin_change(season, by)
    records.require_current(season, player)
    require_own(season.league, team)
    if on > season.league.today():
        raise Refusal("A transfer takes effect at once, so its date cannot be after today.")
    registrations = player.registrations.filter(season=season)
    others = registrations.filter(left_on=None).exclude(team=team)
    if player not in squad(season, team):
        require_room(season, team)
        _require_no_namesake(season, team, player.name)
    elif not others:
        raise Refusal(f"{player} is already in the squad of {team}.")
    for other in others:
        games = records.games_for(player, other.team, season)
        if late := games.filter(
            card_game__card__match__date__gt=on, card_game__card__started=True
        ).first():
            match = late.card_game.card.match
            raise Refusal(f"{player} played in {match} after that date. Choose a later one.")
    records.keep_ties_pubs(player)
    others.update(left_on=on)
    back = {"left_on": None, "approved": True}
    registrations.update_or_create(
        season=season,
        player=player,
        team=team,
        defaults=back,
        create_defaults={"signed_on": _signing_date(season, on)},
    )
    records.rename_in_cups(player)


@transaction.atomic
def release_player(registration: Registration, *, by: Actor) -> None:
    """Take them out of the squad. For a signing that awaits approval, this turns it down."""
    begin_change(registration.season, by)
    registration.refresh_from_db()
    records.keep_ties_pubs(registration.player)
    registration.left_on = registration.left_on or registration.season.league.today()
    registration.save(update_fields=["left_on"])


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
        _require_no_namesake(season, team, player.name)
        registration.left_on = None
        registration.save(update_fields=["left_on"])


@transaction.atomic
def delete_player(season: Season, player: Player, *, by: Actor) -> None:
    begin_change(season, by)
    require_own(season.league, player)
    player.refresh_from_db()
    if records.has_history(player) or player.merged_into:
        raise Refusal(f"{player} is in the league’s records, so cannot be deleted.")
    player.delete()
