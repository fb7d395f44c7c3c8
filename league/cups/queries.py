"""Reads a cup as it stands: each tie's result, who has reached each round, and the winners."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Count, Q, QuerySet

from league.cards.models import Absent, Card, CardStatus, Side
from league.cards.queries import card_of
from league.cards.scoreline import SectionScore, sent_scoreline
from league.cups import bracket
from league.cups.bracket import Awaited, Pairing, Place, Through
from league.cups.groups import PLAY_OFF_KEY, Group, rank_group
from league.cups.models import BEFORE_THE_KNOCKOUT, Cup, Round, Ticket, Tie
from league.fixtures.models import Match
from league.seasons.models import Competition, Entrant, PlayOffPlace, Season

BY_SIDE = {Side.HOME.value: Through.HOME, Side.AWAY.value: Through.AWAY}
OTHER_WAY: dict[Through | None, Through] = {Through.HOME: Through.AWAY, Through.AWAY: Through.HOME}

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
        "first_leg",
        "second_leg",
        *names,
    ).prefetch_related(
        "match__card__scores",
        # Few ties have a first leg, so these seldom cost a query.
        "first_leg__match__card__scores",
        "first_leg__match__competition__season",
    )


@dataclass(frozen=True)
class TieResult:
    """A tie's score and winner. Every game on its card counts, and a second leg adds the first."""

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
        """The score to show: for a tie of one game, its legs. 1–0 would misstate a best of five."""
        is_unknown = self.lacks_legs and (self.match.competition.one_night or self.legs_can_count)
        return None if self.absent or is_unknown else self.shown

    @property
    def legs_can_count(self) -> bool:
        """Whether the margin can matter: in a group, or over two legs."""
        return bool(self.first_leg) or not self.is_decisive

    @property
    def is_decisive(self) -> bool:
        """Whether it sends a side through, as a group match or a first leg does not."""
        return not (self.tie.round.is_groups or hasattr(self.tie, "second_leg"))

    @cached_property
    def first_leg(self) -> "TieResult | None":
        return TieResult(self.tie.first_leg) if self.tie.first_leg else None

    @property
    def shown(self) -> tuple[int, int] | None:
        """The score as people say it, with a walkover's set score."""
        if not self.score:
            return None
        return self.match.rulebook.format.shown_score(self.score.games, self.score.legs)

    @property
    def lacks_legs(self) -> bool:
        """Whether it is one game of several legs, and only its winner was given."""
        return bool(
            self.score and not self.score.legs and self.match.rulebook.format.scored_in_legs
        )

    @property
    def aggregate_lacks_legs(self) -> bool:
        return bool(self.first_leg and (self.lacks_legs or self.first_leg.lacks_legs))

    @property
    def aggregate(self) -> tuple[int, int] | None:
        """Of a second leg, with its own home side first, once both legs have a score.

        If a winner was given without the legs of the game, only games can be added up.
        """
        if not (self.first_leg and (earlier := self.first_leg.score) and (later := self.score)):
            return None
        first, second = self.first_leg.shown, self.shown
        if not (first and second and earlier.legs and later.legs):
            first, second = earlier.games, later.games
        return second[0] + first[1], second[1] + first[0]

    @property
    def _by_score(self) -> Through | None:
        """None while there is no score, or it is level."""
        if self.first_leg and self.aggregate:
            if self.absent == self.first_leg.absent == Absent.BOTH:
                return Through.NEITHER
            home, away = self.aggregate
            return None if home == away else Through.HOME if home > away else Through.AWAY
        if self.first_leg or not self.score:
            return None
        if self.score.winner is None:
            return Through.NEITHER if self.absent else None
        return BY_SIDE[self.score.winner]

    @property
    def is_level(self) -> bool:
        """Whether it can be won only by a decider."""
        is_played = bool(self.aggregate if self.first_leg else self.score)
        return is_played and self.is_decisive and self._by_score is None

    @property
    def decided_for(self) -> int | None:
        """A decider counts only while the score is level, and an award while there is a score."""
        counts = self.is_level or (self.tie.awarded and self.score)
        return self.tie.decided_for if counts else None

    @property
    def needs_decider(self) -> bool:
        return self.is_level and self.decided_for is None

    @property
    def is_over(self) -> bool:
        return bool(self.score) and not self.needs_decider

    @property
    def through(self) -> Through | None:
        """Which side goes through or, in a match that is not decisive, which won."""
        return self._by_score if self.decided_for is None else BY_SIDE[self.decided_for]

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
        if self.aggregate and self.through is not Through.NEITHER:
            most, fewest = sorted(self.aggregate, reverse=True)
            if self.aggregate_lacks_legs and not self.absent and not fewest:
                return f"{self.winner} won both matches"
            if self.aggregate_lacks_legs and self.is_level:
                return "One win each: it needs the legs of both, or else a decider"
            if self.is_level:
                return f"{most}–{fewest} on aggregate: it needs a decider"
            walkover = f"{self._why_awarded}. " if self.absent else ""
            return f"{walkover}{self.winner} won {most}–{fewest} on aggregate"
        if self.absent == Absent.BOTH:
            are_out = self.is_decisive and self.through is Through.NEITHER
            why = "Forfeited by both sides" if self.card.forfeited else "Neither side turned up"
            return f"{why}{', so both are out' * are_out}"
        if self.absent:
            return self._why_awarded
        return "Level: it needs a decider" if self.is_level else ""

    @property
    def _why_awarded(self) -> str:
        return "Forfeited" if self.card.forfeited else "Walkover"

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
        return len(self.pairings) == 1 and self.round.in_knockout

    @property
    def is_over(self) -> bool:
        """A first leg or a night of the groups is over before it is known who goes through."""
        return all(
            result.is_over
            if (result := self.results.get(pairing.number)) and not result.is_decisive
            else not isinstance(pairing.winner, Awaited)
            for pairing in self.pairings
        )

    @property
    def hat_is_full(self) -> bool:
        return not any(isinstance(place, Awaited) for place in self.hat.values())


@dataclass(frozen=True)
class Knockout:
    """A cup or a plate. Both name the cup's own entrants."""

    competition: Competition
    stages: list[Stage]
    early_stages: list[Stage]  # the rounds of the groups, or a preliminary round
    groups: list[Group]

    @property
    def winner(self) -> Entrant | None:
        return _known(self.stages[-1].pairings[0].winner) if self.stages else None

    @property
    def runner_up(self) -> Entrant | None:
        return _known(self.stages[-1].pairings[0].loser) if self.stages else None

    @property
    def runner_up_title(self) -> str:
        side = self.runner_up
        return "Runners-up" if side and (side.team_id or side.partner_id) else "Runner-up"

    @property
    def current(self) -> Stage | None:
        """The first round that is still to be finished."""
        return next((each for each in self.early_stages + self.stages if not each.is_over), None)


def _known(place: Place[Entrant]) -> Entrant | None:
    return place if isinstance(place, Entrant) else None


def read_cup(cup: Cup, results: Sequence[TieResult] | None = None) -> list[Knockout]:
    """The cup, and then its plate if it has one. Give their ties' `results` if already read."""
    if results is None:
        ties = ties_with_cards().filter(round__competition__in=cup.competitions)
        results = [TieResult(tie) for tie in ties]
    tickets = Ticket.objects.filter(entrant__competition=cup.competition).select_related(
        "entrant__team", "entrant__player", "entrant__partner"
    )
    hat = {each.number: each.entrant for each in tickets}
    main = _read(cup, cup.competition, results, hat, tickets)
    if cup.plate is None:
        return [main]
    rounds = [stage.pairings for stage in main.stages if not stage.round.is_second_leg]
    return [main, _read(cup, cup.plate, results, bracket.losers(rounds[: cup.plate_rounds]))]


def stages_of(cup: Cup) -> Iterator[Stage]:
    return (
        stage for knockout in read_cup(cup) for stage in knockout.early_stages + knockout.stages
    )


def feeders(stages: Iterable[Stage]) -> dict[tuple[Round, int | None], Match]:
    """By a tie's round and number: the latest of the ties that its sides played to reach it."""
    found, played = {}, defaultdict[Entrant, list[Match]](list)
    for stage in stages:
        for pairing in stage.pairings:
            sides = pairing.sides or ()
            earlier = [match for side in sides for match in played[side]]
            if earlier and not stage.round.is_groups:  # those may be played in any order
                found[stage.round, pairing.number] = max(earlier, key=attrgetter("date"))
            result = stage.results.get(pairing.number)
            if result and result.match.date and result.score and not result.absent:
                for side in sides:
                    played[side].append(result.match)
    return found


def _read(
    cup: Cup,
    competition: Competition,
    results: Iterable[TieResult],
    hat: Hat,
    tickets: Iterable[Ticket] = (),
) -> Knockout:
    every_round = list(competition.rounds.select_related("venue"))
    stored = [each for each in results if each.tie.round.competition_id == competition.pk]
    ties = {_key(each.tie.round, *each.match.sides): each for each in stored}
    rounds = [each for each in every_round if each.in_knockout and not each.part]
    preliminary = next((each for each in every_round if each.is_preliminary), None)
    by_number = {each.number: each for each in every_round if not each.part}
    second_legs = {each.number: each for each in every_round if each.is_second_leg}

    def through(number: int, home: Entrant, away: Entrant) -> Through | None:
        if second_leg := second_legs.get(number):
            result = ties.get(_key(second_leg, away, home))
            return OTHER_WAY.get(result.through, result.through) if result else None
        result = ties.get(_key(by_number[number], home, away))
        return result.through if result else None

    def stage(each: Round, hat: Hat, pairings: list[Pairing[Entrant]]) -> Stage:
        keys = {tie.number: _key(each, *tie.sides) for tie in pairings if tie.sides}
        return Stage(each, hat, pairings, {n: ties[key] for n, key in keys.items() if key in ties})

    early_stages = [_group_stage(each, stored) for each in every_round if each.is_groups]
    groups = _groups(cup, tickets, stored) if early_stages else []
    if groups:
        hat = {
            place * len(groups) + group.number: group.through(place)
            or Awaited(group=group.number, place=place)
            for group in groups
            for place in range(min(cup.qualifiers, len(group.lines)))
        }
    if preliminary and preliminary.draw:
        pairings = bracket.play_preliminaries(hat, preliminary.draw, through)
        early_stages = [stage(preliminary, {}, pairings)]
        hat = {**hat, **{k: p.winner for k, p in zip(preliminary.draw[::2], pairings, strict=True)}}
    if rounds and rounds[0].draw:  # an entrant deleted since the draw leaves an empty place
        hat = {key: hat.get(key) for key in rounds[0].draw}
    stages = []
    played_out = bracket.play_out(hat, [each.draw for each in rounds], through)
    for each, pairings in zip(rounds, played_out, strict=True):
        stages.append(stage(each, hat, pairings))
        if second_leg := second_legs.get(each.number):
            second_leg.draw = each.draw  # it has none of its own
            turned = [replace(p, home=p.away, away=p.home) if p.number else p for p in pairings]
            stages.append(stage(second_leg, hat, turned))
        hat = {position: pairing.winner for position, pairing in enumerate(pairings)}
    return Knockout(competition, stages, early_stages, groups)


def _key(cup_round: Round, home: Entrant, away: Entrant) -> tuple[int | None, ...]:
    return cup_round.pk, *identity(home).values(), *identity(away).values()


def _group_stage(cup_round: Round, stored: Iterable[TieResult]) -> Stage:
    """A round of the groups. Its ties are all made with the draw, so they are read as stored."""
    own = sorted((e for e in stored if e.tie.round_id == cup_round.pk), key=attrgetter("tie.pk"))
    pairings = [Pairing(each.tie.pk, *each.match.sides, each.winner, None) for each in own]
    return Stage(cup_round, {}, pairings, {each.tie.pk: each for each in own})


def _groups(cup: Cup, tickets: Iterable[Ticket], stored: Iterable[TieResult]) -> list[Group]:
    places = PlayOffPlace.objects.filter(entrant__competition=cup.competition, table=PLAY_OFF_KEY)
    play_offs = dict(places.values_list("entrant", "place"))
    played = [
        (each.match, sent_scoreline(each.card) if each.score else None)
        for each in stored
        if each.tie.round.is_groups
    ]
    in_order, groups = sorted(tickets, key=attrgetter("number")), []
    rulebook = cup.ranked_by
    for number in range(cup.groups):
        sides = [ticket.entrant for ticket in in_order if ticket.group == number]
        matches = [(match, scoreline) for match, scoreline in played if match.home in sides]
        groups.append(rank_group(number, sides, matches, rulebook, play_offs, cup.qualifiers))
    return groups


class Progress(NamedTuple):
    """How far a cup or its plate has got."""

    cup: Cup
    competition: Competition
    winner: Entrant | None = None
    round: Round | None = None  # the first that is still to be finished
    is_drawn: bool = True


def progress_of(cups: Iterable[Cup], *, with_plates: bool) -> Iterator[Progress]:
    """For a list of cups. A whole cup is read only where counting its ties does not settle it."""
    wanted = [(cup, each) for cup in cups for each in cup.competitions[: 1 + with_plates]]
    counted = Round.objects.filter(competition__in=[each for _, each in wanted]).annotate(
        made=Count("ties"), sent=Count("ties__match__card__sent_at")
    )
    rounds = defaultdict(list)
    for each in counted.order_by("number", "part"):
        rounds[each.competition_id].append(each)
    finals = [last for *_, last in rounds.values() if last.sent and last.in_knockout]
    ties = ties_with_cards().filter(round__in=finals) if finals else ()
    winners = {tie.round.competition_id: TieResult(tie).winner for tie in ties}
    for cup, competition in wanted:
        theirs = rounds[competition.pk]
        waiting = next((each for each in theirs if each.sent < each.made), None)
        if (winner := winners.get(competition.pk)) or not theirs:
            yield Progress(cup, competition, winner, is_drawn=bool(theirs))
        # If everyone in a round's draw has a tie, nothing before it can be undecided.
        elif waiting and (waiting == theirs[0] or 2 * waiting.made == len(waiting.draw or ())):
            yield Progress(cup, competition, round=waiting)
        else:
            whole = read_cup(cup)[cup.competitions.index(competition)]
            stage = whole.current
            yield Progress(cup, competition, whole.winner, stage.round if stage else None)


def abandoned_ties(season: Season) -> list[Match]:
    """The ties still to play in which a team has withdrawn from the league."""
    gone = list(season.withdrawn().exclude(team=None).values_list("team", flat=True))
    if not gone:
        return []
    waiting = Match.objects.filter(tie__round__competition__season=season, card__sent_at=None)
    return list(waiting.filter(Q(home__team__in=gone) | Q(away__team__in=gone)).with_names())


def level_ties(season: Season) -> list[Match]:
    """The ties that hold up a cup until someone says who won the decider."""
    sent = ties_with_cards().filter(
        match__competition__season=season, match__card__sent_at__isnull=False
    )
    return [tie.match for tie in sent if TieResult(tie).needs_decider]


def cup_winners(season: Season) -> list[tuple[Competition, Entrant | None, Entrant | None]]:
    """Each cup and plate, with its winner and runner-up once it has them."""
    # Nobody has won while a knockout tie waits for its result, so that cup need not be read.
    waiting = Tie.objects.filter(
        round__competition__season=season, second_leg=None, match__card__sent_at=None
    ).exclude(round__number=BEFORE_THE_KNOCKOUT)
    unfinished = set(waiting.values_list("round__competition", flat=True).distinct())
    found: list[tuple[Competition, Entrant | None, Entrant | None]] = []
    for cup in cups_of(season):
        if all(each.pk in unfinished for each in cup.competitions):
            found += ((each, None, None) for each in cup.competitions)
        else:
            found += ((each.competition, each.winner, each.runner_up) for each in read_cup(cup))
    return found
