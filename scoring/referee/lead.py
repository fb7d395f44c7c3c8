"""Who leads each hand, and with what."""

from scoring.errors import IllegalMoveError
from scoring.options import LEAD, NEXT_LEAD
from scoring.referee.hand import Hand, Lead
from scoring.referee.table import Table
from scoring.tiles import Tile, Triangle


def first_lead(table: Table) -> Lead:
    return Lead(tuple(range(len(table.players))), table.rules[LEAD])


def next_lead(last: Hand) -> Lead:
    table, rule = last.table, last.table.rules[NEXT_LEAD]
    if rule == "same" or last.leader is None or last.settlement is None:
        return first_lead(table)
    if rule == "rotate":
        return Lead(((last.leader + 1) % len(table.players),))
    winner = last.settlement.winner
    return Lead((last.leader,) if winner is None else tuple(table.seats(winner)))


def lead_after_gap(table: Table) -> Lead:
    """When the last hand was not recorded, anyone may be due."""
    anyone = first_lead(table)
    return anyone if table.rules[NEXT_LEAD] == "same" else Lead(anyone.seats)


def may_redeal(hand: Hand) -> bool:
    """Nothing is lost by dealing again: no tile has been seen, or none that can be led."""
    known = [tile for rack in hand.racks for tile in rack.known]
    no_double = hand.lead.rule == "highest-double" and not any(tile.is_double for tile in known)
    return hand.turn is None and (no_double or not known)


def lead_fault(hand: Hand, tile: Tile) -> str | None:
    """Why `tile` may not be led, as far as the known tiles show."""
    if hand.lead.rule == "any":
        return None
    ranked = [
        (_rank(held), held, player)
        for player, rack in zip(hand.table.players, hand.racks, strict=True)
        for held in rack.known
    ]
    doubles_only = hand.lead.rule == "highest-double"
    if ranked:
        rank, best, holder = max(ranked)
        if rank > _rank(tile) and (best.is_double or not doubles_only):
            matched = "triple" if isinstance(best, Triangle) else "double"
            kind = f"highest {matched}" if best.is_double else "heaviest tile"
            return f"the {kind} leads, and {holder} holds {best}"
    if doubles_only and not tile.is_double:
        return "the highest double leads, and with no double the tiles are dealt again"
    return None


def check_lead(hand: Hand, player: str, tile: Tile) -> None:
    if fault := lead_fault(hand, tile):
        raise IllegalMoveError(f"{player} cannot lead {tile}: {fault}")


def _rank(tile: Tile) -> tuple[bool, int, int]:
    return tile.is_double, tile.pips, tile.high
