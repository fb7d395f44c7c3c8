"""Reads a cup as it stands: each tie's result, who has reached each round, and the winners."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeAlias

from django.db.models import Q, QuerySet

from league.cards.models import Card, CardStatus, Side
from league.cards.queries import card_of
from league.cards.scoreline import SectionScore, sent_scoreline
from league.cups import bracket
from league.cups.bracket import Awaited, Pairing, Place, Through
from league.cups.models import Cup, Round, Ticket, Tie
from league.fixtures.models import Match
from league.seasons.models import Competition, Entrant, Season

BY_SIDE = {Side.HOME.value: Through.HOME, Side.AWAY.value: Through.AWAY}

Hat: TypeAlias = Mapping[int, Place[Entrant]]


def ties_with_cards() -> QuerySet[Tie]:
    names = [
        f"match__{side}__{part}"
        for side in ("home", "away")
        for part in ("team__pub", "player", "partner")
    ]
    return Tie.objects.select_related(
        "round__competition",
        "match__card",
        "match__venue",
        "match__competition__season__league",
        *names,
    ).prefetch_related("match__card__scores")


@dataclass(frozen=True)
class TieResult:
    """Every game on the card counts, whatever its section."""

    tie: Tie

    @property
    def match(self) -> Match:
        return self.tie.match

    @cached_property
    def card(self) -> Card:
        return card_of(self.match)

    @cached_property
    def score(self) -> SectionScore | None:
        """The whole card's, once every section has one."""
        sections = self.match.rulebook.format.sections
        return sent_scoreline(self.card).added(section.key for section in sections)

    @property
    def absent(self) -> str:
        return self.score.absent if self.score else ""

    @property
    def figures(self) -> tuple[int, int] | None:
        """The score to show: for a tie of one game, its legs."""
        if not self.score or self.absent:
            return None
        return self.match.rulebook.format.shown_score(self.score.games, self.score.legs)

    @property
    def is_level(self) -> bool:
        return self.score is not None and not self.absent and self.score.winner is None

    @property
    def decided_for(self) -> int | None:
        """A decider counts only while the score is level, and an award while there is a score."""
        counts = self.is_level or (self.tie.awarded and self.score)
        return self.tie.decided_for if counts else None

    @property
    def needs_decider(self) -> bool:
        return self.is_level and self.decided_for is None

    @property
    def through(self) -> Through | None:
        if self.decided_for is not None:
            return BY_SIDE[self.decided_for]
        if not self.score or self.is_level:
            return None
        return Through.NEITHER if self.score.winner is None else BY_SIDE[self.score.winner]

    @property
    def winner(self) -> Entrant | None:
        through = self.through
        return next((self.match.sides[side] for side in Side if BY_SIDE[side] is through), None)

    @property
    def note(self) -> str:
        """Whatever the score leaves unsaid."""
        if self.decided_for is not None:
            words = "were awarded the tie" if self.tie.awarded else "won the decider"
            if self.winner and self.winner.player_id and not self.winner.partner_id:
                words = words.replace("were", "was")
            return f"{self.winner} {words}{f': {self.tie.how}' if self.tie.how else ''}"
        if self.absent:
            return "Neither side turned up, so both are out" if not self.winner else "Walkover"
        return "Level: it needs a decider" if self.is_level else ""

    @property
    def mark(self) -> str:
        status = self.card.status_on(self.match.league.today())
        return status if status in (CardStatus.PROVISIONAL, CardStatus.DISPUTED) else ""


def describe_tie(match: Match) -> dict[str, Any]:
    """A cup match's round and result, for the note on its card."""
    tie = ties_with_cards().filter(match=match).first()
    return {"result": TieResult(tie), "cup": Cup.of(match.competition)} if tie else {}


# A cup and its plate as they stand, read in a fixed number of queries.


def cups_of(season: Season) -> QuerySet[Cup]:
    cups = Cup.objects.filter(competition__season=season)
    return cups.select_related("competition__season__league", "plate")


def entrants_of(cup: Cup) -> list[Entrant]:
    entrants = cup.competition.entrants.select_related("team", "player", "partner")
    return sorted(entrants, key=lambda entrant: (entrant.name.casefold(), entrant.pk))


def identity(entrant: Entrant) -> dict[str, int | None]:
    """What an entrant to a plate has in common with the same entrant to its cup."""
    return {field: getattr(entrant, field) for field in ("team_id", "player_id", "partner_id")}


@dataclass(frozen=True)
class Stage:
    """One round: who is in its hat, how they are paired, and the ties among those pairings."""

    round: Round
    hat: Hat
    pairings: list[Pairing[Entrant]]
    results: dict[int | None, TieResult]  # by the tie's number

    @property
    def is_final(self) -> bool:
        return len(self.pairings) == 1

    @property
    def hat_is_full(self) -> bool:
        return not any(isinstance(place, Awaited) for place in self.hat.values())


@dataclass(frozen=True)
class Knockout:
    """A cup or a plate. Both name the cup's own entrants."""

    competition: Competition
    stages: list[Stage]

    @property
    def winner(self) -> Entrant | None:
        return _known(self.stages[-1].pairings[0].winner) if self.stages else None

    @property
    def runner_up(self) -> Entrant | None:
        return _known(self.stages[-1].pairings[0].loser) if self.stages else None

    @property
    def current(self) -> Stage | None:
        """The first round that is still to be finished."""
        for stage in self.stages:
            if any(isinstance(pairing.winner, Awaited) for pairing in stage.pairings):
                return stage
        return None


def _known(place: Place[Entrant]) -> Entrant | None:
    return place if isinstance(place, Entrant) else None


def read_cup(cup: Cup) -> list[Knockout]:
    """The cup, and then its plate if it has one."""
    tickets = Ticket.objects.filter(entrant__competition=cup.competition).select_related(
        "entrant__team", "entrant__player", "entrant__partner"
    )
    main = _read(cup.competition, {ticket.number: ticket.entrant for ticket in tickets})
    if cup.plate is None:
        return [main]
    early = [stage.pairings for stage in main.stages[: cup.plate_rounds]]
    return [main, _read(cup.plate, bracket.losers(early))]


def stages_of(cup: Cup) -> Iterator[Stage]:
    return (stage for knockout in read_cup(cup) for stage in knockout.stages)


def feeders(stages: Iterable[Stage]) -> dict[tuple[Round, int | None], Match]:
    """By a tie's round and number: the latest of the ties that its sides played to reach it."""
    found, played = {}, defaultdict[Entrant, list[Match]](list)
    for stage in stages:
        for pairing in stage.pairings:
            sides = pairing.sides or ()
            if earlier := [match for side in sides for match in played[side]]:
                found[stage.round, pairing.number] = max(earlier, key=attrgetter("date"))
            result = stage.results.get(pairing.number)
            if result and result.match.date and result.score and not result.absent:
                for side in sides:
                    played[side].append(result.match)
    return found


def _read(competition: Competition, hat: Hat) -> Knockout:
    rounds = list(competition.rounds.select_related("venue"))
    ties = {
        _key(tie.round.number, *tie.match.sides): TieResult(tie)
        for tie in ties_with_cards().filter(round__competition=competition)
    }

    def through(number: int, home: Entrant, away: Entrant) -> Through | None:
        result = ties.get(_key(number, home, away))
        return result.through if result else None

    if rounds and rounds[0].draw:  # an entrant deleted since the draw leaves an empty place
        hat = {key: hat.get(key) for key in rounds[0].draw}
    stages = []
    played_out = bracket.play_out(hat, [each.draw for each in rounds], through)
    for each, pairings in zip(rounds, played_out, strict=True):
        keys = {tie.number: _key(each.number, *tie.sides) for tie in pairings if tie.sides}
        results = {number: ties[key] for number, key in keys.items() if key in ties}
        stages.append(Stage(each, hat, pairings, results))
        hat = {position: pairing.winner for position, pairing in enumerate(pairings)}
    return Knockout(competition, stages)


def _key(round_number: int, home: Entrant, away: Entrant) -> tuple[int | None, ...]:
    return round_number, *identity(home).values(), *identity(away).values()


def abandoned_ties(season: Season) -> list[Match]:
    """Those still to play in which a team has withdrawn from the league."""
    gone = season.withdrawn().values("team")
    waiting = Match.objects.filter(tie__round__competition__season=season, card__sent_at=None)
    return list(waiting.filter(Q(home__team__in=gone) | Q(away__team__in=gone)).with_names())


def level_ties(season: Season) -> list[Match]:
    """Those that hold up a cup until someone says who won the decider."""
    sent = ties_with_cards().filter(
        match__competition__season=season, match__card__sent_at__isnull=False
    )
    return [tie.match for tie in sent if TieResult(tie).needs_decider]


def cup_winners(season: Season) -> list[tuple[Competition, Entrant | None, Entrant | None]]:
    """Each cup and plate, with its winner and runner-up once it has them."""
    return [
        (knockout.competition, knockout.winner, knockout.runner_up)
        for cup in cups_of(season)
        for knockout in read_cup(cup)
    ]
