"""Keeps a cup's matches equal to its bracket, after any result or draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from django.db import transaction
from django.db.models import QuerySet

from league.access.actors import Actor
from league.cards.models import Card, delete_games, on_record
from league.common.errors import Refusal
from league.cups.formats import rulebook_for
from league.cups.models import Cup, Round, Tie
from league.cups.reading import Stage, feeders, identity, stages_of
from league.cups.results import TieResult, ties_with_cards
from league.fixtures.models import Match
from league.seasons.models import Entrant
from league.seasons.operations import begin_change
from league.seasons.rulebook import Rulebook

BEGUN = on_record("match__card__")


@contextmanager
def changing(cup: Cup, by: Actor) -> Iterator[None]:
    """For the secretary's changes: all that follows from one is saved with it, or nothing is."""
    with transaction.atomic():
        begin_change(cup.season, by)
        cup.refresh_from_db()
        yield
        advance(cup)


def follow_result(match: Match) -> None:
    """Called as a cup match's score changes, in the same transaction."""
    tie = ties_with_cards().filter(match=match).first()
    if tie and TieResult(tie).decided_for is None:
        # A decider or award that has lapsed must not come back to overrule a later score.
        Tie.objects.filter(match=match).update(decided_for=None, awarded=False, how="")
    if match.rulebook_data is None:
        # Once played it keeps its format: a change to the season's must not undecide it.
        Match.objects.filter(pk=match.pk).update(rulebook_data=match.rulebook.to_data())
    if cup := Cup.of(match.competition):
        advance(cup)


def advance(cup: Cup) -> None:
    stages = list(stages_of(cup))
    while ready := next((s for s in stages if s.round.draw is None and s.hat_is_full), None):
        shuffle(ready)
        stages = list(stages_of(cup))

    standing = [result.tie.pk for stage in stages for result in stage.results.values()]
    discard(Tie.objects.filter(round__competition__in=cup.competitions).exclude(pk__in=standing))
    fed_by = feeders(stages)
    for stage in stages:
        rulebook = rulebook_for(cup, final=stage.is_final)
        for pairing in stage.pairings:
            if not pairing.sides:
                continue
            result = stage.results.get(pairing.number)
            match = result.match if result else _add_tie(stage.round, *pairing.sides, rulebook)
            if match.round_name != stage.round.tie_name:  # a late entry can rename a round
                Match.objects.filter(pk=match.pk).revise(round_name=stage.round.tie_name)
            feeder = fed_by.get((stage.round, pairing.number))
            if feeder and feeder.date and match.date and match.date < feeder.date:
                # The tie before it was played late, so this one's night has gone.
                waiting = Match.objects.filter(pk=match.pk).exclude(card__started=True)
                waiting.revise(date=None, planned_for=match.planned_for or match.date)
    if cup.plate:
        cup.plate.entrants.filter(home_matches=None, away_matches=None).delete()


def shuffle(stage: Stage) -> None:
    stage.round.draw = SystemRandom().sample(list(stage.hat), len(stage.hat))
    stage.round.save(update_fields=["draw"])


def discard(ties: QuerySet[Tie]) -> None:
    """Delete these ties, unless anything would be lost with them."""
    if begun := ties.filter(BEGUN).order_by("-round__number").first():
        raise Refusal(
            f"That was not saved: it would undo {begun}, whose card has been filled in. "
            "The secretary can empty that card first, or leave the draw as it is by awarding "
            "the earlier tie to the side that played on."
        )
    matches = Match.objects.filter(pk__in=list(ties.values_list("match", flat=True)))
    delete_games(Card.objects.filter(match__in=matches))
    matches.delete()


def renew_formats(cup: Cup) -> None:
    """Bring the ties that have not begun into line with the cup's settings."""
    waiting = Tie.objects.filter(round__competition__in=cup.competitions).exclude(BEGUN)
    unbegun = set(waiting.values_list("pk", flat=True))
    for stage in stages_of(cup):
        rulebook = rulebook_for(cup, final=stage.is_final)
        for match in (result.match for result in stage.results.values()):
            if match.pk in unbegun:
                if match.rulebook.format != (rulebook or cup.season.rulebook).format:
                    delete_games(Card.objects.filter(match=match))
                match.rulebook_data = rulebook.to_data() if rulebook else None
                match.save(update_fields=["rulebook_data"])


def _add_tie(cup_round: Round, home: Entrant, away: Entrant, rulebook: Rulebook | None) -> Match:
    competition = cup_round.competition

    def here(entrant: Entrant) -> Entrant:
        if entrant.competition_id == competition.pk:
            return entrant
        same = identity(entrant)
        named = {"told_apart_by": entrant.told_apart_by}
        return competition.entrants.get_or_create(**same, defaults=named)[0]

    match = competition.matches.create(
        home=here(home),
        away=here(away),
        date=cup_round.date,
        venue=cup_round.venue,
        round_name=cup_round.tie_name,
        rulebook_data=rulebook.to_data() if rulebook else None,
    )
    cup_round.ties.create(match=match)
    return match
