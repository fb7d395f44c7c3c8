"""Tells apart players who have the same name."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import F

from league.clubs.models import Player
from league.common.names import name_key
from league.seasons.models import Entrant, Season


def distinct_names(players: Iterable[Player], season: Season) -> dict[int, str]:
    """What to call each of some players who appear together, by id.

    It is the plain name, unless two of them share it. Then it is "John Smith (Swan)" or, where
    the team does not settle it, "John Smith (Swan, 2)". It makes no query unless two do share one.
    """
    names = {player.pk: player.name for player in players}
    keys = {pk: name_key(name) for pk, name in names.items()}
    counts = Counter(keys.values())
    shared = {pk: key for pk, key in keys.items() if counts[key] > 1}
    if not shared:
        return names
    teams = _team_names(shared, season)
    in_team = Counter((key, teams.get(pk)) for pk, key in shared.items())
    numbers = _numbers(shared, season)
    for pk, key in shared.items():
        marks = [teams[pk]] if pk in teams else []
        if not marks or in_team[key, teams[pk]] > 1:
            marks.append(str(numbers[pk]))
        names[pk] += f" ({', '.join(marks)})"
    return names


def _team_names(players: Iterable[int], season: Season) -> dict[int, str]:
    """Each player's last team of the season, by the name that it had then."""
    closed = Entrant.objects.filter(competition__season=season).exclude(final_name="")
    then = dict(closed.values_list("team", "final_name"))
    signings = season.registrations.filter(player__in=list(players))
    rows = signings.order_by(F("left_on").asc(nulls_last=True), "pk")
    return {
        player: then.get(team, name)
        for player, team, name in rows.values_list("player", "team", "team__name")
    }


def _numbers(players: Iterable[int], season: Season) -> dict[int, int]:
    """Each one's place among the league's players of that name, so it is the same on any page."""
    wanted, seen, numbers = set(players), Counter[str](), {}
    everyone = Player.objects.filter(league=season.league_id).order_by("pk")
    for pk, name, merged_into in everyone.values_list("pk", "name", "merged_into"):
        if merged_into is None or pk in wanted:
            seen[key := name_key(name)] += 1
            numbers[pk] = seen[key]
    return numbers
