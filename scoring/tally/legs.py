"""Scores one leg from its events: `LegPlay` at dominoes, and `ChalkedPlay` at darts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from scoring.chalkboard import Chalkboard, Chalked
from scoring.commentary import passed_on_words
from scoring.dartboard import TON
from scoring.errors import EntryError, LogError
from scoring.notation import TakeBack
from scoring.pegboard import PegBoard
from scoring.referee.leg import Leg, hand_score, steps_by_hand
from scoring.referee.moves import Blocked, Knock, Left, Move, NewHand, PegBack, Resume
from scoring.results import HandScore, LegScore
from scoring.tally.events import (
    Feat,
    HandResult,
    MoveEntry,
    MoveLog,
    Peg,
    Penalty,
    PlayEvent,
    Visit,
)
from scoring.tally.hands import QuickPlay, blank_hand
from scoring.tally.moves import Offer, Refereed, offer, read_pasted
from scoring.tally.terms import Terms
from scoring.words import counted, dashed


class LegPlay:
    """Scores one leg of dominoes, which may pass between quick entry and tapped moves.

    Any hands after those in `quick` belong to the referee, until a quick entry takes them over.
    """

    def __init__(self, terms: Terms, number: int) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.number = number
        self.quick = QuickPlay(terms)
        start = terms.leg_start(number)
        self.refereed = Refereed(Leg.start(terms.rules, terms.player_names, start=start))

    def enter(self, event: PlayEvent) -> str:
        """Enters an event, and returns a sentence that says what it did."""
        if isinstance(event, Visit):
            raise EntryError(f"{self.rules.title} has no darts to chalk")
        board = self._latest_board
        if board.finished and not isinstance(event, MoveLog):
            raise self.terms.leg_is_over(self.number, board.winner)
        match event:
            case Peg():
                self._take_over()
                line = self.quick.peg(event)
            case HandResult():
                self._take_over()
                line = self.quick.hand(event)
            case Penalty():
                line = self._penalty(event)
            case MoveLog():
                line = self._log(event)
            case MoveEntry():
                line = self._move(event)
        board = self._latest_board
        return f"{line}. {self.terms.leg_ending(board.winner)}" if board.finished else line

    def score(self) -> LegScore:
        board, hands = self._latest_board, (*self.quick.hands, *self._refereed_hands())
        return LegScore(
            self.number, board.scores, board.finished, board.winner, hands, board.scores
        )

    def offer(self) -> Offer | None:
        """Returns the moves that can be tapped, or None in a hand begun by quick entry."""
        leg = self._ready_for_moves() if self.takes_moves else None
        return offer(self.number, self.refereed, leg) if leg else None

    @property
    def takes_moves(self) -> bool:
        """Whether there is an `offer`, without the work of making it."""
        mid_hand = self.quick.in_a_hand and not self.is_refereed
        return self.rules.scorekeeping.taps_moves and not mid_hand

    @property
    def is_refereed(self) -> bool:
        """Whether the latest play was entered as moves."""
        leg = self.refereed.leg
        return leg.move is not None and leg.hand.number > len(self.quick.hands)

    @property
    def _latest_board(self) -> PegBoard:
        return self.refereed.leg.board if self.is_refereed else self.quick.board

    def _refereed_hands(self) -> list[HandScore]:
        hands: dict[int, HandScore] = {}
        for steps in steps_by_hand(self.refereed.leg.steps):
            hand, score = steps[-1].hand, hand_score(steps)
            # Quick entry may carry on from here, and the pips would then be out of date.
            unknown = (None,) * len(score.points)
            hands[hand.number] = score if hand.over else replace(score, pips_left=unknown)
        numbers = range(len(self.quick.hands) + 1, max(hands, default=0) + 1)
        return [hands.get(n) or blank_hand(self.terms) for n in numbers]  # a log may skip some

    def _take_over(self) -> None:
        """Copies the referee's hands and score to quick entry, which carries on from them."""
        if self.is_refereed:
            self.quick.board = self.refereed.leg.board
            self.quick.hands += self._refereed_hands()
            self.refereed = Refereed(self.refereed.leg)

    def _ready_for_moves(self) -> Leg | None:
        """Returns the referee's leg, with the next hand dealt if the last is settled."""
        leg = self.refereed.leg
        if self.is_refereed:
            return leg.play(NewHand()) if leg.hand.settlement else leg
        if not self.quick.hands:
            return leg.play(NewHand())
        if self.quick.in_a_hand:
            return None
        return leg.play(Resume(len(self.quick.hands) + 1, self.quick.board.scores))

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

    def _penalty(self, penalty: Penalty) -> str:
        name = self.terms.name(penalty.side)
        if fault := self.quick.board.penalty_fault(penalty.points):
            raise EntryError(fault)
        passed_on = self._latest_board.passes_penalty_on(penalty.side, penalty.points)
        if self.is_refereed:
            leg, claim = self.refereed.leg, self.refereed.false_claim
            seat = claim.seat if claim and claim.side == penalty.side else penalty.side
            self.refereed = Refereed(leg.play(PegBack(leg.players[seat], penalty.points)))
        else:
            self.quick.board = self.quick.board.peg_back(penalty.side, penalty.points)
        if passed_on:
            return passed_on_words(name, penalty.points, self._latest_board.scores)
        return f"{name} pegged back {penalty.points}: {self._latest_board.scores[penalty.side]}"

    def _log(self, log: MoveLog) -> str:
        if self.quick.hands or self.is_refereed:
            raise EntryError(f"Leg {self.number} already has play entered: undo that first")
        leg = read_pasted(self.terms, log)
        self.refereed = Refereed(leg)
        return f"Move log of {counted(leg.hand.number, 'hand')}: {dashed(leg.scores)}"


class ChalkedPlay:
    """Scores one leg of darts, visit by visit."""

    def __init__(self, terms: Terms, number: int) -> None:
        self.terms = terms
        self.number = number
        sides = len(terms.sides)
        names = (terms.player_names[side::sides] for side in range(sides))
        self.chalkboard = Chalkboard.start(terms.rules, names, terms.leg_start(number))

    def enter(self, event: PlayEvent) -> str:
        """Enters a visit, and returns a sentence that says what it did."""
        if not isinstance(event, Visit):
            raise EntryError(f"{self.terms.rules.title} has no hands, pegs or moves to enter")
        self.terms.name(event.side)
        before = self.chalkboard
        if before.winner is not None:
            raise self.terms.leg_is_over(self.number, before.winner)
        self.chalkboard = before.throw(
            event.side, event.score, event.darts, event.bust, event.player
        )
        visit = self.chalkboard.visits[-1]
        player = before.names[visit.side][visit.player]
        if visit.bust and not visit.score:
            why = f", as {visit.left} cannot end on a double" if _no_way_out(event, visit) else ""
            return f"{player} bust{why}: stays on {visit.left}"
        if visit.left:
            return f"{player} scored {visit.score}: {visit.left} left"
        return f"{player} checked out {visit.score}. {self.terms.leg_ending(event.side)}"

    def score(self) -> LegScore:
        board = self.chalkboard
        scored = tuple(self.terms.rules.target - left for left in board.left)
        return LegScore(self.number, scored, board.winner is not None, board.winner, (), scored)


def _no_way_out(event: Visit, visit: Chalked) -> bool:
    return event.score == visit.left and not event.bust


def all_feats(typed: Iterable[Feat], visits: Iterable[Chalked]) -> tuple[Feat, ...]:
    """Returns the feats in the visits, then any typed ones that do not repeat those."""
    chalked = list(_feats_in(visits))
    unmatched, extra = list(chalked), list(typed)
    # Those that name their player go first, or one that does not could take their match.
    for feat in sorted(extra, key=lambda feat: feat.player is None):
        if twin := next((each for each in unmatched if _is_same(feat, each)), None):
            unmatched.remove(twin)
            extra.remove(feat)
    return (*chalked, *extra)


def _feats_in(visits: Iterable[Chalked]) -> Iterator[Feat]:
    for visit in visits:
        if visit.score >= TON:
            yield Feat(visit.side, "visit", visit.score, visit.player)
        if not visit.left:
            yield Feat(visit.side, "finish", visit.score, visit.player)


def _is_same(typed: Feat, chalked: Feat) -> bool:
    return typed in (chalked, Feat(chalked.side, chalked.kind, chalked.score))
