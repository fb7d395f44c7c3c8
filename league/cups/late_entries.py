"""Joining a cup after its draw, by playing a side that had a bye."""

from random import SystemRandom

from django.db.models import Q

from league.common.errors import Refusal
from league.cups import bracket
from league.cups.advancing import BEGUN, discard
from league.cups.draws import lay_plate, require_unplayed
from league.cups.models import Cup, Round, Ticket, Tie
from league.seasons.models import Entrant


def take_a_bye(cup: Cup, late: Entrant) -> None:
    """The caller holds `changing`, which then makes the new tie."""
    first, *later = cup.competition.rounds.all()
    old = first.draw or []
    byes = [line[0] for line in bracket.pair_off(old) if len(line) == 1]
    played = Tie.objects.filter(BEGUN, round__competition=cup.competition)
    waiting = Ticket.objects.filter(entrant__competition=cup.competition, number__in=byes).exclude(
        Q(entrant__in=played.values("match__home")) | Q(entrant__in=played.values("match__away"))
    )
    if not waiting:
        raise Refusal(
            f"There is no bye left for {late} to take. If nothing has been played, undo the draw."
        )
    ticket = Ticket.objects.create(entrant=late, number=max(old) + 1)
    opponent = SystemRandom().choice(waiting).number
    first.draw, moved = bracket.with_late_entry(old, opponent, ticket.number)
    first.name = bracket.round_name(1, len(first.draw))
    first.save(update_fields=["draw", "name"])
    if later[0].draw:
        later[0].draw = [moved[position] for position in later[0].draw]
        later[0].save(update_fields=["draw"])
    if cup.plate:
        _lay_plate_again(cup)


def _lay_plate_again(cup: Cup) -> None:
    """It has one more loser to take. Its rounds keep their dates, counting back from the final."""
    assert cup.plate
    require_unplayed([cup.plate], "nobody else can enter")
    old = list(cup.plate.rounds.reverse())
    discard(Tie.objects.filter(round__competition=cup.plate))
    cup.plate.rounds.all().delete()
    lay_plate(cup)
    for was, now in zip(old, cup.plate.rounds.reverse(), strict=False):
        Round.objects.filter(pk=now.pk).update(date=was.date, venue=was.venue)
