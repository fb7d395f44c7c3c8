"""Finds the results and history that stop a team or a player from being deleted."""

from django.db.models import Q, QuerySet

from league.cards.models import Appearance, Card, Side, delete_games
from league.clubs.models import Player, Team
from league.clubs.permissions import require_own
from league.common.errors import Refusal
from league.cups.entries import cup_entries
from league.fixtures.models import on_record
from league.fixtures.queries import matches_of
from league.seasons.models import Entrant, Registration, Season

ON_RECORD = on_record("card__")


def has_results(entrants: QuerySet[Entrant]) -> bool:
    """Whether any has a begun card, a photo of one, a deduction or carried-forward totals."""
    points = Q(adjustments__isnull=False) | Q(carried_forward__isnull=False)
    return matches_of(entrants).filter(ON_RECORD).exists() or entrants.filter(points).exists()


def delete_entrants(entrants: QuerySet[Entrant]) -> None:
    """Delete these and their fixtures. The caller has made sure that they have no results."""
    matches = matches_of(entrants)
    delete_games(Card.objects.filter(match__in=matches))
    matches.delete()
    entrants.delete()


def require_current(season: Season, *players: Player) -> None:
    """Refuse a player who has been merged into another, or erased."""
    require_own(season.league, *players)
    for player in players:
        player.refresh_from_db()
        if player.merged_into:
            raise Refusal(f"{player} has been merged into {player.merged_into}.")
        if player.erased:
            raise Refusal("This player’s name has been erased.")


def games_for(player: Player, team: Team, season: Season) -> QuerySet[Appearance]:
    at_home = Q(side=Side.HOME, card_game__card__match__home__team=team)
    away = Q(side=Side.AWAY, card_game__card__match__away__team=team)
    return player.appearances.filter(
        at_home | away, card_game__card__match__competition__season=season
    )


def has_played_unapproved(signing: Registration) -> bool:
    """Whether they have played under it while unapproved. To end it then would turn it down."""
    games = games_for(signing.player, signing.team, signing.season)
    nights = games.values_list("card_game__card__match__date", flat=True)
    return not all(signing.approved_for(night or signing.season.league.night()) for night in nights)


def in_closed_season(player: Player) -> bool:
    return (
        player.registrations.exclude(season__closed_on=None).exists()
        or player.appearances.exclude(
            card_game__card__match__competition__season__closed_on=None
        ).exists()
        or cup_entries(player).exclude(competition__season__closed_on=None).exists()
    )


def has_history(player: Player) -> bool:
    return (
        player.appearances.exists()
        or cup_entries(player).exists()
        or player.former_selves.exists()
        or player.lines.exists()
        or in_closed_season(player)
    )
