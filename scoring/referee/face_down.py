"""A hand of Concentration. The tiles lie face down, and those taken count as played."""

from dataclasses import dataclass
from itertools import combinations

from scoring.errors import IllegalMoveError
from scoring.games.concentration import AGAIN
from scoring.options import SET
from scoring.referee.hand import Hand
from scoring.referee.moves import Move, Turns


@dataclass
class FaceDownHand(Hand):
    def apply(self, move: Move) -> int:
        if not isinstance(move, Turns):
            raise self.foreign_move()
        rules, seat = self.table.rules, self.table.seat(move.player)
        self.check_turn(seat, "turn")
        if len(move.tiles) != 2 or len(set(move.tiles)) != 2:
            raise IllegalMoveError(f"{move.player} must turn two different tiles")
        for tile in move.tiles:
            if tile in self.played:
                raise IllegalMoveError(f"{move.player} cannot turn {tile}: it has been taken")
            self.check_unseen(tile, f"{move.player} cannot turn {tile}")
        is_pair = sum(tile.pips for tile in move.tiles) == 2 * rules[SET]
        taken = move.tiles if is_pair else ()
        self.played += tuple(taken)
        self.turn = seat if is_pair and rules[AGAIN] else (seat + 1) % len(self.racks)
        return len(taken)

    def other_moves(self) -> list[Move]:
        pairs = list(combinations(sorted(self.unseen), 2))
        return [Turns(self.table.players[seat], pair) for seat in self.due for pair in pairs]
