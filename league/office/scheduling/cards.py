"""What a match's card means for its place in the fixtures."""

from collections.abc import Iterable

from django.db.models import Q

from league.cards.models import Card, delete_games, on_record
from league.fixtures.models import Match

# Opening a card only lays out its games. Anything more is someone's work, and must be kept.
IN_USE = on_record() | Q(games__appearances__isnull=False)


def begun(matches: Iterable[Match]) -> set[int]:
    """The ids of those that are played or have anything on their card."""
    return set(Card.objects.filter(IN_USE, match__in=matches).values_list("pk", flat=True))


def discard_blank_cards(matches: Iterable[Match]) -> None:
    """Their games are headed with the sides' names. A card is laid out again when next opened."""
    cards = Card.objects.filter(match__in=matches).exclude(pk__in=begun(matches))
    delete_games(cards)
    cards.delete()
