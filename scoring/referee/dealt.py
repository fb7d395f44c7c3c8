"""A hand in which players hold tiles, lay them when they fit, and otherwise draw or knock."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Self

from scoring.errors import IllegalMoveError, LogError
from scoring.options import OUT, RESERVE
from scoring.referee import counting
from scoring.referee.hand import Hand
from scoring.referee.moves import Blocked, Draw, Holds, Knock, Left, Move, Play
from scoring.referee.rack import Fits, Rack
from scoring.referee.revealing import may_hold, rack_showing
from scoring.tiles import Tile
from scoring.words import counted


@dataclass(frozen=True)
class DealtHand(Hand):
    drawn: int = 0  # in this turn
    knocked: frozenset[int] = frozenset()  # the seats that have knocked since the last tile
    knocked_wrongly: frozenset[int] = frozenset()  # the same, for false knocks that stood

    @property
    @abstractmethod
    def takes(self) -> Fits:
        """Whether a tile could go anywhere before another is laid."""

    @abstractmethod
    def placings(self, seat: int, tile: Tile) -> list[Play]:
        """Each different way to lay a tile. A play says where it goes only if it must."""

    @abstractmethod
    def lay(self, seat: int, play: Play) -> Self:
        """The hand with the tile on the table, and nothing else changed."""

    def fits(self, seat: int) -> Fits:
        """Whether this player could lay a tile now."""
        return self.takes

    @property
    def awaits_lead(self) -> bool:
        """Nobody may draw or knock yet."""
        return not self.played

    @property
    def stuck(self) -> frozenset[int]:
        """The seats known to hold nothing that the table `takes`."""
        return self.knocked

    @property
    def may_draw(self) -> int:
        limit = self.table.rules.definition.draws_a_turn
        return min(self.draws_left, limit - self.drawn) if limit else self.draws_left

    def apply(self, move: Move) -> Self:
        match move:
            case Play():
                hand = self.play(self.table.seat(move.player), move)
            case Knock():
                hand = self.knock(self.table.seat(move.player), move)
            case Draw():
                hand = self.draw(self.table.seat(move.player), move)
            case Holds():
                return self._hold(self.table.seat(move.player), move)
            case Blocked():
                return self._call_blocked(move)
            case Left():
                return counting.show_left(self._closed(), move)
            case _:
                raise self.foreign_move()
        return hand.but(ending="blocked") if not hand.over and hand._is_blocked() else hand

    def legal_plays(self) -> list[Play]:
        return [
            play
            for seat in self.due
            for tile in may_hold(self, seat)
            for play in self.placings(seat, tile)
        ]

    def other_moves(self) -> list[Move]:
        players = [self.table.players[seat] for seat in self.due]
        moves: list[Move] = [kind(player) for player in players for kind in (Draw, Knock)]
        return [move for move in moves if self.allows(move)]

    def allows(self, move: Move) -> bool:
        try:
            self.apply(move)
        except LogError:
            return False
        return True

    def _closed(self) -> Self:
        """Once all have knocked, turning the tiles over is as good as saying "blocked"."""
        all_knocked = len(self.knocked) == len(self.racks) and not self.draws_left
        return self._call_blocked(Blocked()) if all_knocked and not self.over else self

    def play(self, seat: int, move: Play) -> Self:
        if self.ending == "blocked" and self.racks[seat].denial_of(move.tile):
            rack_showing(self, seat, move.tile, "play")  # a false knock says more than "it is over"
        self.check_turn(seat, f"play {move.tile}")
        rack = rack_showing(self, seat, move.tile, "play").remove(move.tile)
        if move.showing is not None and move.showing not in move.tile:
            raise IllegalMoveError(f"The {move.tile} has no {move.showing} to leave showing")
        hand = self.lay(seat, move).but(
            racks=self.with_rack(seat, rack),
            played=self.played | {move.tile},
            leader=seat if self.leader is None else self.leader,
            turn=self.after(seat),
            drawn=0,
            knocked=frozenset(),
            knocked_wrongly=frozenset(),
        )
        if hand._chipped_out(seat):
            return hand.but(ending="out", out=seat % self.table.sides)
        return hand

    def knock(self, seat: int, move: Knock) -> Self:
        if self.ending == "blocked":
            return self
        self._check_led(seat, "knock")
        hand = self.but(turn=self.after(seat), drawn=0)
        if move.misplay:
            return hand.but(knocked_wrongly=self.knocked_wrongly | {seat})
        cannot = f"{move.player} cannot knock"
        rack = self.unable(seat, self.fits(seat), move, cannot)
        if self.may_draw:
            raise IllegalMoveError(f"{cannot}: {counted(self.may_draw, 'tile')} can still be drawn")
        return hand.but(racks=self.with_rack(seat, rack), knocked=self.knocked | {seat})

    def draw(self, seat: int, move: Draw) -> Self:
        rules, hand = self.table.rules, self
        if not rules.has_boneyard:
            raise IllegalMoveError(f"There is no drawing in {rules.title.lower()}")
        self._check_led(seat, "draw")
        for tile in move.tiles or (None,):
            cannot, rack = f"{move.player} cannot draw {tile or 'a tile'}", hand.racks[seat]
            if not move.misplay:
                rack = hand.unable(seat, self.fits(seat), move, cannot)
            if not hand.may_draw:
                raise IllegalMoveError(f"{cannot}: {hand._why_no_draw()}")
            if tile is not None:
                hand.check_unseen(tile, cannot)
            racks = hand.with_rack(seat, rack.add(tile))
            hand = hand.but(racks=racks, draws_left=hand.draws_left - 1, drawn=hand.drawn + 1)
        return hand.but(turn=seat, knocked=self.knocked - {seat})

    def after(self, seat: int) -> int:
        """The next seat that has tiles."""
        seat = (seat + 1) % len(self.racks)
        return seat if self.racks[seat].size else self.after(seat)

    def unable(self, seat: int, fits: Fits, move: Move, cannot: str) -> Rack:
        """The rack of a player who claims to have nothing that fits."""
        if tile := max(filter(fits, self.racks[seat].known), default=None):
            raise IllegalMoveError(f"{cannot}: {self.table.players[seat]}'s {tile} can be played")
        return self.racks[seat].deny(fits, move)

    def _hold(self, seat: int, move: Holds) -> Self:
        if self.turn is not None:
            raise IllegalMoveError(
                'The deal comes before the lead. To start a new hand, write "hand"'
            )
        if self.racks[seat].known:
            raise IllegalMoveError(f"{move.player} has been dealt tiles already")
        if len(move.tiles) != self.table.deal:
            held = counted(len(move.tiles), "tile")
            raise IllegalMoveError(f"{move.player} holds {held}, but the deal is {self.table.deal}")
        for place, tile in enumerate(move.tiles):
            self.check_unseen(tile, f"{move.player} cannot hold {tile}")
            if tile in move.tiles[:place]:
                raise IllegalMoveError(f"{move.player} cannot hold {tile} twice")
        return self.but(racks=self.with_rack(seat, Rack(frozenset(move.tiles))))

    def _call_blocked(self, move: Blocked) -> Self:
        if self.ending == "blocked":
            return self
        cannot = "The hand is not blocked"
        if self.over:
            raise IllegalMoveError(f"{cannot}: {self.how_it_ended}")
        if not self.played:
            raise IllegalMoveError(f"{cannot}: no tile has been led")
        if self.draws_left:
            raise IllegalMoveError(
                f"{cannot}: {counted(self.draws_left, 'tile')} can still be drawn"
            )
        racks = tuple(
            rack if seat in self.knocked_wrongly else self.unable(seat, self.takes, move, cannot)
            for seat, rack in enumerate(self.racks)
        )
        return self.but(racks=racks, ending="blocked")

    def _is_blocked(self) -> bool:
        """True once it is certain that nobody can play or draw."""
        if self.draws_left:
            return False
        stuck, takes = self.stuck, self.takes
        waiting = [rack for seat, rack in enumerate(self.racks) if seat not in stuck]
        if any(takes(tile) for rack in waiting for tile in rack.known):
            return False
        return not any(rack.unseen for rack in waiting) or not any(map(takes, self.unseen))

    def _chipped_out(self, seat: int) -> bool:
        table = self.table
        if self.racks[seat].size:
            return False
        side = table.seats(seat % table.sides)
        return table.rules[OUT] == "player" or not any(self.racks[each].size for each in side)

    def _check_led(self, seat: int, action: str) -> None:
        self.check_turn(seat, action)
        if self.awaits_lead:
            player = self.table.players[seat]
            raise IllegalMoveError(f"{player} cannot {action}: no tile has been led")

    def _why_no_draw(self) -> str:
        if self.draws_left:
            return f"a turn allows only {counted(self.drawn, 'draw')}"
        reserve = self.table.rules[RESERVE]
        return "the rest must stay in the boneyard" if reserve else "there are none left"
