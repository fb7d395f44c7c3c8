"""Moves tapped in one at a time or pasted as a log, and the `Offer` of what can be tapped next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from scoring.commentary import commentary, sum_words
from scoring.errors import EntryError, LogError
from scoring.notation import TAKES_BACK, Statement, TakeBack, read_action, read_log, write_action
from scoring.picture import Picture, layout_of, picture
from scoring.referee.counts import still_to_count
from scoring.referee.hand import Rack
from scoring.referee.leg import Leg, play_on
from scoring.referee.line import LineHand
from scoring.referee.moves import Blocked, Draw, Knock, Left, Move, Play
from scoring.tally.events import MoveEntry, MoveLog
from scoring.tally.terms import Terms
from scoring.tiles import Tile
from scoring.words import quoted


@dataclass(frozen=True)
class FalseClaim:
    """A knock or a draw by a player who could have gone."""

    seat: int
    side: int
    words: str
    peg_back: int  # what the rules suggest as a `Penalty`; 0 if they have none


@dataclass(frozen=True)
class Refereed:
    """A tapped leg, with the move that can still be taken back and any false claim."""

    leg: Leg
    mover: int | None = None  # the seat that may still take its move back
    before: "Refereed | None" = None  # what that would restore
    false_claim: FalseClaim | None = None

    def read(self, entry: MoveEntry) -> Move | TakeBack:
        """Returns the move that an entry's words stand for."""
        if not 0 <= entry.seat < len(self.leg.players):
            raise EntryError(f"That seat is not one of the {len(self.leg.players)} in this game")
        said: Statement = read_action(self.leg.players[entry.seat], entry.words)
        if not isinstance(said, Play | Knock | Draw | Left | Blocked | TakeBack):
            raise EntryError(f"{quoted(entry.words)} cannot be entered as a move")
        return said

    def take_back(self, seat: int) -> tuple["Refereed", str]:
        """Returns the state before this player's latest move, and a sentence to say so."""
        player = self.leg.players[seat]
        if self.before is None or seat != self.mover:
            raise EntryError(
                f"{player} cannot take back: only the latest move can be, by its player"
            )
        before = self.before
        if before.mover != seat:  # the player before has had their chance
            before = Refereed(before.leg, false_claim=before.false_claim)
        return before, f"{player} took that back"

    def play(
        self, leg: Leg, seat: int, move: Move, sides: Sequence[str] = ()
    ) -> tuple["Refereed", str]:
        """Returns the state after `move`, and a sentence that describes it.

        `leg` is this state's own, with its next hand dealt if the move needs that.
        """
        leg, disproved = play_on(leg, move)
        words = commentary(leg, sides)
        claim = disproved or (move if isinstance(move, Knock | Draw) and move.misplay else None)
        false_claim = _false_claim(leg, seat, claim) if claim else None
        if false_claim:
            words += f". {false_claim.words}"
        mover = seat if isinstance(move, Play | Knock | Draw) else None
        return Refereed(leg, mover, self, false_claim), words


def _false_claim(leg: Leg, seat: int, claim: Knock | Draw) -> FalseClaim:
    words = f"{claim.player} {'knocked' if isinstance(claim, Knock) else 'drew'} when able to go"
    peg_back = leg.rules.peg_back if isinstance(claim, Knock) and not leg.finished else 0
    if peg_back:
        words += f": the penalty is to peg back {peg_back}"
    return FalseClaim(seat, leg.hand.table.side(claim.player), words, peg_back)


def read_pasted(terms: Terms, log: MoveLog) -> Leg:
    """Referees a pasted log, and returns its leg with the players on the game's own sides."""
    terms.name(log.first_side)
    try:
        start = terms.leg_start(log.leg).moved_round(-log.first_side, len(terms.sides))
        leg = read_log(log.text, terms.rules, terms.players, start)
    except LogError as error:
        raise EntryError(str(error)) from error
    if leg.hand.turn is None and leg.hand.number == 1:
        raise EntryError("This log has no tiles played in it")
    return leg.moved_round(log.first_side)


@dataclass(frozen=True)
class Placing:
    """One way to lay a tile. `words` goes into a `MoveEntry` as it is."""

    words: str
    label: str  # "on 6"
    points: int  # what would be pegged
    sum: str  # "6-6 and 3 make 15: 8"; empty where the ends are not counted


@dataclass(frozen=True)
class TileOffer:
    """A tile that a player could lay, with each way to lay it."""

    tile: Tile
    placings: tuple[Placing, ...]
    proves_false: bool  # this player knocked or drew when it would have gone


@dataclass(frozen=True)
class Turn:
    """What one player may do now. The words of a move that cannot be entered are None."""

    seat: int
    side: int
    player: str
    knock: str | None
    draw: str | None
    wrong_knock: str | None  # one known at the time to be false, which stood
    _leg: Leg = field(repr=False, compare=False)

    @cached_property
    def tiles(self) -> tuple[TileOffer, ...]:
        """The tiles that they could lay, including any that would prove a knock or draw false."""
        plays = _trusting(self._leg, self.seat).legal_plays()
        return _tile_offers(self._leg, self.seat, [p for p in plays if p.player == self.player])

    @cached_property
    def misplays(self) -> tuple[TileOffer, ...]:
        """The wrong ways to lay a tile that they could hold: on any end, either way round."""
        hand = _trusting(self._leg, self.seat).hand
        assert isinstance(hand, LineHand)
        return _tile_offers(self._leg, self.seat, hand.misplays(self.seat))


@dataclass(frozen=True)
class ToCount:
    """A player whose pips must be counted before the hand can be settled."""

    seat: int
    player: str
    held: int  # how many tiles
    needs_tiles: bool  # to break a tie; otherwise the pips will do
    tiles: tuple[Tile, ...]  # those that they could be holding

    def words(self, left: int | Iterable[Tile]) -> str:
        """Returns the words of the `MoveEntry` that gives these pips or tiles."""
        return write_action(Left(self.player, left if isinstance(left, int) else tuple(left)))


@dataclass(frozen=True)
class SeatMove:
    """The seat and words of a `MoveEntry`."""

    seat: int
    words: str


@dataclass(frozen=True)
class Offer:
    """Everything that can be tapped next in a leg, and the table to draw beside it."""

    leg: int
    hand: int
    players: tuple[str, ...]  # by seat
    held: tuple[int, ...]  # how many tiles each has
    picture: Picture
    ends: tuple[int, ...]
    is_lead: bool
    turns: tuple[Turn, ...]  # several only for a lead; none while pips are counted
    blocked: SeatMove | None
    to_count: tuple[ToCount, ...]
    take_back: SeatMove | None  # the last move, until the next player has moved
    false_claim: FalseClaim | None  # what the last move showed up


def offer(number: int, refereed: Refereed, leg: Leg) -> Offer:
    """Returns what can be tapped next. `leg` is the refereed one, with any new hand dealt."""
    hand, mover = leg.hand, refereed.mover
    seats = hand.due
    blocked = None if hand.over else _if_allowed(leg, Blocked())
    uncounted, needs_tiles = still_to_count(hand) if hand.over else ((), False)
    return Offer(
        leg=number,
        hand=hand.number,
        players=leg.players,
        held=tuple(rack.size for rack in hand.racks),
        picture=picture(leg),
        ends=layout_of(leg).shown,
        is_lead=not hand.played,
        turns=tuple(_turn(leg, seat) for seat in seats),
        blocked=SeatMove(seats[0], blocked) if blocked else None,
        to_count=tuple(_to_count(leg, seat, needs_tiles) for seat in uncounted),
        take_back=None if mover is None else SeatMove(mover, TAKES_BACK),
        false_claim=refereed.false_claim,
    )


def _turn(leg: Leg, seat: int) -> Turn:
    player = leg.players[seat]
    return Turn(
        seat,
        leg.hand.table.side(player),
        player,
        knock=_if_allowed(leg, Knock(player)),
        draw=_if_allowed(leg, Draw(player)),
        wrong_knock=_if_allowed(leg, Knock(player, misplay=True)),
        _leg=leg,
    )


def _trusting(leg: Leg, seat: int) -> Leg:
    """Returns `leg` as if this player had never knocked or drawn."""
    hand = leg.hand.copy()
    rack = hand.racks[seat]
    hand.racks[seat] = Rack((0,) * len(rack.unseen), rack.known)
    return replace(leg, hand=hand)


def _tile_offers(leg: Leg, seat: int, plays: Sequence[Play]) -> tuple[TileOffer, ...]:
    trusting, rack = _trusting(leg, seat), leg.hand.racks[seat]
    return tuple(
        TileOffer(
            tile,
            tuple(_placing(trusting, play) for play in own),
            tile not in rack.known and rack.denial_of(tile) is not None,
        )
        for tile, own in groupby(plays, lambda play: play.tile)
    )


def _placing(leg: Leg, play: Play) -> Placing:
    after, ends = leg.play(play), layout_of(leg).ends
    on = play.on
    if on is None:
        on = next((end.number for end in ends if end.number in play.tile), None)
    label = "lead" if on is None else f"on {on}"
    if play.misplay and ends:
        label += f", leaving {play.showing}"
    return Placing(write_action(play), label, after.points, sum_words(after))


def _if_allowed(leg: Leg, move: Move) -> str | None:
    try:
        leg.play(move)
    except LogError:
        return None
    return write_action(move)


def _to_count(leg: Leg, seat: int, needs_tiles: bool) -> ToCount:
    rack = leg.hand.racks[seat]
    tiles = tuple(sorted(rack.known | leg.hand.unseen))
    return ToCount(seat, leg.players[seat], rack.size, needs_tiles, tiles)
