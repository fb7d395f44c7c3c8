"""Makes and undoes a cup's draws, and keeps its matches in step with its bracket."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import SystemRandom

from django.conf import settings
from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.module_loading import import_string

from league.access.actors import Actor
from league.cards.models import Card, delete_games
from league.common.errors import Refusal
from league.cups import bracket
from league.cups.formats import group_rulebook, rulebook_for
from league.cups.groups import LARGEST_GROUP, PLAY_OFF_KEY
from league.cups.models import BEFORE_THE_KNOCKOUT, Cup, Round, Ticket, Tie
from league.cups.queries import Stage, TieResult, feeders, identity, stages_of, ties_with_cards
from league.fixtures.models import Match, on_record
from league.fixtures.rounds import round_robin
from league.seasons.models import Competition, Entrant, PlayOffPlace
from league.seasons.operations import begin_change
from league.seasons.rulebook import Rulebook
from scoring.words import counted

BEGUN = on_record("match__card__")
LEG_NAMES = (", first leg", ", second leg")


class PlayedOn(Refusal):
    """A change would take away `tie`, which has begun."""

    def __init__(self, tie: Tie) -> None:
        super().__init__(
            f"That was not saved: it would undo {tie}, whose card has been filled in. "
            "The secretary can empty that card first, or leave the draw as it is by awarding "
            "the earlier tie to the side that played on."
        )
        self.tie = tie


@contextmanager
def lock_cup(cup: Cup, by: Actor) -> Iterator[None]:
    """Lock the league for a secretary's change, and afterwards bring the cup's ties up to date."""
    with transaction.atomic():
        begin_change(cup.season, by)
        cup.refresh_from_db()
        yield
        advance(cup)


def follow_result(match: Match) -> None:
    """Called as a cup match's score changes, in the same transaction."""
    for tie in ties_with_cards().filter(Q(match=match) | Q(first_leg=match.pk)):
        # A decider, award or play-off that has lapsed must not come back to overrule a later score.
        if TieResult(tie).decided_for is None:
            Tie.objects.filter(pk=tie.pk).update(decided_for=None, awarded=False, how="")
        if tie.round.is_groups and not TieResult(tie).score:
            play_offs_beside(match.home).delete()
    if match.rulebook_data is None:
        # Once played it keeps its format: a change to the season's must not undecide it.
        Match.objects.filter(pk=match.pk).update(rulebook_data=match.rulebook.to_data())
    if cup := Cup.of(match.competition):
        advance(cup)


def play_offs_beside(entrant: Entrant) -> QuerySet[PlayOffPlace]:
    """The play-off places in this entrant's group."""
    group = Ticket.objects.filter(entrant=entrant).values("group")
    places = PlayOffPlace.objects.filter(table=PLAY_OFF_KEY, entrant__ticket__group__in=group)
    return places.filter(entrant__competition=entrant.competition_id)


def rulebook_of(cup: Cup, stage: Stage) -> Rulebook | None:
    if stage.round.is_groups:
        return group_rulebook(cup)
    pairings = len(stage.pairings) if stage.round.in_knockout else 0
    return rulebook_for(cup, final=stage.is_final, pairings=pairings)


def advance(cup: Cup) -> None:
    """Make the draws that are due, and add and delete ties until they agree with the bracket."""
    stages = list(stages_of(cup))
    while ready := next((s for s in stages if s.round.draw is None and s.hat_is_full), None):
        shuffle(ready)
        stages = list(stages_of(cup))

    in_bracket = [result.tie.pk for stage in stages for result in stage.results.values()]
    discard(Tie.objects.filter(round__competition__in=cup.competitions).exclude(pk__in=in_bracket))
    fed_by = feeders(stages)
    first_legs: dict[int | None, int] = {}  # the latest match made for each tie's number
    for stage in stages:
        rulebook = rulebook_of(cup, stage)
        for pairing in stage.pairings:
            if not pairing.sides:
                continue
            result = stage.results.get(pairing.number)
            first = first_legs[pairing.number] if stage.round.is_second_leg else None
            match = (
                result.match if result else add_tie(stage.round, *pairing.sides, rulebook, first)
            )
            first_legs[pairing.number] = match.pk
            if match.round_name != stage.round.tie_name:  # a late entry can rename a round
                Match.objects.filter(pk=match.pk).revise(round_name=stage.round.tie_name)
            feeder = fed_by.get((stage.round, pairing.number))
            if feeder and feeder.date and match.date and match.date < feeder.date:
                # The tie before it was played late, so this one's night has gone.
                waiting = Match.objects.filter(pk=match.pk).exclude(card__started=True)
                waiting.revise(date=None, planned_for=match.planned_for or match.date)
    if cup.plate:
        cup.plate.entrants.filter(home_matches=None, away_matches=None).delete()
    if cup.is_a_night:
        import_string(settings.AFTER_NIGHT_CHANGE)(cup)


def shuffle(stage: Stage) -> None:
    stage.round.draw = SystemRandom().sample(list(stage.hat), len(stage.hat))
    stage.round.save(update_fields=["draw"])


def discard(ties: QuerySet[Tie]) -> None:
    """Delete these ties, unless anything would be lost with them."""
    if begun := ties.filter(BEGUN).order_by("-round__number").first():
        raise PlayedOn(begun)
    matches = Match.objects.filter(pk__in=list(ties.values_list("match", flat=True)))
    delete_games(Card.objects.filter(match__in=matches))
    matches.delete()


def renew_formats(cup: Cup) -> None:
    """Bring the ties that have not begun into line with the cup's settings."""
    waiting = Tie.objects.filter(round__competition__in=cup.competitions).exclude(BEGUN)
    unbegun = set(waiting.values_list("pk", flat=True))
    for stage in stages_of(cup):
        rulebook = rulebook_of(cup, stage)
        for match in (result.match for result in stage.results.values()):
            if match.pk in unbegun:
                if match.rulebook.format != (rulebook or cup.season.rulebook).format:
                    delete_games(Card.objects.filter(match=match))
                match.rulebook_data = rulebook.to_data() if rulebook else None
                match.save(update_fields=["rulebook_data"])


def add_tie(
    cup_round: Round,
    home: Entrant,
    away: Entrant,
    rulebook: Rulebook | None,
    first_leg: int | None = None,
) -> Match:
    competition = cup_round.competition

    def here(entrant: Entrant) -> Entrant:
        if entrant.competition_id == competition.pk:
            return entrant
        same = identity(entrant)
        named = {"told_apart_by": entrant.told_apart_by}
        return competition.entrants.get_or_create(**same, defaults=named)[0]

    home, away = here(home), here(away)
    met = home.home_matches.filter(away=away).aggregate(last=Max("meeting"))["last"]  # in a group
    match = competition.matches.create(
        home=home,
        away=away,
        meeting=(met or 0) + 1,
        date=cup_round.date,
        venue=cup_round.venue,
        round_name=cup_round.tie_name,
        rulebook_data=rulebook.to_data() if rulebook else None,
    )
    cup_round.ties.create(match=match, first_leg_id=first_leg)
    return match


# Making a cup's draws, changing them and undoing them.


def make_draw(cup: Cup, order: Sequence[int] | None = None, *, by: Actor) -> None:
    """Draw the first round, at random unless given the entrants' ids in order."""
    with lock_cup(cup, by):
        if cup.is_drawn:
            raise Refusal("The draw has already been made.")
        hat = list(cup.competition.entrants.values_list("pk", flat=True))
        if len(hat) < 2:
            raise Refusal("A cup needs at least two sides. Add them first.")
        draw = SystemRandom().sample(hat, len(hat)) if order is None else _checked(order, hat)
        Ticket.objects.bulk_create(
            Ticket(entrant_id=entrant, number=n, group=n % cup.groups if cup.groups else None)
            for n, entrant in enumerate(draw)
        )
        first = list(range(len(hat)))
        if cup.groups:
            _lay_groups(cup, draw)
            first = bracket.seeded(cup.groups, cup.qualifiers)
        _lay_rounds(cup, cup.competition, len(first), first)
        if cup.plate:
            lay_plate(cup)


def _lay_groups(cup: Cup, draw: Sequence[int]) -> None:
    """The sides are dealt round the groups in the order drawn, and all in each play each other."""
    fewest, most = cup.groups * max(cup.qualifiers, 2), cup.groups * LARGEST_GROUP
    if not fewest <= len(draw) <= most:
        raise Refusal(
            f"With {counted(cup.groups, 'group')} and {cup.qualifiers} through from each, it needs "
            f"{fewest} to {most} sides, and has {len(draw)}. Change the groups in the settings."
        )
    cup.group_rules = cup.season.rulebook_data
    cup.save(update_fields=["group_rules"])
    entrants, rulebook = cup.competition.entrants.in_bulk(), group_rulebook(cup)
    rounds: list[Round] = []
    for group in range(cup.groups):
        sides = [entrants[pk] for pk in draw[group :: cup.groups]]
        nights = round_robin(len(sides))
        rounds += [add_group_round(cup, part) for part in range(len(rounds), len(nights))]
        for cup_round, night in zip(rounds, nights, strict=False):
            for home, away in night:
                add_tie(cup_round, sides[home], sides[away], rulebook)


def add_group_round(cup: Cup, part: int) -> Round:
    name = f"Group round {part + 1}"
    return cup.competition.rounds.create(number=BEFORE_THE_KNOCKOUT, part=part, name=name, draw=[])


def lay_plate(cup: Cup) -> None:
    """Create the plate's rounds, for the losers of the cup's first ties."""
    assert cup.plate
    entrants = len(cup.competition.rounds.get(number=1, part=0).draw or ())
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
        Round(competition=competition, number=n, part=part, name=name, draw=None if part else draw)
        for n, draw in enumerate(draws, 1)
        for part, name in enumerate(round_names(cup, n, size))
    )


def round_names(cup: Cup, number: int, size: int) -> list[str]:
    """One for each leg of this round, in a knockout of this size."""
    name, is_final = bracket.round_name(number, size), number == bracket.rounds_for(size)
    has_two = cup.two_legs == Cup.TwoLegs.ALWAYS if is_final else bool(cup.two_legs)
    return [name + leg for leg in LEG_NAMES] if has_two else [name]


def draw_round(
    cup: Cup, cup_round: Round, order: Sequence[int] | None = None, *, by: Actor
) -> None:
    """Draw a round early or again: at random, or as its hat's keys came out of a real one."""
    with lock_cup(cup, by):
        stage = stage_of(cup, cup_round)
        if order is None:
            shuffle(stage)
        else:
            stage.round.draw = _checked(order, list(stage.hat))
            stage.round.save(update_fields=["draw"])
        in_bracket = [result.tie.pk for each in stages_of(cup) for result in each.results.values()]
        ties = Tie.objects.filter(BEGUN, round__competition__in=cup.competitions)
        if begun := ties.exclude(pk__in=in_bracket).first():
            raise Refusal(f"That would undo {begun}, whose card has been filled in.")


def stage_of(cup: Cup, cup_round: Round) -> Stage:
    for stage in stages_of(cup):
        if stage.round == cup_round and cup_round.in_knockout and not cup_round.is_second_leg:
            return stage
    raise Refusal("That round is no longer in this cup.")


def undo_draw(cup: Cup, *, by: Actor) -> None:
    with lock_cup(cup, by):
        require_unplayed(cup.competitions, "the draw cannot be undone")
        discard(Tie.objects.filter(round__competition__in=cup.competitions))
        Round.objects.filter(competition__in=cup.competitions).delete()
        Ticket.objects.filter(entrant__competition=cup.competition).delete()
        PlayOffPlace.objects.filter(entrant__competition=cup.competition).delete()


def require_unplayed(competitions: Sequence[Competition], so: str) -> None:
    if begun := Tie.objects.filter(BEGUN, round__competition__in=competitions).first():
        raise Refusal(f"The card for {begun} has been filled in, so {so}.")


def _checked(order: Sequence[int], hat: Sequence[int]) -> list[int]:
    if sorted(order) != sorted(hat):
        raise Refusal("The draw must have everyone in it once. Reload the page, and try again.")
    return list(order)
