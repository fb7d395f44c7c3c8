"""Reads a night as it stands: its boards, its queue, its results, and the list at its door."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q, QuerySet

from league.cards.eligibility import not_qualified
from league.cards.models import CardGame
from league.cards.queries import lines_by_match
from league.clubs.models import Player, Team
from league.common.names import name_key
from league.cups.bracket import Awaited
from league.cups.chart import Chart, charts
from league.cups.groups import Group
from league.cups.queries import TieResult, entrants_of, ties_with_cards
from league.fixtures.models import Match
from league.nights import queue
from league.nights.models import Arrival, Call, Night
from league.seasons.models import Entrant, Season
from league.seasons.namesakes import distinct_names
from scoring.words import dashed


def nights() -> QuerySet[Night]:
    return Night.objects.select_related("cup__competition__season__league", "cup__plate", "pub")


def nights_of(season: Season) -> QuerySet[Night]:
    return nights().filter(cup__competition__season=season)


def players_of(*entrants: Entrant) -> frozenset[int]:
    """By id. A side has another entrant in the plate, but the same players."""
    return frozenset(pk for each in entrants for pk in (each.player_id, each.partner_id) if pk)


@dataclass(frozen=True)
class NightTie:
    """A tie, with its place in the queue and the games on its card."""

    result: TieResult
    call: Call
    lines: list[CardGame]

    def __str__(self) -> str:
        return str(self.match)

    @property
    def pk(self) -> int:
        return self.result.tie.pk

    @property
    def match(self) -> Match:
        return self.result.match

    @property
    def line(self) -> CardGame | None:
        """The game that is being played, or else the last."""
        unfinished = (line for line in self.lines if not line.game.finished)
        return next(unfinished, self.lines[-1] if self.lines else None)

    @property
    def game(self) -> int:
        return self.line.number if self.line else 1

    @property
    def ends_at_a_tap(self) -> bool:
        """Whether naming the winner of `game` will finish it, and so free its board."""
        games = len(self.lines) or len(self.match.rulebook.format.card)
        return self.result.needs_decider or (self.game == games and not self.result.first_leg)

    @property
    def sides(self) -> list[tuple[Entrant, int | None]]:
        """Each with its score, or its score so far, if that is known."""
        figures: Iterable[int | None] = (None, None)
        if len(self.lines) > 1:
            won = [line for line in self.lines if line.game.finished]
            figures = [sum(e.worth for e in won if e.game.winner == side) for side in (0, 1)]
        elif self.line and self.line.game.legs_won and not self.result.absent:
            figures = self.line.game.legs_won
        return list(zip(self.match.sides, figures, strict=True))

    @property
    def loser(self) -> Entrant | None:
        winner = self.result.winner
        return next((side for side in self.match.sides if winner and side != winner), None)

    @property
    def game_winner(self) -> int | None:
        """The side that won `line`, if it was played."""
        return self.line.game.winner if self.line and not self.result.absent else None

    @property
    def game_won_by(self) -> Entrant | None:
        return None if self.game_winner is None else self.match.sides[self.game_winner]

    @property
    def legs(self) -> str:
        """Such as "2–1", if they are known and there was more than one to play."""
        game = self.line.game if self.line and self.game_winner is not None else None
        return _best_first(game.legs_won) if game and game.legs_won and game.best_of > 1 else ""

    @property
    def leg_choices(self) -> list[tuple[tuple[int, ...], str]]:
        """The scores in legs, and their words, by which `game_winner` could have won."""
        if not self.line or (winner := self.game_winner) is None:
            return []
        terms = self.line.game.terms
        scores = terms.leg_scores if terms.legs > 1 else ()
        return [(legs, _best_first(legs)) for legs in scores if legs[winner] > legs[1 - winner]]

    @property
    def turn(self) -> queue.Turn:
        tie, call, loser = self.result.tie, self.call, self.loser
        return queue.Turn(
            tie.pk,
            players_of(*self.match.sides),
            (tie.round.number, tie.round.part, tie.round.competition_id),
            call.board,
            call.finished,
            players_of(loser) if loser and not self.result.absent else frozenset(),
            tie.first_leg_id,
            call.wish,
        )


def _best_first(legs: Iterable[int]) -> str:
    return dashed(sorted(legs, reverse=True))


def read_ties(night: Night, **only: int) -> list[NightTie]:
    ties = ties_with_cards().filter(round__competition__in=night.cup.competitions, **only)
    found = list(ties.select_related("call").order_by("pk"))
    lines = lines_by_match([tie.match for tie in found])
    return [
        NightTie(TieResult(tie), getattr(tie, "call", None) or Call(tie=tie), lines[tie.pk])
        for tie in found
    ]


@dataclass(frozen=True)
class Board:
    number: int
    closed: bool
    tie: NightTie | None
    chalker: Entrant | None


class Evening:
    """All that the night's pages show of its ties, in a fixed number of queries."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self.ties = {tie.pk: tie for tie in read_ties(night)}
        self.turns = [tie.turn for tie in self.ties.values()]

    @cached_property
    def boards(self) -> list[Board]:
        on = {turn.board: self.ties[turn.tie] for turn in self.turns if turn.is_on}
        chalkers = {n: self.ties[turn.tie].loser for n, turn in queue.chalkers(self.turns).items()}
        by_id, playing = {each.pk: each for each in self.entrants}, queue.busy(self.turns)
        for board, tie in on.items():
            chosen = by_id.get(tie.call.chalker_id or 0)
            if board and chosen and not players_of(chosen) & playing:
                others = chalkers.items()
                chalkers = {n: e for n, e in others if e and players_of(e) != players_of(chosen)}
                chalkers[board] = chosen
        return [
            Board(n, n in self.night.closed_boards, on.get(n), chalkers.get(n) if n in on else None)
            for n in range(1, self.night.boards + 1)
        ]

    @cached_property
    def waiting(self) -> list[NightTie]:
        return [self.ties[turn.tie] for turn in queue.waiting(self.turns)]

    @cached_property
    def standing_by(self) -> set[int]:
        """The ties that could go on any board, for a phone with no signal to call in turn."""
        return {turn.tie for turn in queue.ready(self.turns)}

    @property
    def held(self) -> list[NightTie]:
        return [tie for tie in self.ties.values() if tie.call.wish == queue.HELD]

    @cached_property
    def results(self) -> list[NightTie]:
        """The latest first."""
        over = (tie for tie in self.ties.values() if tie.call.finished)
        return sorted(over, key=lambda tie: -tie.call.finished)

    @property
    def legs_wanted(self) -> list[NightTie]:
        """Results given with no legs, where those could settle who goes through."""
        wanted = [match for group in self.open_groups for match in group.legs_wanted]
        for result in (tie.result for tie in self.ties.values() if tie.result.needs_decider):
            wanted += [leg.match for leg in (result.first_leg, result) if leg and leg.lacks_legs]
        return [self.ties[match.pk] for match in wanted]

    @cached_property
    def entrants(self) -> list[Entrant]:
        return entrants_of(self.night.cup)

    @cached_property
    def charts(self) -> list[Chart]:
        results = [tie.result for tie in self.ties.values()]
        return charts(self.night.cup, results) if results else []

    @property
    def is_over(self) -> bool:
        return bool(self.charts) and not any(chart.knockout.current for chart in self.charts)

    @property
    def has_begun(self) -> bool:
        return any(tie.result.card.started for tie in self.ties.values())

    def whereabouts(self, entrant: Entrant) -> tuple[str, str]:
        """Where this side is wanted next, and against whom."""
        ours, word = players_of(entrant), self.night.board_word

        def against(tie: NightTie) -> str:
            other = next(side for side in tie.match.sides if players_of(side) != ours)
            return f"{tie.match.round_name}, against {other}"

        for board in self.boards:
            if board.tie and ours <= board.tie.turn.players:
                return f"{word} {board.number}, now", against(board.tie)
        for place, tie in enumerate(self.waiting, 1):
            if ours <= tie.turn.players:
                return f"{ordinal(place)} in the queue" if place > 1 else "Up next", against(tie)
        for tie in self.held:
            if ours <= tie.turn.players:
                return "Put back for now", against(tie)
        for found in self._places_ahead(entrant):
            return found
        for board in self.boards:
            if board.chalker and players_of(board.chalker) == ours:
                job = "Chalk" if self.night.is_darts else "Mark"
                return f"{job} on {word.lower()} {board.number}", "No more ties tonight"
        return "Out", "No more ties tonight"

    def _places_ahead(self, entrant: Entrant) -> Iterator[tuple[str, str]]:
        for chart in self.charts:
            knockout = chart.knockout
            if entrant in (knockout.winner, knockout.runner_up):
                title = "Winner" if entrant == knockout.winner else knockout.runner_up_title
                yield title, str(knockout.competition)
            for column in chart.columns:
                name = column.stage.round.name
                if not column.stage.round.draw and entrant in column.stage.hat.values():
                    yield "Through", f"{name}: still to be drawn"
                for tie, box in zip(column.stage.pairings, column.boxes, strict=True):
                    if entrant in (tie.home, tie.away) and isinstance(tie.winner, Awaited):
                        other = box.names[tie.home == entrant].words
                        yield "Waiting for an opponent", f"{name}: {other}"
            for group in knockout.groups:
                is_open = not group.is_played or entrant in group.level
                if is_open and any(line.entrant == entrant for line in group.lines):
                    yield "Waiting", f"{group.name} is not settled yet"

    @property
    def open_groups(self) -> list[Group]:
        """All the groups, until every one is settled."""
        groups = self.charts[0].knockout.groups if self.charts else []
        return groups if any(group.level or not group.is_played for group in groups) else []


# The list at the door.


@dataclass(frozen=True)
class Name:
    player: Player
    label: str
    is_in: bool
    flag: str  # why they are not qualified


def teams_by_player(season: Season) -> dict[int, list[Team]]:
    found = defaultdict(list)
    for signing in season.registrations.filter(left_on=None).select_related("team"):
        found[signing.player_id].append(signing.team)
    return found


def known_players(night: Night) -> list[Player]:
    return list(night.league.players.filter(merged_into=None, erased=False))


def lone_entrant(night: Night) -> Entrant | None:
    """In pairs: the latest side that is a player short, if it has yet to play."""
    entrants = night.cup.competition.entrants.filter(partner=None).select_related("player")
    waiting = entrants.exclude(home_matches__card__started=True)
    lone = waiting.exclude(away_matches__card__started=True).order_by("pk")
    return lone.last() if night.seats == 2 else None


class Door:
    """Who could come, who has, and who has put their name down."""

    def __init__(self, night: Night) -> None:
        self.night, season = night, night.season
        arrivals = list(night.arrivals.select_related("player"))
        self.arrivals = [each for each in arrivals if each.player]
        self._asking = [each for each in arrivals if not each.player]
        self._teams, self._known = teams_by_player(season), known_players(night)
        here = {each.player.pk: each.player for each in arrivals if each.player}
        players = {each.pk: each for each in self._known} | here
        labels = distinct_names(players.values(), season)
        flags = not_qualified(season, players.values(), night.date)
        self.names = {
            pk: Name(player, labels[pk], pk in here, flags.get(pk, ""))
            for pk, player in players.items()
        }

    @cached_property
    def squads(self) -> list[tuple[str, list[Name]]]:
        """By team, and then those in none: tonight's walk-ins, and a singles league's players."""
        by_team = defaultdict(list)
        for pk, name in self.names.items():
            for team in self._teams.get(pk, ()):
                by_team[team.name].append(name)
        playing = players_of(*self.night.season.playing().filter(team=None))
        others = [
            name
            for pk, name in self.names.items()
            if pk not in self._teams and (name.is_in or pk in playing)
        ]
        title = "In no squad" if by_team else "Players"
        return sorted(by_team.items()) + [(title, others)] * bool(others)

    @property
    def here(self) -> list[Name]:
        return [self.names[each.player_id] for each in self.arrivals if each.player_id]

    @property
    def flagged(self) -> list[Name]:
        return [name for name in self.here if name.flag]

    @cached_property
    def pairs(self) -> list[list[Name]]:
        """Chosen partners, and anyone who has none yet."""
        found = defaultdict(list)
        for arrival, name in zip(self.arrivals, self.here, strict=True):
            found[arrival.pair].append(name)
        return list(found.values()) if self.night.kind == Night.Kind.PAIRS else []

    @cached_property
    def next_partner(self) -> str:
        """Whom the next player to be signed in will partner, if anyone."""
        if self.night.cup.is_drawn:
            return str(lone_entrant(self.night) or "")
        return next((pair[0].label for pair in reversed(self.pairs) if len(pair) == 1), "")

    @property
    def latest_pair(self) -> Entrant | None:
        """Once pairs are drawn: the one with the player who was signed in last."""
        if self.night.seats == 1 or not self.arrivals:
            return None
        last, pairs = self.arrivals[-1].player, self.night.cup.competition.entrants
        return pairs.exclude(partner=None).filter(Q(player=last) | Q(partner=last)).first()

    @property
    def has_odd_one(self) -> bool:
        return bool(len(self.arrivals) % self.night.seats)

    @property
    def asking(self) -> list[tuple[Arrival, str]]:
        """The names that were put down, each with who the league takes it to be."""
        by_name = defaultdict(list)
        for player in self._known:
            by_name[name_key(player.name)].append(player)

        def about(name: str) -> str:
            found = by_name[name_key(name)]
            if len(found) != 1:
                return "Several players have that name" if found else "A new name"
            flag = self.names[found[0].pk].flag
            teams = [team.name for team in self._teams.get(found[0].pk, ())] or ["In no squad"]
            return ", ".join([*teams, *([f"not qualified: {flag}"] if flag else [])])

        return [(each, "; ".join(map(about, each.names))) for each in self._asking]
