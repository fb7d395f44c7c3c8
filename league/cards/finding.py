"""Which of a league's cards someone most likely wants."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.cards.models import Card
from league.clubs.models import League, Team
from league.fixtures.models import Match


def card_of(match: Match) -> Card:
    """The match's card, or a blank unsaved one if nobody has opened it."""
    return getattr(match, "card", None) or Card(match=match, token="")


@dataclass(frozen=True)
class CardLists:
    """Every card is in just one list, each in date order."""

    flagged: list[Card]
    tonight: list[Card]
    overdue: list[Card]
    coming: list[Card]
    sent: list[Card]

    def to_open(self) -> Card | None:
        """The card in progress, else tonight's."""
        unsent = [card for card in self._nearest_first() if not card.sent_at]
        in_progress = (card for card in unsent if card.started)
        tonight = sorted(self.tonight, key=lambda card: card.sent_at is not None)
        return next(in_progress, None) or next(iter(tonight), None)

    def _nearest_first(self) -> Sequence[Card]:
        return [*self.tonight, *self.flagged, *reversed(self.overdue), *self.coming]


def card_lists(league: League, team: Team | None = None) -> CardLists:
    """The current season's cards, and any earlier ones that are begun but not sent."""
    current = league.seasons.first()
    matches = Match.objects.filter(competition__season=current) | Match.objects.filter(
        competition__season__league=league, card__started=True, card__sent_at=None
    )
    matches = (
        matches.standing().with_names().select_related("card").prefetch_related("card__scores")
    )
    lists = CardLists([], [], [], [], [])
    night, today = league.night(), league.today()
    for match in matches.of_team(team) if team else matches:
        card = card_of(match)
        if match.date in (night, today):
            lists.tonight.append(card)
        elif card.flagged:
            lists.flagged.append(card)
        elif card.sent_at:
            lists.sent.append(card)
        elif match.date and match.date < night:
            lists.overdue.append(card)
        else:
            lists.coming.append(card)
    return lists
