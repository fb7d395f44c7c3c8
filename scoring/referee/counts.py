"""The end of a refereed hand: the pips or tiles left, and the result once enough are known."""

from collections.abc import Iterable, Sequence

from scoring.errors import IllegalMoveError
from scoring.game import Count, Holder, Settlement
from scoring.options import TIE
from scoring.pegboard import Undecided, holders_needed, settle_hand
from scoring.pips import Holding, can_be_held
from scoring.referee.hand import Hand, Rack, show_tile
from scoring.referee.moves import Left
from scoring.tiles import DOUBLE_BLANK_TILE, Tile
from scoring.words import counted, listed


def show_left(hand: Hand, move: Left) -> None:
    """Records the pips or tiles that a player has left, if they fit the rest of the hand."""
    seat = hand.table.seat(move.player)
    if not hand.over:
        raise IllegalMoveError('The hand is not over. If it is blocked, write "blocked" first')
    rack = hand.racks[seat]
    before = rack.counted if rack.unseen else _worth(hand, rack.known)
    if isinstance(move.held, int):
        if not rack.unseen and move.held == rack.pips:
            return
        pips = rack.counted = move.held
    else:
        pips = _worth(hand, move.held)
        _turn_over(hand, seat, move.held)
    if before not in (None, pips):
        raise IllegalMoveError(f"{move.player} has {counted(before or 0, 'pip')} left, not {pips}")
    if not _counts_are_possible(hand, seat):
        tiles = counted(hand.racks[seat].size, "tile")
        raise IllegalMoveError(
            f"{move.player} cannot have {pips} left on {tiles}: that does not fit the tiles "
            "played and the other counts"
        )


def _worth(hand: Hand, tiles: Iterable[Tile]) -> int:
    return sum(map(hand.table.rules.worth, tiles))


def _turn_over(hand: Hand, seat: int, tiles: tuple[Tile, ...]) -> None:
    player, rack = hand.table.players[seat], hand.racks[seat]
    if len(set(tiles)) < len(tiles):
        raise IllegalMoveError(f"{player} cannot have the same tile left twice")
    if len(tiles) != rack.size:
        raise IllegalMoveError(f"{player} has {counted(rack.size, 'tile')} left, not {len(tiles)}")
    for tile in tiles:
        show_tile(hand, seat, tile, "have")


def _counts_are_possible(hand: Hand, seat: int) -> bool:
    claims = {each: claim for each, rack in enumerate(hand.racks) if (claim := _claim(hand, rack))}
    if not claims:
        return True
    unseen, rack, worth = hand.unseen, hand.racks[seat], hand.table.rules.worth
    undenied = (worth(tile) for tile in unseen if not rack.denial_of(tile))
    alone = seat not in claims or can_be_held([claims[seat]], undenied)
    return alone and can_be_held(list(claims.values()), map(worth, unseen))


def _claim(hand: Hand, rack: Rack) -> Holding | None:
    """Returns what a player's count says about their unseen tiles, if anything."""
    if rack.counted is None or not rack.unseen:
        return None
    return Holding(rack.counted - _worth(hand, rack.known), len(rack.unseen), len(rack.unseen))


def settle(hand: Hand) -> Settlement | None:
    """Returns the result of a hand whose play is over, or None if more must be counted."""
    settlement = _settle(hand)
    return settlement if isinstance(settlement, Settlement) else None


def still_to_count(hand: Hand) -> tuple[tuple[int, ...], bool]:
    """Returns the seats still to be counted, and whether their tiles are needed for a tie."""
    if seats := _uncounted(hand):
        return seats, False
    tie = _settle(hand)
    level = tie.sides if isinstance(tie, Undecided) else ()
    seats = tuple(sorted(seat for side in level for seat in hand.table.seats(side)))
    return tuple(seat for seat in seats if hand.racks[seat].lightest_tile is None), True


def waiting_for(hand: Hand) -> str:
    """Says what must be added to a log before its last hand can be settled."""
    if missing := [hand.table.players[seat] for seat in _uncounted(hand)]:
        return f'give the pips left by {listed(missing)}, like "{missing[0]} left 14"'
    tie = _settle(hand)
    assert isinstance(tie, Undecided)
    level = listed(hand.table.side_names[side] for side in tie.sides)
    return f"{level} are level on pips, so give the tiles that they have left"


def _holders(hand: Hand) -> tuple[Holder, ...]:
    return holders_needed(hand.table.rules, hand.table.sides, hand.out, hand.misplayed_by)


def _uncounted(hand: Hand) -> tuple[int, ...]:
    everyone = range(len(hand.racks))
    seats = sorted(seat for holder in _holders(hand) for seat in everyone[_seats(hand, holder)])
    return tuple(seat for seat in seats if hand.racks[seat].pips is None)


def _settle(hand: Hand) -> Settlement | Undecided | None:
    counts = {}
    for holder in _holders(hand):
        if (count := _count_if_known(hand, holder)) is None:
            return None
        counts[holder] = count
    return settle_hand(hand.table.rules, hand.table.sides, hand.out, counts, hand.misplayed_by)


def _seats(hand: Hand, holder: Holder) -> slice:
    sides = hand.table.sides
    if holder.player is None:
        return slice(holder.side, None, sides)
    seat = holder.side + holder.player * sides
    return slice(seat, seat + 1)


def count_of(hand: Hand, holder: Holder) -> Count:
    """Returns the count of a holder whose pips are all known."""
    count = _count_if_known(hand, holder)
    assert count is not None
    return count


def _count_if_known(hand: Hand, holder: Holder) -> Count | None:
    racks = hand.racks[_seats(hand, holder)]
    total = extra = 0
    for rack in racks:
        if (pips := rack.pips) is None:
            return None
        total += pips
        if DOUBLE_BLANK_TILE in rack.known and not rack.unseen:  # a bare count includes its price
            extra = hand.table.rules.worth(DOUBLE_BLANK_TILE)
    breaks_ties = hand.table.rules[TIE] == "lightest-tile"
    return Count(total, _lightest_tile(racks) if breaks_ties else None, extra)


def _lightest_tile(racks: Sequence[Rack]) -> int | None:
    lightest = [pips for rack in racks if (pips := rack.lightest_tile) is not None]
    return min(lightest) if len(lightest) == len(racks) else None
