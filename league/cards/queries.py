"""Reads a card's rows, and lists the cards that a captain or the secretary wants."""

import datetime as dt
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, Exists, Model, Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404

from league.cards.models import (
    Appearance,
    Aside,
    Card,
    CardEntry,
    CardGame,
    CardStatus,
    Fate,
    Naming,
    Replacement,
)
from league.clubs.models import League, Team
from league.fixtures.models import Match, no_result
from league.play.models import Leg
from league.seasons.models import Competition, Entrant
from league.seasons.namesakes import distinct_names

Row = TypeVar("Row", bound=Model)
_OF_MATCH = ("competition__season__league", "home__team", "away__team")

# Each captain's phone asks one of these every few seconds. The ORM would take longer than the
# database does, so they are plain SQL.
_TOKEN = "SELECT token FROM cards_card WHERE match_id = %s"
_HEAD = (
    "SELECT head FROM cards_card JOIN cards_cardgame ON card_id = match_id "
    "JOIN play_game ON play_game.id = game_id "
    "WHERE match_id = %s AND number = %s AND sent_at IS NULL AND NOT flagged"
)


def _row(sql: str, *keys: int) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, [min(key, BigIntegerField.MAX_BIGINT) for key in keys])
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row


def has_token(match_id: int, token: str) -> bool:
    """Whether nothing on the card has changed since it had this token."""
    return _row(_TOKEN, match_id) == (token,)


def is_latest_entry(match_id: int, number: int, head: str) -> bool:
    """Whether a game's log ends at this entry, on a card that is unsent and has nothing held."""
    row = _row(_HEAD, match_id, number)
    return row is not None and head == str(row[0] and uuid.UUID(str(row[0])))


def match_or_404(match_id: int) -> Match:
    """The match with its league, teams and any card, and whether that card `has_lines`."""
    lines = Exists(CardGame.objects.filter(card=match_id))
    matches = Match.objects.select_related("card", *_OF_MATCH).annotate(has_lines=lines)
    # A pub's own night has no league, and its ties are reached only through its own pages.
    return get_object_or_404(matches, pk=match_id, competition__season__league__listed=True)


def line_with_match(match_id: int, number: int) -> CardGame | None:
    """One game of a card, with all that `match_or_404` reads."""
    lines = CardGame.objects.select_related("game", *(f"card__match__{each}" for each in _OF_MATCH))
    line = _one(lines.filter(card=match_id, number=number))
    return line if line and line.card.match.league.listed else None


def _one(rows: QuerySet[Row]) -> Row | None:
    """Like `first`, without the cost of an order that one row does not need."""
    return next(iter(rows.order_by()), None)


def stored_match(match: Match) -> Match | None:
    matches = Match.objects.select_related("card", "competition__season__league", "home", "away")
    return _one(matches.filter(pk=match.pk))


def stored_card(match: Match) -> Card | None:
    if card := _one(Card.objects.filter(pk=match.pk)):
        card.match = match
    return card


def reread(card: Card) -> Card:
    """The card as it is now, for showing after a change."""
    now = Card.objects.get(pk=card.pk)
    now.match = card.match
    return now


def has_lines(card: Card) -> bool:
    return CardGame.objects.filter(card=card.pk).exists()


def lines_of(card: Card) -> list[CardGame]:
    return list(CardGame.objects.filter(card=card.pk).select_related("game"))


def stored_line(card: Card, number: int) -> CardGame | None:
    return _one(CardGame.objects.filter(card=card.pk, number=number).select_related("game"))


def line_or_404(card: Card, number: int) -> CardGame:
    line = get_object_or_404(CardGame.objects.select_related("game"), card=card.pk, number=number)
    line.card = card
    return line


def read_players(line: CardGame) -> list[list[str]]:
    line.seated = list(Appearance.objects.filter(card_game=line.pk).select_related("player"))
    tell_apart(line.card.match, [line])
    return line.names_by_seat()


def tell_apart(match: Match, lines: Sequence[CardGame]) -> None:
    """Give players of one name in these games different labels."""
    seats = [seat for line in lines for seat in line.seated]
    labels = distinct_names((seat.player for seat in seats), match.season)
    for seat in seats:
        seat.label = labels[seat.player_id]


def lines_with_players(card: Card) -> list[CardGame]:
    lines = {line.pk: line for line in lines_of(card)}
    for line in lines.values():
        line.card, line.seated = card, []
    for seat in Appearance.objects.filter(card_game__card=card.pk).select_related("player"):
        if seat.card_game_id in lines:  # or the games were laid out between the two reads
            lines[seat.card_game_id].seated.append(seat)
    return list(lines.values())


def legs_of(lines: Iterable[CardGame]) -> dict[int, list[Leg]]:
    """These games' legs, by game."""
    legs = defaultdict(list)
    for leg in Leg.objects.filter(game__in=[line.game_id for line in lines]):
        legs[leg.game_id].append(leg)
    return legs


def score_entries(card: Card) -> list[CardEntry]:
    return list(CardEntry.objects.filter(card=card.pk))


def asides_of(card: Card, line: CardGame | None) -> list[Aside]:
    return list(Aside.objects.filter(card=card.pk, line=line.pk if line else None))


def has_replacements(card: Card) -> bool:
    return Replacement.objects.filter(card=card.pk).exists()


def awaits_a_choice(card: Card) -> bool:
    held = Q(card=card.pk, fate=Fate.HELD)
    return Aside.objects.filter(held).exists() or Naming.objects.filter(held).exists()


def lines_by_match(matches: Iterable[Match]) -> defaultdict[int, list[CardGame]]:
    """The games laid out on these matches' cards, by match."""
    found = defaultdict(list)
    for line in CardGame.objects.filter(card__match__in=matches).select_related("game"):
        found[line.card_id].append(line)
    return found


# Which of a league's cards someone most likely wants.


def card_of(match: Match) -> Card:
    """The match's card, or a blank unsaved one if nobody has opened it."""
    return getattr(match, "card", None) or Card(match=match, token="")


@dataclass(frozen=True)
class CardLists:
    """Every card is in just one list, each in date order."""

    flagged: list[Card]
    to_confirm: list[Card]
    tonight: list[Card]
    overdue: list[Card]
    coming: list[Card]
    sent: list[Card]

    @property
    def postponed(self) -> list[Card]:
        """Those to come that have lost their date, and not been given another."""
        return [card for card in self.coming if card.match.planned_for and not card.match.date]

    def to_open(self) -> Card | None:
        """The card in progress, else tonight's. A stray tap on a later card does not come first."""

        def in_progress(*cards: Card) -> list[Card]:
            return [card for card in cards if card.started and not card.sent_at]

        likeliest = [
            *in_progress(*self.tonight, *self.flagged, *reversed(self.overdue)),
            *sorted(self.tonight, key=lambda card: card.sent_at is not None),
            *in_progress(*self.coming),
        ]
        return likeliest[0] if likeliest else None


def _awaits(card: Card, team: Team, today: dt.date) -> bool:
    if card.sent_for is None or card.status_on(today) != CardStatus.PROVISIONAL:
        return False
    return team not in card.match.sides[card.sent_for].teams


def card_lists(league: League, team: Team | None = None, only: Q | None = None) -> CardLists:
    """The current season's cards, and those begun but not sent in an earlier one still open."""
    current = league.seasons.first()
    matches = Match.objects.filter(competition__season=current) | Match.objects.filter(
        competition__season__league=league,
        competition__season__closed_on=None,
        card__started=True,
        card__sent_at=None,
    )
    competitions = Competition.objects.select_related("season__league")
    matches = (
        matches.not_struck_out()
        .filter(no_result() | Q(card__sent_at__isnull=False), only or Q())
        .filter(competition__one_night=False)
        .select_related("card", "venue")
        .prefetch_related("card__scores", Prefetch("competition", competitions))
    )
    found = list(matches.of_team(team) if team else matches)
    # Hundreds of matches share a few sides, which a join would build again for each.
    named = Entrant.objects.select_related("team__pub", "final_pub", "player", "partner")
    sides = named.in_bulk({pk for match in found for pk in (match.home_id, match.away_id)})
    lists = CardLists([], [], [], [], [], [])
    night, today, tonight = league.night(), league.today(), league.tonight()
    for match in found:
        match.home, match.away = sides[match.home_id], sides[match.away_id]
        card = card_of(match)
        if match.date in tonight:
            lists.tonight.append(card)
        elif team and _awaits(card, team, today):
            lists.to_confirm.append(card)
        elif card.flagged:
            lists.flagged.append(card)
        elif card.sent_at:
            lists.sent.append(card)
        elif match.date and match.date < night:
            lists.overdue.append(card)
        else:
            lists.coming.append(card)
    return lists
