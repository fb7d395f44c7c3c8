"""Which tiles a player can turn out to have been holding."""

from scoring.errors import IllegalMoveError
from scoring.referee.hand import Hand
from scoring.referee.moves import Draw, Knock
from scoring.referee.rack import Denial
from scoring.tiles import Tile


def may_hold(hand: Hand, seat: int) -> list[Tile]:
    rack = hand.racks[seat]
    unseen = [tile for tile in hand.unseen if not rack.denial_of(tile)] if rack.unseen else []
    return sorted([*rack.known, *unseen])


def show_tile(hand: Hand, seat: int, tile: Tile, verb: str) -> None:
    """Make `tile` a known one in the player's rack, if it can be there."""
    rack = hand.racks[seat]
    if tile in rack.known:
        return
    cannot = f"{hand.table.players[seat]} cannot {verb} {tile}"
    hand.check_unseen(tile, cannot)
    if not rack.unseen:
        raise IllegalMoveError(f"{cannot}: it is not one of their tiles")
    if denial := rack.denial_of(tile):
        raise IllegalMoveError(f"{cannot}: {_proved_false(denial, hand.table.players[seat])}")
    rack.reveal(tile)


def _proved_false(denial: Denial, player: str) -> str:
    move = denial.move
    claim = "the hand was called blocked"
    if isinstance(move, Knock | Draw):
        who = "they" if move.player == player else move.player
        claim = f"{who} {'knocked' if isinstance(move, Knock) else 'drew'}"
    when = "earlier" if move.line is None else f"on line {move.line}"
    return f"{claim} {when}, when it would have gone"
