"""The pads of the scoring screen: each is a form that makes one entry."""

from league.play.pads.base import Pad, RemovePad, UndoPad
from league.play.pads.hands import HandPad, PipsPad, TilesPad
from league.play.pads.logs import LogPad
from league.play.pads.pegs import PegPad, PenaltyPad
from league.play.pads.results import FeatPad, FinalPegsPad, LegWinnerPad, ResultPad
from scoring import Event, Feat, GameResult, HandResult, LegResult, MoveLog, Peg, Penalty

SHOWN: dict[str, type[Pad]] = {
    pad.name: pad
    for pad in (
        HandPad,
        PipsPad,
        TilesPad,
        PegPad,
        PenaltyPad,
        FeatPad,
        ResultPad,
        LegWinnerPad,
        FinalPegsPad,
        LogPad,
    )
}
ACCEPTED = SHOWN | {pad.name: pad for pad in (RemovePad, UndoPad)}

_MADE_BY: dict[type[Event], type[Pad]] = {
    Feat: FeatPad,
    GameResult: ResultPad,
    HandResult: HandPad,
    LegResult: LegWinnerPad,
    MoveLog: LogPad,
    Peg: PegPad,
    Penalty: PenaltyPad,
}


def pad_to_fix(event: Event) -> type[Pad]:
    if isinstance(event, LegResult) and event.scores:
        return FinalPegsPad
    return _MADE_BY[type(event)]
