"""The paper cards that wait for the secretary to type them in."""

from django.db.models import Exists, F, OuterRef, Q

from league.cards.models import Card, CardGame, Photo, Signature
from league.cards.paper_cards import TYPED_IN
from league.fixtures.models import Match, MatchQuerySet, no_result
from league.seasons.models import Season


def _matches(season: Season) -> MatchQuerySet:
    """The matches that can have a paper card, which a competition night's ties cannot."""
    matches = Match.objects.filter(competition__season=season, competition__one_night=False)
    return matches.not_struck_out().with_league()


def _is_typed_in() -> Exists:
    return Exists(Signature.objects.filter(card=OuterRef("pk"), note=TYPED_IN, cancelled=False))


def _has_photo() -> Exists:
    return Exists(Photo.objects.filter(card=OuterRef("pk")))


def _photo_waits() -> Q:
    """The card was sent with a photo and a score, and its games are still to be typed in."""
    open_games = CardGame.objects.filter(card=OuterRef("pk"), game__finished=False)
    played = Card.objects.filter(pk=OuterRef("pk"), scores__absent="")
    return Q(_has_photo(), Exists(open_games), Exists(played), ~_is_typed_in())


def photos_waiting(season: Season) -> int:
    return _matches(season).filter(_photo_waits()).count()


def queue(season: Season) -> MatchQuerySet:
    """The cards to type in: those with a photo, then the other missing ones, oldest first."""
    missing = no_result() & Q(Q(date__lte=season.league.night()) | _has_photo())
    waiting = _matches(season).filter(missing | _photo_waits()).select_related("card")
    ordered = waiting.annotate(has_photo=_has_photo())
    return ordered.order_by("-has_photo", F("date").asc(nulls_last=True), "pk")


def queued_after(match: Match) -> list[int]:
    """The ids of the others in the queue, from the next and round to those that were skipped."""
    waiting = list(queue(match.season).values_list("pk", flat=True))
    at = waiting.index(match.pk) + 1 if match.pk in waiting else 0
    return [pk for pk in (*waiting[at:], *waiting[:at]) if pk != match.pk]


def typed_in(season: Season) -> MatchQuerySet:
    """The latest first."""
    sent = _matches(season).filter(_is_typed_in(), card__sent_at__isnull=False)
    return sent.order_by("-date", "-pk")
