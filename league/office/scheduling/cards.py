"""What a match's card means for its place in the fixtures."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from league.cards.models import Card, CardGame, delete_games, on_record
from league.fixtures.models import Match

# Opening a card only lays out its games. Anything more is someone's work, and must be kept.
IN_USE = on_record() | Q(games__appearances__isnull=False)


def begun(matches: Iterable[Match]) -> set[int]:
    """The ids of those that are played or have anything on their card."""
    return set(Card.objects.filter(IN_USE, match__in=matches).values_list("pk", flat=True))


def lines_by_match(matches: Iterable[Match]) -> defaultdict[int, list[CardGame]]:
    """The games laid out on each one's card."""
    found = defaultdict(list)
    for line in CardGame.objects.filter(card__match__in=matches).select_related("game"):
        found[line.card_id].append(line)
    return found


def discard_blank_cards(matches: Iterable[Match]) -> None:
    """Their games are headed with the sides' names. A card is laid out again when next opened."""
    cards = Card.objects.filter(match__in=matches).exclude(pk__in=begun(matches))
    delete_games(cards)
    cards.delete()
