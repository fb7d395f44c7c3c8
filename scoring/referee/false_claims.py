"""A knock or a draw that a later tile proves false. At the table it stands, and play goes on."""

from dataclasses import replace

from scoring.referee.leg import Leg
from scoring.referee.moves import Blocked, Draw, Knock, Left, Move, Play


def claim_disproved(leg: Leg, move: Move) -> Knock | Draw | None:
    """An earlier move by which this player claimed not to hold a tile that they now show."""
    match move:
        case Play(player, tile) if not leg.hand.over:
            shown = [tile]
        case Left(player, tuple(tiles)):
            shown = list(tiles)
        case _:
            return None
    hand = leg.hand
    seat = hand.table.seat(player)
    rack = hand.racks[seat].copy()
    for tile in shown:
        if tile in rack.known or not rack.unseen:
            continue
        if denial := rack.denial_of(tile):
            return denial.move if isinstance(denial.move, Knock | Draw) else None
        rack.reveal(tile)
    return None


def let_stand(leg: Leg, claim: Knock | Draw) -> Leg:
    """`leg` as if that very move had been marked as a misplay when it was made."""
    since = [leg]
    while since[-1].move is not claim:
        since.append(since[-1].take_back())
    leg = since[-1].take_back()
    for old in reversed(since):
        assert old.move is not None
        leg = leg.play(replace(claim, misplay=True) if old.move is claim else old.move)
        if old.hand.over and not leg.hand.over:
            leg = leg.play(Blocked())  # the false knock ended the hand, and that stands too
    return leg


def play_on(leg: Leg, move: Move) -> tuple[Leg, Knock | Draw | None]:
    """The leg after `move`, and the claim, if any, that it proved false."""
    disproved = None
    while claim := claim_disproved(leg, move):
        leg, disproved = let_stand(leg, claim), claim
    return leg.play(move), disproved
