"""One leg's pegs, hands and penalties, taken in the order that they were entered."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scoring.errors import EntryError, LogError, TieNeedsTiles
from scoring.game import TurnScores
from scoring.notation.statements import TakeBack
from scoring.options import OUT, SCORE
from scoring.pegboard import PegBoard, tile_worth
from scoring.referee.leg import Leg
from scoring.referee.moves import Blocked, Knock, Left, Move, NewHand, PegBack, Resume
from scoring.referee.record import hand_score, steps_by_hand
from scoring.results import Ending, HandScore, LegScore
from scoring.settle import Count, Holder, Settlement, Undecided, settle_hand
from scoring.showing.commentary import settlement_words
from scoring.tally.counts import holders_to_count, read_counts
from scoring.tally.events import HandResult, MoveEntry, MoveLog, Peg, Penalty, PlayEvent, Visit
from scoring.tally.offer import Offer, offer
from scoring.tally.refereed import Refereed, read_pasted
from scoring.tally.terms import Terms
from scoring.words import counted, dashed, listed


class LegPlay:
    """The working state of `score_game` for one leg of dominoes. Each step returns its sentence.

    `board` and `hands` are what quick entry has reached. Any later hands are the referee's, until
    a quick entry takes them over.
    """

    def __init__(self, terms: Terms, number: int) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.number = number
        self.board = PegBoard(terms.rules, (0,) * len(terms.sides))
        self.hands: list[HandScore] = []
        self.refereed = Refereed(Leg.start(terms.rules, terms.player_names))

    def enter(self, event: PlayEvent) -> str:
        if isinstance(event, Visit):
            raise EntryError(f"{self.rules.title} has no darts to chalk")
        board = self._latest_board
        if board.finished and not isinstance(event, MoveLog):
            how = "was drawn" if board.winner is None else f"is won by {self._winner}"
            raise EntryError(f"Leg {self.number} {how} already")
        match event:
            case Peg():
                self._take_over()
                line = self._peg(event)
            case HandResult():
                self._take_over()
                line = self._hand(event)
            case Penalty():
                line = self._penalty(event)
            case MoveLog():
                line = self._log(event)
            case MoveEntry():
                line = self._move(event)
        if not self._latest_board.finished:
            return line
        return (
            f"{line}. {self._winner} wins the leg" if self._winner else f"{line}. The leg is drawn"
        )

    def score(self) -> LegScore:
        board, hands = self._latest_board, (*self.hands, *self._refereed_hands())
        return LegScore(
            self.number, board.scores, board.finished, board.winner, hands, board.scores
        )

    def offer(self) -> Offer | None:
        """None while a hand that was begun by quick entry is unfinished."""
        leg = self._ready_for_moves() if self.rules.scorekeeping.taps_moves else None
        return offer(self.number, self.refereed, leg) if leg else None

    @property
    def is_refereed(self) -> bool:
        """The latest play was entered as moves."""
        leg = self.refereed.leg
        return leg.move is not None and leg.hand.number > len(self.hands)

    @property
    def _latest_board(self) -> PegBoard:
        return self.refereed.leg.board if self.is_refereed else self.board

    @property
    def _winner(self) -> str | None:
        winner = self._latest_board.winner
        return None if winner is None else self.terms.name(winner)

    def _refereed_hands(self) -> list[HandScore]:
        hands: dict[int, HandScore] = {}
        for steps in steps_by_hand(self.refereed.leg.steps):
            hand, score = steps[-1].hand, hand_score(steps)
            # Quick entry may carry on from here, and the pips would then be out of date.
            unknown = (None,) * len(score.points)
            hands[hand.number] = score if hand.over else replace(score, pips_left=unknown)
        numbers = range(len(self.hands) + 1, max(hands, default=0) + 1)
        return [hands.get(number) or self._blank_hand() for number in numbers]  # a log may skip

    def _blank_hand(self) -> HandScore:
        sides = len(self.terms.sides)
        return HandScore("unfinished", None, None, (0,) * sides, (None,) * sides)

    def _take_over(self) -> None:
        if self.is_refereed:
            self.board = self.refereed.leg.board
            self.hands += self._refereed_hands()
            self.refereed = Refereed(self.refereed.leg)

    def _ready_for_moves(self) -> Leg | None:
        """The referee's leg, with the next hand dealt if the last is done with."""
        leg = self.refereed.leg
        if self.is_refereed:
            return leg.play(NewHand()) if leg.hand.settlement else leg
        if not self.hands:
            return leg.play(NewHand())
        if self.hands[-1].ending == "unfinished":
            return None
        return leg.play(Resume(len(self.hands) + 1, self.board.scores))

    def _move(self, entry: MoveEntry) -> str:
        if not self.rules.scorekeeping.taps_moves:
            raise EntryError(f"The moves of {self.rules.title} can only be pasted as a log")
        try:
            move = self.refereed.read(entry)
            if isinstance(move, TakeBack):
                self.refereed, line = self.refereed.take_back(entry.seat)
            else:
                teams = self.terms.sides if self.terms.players_a_side > 1 else ()
                leg = self._leg_for(move)
                self.refereed, line = self.refereed.play(leg, entry.seat, move, teams)
        except LogError as error:
            raise EntryError(error.reason) from error
        return line

    def _leg_for(self, move: Move) -> Leg:
        leg = self.refereed.leg
        if self.is_refereed and leg.hand.over:
            # The referee can see a block before the players do, and they go on knocking.
            late = leg.hand.ending == "blocked" and isinstance(move, Knock | Blocked)
            if late or isinstance(move, Left):
                return leg
            if leg.waiting_for:
                raise EntryError("Count the pips left in the last hand before playing on")
        if ready := self._ready_for_moves():
            return ready
        raise EntryError("This hand is not being scored move by move: enter how it ended first")

    def _peg(self, peg: Peg) -> str:
        name, before = self.terms.name(peg.side), self.board.scores[peg.side]
        self._check_peg(peg)
        worth = tile_worth(self.rules, peg.points, peg.out)
        self.board = self.board.peg(peg.side, worth)
        score = self.board.scores[peg.side]
        self._open_hand()
        if score != before:
            self._add_points(Settlement(peg.side, worth))
            self._update_hand(pegs=(*self.hands[-1].pegs, (peg.side, worth)))
        out = peg.side if peg.out else None
        if self.board.finished:
            self._close_hand("target", self.board.winner, out, {})
        elif peg.out and holders_to_count(self.terms, out):
            self._update_hand(out=out, awaiting_count=True)
        elif peg.out:
            self._settle(out, {})
        who = f"{name} chipped out and" if peg.out else name
        if self.rules.definition.turn_scores:
            return f"{who} scored {worth}, now on {score}"
        if not worth:
            return f"{name} chipped out"
        if score == before:
            needs = self.rules.target - score
            return f"{who} scored {worth} but needs exactly {needs}: stays on {score}"
        return f"{who} pegged {worth}, now on {self.board.scores[peg.side]}"

    def _check_peg(self, peg: Peg) -> None:
        values = self.rules.peg_values
        if turns := self.rules.definition.turn_scores:
            self._check_turn_score(turns, peg)
        elif not values:
            raise EntryError(f"Nothing is pegged during a hand of {self.rules.title.lower()}")
        elif peg.points not in values and not (peg.out and peg.points == 0):
            raise EntryError(f"One tile cannot score {peg.points}, only {listed(values, 'or')}")
        if self.hands and self.hands[-1].awaiting_count:
            raise EntryError("Count the pips left in the last hand before pegging again")

    def _check_turn_score(self, turns: TurnScores, peg: Peg) -> None:
        hand = self._open_hand()
        begun = hand.pegs or hand.moves
        if peg.out and not turns.last:
            raise EntryError(f"Nobody chips out in {self.rules.title}")
        if peg.points not in turns.first | turns.later:
            raise EntryError(f"One turn cannot score {peg.points}")
        if not begun and peg.points not in turns.first:
            raise EntryError(f"The first tile of a hand cannot score {peg.points}")
        if begun and peg.points not in (turns.last if peg.out else turns.later):
            raise EntryError(f"A {'last tile' if peg.out else 'turn'} cannot score {peg.points}")

    def _hand(self, result: HandResult) -> str:
        if not self.rules.deal_for(self.terms.players):
            raise EntryError(f"{self.rules.title} has no hands to count")
        is_open = bool(self.hands) and self.hands[-1].ending == "unfinished"
        counts = read_counts(self.terms, result, len(self.hands) + (not is_open))
        if result.out is not None and not self.rules.counts_pips:
            return self._peg(Peg(result.leg, result.out, 0, out=True))
        hand = self._open_hand()
        if hand.awaiting_count and hand.out != result.out:
            how = (
                "was blocked" if hand.out is None else f"ended with {self.terms.name(hand.out)} out"
            )
            raise EntryError(f"This hand {how}: count its pips first")
        settlement = self._settle(result.out, counts)
        if settlement.against:
            how = "blocked" if result.out is None else f"{self.terms.name(result.out)} out"
            return (
                f"Round {len(self.hands)}, {how}: {settlement_words(settlement, self.terms.sides)}"
            )
        chalked = self.rules[SCORE] == "hands"
        scores = (
            f" ({dashed(self.board.scores)})" if chalked else f" and scores {settlement.points}"
        )
        if result.out is not None:
            return f"{self.terms.name(result.out)} chipped out, wins the hand{scores}"
        if not counts:
            return "The hand was blocked"
        pips = [count.pips for count in counts.values()]
        blocked = f"Blocked, {' against '.join(map(str, pips))}"
        if settlement.winner is None:
            return f"{blocked}: nobody wins the hand"
        return f"{blocked}: {self.terms.name(settlement.winner)} wins the hand{scores}"

    def _penalty(self, penalty: Penalty) -> str:
        name = self.terms.name(penalty.side)
        if fault := self.board.penalty_fault(penalty.points):
            raise EntryError(fault)
        if self.is_refereed:
            leg, claim = self.refereed.leg, self.refereed.false_claim
            seat = claim.seat if claim and claim.side == penalty.side else penalty.side
            self.refereed = Refereed(leg.play(PegBack(leg.players[seat], penalty.points)))
        else:
            self.board = self.board.peg_back(penalty.side, penalty.points)
        return f"{name} pegged back {penalty.points}: {self._latest_board.scores[penalty.side]}"

    def _log(self, log: MoveLog) -> str:
        if self.hands or self.is_refereed:
            raise EntryError(f"Leg {self.number} already has play entered: undo that first")
        leg = read_pasted(self.terms, log)
        self.refereed = Refereed(leg)
        return f"Move log of {counted(leg.hand.number, 'hand')}: {dashed(leg.scores)}"

    def _settle(self, out: int | None, counts: Mapping[Holder, Count]) -> Settlement:
        settlement = settle_hand(self.rules, len(self.terms.sides), out, counts)
        if isinstance(settlement, Undecided):
            level = listed(self.terms.name(side) for side in settlement.sides)
            raise TieNeedsTiles(
                f"{level} are level on pips: give each side's lightest tile", settlement.sides
            )
        self.board = self.board.settle(settlement, out)
        self._add_points(settlement)
        self._close_hand("blocked" if out is None else "out", settlement.winner, out, counts)
        return settlement

    def _open_hand(self) -> HandScore:
        if not self.hands or self.hands[-1].ending != "unfinished":
            self.hands.append(self._blank_hand())
        return self.hands[-1]

    def _add_points(self, settlement: Settlement) -> None:
        self._update_hand(points=settlement.added_to(self.hands[-1].points))

    def _close_hand(
        self, ending: Ending, winner: int | None, out: int | None, counts: Mapping[Holder, Count]
    ) -> None:
        pips: dict[int, int] = {}
        if out is not None and (self.terms.players_a_side == 1 or self.rules[OUT] == "side"):
            pips[out] = 0
        for holder, count in counts.items():
            pips[holder.side] = pips.get(holder.side, 0) + count.pips
        left = tuple(pips.get(side) for side in range(len(self.terms.sides)))
        self._update_hand(
            ending=ending, winner=winner, out=out, pips_left=left, awaiting_count=False
        )

    def _update_hand(self, **changes: Any) -> None:
        self.hands[-1] = replace(self.hands[-1], **changes)
