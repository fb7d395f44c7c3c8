"""Where teams and players are on record, which decides what can be deleted."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from league.cards.models import Appearance, Card, CardGame, Side, delete_games, on_record
from league.clubs.models import Player, Team
from league.clubs.permissions import require_own
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.cups.entries import tell_namesakes_apart
from league.fixtures.models import Match, MatchQuerySet
from league.fixtures.operations import keep_past_pubs
from league.play.models import Game
from league.seasons.models import Entrant, Season

ON_RECORD = on_record("card__")


def matches_of(entrants: QuerySet[Entrant]) -> MatchQuerySet:
    return Match.objects.filter(Q(home__in=entrants) | Q(away__in=entrants))


def has_results(entrants: QuerySet[Entrant]) -> bool:
    """A half-filled card, a photo of one, a deduction and carried-forward totals all count."""
    points = Q(adjustments__isnull=False) | Q(carried_forward__isnull=False)
    return matches_of(entrants).filter(ON_RECORD).exists() or entrants.filter(points).exists()


def delete_entrants(entrants: QuerySet[Entrant]) -> None:
    """With their fixtures. The caller has made sure that they have no results."""
    matches = matches_of(entrants)
    delete_games(Card.objects.filter(match__in=matches))
    matches.delete()
    entrants.delete()


def require_current(season: Season, *players: Player) -> None:
    require_own(season.league, *players)
    for player in players:
        player.refresh_from_db()
        if player.merged_into:
            raise Refusal(f"{player} has been merged into {player.merged_into}.")
        if player.erased:
            raise Refusal("This player’s name has been erased.")


def selves(player: Player) -> list[Player]:
    """The player, and every entry that has been merged into them."""
    return [player, *(each for former in player.former_selves.all() for each in selves(former))]


def current_self(player: Player) -> Player:
    """The entry that this one has been merged into, or renamed as, in the end."""
    return current_self(player.merged_into) if player.merged_into else player


def cup_entries(*players: Player) -> QuerySet[Entrant]:
    return Entrant.objects.filter(Q(player__in=players) | Q(partner__in=players))


def games_for(player: Player, team: Team, season: Season) -> QuerySet[Appearance]:
    at_home = Q(side=Side.HOME, card_game__card__match__home__team=team)
    away = Q(side=Side.AWAY, card_game__card__match__away__team=team)
    return player.appearances.filter(
        at_home | away, card_game__card__match__competition__season=season
    )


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
        or in_closed_season(player)
    )


def rename_sides(entrants: QuerySet[Entrant]) -> None:
    """A game keeps its own copy of the sides' names: bring those of these entrants up to date."""
    lines = CardGame.objects.filter(card__match__in=matches_of(entrants))
    for match in matches_of(entrants).filter(card__games__isnull=False).with_names().distinct():
        games = Game.objects.filter(pk__in=lines.filter(card=match.pk).values("game"))
        games.update(sides=[side.name for side in match.sides])
    refresh_cards(lines.values_list("card", flat=True))


def refresh_cards(match_ids: Iterable[int]) -> None:
    """Have the phones that show these cards fetch them again."""
    Card.objects.filter(pk__in=match_ids).update(token=new_token())


def revise(matches: QuerySet[Match]) -> None:
    """Have calendars take up their new name or place."""
    Match.objects.filter(pk__in=matches.values("pk")).revise()


def rename_in_cups(*players: Player) -> None:
    """After a change to these players' names or teams: bring their ties up to date."""
    entries = cup_entries(*players)
    for season in Season.objects.filter(competitions__entrants__in=entries).distinct():
        tell_namesakes_apart(season)
    rename_sides(entries)
    matches_of(entries).revise()


def keep_ties_pubs(player: Player) -> None:
    """Before a change of team. A tie is played at the pub of its home player's team."""
    keep_past_pubs(Match.objects.filter(home__in=cup_entries(player)))
