"""The rules of dominoes and darts, in pure Python. See docs/scoring-library.md."""

from scoring.chalkboard import Chalkboard, Chalked
from scoring.dartboard import checkout
from scoring.errors import (
    AmbiguousMoveError,
    EntryError,
    IllegalMoveError,
    LogError,
    OptionError,
    ScoringError,
    TieNeedsTiles,
    UnreadableError,
)
from scoring.game import Holder
from scoring.games import GAMES
from scoring.notation import log_players, read_log, write_log
from scoring.options import Option
from scoring.picture import Laid, Picture, Spread
from scoring.referee.leg import Leg
from scoring.referee.moves import (
    Blocked,
    Draw,
    Holds,
    Knock,
    Left,
    Move,
    NewHand,
    PegBack,
    Play,
    Resume,
    Turns,
)
from scoring.replays import ReplayStep, replay
from scoring.results import HandScore, LegScore, PlayedMove, Round, round_sheet
from scoring.rules import Rules, Scorekeeping, presets
from scoring.start import Start
from scoring.tally.events import (
    Event,
    Feat,
    GameResult,
    HandResult,
    LegResult,
    MoveEntry,
    MoveLog,
    Peg,
    Penalty,
    Visit,
    event_from_data,
    event_to_data,
)
from scoring.tally.game import GameScore, score_game
from scoring.tally.hands import holders_to_count
from scoring.tally.moves import FalseClaim, Offer, Placing, SeatMove, TileOffer, ToCount, Turn
from scoring.tally.reconcile import game_result_from_legs, leg_result_from_scores, unplayed_result
from scoring.tally.terms import Terms
from scoring.tiles import Tile, Triangle, full_set

__all__ = [
    "GAMES",
    "AmbiguousMoveError",
    "Blocked",
    "Chalkboard",
    "Chalked",
    "Draw",
    "EntryError",
    "Event",
    "FalseClaim",
    "Feat",
    "GameResult",
    "GameScore",
    "HandResult",
    "HandScore",
    "Holder",
    "Holds",
    "IllegalMoveError",
    "Knock",
    "Laid",
    "Left",
    "Leg",
    "LegResult",
    "LegScore",
    "LogError",
    "Move",
    "MoveEntry",
    "MoveLog",
    "NewHand",
    "Offer",
    "Option",
    "OptionError",
    "Peg",
    "PegBack",
    "Penalty",
    "Picture",
    "Placing",
    "Play",
    "PlayedMove",
    "ReplayStep",
    "Resume",
    "Round",
    "Rules",
    "Scorekeeping",
    "ScoringError",
    "SeatMove",
    "Spread",
    "Start",
    "Terms",
    "TieNeedsTiles",
    "Tile",
    "TileOffer",
    "ToCount",
    "Triangle",
    "Turn",
    "Turns",
    "UnreadableError",
    "Visit",
    "checkout",
    "event_from_data",
    "event_to_data",
    "full_set",
    "game_result_from_legs",
    "holders_to_count",
    "leg_result_from_scores",
    "log_players",
    "presets",
    "read_log",
    "replay",
    "round_sheet",
    "score_game",
    "unplayed_result",
    "write_log",
]
