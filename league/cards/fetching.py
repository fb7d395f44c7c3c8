"""The reads behind every entry and every poll of a card."""

from collections import defaultdict
from collections.abc import Sequence

from league.cards.models import (
    Appearance,
    Aside,
    Card,
    CardEntry,
    CardGame,
    Fate,
    Naming,
    Replacement,
)
from league.common.prepared import Prepared, Slot, or_404
from league.fixtures.models import Match
from league.play.models import Leg
from league.seasons.namesakes import distinct_names

_WITH_MATCH = ("card", "competition__season__league", "home__team", "away__team")
_MATCH = Prepared(Match.objects.filter(pk=Slot("match")).select_related(*_WITH_MATCH))
_CARD = Prepared(Card.objects.filter(pk=Slot("card")))
_games = CardGame.objects.filter(card=Slot("card"))
_LINES = Prepared(_games.select_related("game"))
_LINE = Prepared(_games.select_related("game").filter(number=Slot("number")))
_ANY_LINE = Prepared(_games.values_list("pk")[:1])
_seats = Appearance.objects.select_related("player")
_SEATS = Prepared(_seats.filter(card_game__card=Slot("card")))
_SEATS_IN = Prepared(_seats.filter(card_game=Slot("line")))
_LEGS = Prepared(Leg.objects.filter(game__in=_games.values("game")))
_ENTRIES = Prepared(CardEntry.objects.filter(card=Slot("card")))
_ASIDES = Prepared(Aside.objects.filter(card=Slot("card")))
_HELD_ASIDE = Prepared(
    Aside.objects.filter(card=Slot("card"), fate=Fate.HELD).values_list("pk")[:1]
)
_HELD_NAMING = Prepared(
    Naming.objects.filter(card=Slot("card"), fate=Fate.HELD).values_list("pk")[:1]
)
_ANY_REPLACEMENT = Prepared(Replacement.objects.filter(card=Slot("card")).values_list("pk")[:1])


def match_or_404(match_id: int) -> Match:
    """With its league, its teams and any card."""
    return or_404(_MATCH.first(match=match_id))


def stored_match(match: Match) -> Match | None:
    return _MATCH.first(match=match.pk) if match.pk else None


def stored_card(match: Match) -> Card | None:
    return _CARD.first(card=match.pk)


def has_lines(card: Card) -> bool:
    return bool(_ANY_LINE.all(card=card.pk))


def lines_of(card: Card) -> list[CardGame]:
    return _LINES.all(card=card.pk)


def stored_line(card: Card, number: int) -> CardGame | None:
    return _LINE.first(card=card.pk, number=number)


def line_or_404(card: Card, number: int) -> CardGame:
    line = or_404(stored_line(card, number))
    line.card = card
    return line


def read_players(line: CardGame) -> list[list[str]]:
    line.seated = _SEATS_IN.all(line=line.pk)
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
    for seat in _SEATS.all(card=card.pk):
        if seat.card_game_id in lines:  # or the games were laid out between the two reads
            lines[seat.card_game_id].seated.append(seat)
    return list(lines.values())


def legs_of(card: Card) -> dict[int, list[Leg]]:
    """By game."""
    legs = defaultdict(list)
    for leg in _LEGS.all(card=card.pk):
        legs[leg.game_id].append(leg)
    return legs


def score_entries(card: Card) -> list[CardEntry]:
    return _ENTRIES.all(card=card.pk)


def asides_of(card: Card, line: CardGame | None) -> list[Aside]:
    key = line.pk if line else None
    return [aside for aside in _ASIDES.all(card=card.pk) if aside.line_id == key]


def has_replacements(card: Card) -> bool:
    return bool(_ANY_REPLACEMENT.all(card=card.pk))


def awaits_a_choice(card: Card) -> bool:
    return bool(_HELD_ASIDE.all(card=card.pk) or _HELD_NAMING.all(card=card.pk))
