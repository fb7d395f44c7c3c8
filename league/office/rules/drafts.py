"""Edits gather in a draft, which counts for nothing until it is adopted."""

import hashlib
import json

from django.db import transaction

from league.access.actors import Actor
from league.cards.models import Card
from league.cards.rule_changes import RuleChange
from league.clubs.permissions import require_secretary
from league.office.setup.models import RulesDraft, SetUp
from league.seasons.models import Season
from league.seasons.rulebook import Rulebook


def draft_of(season: Season) -> Rulebook:
    """The season's own rules, until they are edited."""
    draft = RulesDraft.objects.filter(season=season).first()
    return Rulebook.from_data(draft.rulebook_data) if draft else season.rulebook


def version(rulebook: Rulebook) -> str:
    return hashlib.sha256(json.dumps(rulebook.to_data()).encode()).hexdigest()[:16]


def has_results(season: Season) -> bool:
    return Card.objects.filter(match__competition__season=season, started=True).exists()


@transaction.atomic
def keep_draft(season: Season, rulebook: Rulebook, *, by: Actor) -> None:
    """Keeping the season's own rules throws the draft away."""
    season.league.lock()
    require_secretary(by, season.league)
    if rulebook == season.rulebook:
        RulesDraft.objects.filter(season=season).delete()
    else:
        season.require_open()
        data = {"rulebook_data": rulebook.to_data()}
        RulesDraft.objects.update_or_create(season=season, defaults=data)


def adopt_draft(season: Season, *, by: Actor) -> None:
    """The cards are counted first, so that the captains wait only for a short write."""
    require_secretary(by, season.league)
    draft = draft_of(season)
    change = RuleChange(season, draft)
    with transaction.atomic():
        change.save(by=by)
        if draft_of(season) == draft:  # or it has been edited again meanwhile
            RulesDraft.objects.filter(season=season).delete()
        SetUp.objects.filter(league=season.league).update(format_chosen=True)
