"""The deal and the turns of a hand. Each function checks one move and gives the hand after it."""

from scoring.errors import IllegalMoveError
from scoring.options import RESERVE
from scoring.referee.hand import Hand
from scoring.referee.lead import check_lead
from scoring.referee.moves import Blocked, Draw, Holds, Knock, Play
from scoring.referee.placing import place
from scoring.referee.rack import Rack
from scoring.words import counted, listed


def hold(hand: Hand, move: Holds) -> Hand:
    seat = hand.table.seat(move.player)
    if hand.played:
        raise IllegalMoveError('The deal comes before the lead. To start a new hand, write "hand"')
    if hand.racks[seat].known:
        raise IllegalMoveError(f"{move.player} has been dealt tiles already")
    if len(move.tiles) != hand.table.deal:
        held = counted(len(move.tiles), "tile")
        raise IllegalMoveError(f"{move.player} holds {held}, but the deal is {hand.table.deal}")
    for place_in_deal, tile in enumerate(move.tiles):
        hand.check_unseen(tile, f"{move.player} cannot hold {tile}")
        if tile in move.tiles[:place_in_deal]:
            raise IllegalMoveError(f"{move.player} cannot hold {tile} twice")
    return hand._replace(racks=hand.with_rack(seat, Rack(frozenset(move.tiles))))


def play(hand: Hand, move: Play) -> Hand:
    seat = hand.table.seat(move.player)
    if hand.ending == "blocked" and hand.racks[seat].denial_of(move.tile):
        hand.rack_showing(seat, move.tile, "play")  # a false knock says more than "it is over"
    _check_turn(hand, seat, f"play {move.tile}")
    rack = hand.rack_showing(seat, move.tile, "play").remove(move.tile)
    if not hand.played and not move.misplay:
        check_lead(hand, move.player, move.tile)
    hand = hand._replace(
        racks=hand.with_rack(seat, rack),
        layout=place(hand, move),
        played=hand.played | {move.tile},
        leader=seat if hand.leader is None else hand.leader,
        turn=hand.after(seat),
        knocked=frozenset(),
        knocked_wrongly=frozenset(),
    )
    if hand.chipped_out(seat):
        return hand._replace(ending="out", out=seat % hand.table.sides)
    return _see_if_blocked(hand)


def knock(hand: Hand, move: Knock) -> Hand:
    seat = hand.table.seat(move.player)
    if hand.ending == "blocked":
        return hand
    _check_turn(hand, seat, "knock")
    _check_led(hand, move.player, "knock")
    if move.misplay:
        return hand._replace(turn=hand.after(seat), knocked_wrongly=hand.knocked_wrongly | {seat})
    rack = _unable(hand, seat, move, f"{move.player} cannot knock")
    if hand.draws_left:
        raise IllegalMoveError(f"{move.player} cannot knock: {_still_to_draw(hand)}")
    racks, knocked = hand.with_rack(seat, rack), hand.knocked | {seat}
    return _see_if_blocked(hand._replace(racks=racks, turn=hand.after(seat), knocked=knocked))


def draw(hand: Hand, move: Draw) -> Hand:
    seat, rules = hand.table.seat(move.player), hand.table.rules
    if RESERVE not in rules:
        raise IllegalMoveError(f"There is no drawing in {rules.title.lower()}")
    _check_turn(hand, seat, "draw")
    _check_led(hand, move.player, "draw")
    for tile in move.tiles or (None,):
        cannot = f"{move.player} cannot draw {tile or 'a tile'}"
        rack = hand.racks[seat] if move.misplay else _unable(hand, seat, move, cannot)
        if not hand.draws_left:
            why = "the rest must stay in the boneyard" if rules[RESERVE] else "there are none left"
            raise IllegalMoveError(f"{cannot}: {why}")
        if tile is not None:
            hand.check_unseen(tile, cannot)
        racks = hand.with_rack(seat, rack.add(tile))
        hand = hand._replace(racks=racks, draws_left=hand.draws_left - 1)
    return _see_if_blocked(hand)


def call_blocked(hand: Hand, move: Blocked) -> Hand:
    if hand.ending == "blocked":
        return hand
    cannot = "The hand is not blocked"
    if hand.over:
        raise IllegalMoveError(f"{cannot}: {_how_it_ended(hand)}")
    if not hand.played:
        raise IllegalMoveError(f"{cannot}: no tile has been led")
    if hand.draws_left:
        raise IllegalMoveError(f"{cannot}: {_still_to_draw(hand)}")
    racks = tuple(
        rack if seat in hand.knocked_wrongly else _unable(hand, seat, move, cannot)
        for seat, rack in enumerate(hand.racks)
    )
    return hand._replace(racks=racks, ending="blocked")


def _see_if_blocked(hand: Hand) -> Hand:
    return hand._replace(ending="blocked") if hand.is_blocked() else hand


def _unable(hand: Hand, seat: int, move: Knock | Draw | Blocked, cannot: str) -> Rack:
    """The rack of a player who claims to have nothing to play."""
    if tile := hand.fitting_tile(seat):
        raise IllegalMoveError(f"{cannot}: {hand.table.players[seat]}'s {tile} can be played")
    return hand.racks[seat].deny(hand.layout.numbers, move)


def _check_turn(hand: Hand, seat: int, action: str) -> None:
    players = hand.table.players
    if hand.over:
        why = f'{_how_it_ended(hand)}. To start the next hand, write "hand"'
    elif hand.turn is None and seat not in hand.lead.seats:
        why = f"it is for {listed((players[each] for each in hand.lead.seats), 'or')} to lead"
    elif hand.turn not in (None, seat):
        why = f"it is {players[hand.turn or 0]}'s turn"
    else:
        return
    raise IllegalMoveError(f"{players[seat]} cannot {action}: {why}")


def _check_led(hand: Hand, player: str, action: str) -> None:
    if not hand.played:
        raise IllegalMoveError(f"{player} cannot {action}: no tile has been led")


def _how_it_ended(hand: Hand) -> str:
    if hand.out is not None:
        return f"{hand.table.side_names[hand.out]} chipped out"
    return "the hand is blocked" if hand.ending == "blocked" else "the leg is won"


def _still_to_draw(hand: Hand) -> str:
    return f"{counted(hand.draws_left, 'tile')} can still be drawn"
