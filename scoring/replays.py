"""A refereed leg as a list of steps, for playing it back one move at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from scoring.commentary import ending_words, move_words, sum_words
from scoring.picture import Picture, Spread, Tableau, layout_of, spread
from scoring.referee.leg import Leg
from scoring.referee.moves import Play, tiles_named
from scoring.tiles import Tile


@dataclass(frozen=True)
class ReplayStep:
    """One move of a replay, with the scores and the table after it."""

    hand: int
    seat: int | None
    words: str
    tiles: tuple[Tile, ...]
    points: int
    scores: tuple[int, ...]
    sum: str
    ending: str  # how the hand or the leg ended, if it did here
    picture: Picture = ()
    ends: tuple[int, ...] = ()
    missed: int | None = None  # None unless tiles score and the player's are all known
    best: Play | None = None  # what would have scored more
    # The whole hand's are shared, as a slice for each step would take quadratic memory.
    _positions: Sequence[Leg] = field(default=(), repr=False, compare=False)
    _place: int = field(default=0, repr=False, compare=False)

    @property
    def spread(self) -> Spread:
        """The tiles on the table, in a game that has no single line for a `picture`."""
        return spread(self._positions[: self._place + 1])


def replay(leg: Leg) -> tuple[ReplayStep, ...]:
    """Returns a step for every move of a leg."""
    steps: list[ReplayStep] = []
    for _, own in groupby(leg.history, lambda each: each.hand.deals):
        positions = list(own)
        tableau = Tableau(positions[-1])
        steps += (_step(positions, place, tableau) for place in range(len(positions)))
    return tuple(steps)


def replay_step(history: Sequence[Leg], index: int) -> ReplayStep:
    """Returns one step of a replay from a leg's `history`, working out only that step's hand."""
    deals = history[index].hand.deals
    first = bisect_left(history, deals, key=lambda each: each.hand.deals)
    positions = history[first : bisect_right(history, deals, key=lambda each: each.hand.deals)]
    return _step(positions, index - first, Tableau(positions[-1]))


def _step(positions: Sequence[Leg], place: int, tableau: Tableau) -> ReplayStep:
    leg = positions[place]
    player = getattr(leg.move, "player", None)
    ending = ending_words(leg)
    if leg.finished and not leg.take_back().finished:
        ending.append(f"The leg is over: {leg.outcome}")
    missed, best = _missed(leg)
    return ReplayStep(
        hand=leg.hand.number,
        seat=None if player is None else leg.players.index(player),
        words=move_words(leg) or ending.pop(0),
        tiles=tiles_named(leg.move),
        points=leg.points,
        scores=leg.scores,
        sum=sum_words(leg),
        ending=". ".join(ending),
        picture=tableau.picture(len(leg.hand.played)),
        ends=layout_of(leg).shown,
        missed=missed,
        best=best,
        _positions=positions,
        _place=place,
    )


def _missed(leg: Leg) -> tuple[int | None, Play | None]:
    """Returns how many more points the best play would have scored, and that play."""
    move, before = leg.move, leg.take_back()
    if not isinstance(move, Play) or not leg.rules.peg_values:
        return None, None
    if before.hand.racks[leg.players.index(move.player)].unseen:
        return None, None
    plays = (play for play in before.legal_plays() if play.player == move.player)
    worth = {play: before.play(play).points for play in plays}
    best = max(worth, key=worth.__getitem__, default=None)
    if best is None or worth[best] <= leg.points:
        return 0, None
    return worth[best] - leg.points, best
