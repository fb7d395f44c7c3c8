"""Players who may have been entered twice."""

from collections import defaultdict
from itertools import combinations

from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import League, Player
from league.clubs.permissions import lock_as_secretary, require_own
from league.office.people.likeness import alike, words
from league.office.people.merging import why_two_people
from league.office.people.models import TwoPeople
from league.seasons.models import Registration

MOST_SUGGESTED = 20


def likely_duplicates(league: League, of: Player | None = None) -> list[tuple[Player, Player]]:
    """Similar names that have been in one team, and the same name anywhere. The older is first."""
    players = league.players.filter(merged_into=None, erased=False).in_bulk()
    groups: dict[object, set[int]] = defaultdict(set)
    for pk, player in players.items():
        if len(name := words(player.name)) > 1:
            groups[name].add(pk)
    for team, pk in Registration.objects.filter(team__league=league).values_list("team", "player"):
        if pk in players:
            groups[team].add(pk)
    pairs = {pair for group in groups.values() for pair in combinations(sorted(group), 2)}
    pairs -= set(TwoPeople.objects.filter(older__league=league).values_list("older", "newer"))
    found = []
    for older, newer in sorted(pairs, key=lambda pair: (-pair[1], pair[0])):
        one, other = players[older], players[newer]
        wanted = of in (None, one, other)
        if wanted and alike(one.name, other.name) and not why_two_people(one, other):
            found.append((one, other))
            if len(found) == MOST_SUGGESTED:
                break
    return found


@transaction.atomic
def tell_apart(one: Player, other: Player, *, by: Actor) -> None:
    """Stop suggesting these two."""
    lock_as_secretary(by, one.league)
    require_own(one.league, other)
    TwoPeople.objects.get_or_create(older_id=min(one.pk, other.pk), newer_id=max(one.pk, other.pk))
