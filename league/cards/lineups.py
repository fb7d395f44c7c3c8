"""Names the players in each game of a card, and draws their order by lot."""

import random
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby, islice
from typing import Any, NamedTuple

from django.utils.crypto import salted_hmac

from league.access.actors import Actor, account_of
from league.cards import replacements, secrecy, signatures
from league.cards.eligibility import is_laid_out_as, lenders
from league.cards.models import (
    MOST_NAMINGS,
    Appearance,
    Card,
    CardGame,
    Fate,
    Naming,
    Rewrite,
    require_room,
)
from league.cards.operations import is_closed_to, lay_out, lock_card, record_rewrite
from league.clubs.models import Player
from league.common.errors import Refusal
from league.common.names import name_key
from league.fixtures.models import Match
from league.play.models import Entry
from league.seasons.namesakes import distinct_names
from league.seasons.operations import register_player, squad

CHANGED_SINCE = "The card has changed. Check the players, and draw again."
UNSEEN = "?"  # what a phone says that it showed in a place that is secret from it


class Place(NamedTuple):
    """One seat on one side of the card."""

    game: int
    seat: int


@dataclass(frozen=True)
class Slot:
    line: CardGame
    side: int
    seat: int
    player: Player | None
    label: str = ""  # for the player, where the page tells namesakes apart

    @property
    def place(self) -> Place:
        return Place(self.line.number, self.seat)

    @property
    def unseen(self) -> bool:
        return (self.side, self.seat) in (self.line.unseen or ())

    @property
    def is_open(self) -> bool:
        return (self.side, self.seat) not in self.line.taken

    @property
    def mark(self) -> str:
        """What stands for a name in a place that is not open, but shows no player."""
        return "" if self.player or self.is_open else "Named" if self.unseen else "Skipped"

    @property
    def seen(self) -> str:
        return UNSEEN if self.unseen else self.label


def slots(games: Sequence[CardGame], side: int) -> list[Slot]:
    """Every seat on one side, in playing order."""
    named = {
        (line.pk, appearance.seat): appearance.player
        for line in games
        for appearance in line.seated
        if appearance.side == side
    }
    return [
        Slot(line, side, seat, named.get((line.pk, seat)))
        for line in games
        for seat in range(line.seats)
    ]


@dataclass(frozen=True)
class Choice:
    """A tap on one place: a player, a new player's name, or None to empty it."""

    side: int
    place: Place
    player: Player | str | None
    seen: str = ""  # the name that the phone showed there
    id: uuid.UUID = field(default_factory=uuid.uuid4)
    skip: bool = False  # the side is short, so the place is to stay empty


def players_of(match: Match, side: int) -> list[Player]:
    """The side's squad, and after them anyone that it may borrow."""
    entrant = match.sides[side]
    if entrant.team:
        squads = (
            squad(match.season, team, on=match.date)
            for team in (entrant.team, *lenders(match, side))
        )
        return list(dict.fromkeys(player for each in squads for player in each))
    return [player for player in (entrant.player, entrant.partner) if player]


def labels_for(match: Match, players: Iterable[Player]) -> dict[int, str]:
    """What to call each of these players, by id. Namesakes and those on loan have their team."""
    labels = distinct_names(players, match.season)
    if match.season.most_borrowed:
        signings = match.season.registrations.filter(player__in=list(labels), left_on=None)
        own = signings.filter(team__in=match.teams).values("player")
        for each in signings.exclude(player__in=own).select_related("player", "team"):
            if labels[each.player_id] == each.player.name:
                labels[each.player_id] += f" ({each.team})"
    return labels


def is_shown_as(player: Player | None, shown: str) -> bool:
    """Whether a phone that showed this name, or a namesake's label, could have meant the player."""
    return name_key(player.name if player else "") in map(name_key, (shown, shown.rsplit(" (")[0]))


def seated(card: Card, side: int) -> dict[Place, Player]:
    named = Appearance.objects.filter(card_game__card=card, side=side)
    return {
        Place(each.card_game.number, each.seat): each.player
        for each in named.select_related("card_game", "player")
    }


def name_players(
    match: Match, side: int, players: Mapping[Place, Player | None], *, by: Actor
) -> None:
    """Fill these places, or empty them. Either captain may name either side."""
    with lock_card(match, by) as card:
        check_squad(match, side, players.values())
        seat(card, side, players, by)


def name_player(match: Match, choice: Choice, *, before_sending: bool = False, by: Actor) -> Fate:
    """Name one player. It is held for a person if it would replace another party's choice."""
    side, place = choice.side, choice.place
    with lock_card(match, by, may_be_late=before_sending) as card:
        if earlier := Naming.objects.filter(pk=choice.id).first():
            return Fate(earlier.fate)
        lay_out(card)
        player = choice.player
        if isinstance(player, str):
            player = _sign_on(card, side, player)
        check_squad(match, side, [player])
        _check_place(card.games.all(), place)
        late = before_sending and is_closed_to(card, by)
        # Right or wrong, a guess at a secret line-up gets the same answer.
        if any(game == place.game for game, _ in secrecy.unseen_places(card, side, by)):
            note(card, side, place, player, Fate.HELD, by, id=choice.id)
            return Fate.HELD
        there = seated(card, side).get(place)
        as_shown = is_shown_as(there, choice.seen)
        if choice.skip and there is None:
            if not late:
                signatures.require_unlocked(card, by)
            return _skip(card, choice, by)
        if as_shown and there == player:  # the same name tapped again
            _drop_held(card, side, place, by)
            return Fate.AGREED
        latest = card.namings.filter(side=side, **place._asdict()).last()
        # Having agreed with another phone's choice gives no right to replace it.
        only_agreed = latest and (latest.fate, latest.author) == (Fate.AGREED, account_of(by))
        unseen = there is not None and (only_agreed or not as_shown)
        clashes = unseen or (late and (there is not None or card.sent_at is None))
        authors = replacements.named_by(card, side, {place: there.pk} if there else {})
        clashes = clashes or bool(replacements.others(card, authors, by))
        fate = Fate.AGREED if there == player else Fate.HELD if clashes else Fate.TAKEN
        if fate == Fate.HELD and not late:
            signatures.require_unlocked(card, by)
        note(card, side, place, player, fate, by, id=choice.id, replaced=there)
        if fate == Fate.TAKEN:
            _fill(card, side, {place: player})
        return fate


def _skip(card: Card, choice: Choice, by: Actor) -> Fate:
    side, place = choice.side, choice.place
    if [side, place.seat] in card.games.get(number=place.game).skipped:
        return Fate.AGREED
    note(card, side, place, None, Fate.TAKEN, by, id=choice.id)
    set_skipped(card, side, {place: True})
    return Fate.TAKEN


def set_skipped(card: Card, side: int, places: Mapping[Place, bool]) -> None:
    """Mark or unmark empty places on a locked card, and hide or reveal its sections to suit."""
    changed = []
    for line in CardGame.objects.filter(card=card):
        skipped = [[of, seat] for of, seat in line.skipped if of != side]
        for seat in range(line.seats):
            if places.get(Place(line.number, seat), [side, seat] in line.skipped):
                skipped.append([side, seat])
        if sorted(skipped) != line.skipped:
            line.skipped = sorted(skipped)
            changed.append(line)
    CardGame.objects.bulk_update(changed, ["skipped"])
    secrecy.update(card)


def forget_skips(card: Card) -> None:
    if card.games.exclude(skipped=[]).update(skipped=[]):
        secrecy.update(card)


def fill_open_places(
    match: Match,
    side: int,
    players: Mapping[Place, Player],
    id: uuid.UUID,
    *,
    before_sending: bool = False,
    by: Actor,
) -> Fate:
    """Name many players in one tap. A repeat is harmless.

    Where a game has had someone else named in it meanwhile, its places are held for a person.
    """
    ids = {place: uuid.uuid5(id, str(tuple(place))) for place in players}
    with lock_card(match, by, may_be_late=before_sending) as card:
        fates = set(Naming.objects.filter(pk__in=ids.values()).values_list("fate", flat=True))
        if not fates:
            lay_out(card)
            check_squad(match, side, players.values())
            require_room(card.namings.all(), MOST_NAMINGS)
            late = before_sending and is_closed_to(card, by)
            if not late:
                signatures.require_unlocked(card, by)
            found = _fates(card, side, players, late and card.sent_at is None, by)
            details = {"card": card, "side": side, "author": account_of(by)}
            Naming.objects.bulk_create(
                Naming(id=ids[at], player=players[at], fate=fate, **at._asdict(), **details)
                for at, fate in found.items()
            )
            _fill(card, side, {at: players[at] for at in found if found[at] == Fate.TAKEN})
            fates = set(found.values())
        return Fate.HELD if Fate.HELD in fates else Fate.TAKEN


def _fates(
    card: Card, side: int, players: Mapping[Place, Player], too_late: bool, by: Actor
) -> dict[Place, Fate]:
    lines, now = list(card.games.all()), seated(card, side)
    secret = {game for game, _ in secrecy.unseen_places(card, side, by)}
    clashing = {at.game for at, there in now.items() if players.get(at) != there}

    def fate(place: Place) -> Fate:
        _check_place(lines, place)
        if place.game not in secret and now.get(place) == players[place]:
            return Fate.AGREED
        return Fate.HELD if too_late or place.game in secret | clashing else Fate.TAKEN

    return {place: fate(place) for place in players}


def note(
    card: Card, side: int, place: Place, player: Player | None, fate: Fate, by: Actor, **more: Any
) -> None:
    """Keep one phone's choice, in place of any that was held from it for the same place."""
    require_room(card.namings.all(), MOST_NAMINGS)
    _drop_held(card, side, place, by)
    details = {"side": side, **place._asdict(), "author": account_of(by)}
    card.namings.create(player=player, fate=fate, **details, **more)


def _drop_held(card: Card, side: int, place: Place, by: Actor) -> None:
    own = card.namings.filter(side=side, **place._asdict(), author=account_of(by))
    own.filter(fate=Fate.HELD).update(fate=Fate.DROPPED)


def seat(card: Card, side: int, players: Mapping[Place, Player | None], by: Actor) -> list[Naming]:
    """Fill places on a locked card, and keep that in its history."""
    before = _fill(card, side, players)
    details = {"card": card, "side": side, "author": account_of(by)}
    return Naming.objects.bulk_create(
        Naming(player=player, replaced=before.get(place), **place._asdict(), **details)
        for place, player in players.items()
        if player != before.get(place)
    )


def _sign_on(card: Card, side: int, name: str) -> Player:
    match = card.match
    team = match.sides[side].team
    if team is None:
        raise Refusal("Only a team can sign on a player.")
    for player in squad(match.season, team, on=match.date):
        if name_key(player.name) == name_key(name):
            # With no signal, a phone knows tonight's signings only by name.
            signed_tonight = match.season.registrations.filter(player=player, approved=False)
            if signed_tonight.exists() or card.namings.filter(player=player).exists():
                return player
            # Players may share a name, but in one squad the captain could not tell them apart.
            raise Refusal(
                f"{team} already has a player called {name}. Tap them, or add an initial."
            )
    night = min(match.date or match.league.night(), match.league.night())
    return register_player(match.season, team, name, signed_on=night, approved=False)


def check_squad(match: Match, side: int, players: Iterable[Player | None]) -> None:
    eligible = players_of(match, side)
    for player in players:
        if player and player not in eligible:
            raise Refusal(f"{player} is not in the squad of {match.sides[side]}.")


def _check_place(lines: Iterable[CardGame], place: Place) -> None:
    if not any(line.number == place.game and 0 <= place.seat < line.seats for line in lines):
        raise Refusal("This card has no such place.")


def _fill(card: Card, side: int, players: Mapping[Place, Player | None]) -> dict[Place, Player]:
    """Seat these players, and give back who was seated before."""
    lines = {line.number: line for line in card.games.all()}
    before = seated(card, side)
    after = {place: player for place, player in before.items() if place not in players}
    for place, player in players.items():
        _check_place(lines.values(), place)
        if any(other.game == place.game and there == player for other, there in after.items()):
            raise Refusal(f"{player} is already in game {place.game}.")
        if player:
            after[place] = player
    Appearance.objects.filter(card_game__card=card, side=side).delete()
    Appearance.objects.bulk_create(
        Appearance(card_game=lines[place.game], side=side, seat=place.seat, player=player)
        for place, player in after.items()
    )
    held = card.namings.filter(side=side, fate=Fate.HELD)
    changed = (each for each in held if (each.game, each.seat) in players)
    held.filter(pk__in=[each.pk for each in changed if _is_in(each, after)]).update(
        fate=Fate.AGREED
    )
    set_skipped(card, side, dict.fromkeys(after, False))
    return before


def _is_in(naming: Naming, places: Mapping[Place, Player]) -> bool:
    there = places.get(Place(naming.game, naming.seat))
    return naming.player_id == (there and there.pk)


# Drawing a side's order of play, and its pairs, in leagues that do.


def lots(match: Match, side: int) -> dict[int, int]:
    """The game that each game's players go to, among games of their own kind.

    It follows from the site's key, so every phone draws the same, with or without a signal.
    """
    chance = _chance("order-of-play", match, side)
    drawn: dict[int, int] = {}
    for games in _runs(match):
        drawn |= zip(games, chance.sample(games, len(games)), strict=True)
    return drawn


def partner_lots(match: Match, side: int, lines: Iterable[CardGame]) -> list[dict[Place, Place]]:
    """Where a league draws its pairs: for each run of them, the place that each player goes to."""
    if not match.season.opponents_draw:
        return []
    chance = _chance("pairs", match, side)
    pairs = {line.number for line in lines if line.seats == 2}
    runs = (
        [Place(game, seat) for game in games if game in pairs for seat in (0, 1)]
        for games in _runs(match)
    )
    return [dict(zip(run, chance.sample(run, len(run)), strict=True)) for run in runs if run]


def _chance(purpose: str, match: Match, side: int) -> random.Random:
    return random.Random(salted_hmac(purpose, f"{match.uid} {side}").digest())


def _drawn_places(
    match: Match, side: int, lines: Sequence[CardGame], named: Mapping[Place, Player | None]
) -> dict[Place, Place]:
    """Where each place's player goes.

    Pairs in which somebody plays twice stay together, or they might be drawn with themselves.
    """
    games = lots(match, side)
    places = {at: Place(games[at.game], at.seat) for at in named if at.game in games}
    for run in partner_lots(match, side, lines):
        players = [player for place in run if (player := named.get(place))]
        if len(set(players)) == len(players):
            places |= run
    return places


def _runs(match: Match) -> list[list[int]]:
    """The numbers of the games in each run."""
    numbers = count(1)
    return [list(islice(numbers, size)) for size in _run_sizes(match)]


def _run_sizes(match: Match) -> list[int]:
    """The format's runs of like games, or the card's own if it was begun under other rules."""
    format = match.rulebook.format
    lines = list(CardGame.objects.filter(card=match.pk).select_related("game"))
    if not lines or is_laid_out_as(format, lines):
        return [run.count for run in format.games]
    return [len(list(run)) for _, run in groupby(lines, lambda line: line.fingerprint)]


def is_to_draw(card: Card, side: int) -> bool:
    """A side is drawn once, unless its card is cleared or put back afterwards."""
    if not card.match.season.random_order:
        return False
    latest = card.rewrites.exclude(side=1 - side).last()
    return latest is None or latest.kind != Rewrite.Kind.DRAWN


def draw_order(
    match: Match, side: int, seen: Sequence[str], *, before_sending: bool = False, by: Actor
) -> None:
    """`seen` are the names that the phone showed, place by place. A repeat is harmless.

    Where that would put another phone's results on other players, it is held for a person.
    """
    with lock_card(match, by, may_be_late=before_sending) as card:
        if not match.season.random_order:
            raise Refusal("This league does not draw the order of play.")
        lines = list(card.games.all())
        places = [Place(line.number, seat) for line in lines for seat in range(line.seats)]
        players = players_of(match, side)
        labels = labels_for(match, players)
        squad = {name_key(name): each for each in players for name in (each.name, labels[each.pk])}
        now = dict.fromkeys(places) | seated(card, side)
        secret = secrecy.unseen_places(card, side, by)
        shown = {
            place: now[place]
            if name == UNSEEN or is_shown_as(now[place], name)
            else squad.get(name_key(name))
            for place, name in zip(places, seen, strict=False)
        }
        drawn = _drawn_places(match, side, lines, shown)
        if len(seen) != len(places) or any(place not in drawn for place in places):
            raise Refusal("The card's games have changed. Check the players, and draw again.")
        after = {drawn[place]: player for place, player in shown.items()}
        if secret and UNSEEN not in seen:
            # Whether the phone's names are right is secret, so nothing may depend on it.
            for place, player in after.items():
                agrees = place not in secret and player == now[place]
                note(card, side, place, player, Fate.AGREED if agrees else Fate.HELD, by)
            return
        if any(name != UNSEEN for at, name in zip(places, seen, strict=True) if at in secret):
            raise Refusal(CHANGED_SINCE)
        drew_it = card.rewrites.filter(side=side, author=account_of(by)).exists()
        as_drawn = drew_it and all(
            is_shown_as(now[place], str(player or "")) for place, player in after.items()
        )
        if (now == shown or as_drawn) and not is_to_draw(card, side):
            return
        if now == shown and (not card.started or _named_only_by(card, side, by)):
            with record_rewrite(card, Rewrite.Kind.DRAWN, by, side=side):
                was_skipped = {
                    drawn[Place(line.number, seat)]: [side, seat] in line.skipped
                    for line in lines
                    for seat in range(line.seats)
                }
                seat(card, side, after, by)
                set_skipped(card, side, was_skipped)
            return
        if secret:
            raise Refusal(CHANGED_SINCE)
        for place, player in after.items():
            note(card, side, place, player, Fate.AGREED if player == now[place] else Fate.HELD, by)


def _named_only_by(card: Card, side: int, by: Actor) -> bool:
    """And so nobody else can have entered a result against these names."""
    named = card.namings.filter(side=side, fate=Fate.TAKEN)
    first = named.first()
    if first is None or named.exclude(author=account_of(by)).exists():
        return False
    games = card.games.values("game")
    since = Entry.objects.filter(game__in=games, created_at__gt=first.created_at)
    signed_since = card.sent_at is not None and card.sent_at > first.created_at
    return not signed_since and not since.exclude(author=account_of(by)).exists()
