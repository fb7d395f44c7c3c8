"""`score_game`, which turns a game's terms and events into its score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from scoring.chalkboard import Chalkboard, three_dart_averages
from scoring.errors import EntryError
from scoring.referee.leg import Leg
from scoring.results import LegScore
from scoring.tally import reconcile
from scoring.tally.events import Event, Feat, GameResult, LegResult, Peg, Visit
from scoring.tally.legs import ChalkedPlay, LegPlay, all_feats
from scoring.tally.moves import Offer
from scoring.tally.terms import Terms, Winners


@dataclass(frozen=True)
class GameScore:
    """Everything that follows from a game's events."""

    finished: bool
    winner: int | None
    legs_won: tuple[int, ...] | None  # None when a stated winner leaves it unknown
    legs: tuple[LegScore, ...]
    open_leg: int | None
    depth: str  # "", "game", "leg", "hand" or "move"
    contradictions: tuple[str, ...]
    feats: tuple[Feat, ...]
    lines: tuple[str, ...]  # what each event did
    chalkboards: Mapping[int, Chalkboard] = field(default_factory=dict)  # by leg, the open one too
    averages: tuple[float | None, ...] = ()  # each side's, for three darts, over the whole game
    records: Mapping[int, Leg] = field(default_factory=dict)  # by leg, for those that have moves
    due: int = 0  # the side whose turn is likely next, or whose turn it is to start at darts
    by_moves: bool = False  # the latest play was entered as moves
    unplayed: bool = False  # conceded or, with no winner, void
    takes_moves: bool = False  # it has an `offer`
    _offer: Callable[[], Offer | None] | None = field(default=None, repr=False, compare=False)

    @property
    def chalkboard(self) -> Chalkboard | None:
        """The board of the leg in play, at darts."""
        return self.chalkboards.get(self.open_leg or 0)

    @cached_property
    def offer(self) -> Offer | None:
        """The moves that can be entered in the open leg, if any can."""
        return self._offer() if self._offer else None


def score_game(terms: Terms, events: Sequence[Event]) -> GameScore:
    """Returns the score after these events. Raises EntryError, with its `index`, at a wrong one."""
    tally = _Tally(terms)
    for index, event in enumerate(events):
        try:
            tally.lines.append(tally.enter(event, index))
        except EntryError as error:
            error.index = index
            raise
    return tally.score()


class _Tally:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.result: GameResult | None = None
        self.leg_results: dict[int, LegResult] = {}
        self.play: dict[int, LegPlay | ChalkedPlay] = {}
        self.first_event: dict[int, int] = {}  # by leg
        self.by_moves = False
        self.due = terms.starter(1) or 0
        self.feats: list[Feat] = []
        self.lines: list[str] = []

    def enter(self, event: Event, index: int) -> str:
        terms = self.terms
        if isinstance(event, GameResult):
            reconcile.check_game_result(terms, event)
            self.result = event
            return reconcile.result_words(terms, event)
        if isinstance(event, Feat):
            reconcile.check_feat(terms, event)
            self.feats.append(event)
            return f"{reconcile.thrower(terms, event)} had a {event.kind} of {event.score}"
        reconcile.check_leg_number(terms, event.leg)
        self.first_event.setdefault(event.leg, index)
        if isinstance(event, LegResult):
            reconcile.check_leg_result(terms, event)
            self.leg_results[event.leg] = event
            return reconcile.outcome(terms, event.winner, f"leg {event.leg}", event.scores)
        if not self._has_play:
            raise EntryError(f"{terms.rules.title} takes only the winner of a leg or a game")
        if isinstance(event, Peg) or (isinstance(event, Visit) and event.leg not in self.play):
            self.due = (event.side + 1) % len(terms.sides)
        play = self.play[event.leg] = self._play_of(event.leg)
        line = play.enter(event)
        self.by_moves = isinstance(play, LegPlay) and play.is_refereed
        return line

    @property
    def _has_play(self) -> bool:
        return self.terms.rules.scorekeeping.entry != "legs"

    def _play_of(self, leg: int) -> LegPlay | ChalkedPlay:
        kind = LegPlay if self.terms.rules.tiles else ChalkedPlay
        return self.play.get(leg) or kind(self.terms, leg)

    def score(self) -> GameScore:
        series, records = self.terms.series, reconcile.Reconciliation(self.terms)
        played = {number: play.score() for number, play in self.play.items()}
        numbers = sorted(self.first_event)
        legs = tuple(records.leg(played.get(n), self.leg_results.get(n)) for n in numbers)
        winners = self._winners(legs)
        decided = series.is_decided(series.legs_won(winners), len(winners))
        winner, legs_won = records.game(winners, decided, max(numbers, default=0), self.result)
        to_play = (leg for leg in range(1, series.legs + 1) if leg not in dict(winners))
        open_leg = None if decided else next(to_play)
        plays = dict(self.play)
        if open_leg and self._has_play:
            plays[open_leg] = self._play_of(open_leg)
        in_play = plays.get(open_leg or 0)
        boards = {n: p.chalkboard for n, p in sorted(plays.items()) if isinstance(p, ChalkedPlay)}
        visits = [visit for board in boards.values() for visit in board.visits]
        moves = {n: p.refereed.leg for n, p in sorted(plays.items()) if isinstance(p, LegPlay)}
        refereed = {number: leg for number, leg in moves.items() if leg.move}
        return GameScore(
            finished=decided or self.result is not None,
            winner=winner,
            legs_won=legs_won,
            legs=legs,
            open_leg=open_leg,
            depth=self._depth(bool(refereed)),
            contradictions=tuple(records.contradictions),
            feats=all_feats(self.feats, visits),
            lines=tuple(self.lines),
            chalkboards=boards,
            averages=three_dart_averages(visits, len(self.terms.sides)),
            records=refereed,
            due=self.due,
            by_moves=self.by_moves,
            unplayed=self.result is not None and self.result.unplayed and not decided,
            takes_moves=isinstance(in_play, LegPlay) and in_play.takes_moves,
            _offer=in_play.offer if isinstance(in_play, LegPlay) else None,
        )

    def _winners(self, legs: Sequence[LegScore]) -> Winners:
        """Returns the finished legs' winners. Done last, as a later entry may restate a leg."""
        series = self.terms.series
        winners: Winners = ()
        for leg in legs:
            if series.is_decided(series.legs_won(winners), len(winners)):
                raise EntryError(
                    f"The game was decided before leg {leg.number}", self.first_event[leg.number]
                )
            if leg.finished:
                winners += ((leg.number, leg.winner),)
        return winners

    def _depth(self, has_moves: bool) -> str:
        entered = {
            "move": has_moves,
            "hand": self.play,
            "leg": self.leg_results or (self.result and self.result.legs),
            "game": self.result,
        }
        return next((depth for depth, anything in entered.items() if anything), "")
