"""Signs players in at the door, and makes the draw from those who came."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import Max

from league.access.actors import Actor
from league.cards.models import Card, delete_games
from league.clubs.models import Player
from league.clubs.queries import current_self
from league.common.errors import Refusal
from league.common.names import checked_name, name_key
from league.cups import bracket
from league.cups.draws import lock_cup, make_draw, undo_draw
from league.cups.entries import cup_entries, enter, rename_in_cups
from league.cups.models import Round
from league.fixtures.models import Match
from league.fixtures.queries import matches_of
from league.nights.models import MOST_SIDES, Arrival, Night
from league.nights.permissions import Organiser, lock_night
from league.nights.queries import known_players, lone_entrant, read_ties, teams_by_player
from league.play.log import Conflict
from league.seasons.models import Entrant
from league.seasons.operations import lock_season

MOST_ASKING = 150


def sign_in(night: Night, player_id: int, *, by: Organiser) -> None:
    """Sign in a league player. A latecomer joins the draw, or partners a player who has nobody."""
    with lock_night(night, by) as actor:
        player = night.league.players.filter(pk=player_id, erased=False).first()
        if player is None:
            raise Conflict("That was not saved: that player is no longer in the league.")
        if not _is_in(night, player := current_self(player)):
            _admit(night, [Arrival(player=player)], actor)


def sign_in_by_name(night: Night, *names: str, by: Organiser) -> None:
    """One player, or two partners. A name that the league does not know is a new player's."""
    with lock_night(night, by) as actor:
        arrivals: list[Arrival] = []
        for name in (checked_name(name, "player") for name in names):
            known = [each for each in known_players(night) if name_key(each.name) == name_key(name)]
            if len(known) > 1:
                raise Refusal(f"More than one player is called {name}. Tap the right one instead.")
            if known and (_is_in(night, known[0]) or known[0] in (e.player for e in arrivals)):
                raise Refusal(f"{name} is already in. If this is someone else, add an initial.")
            player = known[0] if known else night.league.players.create(name=name)
            arrivals.append(Arrival(player=player, walk_in=not known))
        _admit(night, arrivals, actor)


def _is_in(night: Night, player: Player) -> bool:
    drawn = cup_entries(player).filter(competition=night.cup.competition)
    return night.arrivals.filter(player=player).exists() or drawn.exists()


def _admit(night: Night, arrivals: Sequence[Arrival], by: Actor) -> None:
    """Save one arrival, or two chosen partners, and enter them if the draw has been made."""
    if len(arrivals) > 1 and night.kind != Night.Kind.PAIRS:
        raise Refusal("Sign them in one at a time.")
    here = list(night.arrivals.accepted().values_list("pair", flat=True))
    if len(here) + len(arrivals) > (most := MOST_SIDES * night.seats):
        raise Refusal(f"A night can have {most} players at most.")
    alone = [pair for pair in here if here.count(pair) == 1 == len(arrivals)]
    is_partner = alone and night.kind == Night.Kind.PAIRS
    pair = alone[-1] if is_partner else (night.arrivals.aggregate(n=Max("pair"))["n"] or 0) + 1
    for arrival in arrivals:
        arrival.night, arrival.pair = night, pair
        arrival.save()
    players = [arrival.player for arrival in arrivals if arrival.player]
    keys = {name_key(player.name) for player in players}
    for asking in night.arrivals.waiting():
        if set(map(name_key, asking.names)) <= keys:
            asking.delete()
    if night.cup.is_drawn:
        _enter_late(night, players, by)


def _enter_late(night: Night, players: Sequence[Player], by: Actor) -> None:
    with lock_cup(night.cup, by):
        if len(players) == 1 and (lone := lone_entrant(night)):
            lone.partner = players[0]
            lone.save(update_fields=["partner"])
            ties = matches_of(Entrant.objects.filter(pk=lone.pk))
            delete_games(Card.objects.filter(match__in=ties))  # to be laid out with both seated
            rename_in_cups(*players)
        else:
            on = [side.pk for tie in read_ties(night) if tie.turn.is_on for side in tie.match.sides]
            enter(night.cup, [_entrant(night, players)], busy=on)
    date_ties(night)


def sign_out(night: Night, player_id: int, *, by: Organiser) -> None:
    """Take a player off the list. A walk-in with no other record is deleted, as a likely typo."""
    with lock_night(night, by):
        arrival = night.arrivals.filter(player=player_id).first()
        if arrival is None or (player := arrival.player) is None:
            return
        if night.cup.is_drawn:
            raise Refusal(f"{player} is in the draw. Open their tie, and mark them as not here.")
        arrival.delete()
        links = (each for each in Player._meta.get_fields(include_hidden=True) if each.one_to_many)
        elsewhere = (
            each.field.model._base_manager.filter(**{each.field.name: player})  # type: ignore[union-attr]
            for each in links
        )
        if arrival.walk_in and not any(rows.exists() for rows in elsewhere):
            player.delete()


# Names that players put down for themselves.


def is_taking_names(night: Night) -> bool:
    return night.league.night() <= night.date and not night.season.closed_on


@transaction.atomic
def put_name_down(night: Night, name: str, partner_name: str = "") -> None:
    """Ask to play, as anyone may. The league is unchanged until the organiser accepts."""
    lock_season(night.season)
    if not is_taking_names(night):
        raise Refusal(f"{night} is over.")
    names = [checked_name(name, "player")]
    if partner_name:
        names.append(checked_name(partner_name, "player"))
    if len(names) > 1 and night.kind != Night.Kind.PAIRS:
        raise Refusal("Put down one name at a time.")
    arrivals = list(night.arrivals.select_related("player"))
    keys = set(map(name_key, names))
    for each in arrivals:
        if each.player and name_key(each.player.name) in keys:
            raise Refusal(f"{each.player} is already in. If you are someone else, add an initial.")
    asking = [each for each in arrivals if not each.player]
    if any(keys == set(map(name_key, each.names)) for each in asking):
        return
    if len(asking) >= MOST_ASKING:
        raise Refusal("Too many names are waiting. Give yours to the organiser.")
    night.arrivals.create(name=names[0], partner_name="".join(names[1:]))
    night.renew_token()


def answer_name(night: Night, arrival_id: int, accept: int, *, by: Organiser) -> None:
    with lock_night(night, by):
        if asking := night.arrivals.waiting().filter(pk=arrival_id).first():
            asking.delete()
            if accept:
                sign_in_by_name(night, *asking.names, by=by)


# The draw.


def draw(night: Night, *, rng: Random | None = None, by: Organiser) -> None:
    """Pair those who came, draw them, and call the first ties. A repeat is harmless."""
    rng, cup = rng or SystemRandom(), night.cup
    with lock_night(night, by) as actor:
        if cup.is_drawn:
            return
        sides = _sides(night, rng)
        if len(sides) < 2:
            raise Refusal(f"Sign in at least {night.seats + 1} players first.")
        rng.shuffle(sides)
        entrants = [_entrant(night, side) for side in sides]
        enter(cup, entrants)
        order = [entrant.pk for entrant in entrants]
        if night.keep_apart:
            signed = teams_by_player(night.season)
            teams = {
                pk: {team.pk for player in side for team in signed.get(player.pk, ())}
                for pk, side in zip(order, sides, strict=True)
            }
            # Groups are dealt in turn, so team-mates who come out together are spread over them.
            by_team = sorted(order, key=lambda pk: min(teams[pk], default=0))
            order = by_team if cup.groups else bracket.keep_apart(order, teams)
        make_draw(cup, order, by=actor)
        date_ties(night)


def _sides(night: Night, rng: Random) -> list[list[Player]]:
    """The players of each side. Missing partners are drawn, and an odd one out plays alone."""
    arrivals = night.arrivals.accepted().select_related("player")
    pair_of = {current_self(each.player): each.pair for each in arrivals if each.player}
    chosen = defaultdict(list)
    for player, pair in pair_of.items():
        chosen[pair].append(player)
    alone = [side[0] for side in chosen.values() if len(side) == 1]
    rng.shuffle(alone)
    drawn = [alone[at : at + night.seats] for at in range(0, len(alone), night.seats)]
    return [side for side in chosen.values() if len(side) > 1] + drawn


def _entrant(night: Night, side: Sequence[Player]) -> Entrant:
    partner = side[1] if len(side) > 1 else None
    return Entrant(competition=night.cup.competition, player=side[0], partner=partner)


def take_back_draw(night: Night, *, by: Organiser) -> None:
    """Undo the draw, and any blind pairs. Everyone stays signed in."""
    with lock_night(night, by) as actor:
        undo_draw(night.cup, by=actor)
        night.cup.competition.entrants.all().delete()


def date_ties(night: Night) -> None:
    """Every round and tie is on the night, at its pub. Call under the lock."""
    competitions, when = night.cup.competitions, {"date": night.date, "venue": night.pub}
    Round.objects.filter(competition__in=competitions).update(**when)
    Match.objects.filter(competition__in=competitions).exclude(**when).revise(**when)
