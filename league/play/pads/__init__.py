"""The pads of the scoring screen: each is a form that makes one entry."""

from league.play.pads.base import Pad, RemovePad, UndoPad
from league.play.pads.darts import VisitPad
from league.play.pads.dominoes import (
    HandPad,
    PairPad,
    PegPad,
    PenaltyPad,
    PipsPad,
    TilesPad,
    TurnPad,
)
from league.play.pads.moves import LeftPad, LogPad, MisplayPad, MovePad
from league.play.pads.results import FeatPad, FinalPegsPad, LegWinnerPad, ResultPad, UnplayedPad
from scoring import (
    Event,
    Feat,
    GameResult,
    GameScore,
    HandResult,
    LegResult,
    MoveEntry,
    MoveLog,
    Peg,
    Penalty,
    Rules,
    Visit,
)

SHOWN: dict[str, type[Pad]] = {
    pad.name: pad
    for pad in (
        HandPad,
        PipsPad,
        TilesPad,
        PegPad,
        PairPad,
        TurnPad,
        MovePad,
        LeftPad,
        MisplayPad,
        VisitPad,
        PenaltyPad,
        FeatPad,
        ResultPad,
        LegWinnerPad,
        FinalPegsPad,
        UnplayedPad,
        LogPad,
    )
}
ACCEPTED = SHOWN | {pad.name: pad for pad in (RemovePad, UndoPad)}

# By the referee's name for a game's kind of quick entry.
QUICK: dict[str, type[Pad]] = {
    "hands": HandPad,
    "rounds": HandPad,
    "pegs": PegPad,
    "pairs": PairPad,
    "turns": TurnPad,
    "visits": LegWinnerPad,
    "legs": LegWinnerPad,
}
MOST_PEG_KEYS = 9  # for each side; past that, a score is typed

_MADE_BY: dict[type[Event], type[Pad]] = {
    Feat: FeatPad,
    GameResult: ResultPad,
    HandResult: HandPad,
    LegResult: LegWinnerPad,
    MoveEntry: MovePad,
    MoveLog: LogPad,
    Penalty: PenaltyPad,
    Visit: VisitPad,
}


def quick_pad_for(rules: Rules) -> type[Pad]:
    """Returns the pad on which a game is scored without its moves or visits."""
    kind = QUICK[rules.scorekeeping.entry]
    return TurnPad if kind is PegPad and len(rules.peg_values) > MOST_PEG_KEYS else kind


def pad_to_fix(event: Event, rules: Rules, before: GameScore) -> type[Pad]:
    """Returns the pad on which an earlier entry can be corrected."""
    if isinstance(event, Peg):
        return quick_pad_for(rules)
    if isinstance(event, MoveEntry) and before.offer and before.offer.to_count:
        return LeftPad
    if isinstance(event, HandResult) and event.left:
        return PipsPad
    if isinstance(event, LegResult) and event.scores:
        return FinalPegsPad
    if isinstance(event, GameResult) and event.unplayed:
        return UnplayedPad
    return _MADE_BY[type(event)]
