"""Questions about leagues, teams and players that several features ask."""

from django.http import HttpRequest

from league.access.origins import is_at_server
from league.clubs.models import League, Player, Role, SetUp, Team


def demo_league() -> League | None:
    return League.objects.filter(is_demo=True).first()


def has_real_league() -> bool:
    return League.objects.filter(is_demo=False).exists()


def only_the_demo() -> League | None:
    """The demo league, while there is no other."""
    return None if has_real_league() else demo_league()


def may_start_from_demo(request: HttpRequest) -> bool:
    return is_at_server(request) and only_the_demo() is not None


def is_setting_up(league: League) -> bool:
    return SetUp.objects.filter(league=league).exists()


def not_signed_in(league: League) -> list[Team]:
    """Teams still playing whose captain has never opened a link. Some keep to paper."""
    if (season := league.seasons.first()) is None:
        return []
    opened = Role.objects.filter(account__is_active=True, account__last_login__isnull=False)
    teams = league.teams.filter(entrants__in=season.playing(), paper_only=False)
    return list(teams.exclude(roles__in=opened))


def selves(player: Player) -> list[Player]:
    """The player, and every entry that has been merged into them."""
    return [player, *(each for former in player.former_selves.all() for each in selves(former))]


def current_self(player: Player) -> Player:
    """The entry that this one has been merged into, or renamed as, in the end."""
    return current_self(player.merged_into) if player.merged_into else player
