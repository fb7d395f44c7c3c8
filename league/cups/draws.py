"""Making a cup's draws, changing them and undoing them."""

from collections.abc import Sequence
from random import SystemRandom

from league.access.actors import Actor
from league.common.errors import Refusal
from league.cups import bracket
from league.cups.advancing import BEGUN, changing, discard, shuffle
from league.cups.models import Cup, Round, Ticket, Tie
from league.cups.reading import Stage, stages_of
from league.seasons.models import Competition
from scoring.words import counted


def make_draw(cup: Cup, order: Sequence[int] | None = None, *, by: Actor) -> None:
    """Draw the first round, at random unless given the entrants' ids in order."""
    with changing(cup, by):
        if cup.is_drawn:
            raise Refusal("The draw has already been made.")
        hat = list(cup.competition.entrants.values_list("pk", flat=True))
        if len(hat) < 2:
            raise Refusal("A cup needs at least two sides. Add them first.")
        draw = SystemRandom().sample(hat, len(hat)) if order is None else _checked(order, hat)
        Ticket.objects.bulk_create(
            Ticket(entrant_id=entrant, number=number) for number, entrant in enumerate(draw)
        )
        _lay_rounds(cup, cup.competition, len(hat), list(range(len(hat))))
        if cup.plate:
            lay_plate(cup)


def lay_plate(cup: Cup) -> None:
    """Its entrants are the losers of the cup's first ties, by number."""
    assert cup.plate
    entrants = len(cup.competition.rounds.get(number=1).draw or ())
    losers = bracket.ties_in(entrants, cup.plate_rounds)
    if bracket.rounds_for(entrants) <= cup.plate_rounds:
        raise Refusal(f"{entrants} sides are too few for that plate. Change it in the settings.")
    if losers < 2:
        raise Refusal(
            f"With {entrants} sides the first round is {counted(losers, 'tie')}, too few for a "
            "plate. In the settings, let in the second round’s losers too, or have no plate."
        )
    _lay_rounds(cup, cup.plate, losers, None if cup.fresh_draw else list(range(1, losers + 1)))


def _lay_rounds(cup: Cup, competition: Competition, size: int, first: list[int] | None) -> None:
    draws, rounds = [first], bracket.rounds_for(size)
    for left in range(rounds - 1, 0, -1):
        is_fixed = not cup.fresh_draw or left == 1  # a final needs no draw
        draws.append(list(range(1 << left)) if is_fixed else None)
    Round.objects.bulk_create(
        Round(
            competition=competition, number=number, name=bracket.round_name(number, size), draw=draw
        )
        for number, draw in enumerate(draws, 1)
    )


def draw_round(
    cup: Cup, cup_round: Round, order: Sequence[int] | None = None, *, by: Actor
) -> None:
    """Draw a round early or again: at random, or as its hat's keys came out of a real one."""
    with changing(cup, by):
        stage = stage_of(cup, cup_round)
        if order is None:
            shuffle(stage)
        else:
            stage.round.draw = _checked(order, list(stage.hat))
            stage.round.save(update_fields=["draw"])
        standing = [result.tie.pk for each in stages_of(cup) for result in each.results.values()]
        ties = Tie.objects.filter(BEGUN, round__competition__in=cup.competitions)
        if begun := ties.exclude(pk__in=standing).first():
            raise Refusal(f"That would undo {begun}, whose card has been filled in.")


def stage_of(cup: Cup, cup_round: Round) -> Stage:
    for stage in stages_of(cup):
        if stage.round == cup_round:
            return stage
    raise Refusal("That round is no longer in this cup.")


def undo_draw(cup: Cup, *, by: Actor) -> None:
    with changing(cup, by):
        require_unplayed(cup.competitions, "the draw cannot be undone")
        discard(Tie.objects.filter(round__competition__in=cup.competitions))
        Round.objects.filter(competition__in=cup.competitions).delete()
        Ticket.objects.filter(entrant__competition=cup.competition).delete()


def require_unplayed(competitions: Sequence[Competition], so: str) -> None:
    if begun := Tie.objects.filter(BEGUN, round__competition__in=competitions).first():
        raise Refusal(f"The card for {begun} has been filled in, so {so}.")


def _checked(order: Sequence[int], hat: Sequence[int]) -> list[int]:
    if sorted(order) != sorted(hat):
        raise Refusal("The draw must have everyone in it once. Reload the page, and try again.")
    return list(order)
