"""Creates, changes and deletes a cup, dates its rounds, and decides level ties."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations, count, islice, product
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.formats import date_format

from league.access.actors import Actor
from league.cards.models import Side
from league.cards.permissions import require_card_signer
from league.cards.signatures import side_of
from league.clubs.models import Pub
from league.common.errors import Refusal
from league.common.names import NAME_LENGTH, free_slug, tidy, unused_name
from league.cups import bracket
from league.cups.draws import (
    discard,
    follow_result,
    lay_plate,
    lock_cup,
    play_offs_beside,
    renew_formats,
    require_unplayed,
)
from league.cups.formats import rulebook_for
from league.cups.groups import LARGEST_GROUP, MOST_GROUPS, PLAY_OFF_KEY
from league.cups.models import HOW_LENGTH, Cup, Round, Tie
from league.cups.queries import TieResult, feeders, read_cup, stages_of, ties_with_cards
from league.fixtures.clashes import no_new_clashes
from league.fixtures.models import Match
from league.seasons import diary
from league.seasons.formats import MatchFormat
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import begin_change

NIGHTS_SUGGESTED = 6


@dataclass(frozen=True)
class Settings:
    name: str
    format: MatchFormat | None = None  # None: the season's
    legs: int | None = None
    final_format: MatchFormat | None = None  # None: as in the other rounds
    final_legs: int | None = None
    fresh_draw: bool = False
    plate_rounds: int = 0
    plate_name: str = ""
    round_legs: Mapping[int, int] = field(default_factory=dict)  # by a round's number of ties
    two_legs: str = ""
    groups: int = 0
    qualifiers: int = 2


SHAPE = ("fresh_draw", "two_legs", "groups", "qualifiers")  # fixed by a draw


@transaction.atomic
def create_cup(season: Season, kind: str, settings: Settings, *, by: Actor) -> Cup:
    begin_change(season, by)
    if kind not in Cup.Kind.values:
        raise Refusal("A cup is for teams, singles or pairs.")
    cup = Cup.objects.create(competition=_named(season, None, settings.name), kind=kind)
    change_cup(cup, settings, by=by)
    return cup


def change_cup(cup: Cup, settings: Settings, *, by: Actor) -> None:
    """Save a cup's settings. A new format applies to the ties that have not begun."""
    with lock_cup(cup, by):
        if cup.is_drawn and any(getattr(settings, name) != getattr(cup, name) for name in SHAPE):
            raise Refusal("The draw has been made. Undo it first, to change how it is drawn.")
        if cup.kind != Cup.Kind.TEAMS and settings.format is None:
            raise Refusal(f"Choose the game that the {cup.kind} play.")
        _named(cup.season, cup.competition, settings.name)
        _check_shape(settings)
        for name in SHAPE:
            setattr(cup, name, getattr(settings, name))
        cup.round_legs = {str(size): legs for size, legs in settings.round_legs.items()}
        cup.format_data, cup.legs = _data(settings.format), settings.legs
        cup.final_format_data, cup.final_legs = _data(settings.final_format), settings.final_legs
        for size in (0, 1, *settings.round_legs):  # refuses a length that the game cannot have
            rulebook_for(cup, final=size == 1, pairings=size)
        _change_plate(cup, settings)
        cup.save()
        renew_formats(cup)


def set_card(cup: Cup, card: MatchFormat, *, by: Actor) -> None:
    """Give the cup a card of its own, with its games' own lengths, for ties that have not begun."""
    with lock_cup(cup, by):
        seats = {Cup.Kind.SINGLES.value: 1, Cup.Kind.PAIRS.value: 2}.get(cup.kind)
        if seats and not (card.games and all((run.players or 0) <= seats for run in card.games)):
            raise Refusal(f"{cup} is for {cup.kind}, so it needs games of {seats} a side at most.")
        cup.format_data, cup.legs = card.to_data(), None
        cup.save(update_fields=["format_data", "legs"])
        renew_formats(cup)


def _check_shape(settings: Settings) -> None:
    if settings.two_legs not in Cup.TwoLegs.values:
        raise Refusal("A tie is one match, or two legs.")
    if not (0 <= settings.groups <= MOST_GROUPS and 1 <= settings.qualifiers <= LARGEST_GROUP):
        raise Refusal(f"A cup can have {MOST_GROUPS} groups at most, of {LARGEST_GROUP} sides.")
    if settings.groups * settings.qualifiers == 1:
        raise Refusal("With one group, at least two must go through, to make a final.")


def _change_plate(cup: Cup, settings: Settings) -> None:
    if settings.plate_rounds != cup.plate_rounds and cup.plate:
        require_unplayed([cup.plate], "who goes into it cannot change")
        _delete(cup.plate)
        cup.plate = None
    cup.plate_rounds = settings.plate_rounds
    if cup.plate_rounds:
        name = settings.plate_name or f"{cup.competition.name[: NAME_LENGTH - 6]} Plate"
        cup.plate = _named(cup.season, cup.plate, name)
        if cup.is_drawn and not cup.plate.rounds.exists():
            lay_plate(cup)


@transaction.atomic
def delete_cup(cup: Cup, *, by: Actor) -> None:
    begin_change(cup.season, by)
    require_unplayed(cup.competitions, "it cannot be deleted")
    for competition in cup.competitions:
        _delete(competition)


def _delete(competition: Competition) -> None:
    discard(Tie.objects.filter(round__competition=competition))
    competition.delete()


def _named(season: Season, competition: Competition | None, name: str) -> Competition:
    """A new competition, or this one renamed. Its address stays as it was."""
    others = season.competitions.exclude(pk__in=[competition.pk] if competition else [])
    name = unused_name(name, others, "cup or division")
    if competition is None:
        slug = free_slug(name, others, "cup")
        return season.competitions.create(name=name, slug=slug, kind=Competition.Kind.CUP)
    if name != competition.name:
        competition.matches.all().revise()
    competition.name = name
    competition.save(update_fields=["name"])
    return competition


def _data(card: MatchFormat | None) -> dict[str, Any] | None:
    return card.to_data() if card else None


# When and where a cup's ties are played.


class Arrangement(NamedTuple):
    date: dt.date | None
    venue: Pub | None = None  # None: at the home side's pub


def arrange_rounds(
    cup: Cup, plans: Mapping[Round, Arrangement], *, anyway: bool = False, by: Actor
) -> None:
    """Set rounds' dates and pubs, and those of their ties that have neither begun nor been moved.

    A team booked twice or a pub overfilled raises a `Clash`, unless it is wanted `anyway`.
    """
    with lock_cup(cup, by), no_new_clashes(cup.season, anyway):
        rounds = list(Round.objects.filter(competition__in=cup.competitions))
        if not set(plans) <= set(rounds):
            raise Refusal("The draw has changed. Reload the page, and try again.")
        for each in rounds:
            if each in plans:
                _arrange(cup, each, plans[each])
        for earlier, later in _in_order(cup):
            if earlier.date and later.date and later.date < earlier.date:
                name = earlier.name if earlier.competition_id == later.competition_id else earlier
                raise Refusal(f"{later} cannot be played before {name}.")


def require_after_earlier_ties(match: Match, date: dt.date | None) -> None:
    """Refuse a night before the tie that sent either side to this one."""
    is_tie = match.competition.kind == Competition.Kind.CUP
    if not (date and is_tie and (cup := Cup.of(match.competition))):
        return
    stages = list(stages_of(cup))
    fed_by = feeders(stages)
    for stage in stages:
        for number, result in stage.results.items():
            feeder = fed_by.get((stage.round, number))
            if result.match == match and feeder and feeder.date and date < feeder.date:
                raise Refusal(
                    f"{match} cannot be played before {feeder}, on {date_format(feeder.date)}."
                )


def _in_order(cup: Cup) -> Iterator[tuple[Round, Round]]:
    """Pairs of rounds of which the second waits for the first, in the cup and its plate."""
    knockouts = read_cup(cup)
    for knockout in knockouts:
        rounds = [stage.round for stage in knockout.stages]
        yield from combinations(rounds, 2)
        yield from product((stage.round for stage in knockout.early_stages), rounds)
    if cup.plate and (plate := knockouts[1].stages):
        first = plate[0].round
        lines = bracket.pair_off(first.draw) if first.draw else []
        byes = {line[0] for line in lines if len(line) == 1}
        early = [each for each in knockouts[0].stages if each.round.number <= cup.plate_rounds]
        for position, stage in enumerate(early, 1):
            # Losers who all have byes are not needed until the plate's second round.
            rest = {tie.number for tie in stage.pairings if tie.number} <= byes
            for fed in (each for each in plate if each.round.number > rest):
                yield from ((each.round, fed.round) for each in knockouts[0].stages[:position])


def free_nights(season: Season) -> list[dt.date]:
    """The coming match nights on which no division plays, and the diary has nothing."""
    league, today = season.league, season.league.today()
    matches = Match.objects.not_struck_out().filter(competition__in=season.divisions())
    busy = {date for date in matches.values_list("date", flat=True) if date}
    first = max(today, min(busy, default=today))
    busy |= {event.date for event in diary.to_come(season)}
    first += dt.timedelta((league.match_night - first.weekday()) % 7)
    nights = (first + dt.timedelta(weeks=week) for week in count())
    return list(islice((night for night in nights if night not in busy), NIGHTS_SUGGESTED))


def _arrange(cup: Cup, cup_round: Round, plan: Arrangement) -> None:
    if plan.venue and plan.venue.league_id != cup.season.league_id:
        raise Refusal(f"{plan.venue} is not one of this league’s pubs.")
    waiting = Match.objects.filter(tie__round=cup_round).exclude(card__started=True)
    if plan.date != cup_round.date:
        with_it = Q(date=cup_round.date, planned_for=None)
        if plan.date:
            with_it |= Q(date=None)
        waiting.filter(with_it).revise(date=plan.date, planned_for=None)
    if plan.venue != cup_round.venue:
        waiting.filter(venue=cup_round.venue).revise(venue=plan.venue)
    cup_round.date, cup_round.venue = plan
    cup_round.save(update_fields=["date", "venue"])


# Saying who goes through, where the score does not.


@transaction.atomic
def decide_tie(
    match: Match, winner: int | None, how: str = "", *, award: bool = False, by: Actor
) -> None:
    """Name the side that won a level tie's decider, or with None take that back.

    Either captain may. The secretary may also overrule them, or `award` a tie that is not level.
    """
    match.league.lock()
    tie = ties_with_cards().filter(match=match).first()
    require_card_signer(by, tie.match if tie else match)
    if tie is None:
        raise Refusal(f"{match} is not a cup tie.")
    match = tie.match
    match.season.require_open()
    match.league.renew_token()
    result, speaker, how = TieResult(tie), side_of(by, match), tidy(how)
    if refusal := why_closed(result, speaker):
        if winner is not None and winner == result.decided_for:
            return
        raise Refusal(refusal)
    if winner not in (None, *Side.values):
        raise Refusal("Choose the home side or the away side.")
    if len(how) > HOW_LENGTH:
        raise Refusal(f"Say how in {HOW_LENGTH} characters or fewer.")
    tie.awarded = winner is not None and not result.is_level
    if tie.awarded and not award:
        raise Refusal("The score is not level, so there is no decider.")
    if tie.awarded and not how:
        raise Refusal("The score is not level, so give a reason. It is shown with the result.")
    tie.decided_for, tie.decided_by, tie.how = winner, speaker, how
    tie.save()
    follow_result(match)


def settle_group(cup: Cup, entrant: Entrant, *, undo: bool = False, by: Actor) -> None:
    """Put a side above those that it finished level with, or take back its group's play-offs."""
    with lock_cup(cup, by):
        if entrant.competition_id != cup.pk:
            raise Refusal(f"{entrant} is not in {cup}.")
        earlier = play_offs_beside(entrant)
        if undo:
            earlier.delete()
        elif any(entrant in group.level for group in read_cup(cup)[0].groups):
            entrant.play_off_places.create(table=PLAY_OFF_KEY, place=earlier.count() + 1)
        elif not earlier.filter(entrant=entrant).exists():
            raise Refusal(f"{entrant} is not level with anyone for a place in the knockout.")


def why_closed(result: TieResult, speaker: Side | None) -> str | None:
    """Why this side's captain, or with no side the secretary, cannot say who goes through."""
    if not result.is_decisive:
        return "Nobody goes through on this match alone, so it has no decider."
    if not result.score:
        return "Send the card first. A decider is needed only if the score is level."
    if speaker is None:
        return None
    if result.decided_for is not None and result.tie.decided_by != speaker:
        return f"{result.winner} went through. If that is wrong, tell the secretary."
    return None if result.is_level else "The score is not level, so there is no decider."
