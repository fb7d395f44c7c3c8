"""Many results at once, stored exactly as `record_result` would store each."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from league.access.actors import Actor, account_of
from league.cards import match_score, totals
from league.cards.models import Card, CardEntry, CardStatus, Score, Signature
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play.log import Payload
from league.seasons.models import Season
from league.seasons.operations import begin_change
from league.seasons.rulebook import Rulebook
from scoring.match import StatedScore


class Result:
    """A stated score or a walkover that fits a blank card. Any number of matches may share one."""

    def __init__(self, rulebook: Rulebook, scores: Mapping[str, StatedScore], absent: str = ""):
        if not scores and not absent:
            raise Refusal("A result needs a score.")
        totals.check_result(rulebook, [], scores, is_final=not absent)
        self.payload: Payload = (
            match_score.walkover(absent, scores) if absent else match_score.to_payload(scores)
        )
        entry = CardEntry(id=uuid.uuid4(), payload=self.payload)
        sections = totals.add_up(rulebook, [], [entry])
        self.counting: list[dict[str, Any]] = [
            total.stored_form() for total in sections if not total.gap
        ]
        self.is_whole = len(self.counting) == len(sections)


@transaction.atomic
def record_results(
    season: Season, results: Sequence[tuple[Match, Result]], *, note: str = "", by: Actor
) -> None:
    """Save results for league matches with no card yet. `note` goes with the signature."""
    begin_change(season, by)
    divisions = set(season.divisions().values_list("pk", flat=True))
    if any(match.competition_id not in divisions or match.rulebook_data for match, _ in results):
        raise Refusal(f"Only the league matches of {season} can be recorded together.")
    author, now = account_of(by), timezone.now()
    Card.objects.bulk_create(
        Card(
            match_id=match.pk,
            sent_at=now,
            sent_by=author,
            status=CardStatus.SETTLED,
            started=True,
            flagged=not result.is_whole,
        )
        for match, result in results
    )
    CardEntry.objects.bulk_create(
        CardEntry(
            id=uuid.uuid4(), card_id=match.pk, number=1, author=author, payload=result.payload
        )
        for match, result in results
    )
    Signature.objects.bulk_create(
        Signature(card_id=match.pk, kind=Signature.Kind.SETTLED, author=author, note=note)
        for match, _ in results
    )
    Score.objects.bulk_create(
        Score(card_id=match.pk, **score) for match, result in results for score in result.counting
    )
    walkovers = [match.pk for match, result in results if "absent" in result.payload]
    Match.objects.filter(pk__in=walkovers).revise()  # calendars show a walkover
