"""Enters teams, players and pairs in a cup, before or after its draw."""

from collections.abc import Collection, Sequence
from itertools import count
from random import SystemRandom

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.module_loading import import_string

from league.access.actors import Actor
from league.cards.operations import rename_sides
from league.clubs.models import Player, Team
from league.common.errors import Refusal
from league.cups import bracket
from league.cups.draws import (
    BEGUN,
    add_group_round,
    add_tie,
    discard,
    lay_plate,
    lock_cup,
    play_offs_beside,
    require_unplayed,
    round_names,
)
from league.cups.formats import group_rulebook
from league.cups.groups import LARGEST_GROUP
from league.cups.models import BEFORE_THE_KNOCKOUT, Cup, Round, TablePlaces, Ticket, Tie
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
        enter(cup, [Entrant(competition=cup.competition, **{field: each}) for each in new])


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
        enter(cup, [Entrant(competition=cup.competition, player=player, partner=partner)])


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


def enter(cup: Cup, entrants: Sequence[Entrant], busy: Collection[int] = ()) -> None:
    """Save new entrants, under `lock_cup`. A latecomer is not drawn against a `busy` entrant."""
    Entrant.objects.bulk_create(entrants)
    if cup.kind != Cup.Kind.TEAMS:
        tell_namesakes_apart(cup.season)
    for late in entrants if cup.is_drawn else ():
        if cup.groups:
            _join_a_group(cup, late)
        else:
            _join_the_knockout(cup, late, busy)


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
    """Fix a player's past home ties at their team's pub. Call before they change team."""
    keep_past_pubs(Match.objects.filter(home__in=cup_entries(player)))


# Teams that are in a cup for their place in a table.


def set_table_places(cup: Cup, places: TablePlaces | None, *, by: Actor) -> None:
    """If its date has come, those teams become the cup's entrants. None forgets the rule."""
    with lock_cup(cup, by):
        if cup.kind != Cup.Kind.TEAMS or cup.is_drawn:
            raise Refusal("Only a team cup that is not yet drawn can take its teams from a table.")
        TablePlaces.objects.filter(cup=cup).delete()
        if places is None:
            return
        if places.division and places.division not in cup.season.divisions():
            raise PermissionDenied(f"{places.division} is not one of this season’s divisions.")
        places.cup = cup
        places.save()
        teams_placed(places)  # refuses a table that a division does not have
        if places.date <= cup.season.league.today():
            enter_from_table(cup, by=by)


def enter_from_table(cup: Cup, *, by: Actor) -> None:
    with lock_cup(cup, by):
        places = TablePlaces.objects.filter(cup=cup).first()
        if places is None or cup.is_drawn:
            raise Refusal("Nothing was changed: the page was out of date. Try again.")
        if places.date > cup.season.league.today():
            raise Refusal(f"The teams are not known until {date_format(places.date)}.")
        set_entrants(cup, teams_placed(places)[0], by=by)
        TablePlaces.objects.filter(cup=cup).update(taken=True)


def teams_placed(places: TablePlaces) -> tuple[list[Team], list[Team]]:
    """The teams in those places so far, and any of them that are level for the last one.

    All the level teams are included, for the secretary to choose. One that has withdrawn is not.
    """
    positions_on = import_string(settings.POSITIONS_ON)  # tables are built on cups
    teams: list[Team] = []
    level: list[Team] = []
    divisions = places.cup.season.divisions().filter(played_by=Cup.Kind.TEAMS)
    for division in [places.division] if places.division else divisions:
        rows = [
            (position, entrant.team)
            for position, entrant in positions_on(division, places.table, places.date)
            if entrant.team and not entrant.has_withdrawn
        ][:: -1 if places.from_bottom else 1]
        wanted = [position for position, _ in rows[: places.count]]
        taken = [(position, team) for position, team in rows if position in wanted]
        teams += [team for _, team in taken]
        if len(taken) > places.count:
            level += [team for position, team in taken if position == wanted[-1]]
    return teams, level


# Joining a cup after its draw: in the smallest group, or against a side that has yet to play.


def _join_a_group(cup: Cup, late: Entrant) -> None:
    """Add a side to the smallest group. Each new match goes in the first round with both free."""
    tickets = Ticket.objects.filter(entrant__competition=cup.competition).select_related("entrant")
    members = [[each.entrant for each in tickets if each.group == n] for n in range(cup.groups)]
    smallest = min(members, key=len)
    if len(smallest) >= LARGEST_GROUP:
        raise Refusal(f"There is no room for {late}: a group has {LARGEST_GROUP} sides at most.")
    ties = Tie.objects.filter(round__competition=cup.competition)
    if begun := ties.filter(BEGUN).exclude(round__number=BEFORE_THE_KNOCKOUT).first():
        raise Refusal(f"It is too late for {late} to enter: {begun} has begun.")
    number = max(ticket.number for ticket in tickets) + 1
    Ticket.objects.create(entrant=late, number=number, group=members.index(smallest))
    play_offs_beside(late).delete()

    rounds = list(cup.competition.rounds.filter(number=BEFORE_THE_KNOCKOUT))
    stored = ties.filter(round__in=rounds).values_list("round__part", "match__home", "match__away")
    booked = {(part, side) for part, *sides in stored for side in sides}
    pairs = [(late, other) if n % 2 else (other, late) for n, other in enumerate(smallest)]
    for home, away in pairs:
        part = next(n for n in count() if not booked & {(n, home.pk), (n, away.pk)})
        booked |= {(part, home.pk), (part, away.pk)}
        if part == len(rounds):
            rounds.append(add_group_round(cup, part))
        add_tie(rounds[part], home, away, group_rulebook(cup))


def _join_the_knockout(cup: Cup, late: Entrant, busy: Collection[int]) -> None:
    """Against a side with a bye or, at a night, any that is free. `lock_cup` then makes the tie."""
    rounds = cup.competition.rounds.filter(part=0)
    first, *later = rounds.exclude(number=BEFORE_THE_KNOCKOUT)
    tickets = Ticket.objects.filter(entrant__competition=cup.competition)
    begun = Tie.objects.filter(BEGUN, round__competition__in=cup.competitions)
    played = {pk for sides in begun.values_list("match__home", "match__away") for pk in sides}
    preliminary = rounds.filter(number=BEFORE_THE_KNOCKOUT).first()
    paired = (preliminary.draw if preliminary else None) or []
    free = [
        ticket.number
        for ticket in tickets.order_by("number")
        if ticket.entrant_id not in {*played, *busy} and ticket.number not in paired
    ]
    lines = bracket.pair_off(first.draw or [])
    byes = [line[0] for line in lines if len(line) == 1 and line[0] in free]
    number = max(ticket.number for ticket in tickets) + 1
    Ticket.objects.create(entrant=late, number=number)
    if byes and not (cup.is_a_night and cup.plate and begun.filter(round__competition=cup.plate)):
        _take_a_bye(cup, first, later[0], SystemRandom().choice(byes), number)
    elif not cup.is_a_night:
        raise Refusal(
            f"There is no bye left for {late} to take. If nothing has been played, undo the draw."
        )
    elif free:
        draw = {"draw": [*paired, SystemRandom().choice(free), number], "name": "Preliminary round"}
        cup.competition.rounds.update_or_create(number=BEFORE_THE_KNOCKOUT, defaults=draw)
    else:
        raise Refusal(
            f"There is nobody left for {late} to play: everyone has played, or has been called. "
            "To make room, put back a first tie that has not begun, and sign them in again."
        )


def _take_a_bye(cup: Cup, first: Round, second: Round, opponent: int, late: int) -> None:
    """The sides are given by their tickets' numbers."""
    first.draw, moved = bracket.with_late_entry(first.draw or [], opponent, late)
    first.save(update_fields=["draw"])
    for part, name in enumerate(round_names(cup, 1, len(first.draw))):
        cup.competition.rounds.filter(number=1, part=part).update(name=name)
    if second.draw:
        second.draw = [moved[position] for position in second.draw]
        second.save(update_fields=["draw"])
    if cup.plate:
        _lay_plate_again(cup)


def _lay_plate_again(cup: Cup) -> None:
    """Remake the plate for one more loser. Rounds keep their dates, counted from the final."""
    assert cup.plate
    require_unplayed([cup.plate], "nobody else can enter")
    old = list(cup.plate.rounds.reverse())
    discard(Tie.objects.filter(round__competition=cup.plate))
    cup.plate.rounds.all().delete()
    lay_plate(cup)
    for was, now in zip(old, cup.plate.rounds.reverse(), strict=False):
        Round.objects.filter(pk=now.pk).update(date=was.date, venue=was.venue)
