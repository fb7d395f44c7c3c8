"""Describes the latest move of a leg in words."""

from collections.abc import Sequence

from scoring.game import Settlement
from scoring.layout import End
from scoring.pegboard import tile_worth
from scoring.referee.leg import Leg
from scoring.referee.line import LineHand
from scoring.referee.moves import Draw, Holds, Knock, Left, NewHand, PegBack, Play, Resume, Turns
from scoring.words import counted, dashed, listed


def commentary(leg: Leg, sides: Sequence[str] = ()) -> str:
    """Describes the latest move, what it scored, and how the hand ended if it did."""
    return ". ".join(filter(None, [move_words(leg), sum_words(leg), *ending_words(leg, sides)]))


def move_words(leg: Leg) -> str:
    """Describes the latest move, such as "Ann played 6-3 on 6"."""
    match leg.move:
        case Play(player, tile) as play:
            verb = (
                "misplayed" if play.misplay else "played" if leg.take_back().hand.played else "led"
            )
            return f"{player} {verb} {tile} {play.where}".rstrip()
        case Turns(player, tiles):
            return f"{player} {'took' if leg.points else 'turned'} {listed(tiles)}"
        case Knock(player, misplay):
            return f"{player} knocked" + (" wrongly" if misplay else "")
        case Draw(player, tiles, misplay):
            return f"{player} drew {listed(tiles or ['a tile'])}" + (" wrongly" if misplay else "")
        case Holds(player, tiles):
            return f"{player} was dealt {listed(tiles)}"
        case Left(player, held):
            what = counted(held, "pip") if isinstance(held, int) else listed(held or ["nothing"])
            return f"{player} had {what} left"
        case PegBack(player, points):
            before, side = leg.take_back().board, leg.hand.table.side(player)
            if before.passes_penalty_on(side, points):
                return passed_on_words(player, points, leg.scores)
            return f"{player} pegged back {points}"
        case Resume(number, scores):
            return f"Hand {number}, from {dashed(scores)}"
        case NewHand():
            return f"Hand {leg.hand.number}"
    return "" if _ended_play(leg) else "The hand is blocked"


def passed_on_words(name: str, penalty: int, scores: Sequence[int]) -> str:
    """Describes a penalty that `name` had too few pegs for, and the scores after it."""
    others = "side" if len(scores) == 2 else "sides"
    return f"{name} could not peg back {penalty}, so the other {others} pegged on: {dashed(scores)}"


def sum_words(leg: Leg) -> str:
    """Explains the latest tile's score, such as "6-6 and 3 make 15: 8", if ends are counted."""
    rules, hand = leg.rules, leg.hand
    if not (isinstance(leg.move, Play) and isinstance(hand, LineHand) and rules.pegs_in_play):
        return ""
    ends = sorted((end for end in hand.layout.ends if not end.tip), key=lambda end: -end.pips)
    total = hand.layout.total
    made = f"{listed(map(_counted_as, ends))} {'make' if len(ends) > 1 else 'makes'} {total}"
    points = rules.score_ends(total)
    worth = tile_worth(rules, points, hand.out is not None)
    scored = str(points or "no score")
    if worth > points:
        scored += f", {'and' if points else 'but'} {worth - points} for chipping out"
    side = hand.table.side(leg.move.player)
    if (
        worth > leg.points
        and len(hand.played) == 1
        and leg.board.is_barred_on_the_down(side, worth)
    ):
        scored += ". That does not count, as nobody may go out on the down"
    elif worth > leg.points:
        needs = rules.target - leg.scores[side]
        scored += f". That is too many, with exactly {needs} needed"
    return f"{made}: {scored}"


def _counted_as(end: End) -> object:
    return end.tiles[0] if end.tiles[0].is_double else end.number


def ending_words(leg: Leg, sides: Sequence[str] = ()) -> list[str]:
    """Describes how the latest move ended the hand, if it did.

    `sides` are names to use in place of the players' own, such as their teams'.
    """
    sides = sides or leg.sides
    hand, before, words = leg.hand, leg.take_back(), []
    if _ended_play(leg) and hand.ending == "blocked":
        words.append("The hand is blocked")
    elif _ended_play(leg) and hand.out is not None:
        words.append(f"{sides[hand.out]} chipped out")
    elif _ended_play(leg) and hand.misplayed_by is not None:
        words.append("That gives the hand away")
    settled = hand.settlement if before.hand.settlement is None else None
    if settled and hand.ending != "target" and leg.rules.counts_pips:
        words.append(_settlement_words(settled, sides))
    return words


def _ended_play(leg: Leg) -> bool:
    return leg.hand.over and not leg.take_back().hand.over


def _settlement_words(settlement: Settlement, sides: Sequence[str]) -> str:
    if settlement.against:
        return ", ".join(f"{s} {n}" for s, n in zip(sides, settlement.against, strict=True))
    if settlement.winner is None:
        return "Nobody won the hand"
    return f"{sides[settlement.winner]} won the hand and scored {settlement.points}"
