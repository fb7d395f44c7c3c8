"""Enters teams, players and pairs in a cup, before or after its draw."""

from collections.abc import Sequence
from random import SystemRandom

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from league.access.actors import Actor
from league.cards.operations import rename_sides
from league.clubs.models import Player, Team
from league.common.errors import Refusal
from league.cups import bracket
from league.cups.draws import BEGUN, discard, lay_plate, lock_cup, require_unplayed
from league.cups.models import Cup, Round, Ticket, Tie
from league.cups.queries import entrants_of
from league.fixtures.models import Match
from league.fixtures.operations import keep_past_pubs
from league.fixtures.queries import matches_of
from league.seasons.models import Entrant, Season
from league.seasons.namesakes import distinct_names

MOST_ENTRANTS = 512


def set_entrants(cup: Cup, chosen: Sequence[Team] | Sequence[Player], *, by: Actor) -> None:
    """Make these teams, or these singles players, the cup's only entrants."""
    field, model = ("team", Team) if cup.kind == Cup.Kind.TEAMS else ("player", Player)
    with lock_cup(cup, by):
        _check(cup, chosen, len(chosen))
        if cup.kind == Cup.Kind.PAIRS or not all(isinstance(each, model) for each in chosen):
            raise Refusal(f"{cup} is for {cup.kind}.")
        entered = {getattr(entrant, field): entrant for entrant in entrants_of(cup)}
        _remove(cup, [entrant for each, entrant in entered.items() if each not in chosen])
        new = [each for each in dict.fromkeys(chosen) if each not in entered]
        _enter(cup, [Entrant(competition=cup.competition, **{field: each}) for each in new])


def enter_pair(cup: Cup, player: Player, partner: Player, *, by: Actor) -> None:
    with lock_cup(cup, by):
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
    with lock_cup(cup, by):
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


def cup_entries(*players: Player) -> QuerySet[Entrant]:
    return Entrant.objects.filter(Q(player__in=players) | Q(partner__in=players))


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


# Joining a cup after its draw, by playing a side that had a bye.


def take_a_bye(cup: Cup, late: Entrant) -> None:
    """The caller holds `lock_cup`, which then makes the new tie."""
    first, *later = cup.competition.rounds.all()
    old = first.draw or []
    byes = [line[0] for line in bracket.pair_off(old) if len(line) == 1]
    played = Tie.objects.filter(BEGUN, round__competition=cup.competition)
    waiting = Ticket.objects.filter(entrant__competition=cup.competition, number__in=byes).exclude(
        Q(entrant__in=played.values("match__home")) | Q(entrant__in=played.values("match__away"))
    )
    if not waiting:
        raise Refusal(
            f"There is no bye left for {late} to take. If nothing has been played, undo the draw."
        )
    ticket = Ticket.objects.create(entrant=late, number=max(old) + 1)
    opponent = SystemRandom().choice(waiting).number
    first.draw, moved = bracket.with_late_entry(old, opponent, ticket.number)
    first.name = bracket.round_name(1, len(first.draw))
    first.save(update_fields=["draw", "name"])
    if later[0].draw:
        later[0].draw = [moved[position] for position in later[0].draw]
        later[0].save(update_fields=["draw"])
    if cup.plate:
        _lay_plate_again(cup)


def _lay_plate_again(cup: Cup) -> None:
    """It has one more loser to take. Its rounds keep their dates, counting back from the final."""
    assert cup.plate
    require_unplayed([cup.plate], "nobody else can enter")
    old = list(cup.plate.rounds.reverse())
    discard(Tie.objects.filter(round__competition=cup.plate))
    cup.plate.rounds.all().delete()
    lay_plate(cup)
    for was, now in zip(old, cup.plate.rounds.reverse(), strict=False):
        Round.objects.filter(pk=now.pk).update(date=was.date, venue=was.venue)
