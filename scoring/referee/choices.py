"""The tiles that may be played next."""

from scoring.referee.hand import Hand
from scoring.referee.lead import lead_fault
from scoring.referee.moves import Play
from scoring.referee.placing import distinct_ends, name_end
from scoring.tiles import Tile


def legal_plays(hand: Hand) -> list[Play]:
    """Each play says where it goes only if it must."""
    if hand.over:
        return []
    players = hand.table.players
    if hand.turn is None:
        return [
            Play(players[seat], tile)
            for seat in hand.lead.seats
            for tile in _may_hold(hand, seat)
            if not lead_fault(hand, tile)
        ]
    plays = []
    for tile in _may_hold(hand, hand.turn):
        if ends := [end for end in hand.layout.ends if end.number in tile]:
            play = Play(players[hand.turn], tile)
            if len(ends) > 1 and len(ways := distinct_ends(hand, play, ends)) > 1:
                plays += [Play(play.player, tile, name_end(end, ways)) for end in ways]
            else:
                plays.append(play)
    return plays


def misplays(hand: Hand, seat: int) -> list[Play]:
    """Each different wrong way to lay a tile that this player may hold."""
    player, plays = hand.table.players[seat], []
    for tile in _may_hold(hand, seat):
        if not hand.played and lead_fault(hand, tile):
            plays.append(Play(player, tile, showing=tile.low))
        for showing in sorted(set(tile)):
            ends = [end for end in hand.layout.ends if end.number != tile.other_half(showing)]
            ways = distinct_ends(hand, Play(player, tile, showing=showing), ends)
            plays += [Play(player, tile, name_end(end, ways), showing) for end in ways]
    return plays


def _may_hold(hand: Hand, seat: int) -> list[Tile]:
    rack = hand.racks[seat]
    unseen = [tile for tile in hand.unseen if not rack.denial_of(tile)] if rack.unseen else []
    return sorted([*rack.known, *unseen])
