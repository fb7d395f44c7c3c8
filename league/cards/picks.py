"""Tonight's players, picked once for a side, and the ways to fill its card in one tap.

A side's own list is secret. The opponents, who may have to enter both sides, keep one of their own.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from league.access.actors import Actor
from league.cards import availability, eligibility, playing_order, secrecy
from league.cards.lineups import Place, check_squad
from league.cards.models import Answer, Appearance, Card, CardGame, Pick, Side
from league.cards.operations import lock_card
from league.clubs.models import Player
from league.fixtures.models import Match
from league.fixtures.queries import matches_of
from league.seasons.models import Entrant


def pick_players(match: Match, side: int, players: Sequence[Player], *, by: Actor) -> None:
    """Add these to the end of tonight's list. A repeat is harmless."""
    with lock_card(match, by) as card:
        check_squad(match, side, players)
        own = secrecy.is_insider(by, match, side)
        picks = [Pick(card=card, side=side, player=player, own=own) for player in players]
        Pick.objects.bulk_create(picks, ignore_conflicts=True)


def drop_player(match: Match, side: int, player: Player, *, by: Actor) -> None:
    with lock_card(match, by) as card:
        now = availability.id_now(match.league)
        picks = card.picks.filter(side=side, own=secrecy.is_insider(by, match, side))
        picks.filter(pk__in=[p.pk for p in picks if now(p.player_id) == player.pk]).delete()


class Shortcut(NamedTuple):
    words: str
    places: dict[Place, Player]

    @property
    def value(self) -> str:
        """As `FillForm` reads it."""
        return " ".join(f"{game}:{seat}:{who.pk}" for (game, seat), who in self.places.items())


class Selection:
    """What one person knows about who is playing for one side tonight."""

    def __init__(
        self, card: Card, games: Sequence[CardGame], side: int, squad: list[Player], viewer: Actor
    ) -> None:
        self.match, self.games, self.side = card.match, games, side
        self.squad = {player.pk: player for player in squad}
        self.id_now = availability.id_now(self.match.league)
        team, own = self.match.sides[side].team, secrecy.is_insider(viewer, self.match, side)
        picks = Pick.objects.filter(card=card.pk, side=side, own=own)
        self.picked = self._in_squad(picks.values_list("player", flat=True))
        self.replies: Mapping[int, str] = (
            availability.replies(team, [self.match])[self.match.pk] if team and own else {}
        )
        self.last_side = self._last_side() if team else {}

    def _in_squad(self, ids: Iterable[int]) -> list[Player]:
        known = dict.fromkeys(map(self.id_now, ids))
        return [self.squad[pk] for pk in known if pk in self.squad]

    def _last_side(self) -> dict[tuple[str, int, Place], Player]:
        """By section, size of game and place: who played in the team's latest sent card.

        Those who have since left, or who have said no to tonight, are left out.
        """
        match, team = self.match, self.match.sides[self.side].team
        entrants = Entrant.objects.filter(team=team, competition__season=match.season)
        at_home = Q(side=Side.HOME, card_game__card__match__home__team=team)
        away = Q(side=Side.AWAY, card_game__card__match__away__team=team)
        seats = Appearance.objects.filter(at_home | away, card_game__hidden=False)
        named = Exists(seats.filter(card_game__card=OuterRef("pk")))
        sent = matches_of(entrants).filter(named, card__sent_at__isnull=False).exclude(pk=match.pk)
        latest = sent.order_by(F("date").desc(nulls_last=True), "-pk").values("pk")[:1]
        rows = seats.filter(card_game__card=latest).order_by("card_game__number", "seat")
        columns = ("card_game__section", "card_game__seats", "card_game__number", "seat", "player")
        return {
            (section, size, Place(number, seat)): player
            for section, size, number, seat, pk in rows.values_list(*columns)
            for player in self._in_squad([pk])
            if self.replies.get(player.pk) != Answer.Reply.NO
        }

    @property
    def said_yes(self) -> list[Player]:
        return [each for pk, each in self.squad.items() if self.replies.get(pk) == Answer.Reply.YES]

    @property
    def played_last(self) -> list[Player]:
        return list(dict.fromkeys(self.last_side.values()))

    @property
    def blank_sections(self) -> Collection[list[CardGame]]:
        """The games of each section in which this side has named nobody."""
        sections: dict[str, list[CardGame]] = {}
        for line in self.games:
            if line.seats:
                sections.setdefault(line.section, []).append(line)
        return [
            lines
            for lines in sections.values()
            if not any(side == self.side for line in lines for side, _ in line.taken)
        ]

    @property
    def in_order(self) -> Shortcut | None:
        """Each section starts with the first player whom the one before it had no game for."""
        limits = eligibility.most_each(self.match.rulebook.format, self.games)
        queue, places = self.picked, dict[Place, Player]()
        for lines in self.blank_sections:
            seated = playing_order.fill(lines, queue, limits)
            places |= {Place(*place): player for place, player in seated.items()}
            used = len(set(seated.values()))
            queue = queue[used:] + queue[:used]
        return Shortcut("Fill the card in order", places) if places else None

    @property
    def as_last_time(self) -> Shortcut | None:
        places = {
            place: player
            for lines in self.blank_sections
            for line in lines
            for place in (Place(line.number, seat) for seat in range(line.seats))
            if (player := self.last_side.get((line.section, line.seats, place)))
            if player in self.picked or not self.picked
        }
        return Shortcut("Same as last week", places) if places else None

    @property
    def shortcuts(self) -> list[Shortcut]:
        return [each for each in (self.in_order, self.as_last_time) if each]
