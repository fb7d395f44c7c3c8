"""The end of a hand: turning over what is left, and settling once enough is known."""

from scoring.errors import IllegalMoveError
from scoring.holdings import Holding, can_be_held
from scoring.referee.hand import Hand
from scoring.referee.moves import Left
from scoring.referee.rack import Rack
from scoring.settle import Count, Holder, Settlement, Undecided, holders_needed, settle_hand
from scoring.tiles import Tile, total_pips
from scoring.words import counted, listed


def show_left(hand: Hand, move: Left) -> Hand:
    seat = hand.table.seat(move.player)
    if not hand.over:
        raise IllegalMoveError('The hand is not over. If it is blocked, write "blocked" first')
    before = hand.racks[seat].pips
    if isinstance(move.held, int):
        pips = move.held
        hand = hand._replace(racks=hand.with_rack(seat, hand.racks[seat]._replace(counted=pips)))
    else:
        pips = total_pips(move.held)
        hand = _turn_over(hand, seat, move.held)
    if before not in (None, pips):
        raise IllegalMoveError(f"{move.player} has {counted(before or 0, 'pip')} left, not {pips}")
    if not _counts_are_possible(hand, seat):
        tiles = counted(hand.racks[seat].size, "tile")
        raise IllegalMoveError(
            f"{move.player} cannot have {pips} left on {tiles}: that does not fit the tiles "
            "played and the other counts"
        )
    return hand


def _turn_over(hand: Hand, seat: int, tiles: tuple[Tile, ...]) -> Hand:
    player, rack = hand.table.players[seat], hand.racks[seat]
    if len(set(tiles)) < len(tiles):
        raise IllegalMoveError(f"{player} cannot have the same tile left twice")
    if len(tiles) != rack.size:
        raise IllegalMoveError(f"{player} has {counted(rack.size, 'tile')} left, not {len(tiles)}")
    for tile in tiles:
        hand = hand._replace(racks=hand.with_rack(seat, hand.rack_showing(seat, tile, "have")))
    return hand


def _counts_are_possible(hand: Hand, seat: int) -> bool:
    claims = {each: claim for each, rack in enumerate(hand.racks) if (claim := _claim(rack))}
    if not claims:
        return True
    unseen, rack = hand.unseen, hand.racks[seat]
    undenied = (tile for tile in unseen if not rack.denial_of(tile))
    alone = seat not in claims or can_be_held([claims[seat]], undenied)
    return alone and can_be_held(list(claims.values()), unseen)


def _claim(rack: Rack) -> Holding | None:
    """What a count of pips says about the tiles that are still unseen."""
    if rack.counted is None or not rack.unseen:
        return None
    return Holding(rack.counted - total_pips(rack.known), len(rack.unseen), len(rack.unseen))


def settle(hand: Hand) -> Settlement | str:
    """The result of a hand whose play is over, or what must be said before there can be one."""
    table = hand.table
    holders = holders_needed(table.rules, table.sides, hand.out)
    seats = sorted(seat for holder in holders for seat in _seats(hand, holder))
    if missing := [table.players[seat] for seat in seats if hand.racks[seat].pips is None]:
        return f'give the pips left by {listed(missing)}, like "{missing[0]} left 14"'
    counts = {holder: count_of(hand, holder) for holder in holders}
    settlement = settle_hand(table.rules, hand.out, counts)
    if isinstance(settlement, Undecided):
        level = listed(table.side_names[side] for side in settlement.sides)
        return f"{level} are level on pips, so give the tiles that they have left"
    return settlement


def _seats(hand: Hand, holder: Holder) -> list[int]:
    seats = hand.table.seats(holder.side)
    return list(seats) if holder.player is None else [seats[holder.player]]


def count_of(hand: Hand, holder: Holder) -> Count:
    """The count of a holder whose pips are all known."""
    racks = [hand.racks[seat] for seat in _seats(hand, holder)]
    lightest = [pips for rack in racks if (pips := rack.lightest_tile) is not None]
    return Count(
        sum(rack.pips or 0 for rack in racks),
        min(lightest) if len(lightest) == len(racks) else None,
    )
