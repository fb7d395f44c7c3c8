"""Who is in a cup. Once the draw is made, sides can only be added."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from league.access.actors import Actor
from league.clubs.models import Player, Team
from league.common.errors import Refusal
from league.cups.advancing import changing
from league.cups.late_entries import take_a_bye
from league.cups.models import Cup
from league.cups.reading import entrants_of
from league.fixtures.models import Match
from league.seasons.models import Entrant, Season
from league.seasons.namesakes import distinct_names

MOST_ENTRANTS = 512


def set_entrants(cup: Cup, chosen: Sequence[Team] | Sequence[Player], *, by: Actor) -> None:
    """Make these teams, or these singles players, the cup's only entrants."""
    field, model = ("team", Team) if cup.kind == Cup.Kind.TEAMS else ("player", Player)
    with changing(cup, by):
        _check(cup, chosen, len(chosen))
        if cup.kind == Cup.Kind.PAIRS or not all(isinstance(each, model) for each in chosen):
            raise Refusal(f"{cup} is for {cup.kind}.")
        entered = {getattr(entrant, field): entrant for entrant in entrants_of(cup)}
        _remove(cup, [entrant for each, entrant in entered.items() if each not in chosen])
        new = [each for each in dict.fromkeys(chosen) if each not in entered]
        _enter(cup, [Entrant(competition=cup.competition, **{field: each}) for each in new])


def enter_pair(cup: Cup, player: Player, partner: Player, *, by: Actor) -> None:
    with changing(cup, by):
        pairs = entrants_of(cup)
        _check(cup, [player, partner], len(pairs) + 1)
        if cup.kind != Cup.Kind.PAIRS:
            raise Refusal(f"{cup} is for {cup.kind}.")
        if player == partner:
            raise Refusal("Choose two different players.")
        for pair in pairs:
            for each in {player, partner} & {pair.player, pair.partner}:
                raise Refusal(f"{each} is already entered, in {pair}.")
        _enter(cup, [Entrant(competition=cup.competition, player=player, partner=partner)])


def remove_entrant(cup: Cup, entrant: Entrant, *, by: Actor) -> None:
    with changing(cup, by):
        _remove(cup, [entrant])


def tell_namesakes_apart(season: Season) -> None:
    """Mark each player or pair whose name another in the season's cups has. Call under the lock."""
    in_cups = Entrant.objects.filter(competition__season=season, team=None)
    entrants = list(in_cups.select_related("player", "partner"))
    players = {each for entrant in entrants for each in (entrant.player, entrant.partner) if each}
    labels = distinct_names(players, season)
    changed = []
    for entrant in entrants:
        pair = (each for each in (entrant.player, entrant.partner) if each)
        marks = (labels[each.pk].removeprefix(each.name).strip()[1:-1] for each in pair)
        if (mark := next(filter(None, marks), "")) != entrant.told_apart_by:
            entrant.told_apart_by = mark
            changed.append(entrant)
    Entrant.objects.bulk_update(changed, ["told_apart_by"])
    Match.objects.filter(Q(home__in=changed) | Q(away__in=changed)).revise()


def _enter(cup: Cup, entrants: Sequence[Entrant]) -> None:
    Entrant.objects.bulk_create(entrants)
    if cup.kind != Cup.Kind.TEAMS:
        tell_namesakes_apart(cup.season)
    for late in entrants if cup.is_drawn else ():
        take_a_bye(cup, late)


def _remove(cup: Cup, entrants: Sequence[Entrant]) -> None:
    if entrants and cup.is_drawn:
        raise Refusal(
            f"The draw has been made, so {entrants[0]} can leave only by giving a walkover. "
            "Or undo the draw first."
        )
    cup.competition.entrants.filter(pk__in=[entrant.pk for entrant in entrants]).delete()
    if entrants:
        tell_namesakes_apart(cup.season)


def _check(cup: Cup, entering: Sequence[Team | Player], total: int) -> None:
    league = cup.season.league
    if any(each.league_id != league.pk for each in entering):
        raise PermissionDenied(f"Only those in {league} can enter {cup}.")
    if total > MOST_ENTRANTS:
        raise Refusal(f"A cup can have {MOST_ENTRANTS} sides at most.")
