"""The moves of a leg, entered one at a time or pasted as a log."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from scoring.errors import EntryError, LogError
from scoring.notation.reader import read_log
from scoring.notation.statements import Statement, TakeBack, read_action
from scoring.referee.false_claims import play_on
from scoring.referee.leg import Leg
from scoring.referee.moves import Blocked, Draw, Knock, Left, Move, Play
from scoring.showing.commentary import commentary
from scoring.tally.events import MoveEntry, MoveLog
from scoring.tally.terms import Terms
from scoring.words import quoted


@dataclass(frozen=True)
class FalseClaim:
    """A knock or a draw by a player who could have gone."""

    seat: int
    side: int
    words: str
    peg_back: int  # what the rules suggest as a `Penalty`; 0 if they have none


@dataclass(frozen=True)
class Refereed:
    leg: Leg
    mover: int | None = None  # the seat that may still take its move back
    before: "Refereed | None" = None  # what that would restore
    false_claim: FalseClaim | None = None

    def read(self, entry: MoveEntry) -> Move | TakeBack:
        if not 0 <= entry.seat < len(self.leg.players):
            raise EntryError(f"That seat is not one of the {len(self.leg.players)} in this game")
        said: Statement = read_action(self.leg.players[entry.seat], entry.words)
        if not isinstance(said, Play | Knock | Draw | Left | Blocked | TakeBack):
            raise EntryError(f"{quoted(entry.words)} cannot be entered as a move")
        return said

    def take_back(self, seat: int) -> tuple["Refereed", str]:
        player = self.leg.players[seat]
        if self.before is None or seat != self.mover:
            raise EntryError(
                f"{player} cannot take back: only the latest move can be, by its player"
            )
        before = self.before
        if before.mover != seat:  # the player before has had their chance
            before = Refereed(before.leg, false_claim=before.false_claim)
        return before, f"{player} took that back"

    def play(
        self, leg: Leg, seat: int, move: Move, sides: Sequence[str] = ()
    ) -> tuple["Refereed", str]:
        """`leg` is this one, with its next hand dealt if the move needs that."""
        leg, disproved = play_on(leg, move)
        words = commentary(leg, sides)
        claim = disproved or (move if isinstance(move, Knock | Draw) and move.misplay else None)
        false_claim = _false_claim(leg, seat, claim) if claim else None
        if false_claim:
            words += f". {false_claim.words}"
        mover = seat if isinstance(move, Play | Knock | Draw) else None
        return Refereed(leg, mover, self, false_claim), words


def _false_claim(leg: Leg, seat: int, claim: Knock | Draw) -> FalseClaim:
    words = f"{claim.player} {'knocked' if isinstance(claim, Knock) else 'drew'} when able to go"
    peg_back = leg.rules.peg_back if isinstance(claim, Knock) and not leg.finished else 0
    if peg_back:
        words += f": the penalty is to peg back {peg_back}"
    return FalseClaim(seat, leg.hand.table.side(claim.player), words, peg_back)


@lru_cache(maxsize=16)  # a game is scored afresh after every entry
def read_pasted(terms: Terms, log: MoveLog) -> Leg:
    """The log's leg, turned round to face the game's own sides."""
    terms.name(log.first_side)
    try:
        leg = read_log(log.text, terms.rules, terms.players)
    except LogError as error:
        raise EntryError(str(error)) from error
    if leg.hand.turn is None and leg.hand.number == 1:
        raise EntryError("This log has no tiles played in it")
    return leg.moved_round(log.first_side)
