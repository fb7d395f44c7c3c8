"""A hand in which players hold tiles, lay them when they fit, and otherwise draw or knock."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from scoring.errors import IllegalMoveError, LogError
from scoring.options import MISPLAY, OUT, RESERVE
from scoring.referee import counts
from scoring.referee.hand import Hand, may_hold, show_tile
from scoring.referee.moves import Blocked, Draw, Holds, Knock, Left, Move, Play
from scoring.tiles import Tile
from scoring.words import counted

NOBODY: frozenset[int] = frozenset()


@dataclass
class DealtHand(Hand):
    """The rules of turns, knocks, draws and blocks. A subclass says where tiles can go."""

    opens_with_a_lead: ClassVar[bool] = True  # until which nobody may draw or knock

    drawn: int = 0  # in this turn
    knocked: frozenset[int] = NOBODY  # the seats that have knocked since the last tile
    knocked_wrongly: frozenset[int] = NOBODY  # the same, for false knocks that stood

    @abstractmethod
    def takes(self) -> frozenset[Tile]:
        """Returns the tiles that could go somewhere on the table, for any player."""

    @abstractmethod
    def placings(self, seat: int, tile: Tile) -> list[Play]:
        """Returns each different way to lay a tile. A play says where it goes only if it must."""

    @abstractmethod
    def lay(self, seat: int, play: Play) -> None:
        """Puts the tile on the table, and changes nothing else."""

    def ends_worth(self) -> int:
        """Returns what the tile just played scores, in a game that counts the ends."""
        return 0

    def fits(self, seat: int) -> frozenset[Tile]:
        """Returns the tiles that this player could lay now."""
        return self.takes()

    @property
    def stuck(self) -> frozenset[int]:
        """The seats that are known to hold no tile that could go."""
        return self.knocked

    @property
    def may_draw(self) -> int:
        """How many more tiles may be drawn in this turn."""
        limit = self.table.rules.definition.draws_a_turn
        return min(self.draws_left, limit - self.drawn) if limit else self.draws_left

    def apply(self, move: Move) -> int:
        worth = 0
        # Not `match`, which is several times slower at telling classes apart.
        if type(move) is Play:
            self.play(self.table.seat(move.player), move)
            worth = self.ends_worth() if self.table.pegs_in_play else 0
        elif type(move) is Knock:
            self.knock(self.table.seat(move.player), move)
        elif type(move) is Holds:
            self._hold(self.table.seat(move.player), move)
            return 0  # a hand cannot be blocked before its lead
        elif type(move) is Draw:
            self.draw(self.table.seat(move.player), move)
        elif type(move) is Blocked:
            self._call_blocked(move)
        elif type(move) is Left:
            self._close()
            counts.show_left(self, move)
        else:
            raise self.foreign_move()
        if not (self.over or self.draws_left or self.anyone_may_go()):
            self.end("blocked")
        return worth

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
            self.copy().apply(move)
        except LogError:
            return False
        return True

    def _close(self) -> None:
        """Ends the hand as blocked if everyone has knocked, so that its pips can be counted."""
        if len(self.knocked) == len(self.racks) and not self.draws_left and not self.over:
            self._call_blocked(Blocked())

    def play(self, seat: int, move: Play) -> None:
        tile, rack = move.tile, self.racks[seat]
        if self.over or (seat != self.turn and seat not in self.due):
            if self.ending == "blocked" and rack.denial_of(tile):
                show_tile(self, seat, tile, "play")  # a false knock says more than "it is over"
            self.check_turn(seat, f"play {tile}")
        if tile not in rack.known:
            show_tile(self, seat, tile, "play")
        if move.showing is not None and move.showing not in tile:
            raise IllegalMoveError(f"The {tile} has no {move.showing} to leave showing")
        self.lay(seat, move)
        self.turn = self.after(seat)
        rack.known.remove(tile)
        self.played += (tile,)
        self.drawn = 0
        self.knocked = self.knocked_wrongly = NOBODY
        if self.leader is None:
            self.leader = seat
        if move.showing is not None and self.table.rules[MISPLAY] == "loses-hand":
            self.misplayed_by = seat % self.table.sides
            self.end("misplay")
        elif not (rack.known or rack.unseen) and self._ends_hand_by_going_out(seat):
            self.out = seat % self.table.sides
            self.end("out")

    def knock(self, seat: int, move: Knock) -> None:
        if self.ending == "blocked":
            return
        self._check_led(seat, "knock")
        if move.misplay:
            self.knocked_wrongly |= {seat}
        else:
            cannot = f"{move.player} cannot knock"
            self.claim_none_of(self.fits(seat), seat, move, cannot)
            if self.draws_left and self.may_draw:
                tiles = counted(self.may_draw, "tile")
                raise IllegalMoveError(f"{cannot}: {tiles} can still be drawn")
            self.knocked |= {seat}
        self.turn, self.drawn = self.after(seat), 0

    def draw(self, seat: int, move: Draw) -> None:
        rules = self.table.rules
        if not rules.has_boneyard:
            raise IllegalMoveError(f"There is no drawing in {rules.title.lower()}")
        self._check_led(seat, "draw")
        for tile in move.tiles or (None,):
            cannot = f"{move.player} cannot draw {tile or 'a tile'}"
            if not move.misplay:
                self.claim_none_of(self.fits(seat), seat, move, cannot)
            if not self.may_draw:
                raise IllegalMoveError(f"{cannot}: {self._why_no_draw()}")
            if tile is not None:
                self.check_unseen(tile, cannot)
            self.racks[seat].add(tile)
            self.draws_left -= 1
            self.drawn += 1
        self.turn = seat
        self.knocked -= {seat}

    def after(self, seat: int) -> int:
        """Returns the next seat that still has tiles."""
        seat = (seat + 1) % len(self.racks)
        rack = self.racks[seat]
        return seat if rack.known or rack.unseen else self.after(seat)

    def claim_none_of(self, tiles: frozenset[Tile], seat: int, move: Move, cannot: str) -> None:
        """Records that a player holds none of `tiles`, or refuses that if one has been seen."""
        rack = self.racks[seat]
        if not tiles.isdisjoint(rack.known):
            player, tile = self.table.players[seat], max(tiles & rack.known)
            raise IllegalMoveError(f"{cannot}: {player}’s {tile} can be played")
        rack.deny(tiles, move)

    def _hold(self, seat: int, move: Holds) -> None:
        rack, tiles = self.racks[seat], set(move.tiles)
        if self.turn is not None:
            raise IllegalMoveError(
                'The deal comes before the lead. To start a new hand, write "hand"'
            )
        if rack.known:
            raise IllegalMoveError(f"{move.player} has been dealt tiles already")
        if len(move.tiles) != self.table.deal:
            held = counted(len(move.tiles), "tile")
            raise IllegalMoveError(f"{move.player} holds {held}, but the deal is {self.table.deal}")
        if len(tiles) < len(move.tiles) or not self.are_unseen(tiles):
            for place, tile in enumerate(move.tiles):  # to name the first that is wrong
                self.check_unseen(tile, f"{move.player} cannot hold {tile}")
                if tile in move.tiles[:place]:
                    raise IllegalMoveError(f"{move.player} cannot hold {tile} twice")
        rack.known, rack.unseen = tiles, ()

    def _call_blocked(self, move: Blocked) -> None:
        if self.ending == "blocked":
            return
        cannot = "The hand is not blocked"
        if self.over:
            raise IllegalMoveError(f"{cannot}: {self.how_it_ended}")
        if not self.played:
            raise IllegalMoveError(f"{cannot}: no tile has been led")
        if self.draws_left:
            raise IllegalMoveError(
                f"{cannot}: {counted(self.draws_left, 'tile')} can still be drawn"
            )
        for seat in range(len(self.racks)):
            if seat not in self.knocked_wrongly:
                self.claim_none_of(self.takes(), seat, move, cannot)
        self.end("blocked")

    def anyone_may_go(self) -> bool:
        """Whether somebody holds, or could be holding, a tile that can be played."""
        takes = self.takes()
        for rack in self.racks:
            if not takes.isdisjoint(rack.known):
                return True
        for seat, rack in enumerate(self.racks):
            if rack.unseen and seat not in self.stuck:
                return not takes.isdisjoint(self.unseen)
        return False

    def _ends_hand_by_going_out(self, seat: int) -> bool:
        table = self.table
        if table.rules[OUT] == "player":
            return True
        return not any(self.racks[each].size for each in table.seats(seat % table.sides))

    def _check_led(self, seat: int, action: str) -> None:
        if self.over or seat != self.turn:
            self.check_turn(seat, action)
        if not self.played and self.opens_with_a_lead:
            player = self.table.players[seat]
            raise IllegalMoveError(f"{player} cannot {action}: no tile has been led")

    def _why_no_draw(self) -> str:
        if self.draws_left:
            return f"a turn allows only {counted(self.drawn, 'draw')}"
        reserve = self.table.rules[RESERVE]
        return "the rest must stay in the boneyard" if reserve else "there are none left"
