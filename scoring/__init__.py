"""The rules of dominoes and darts, in pure Python. See docs/scoring-library.md."""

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
from scoring.games import GAMES
from scoring.notation.reader import log_players, read_log
from scoring.notation.writer import write_log
from scoring.option import Option
from scoring.referee.leg import Leg
from scoring.referee.moves import Blocked, Draw, Holds, Knock, Left, Move, NewHand, PegBack, Play
from scoring.results import HandScore, LegScore, PlayedMove
from scoring.rules import Rules, presets
from scoring.settle import Holder
from scoring.tally.counts import holders_to_count
from scoring.tally.events import (
    Event,
    Feat,
    GameResult,
    HandResult,
    LegResult,
    MoveLog,
    Peg,
    Penalty,
)
from scoring.tally.game import GameScore, score_game
from scoring.tally.stated import game_result_from_legs, leg_result_from_scores
from scoring.tally.stored import event_from_data, event_to_data
from scoring.tally.terms import Terms
from scoring.tiles import Tile, full_set

__all__ = [
    "GAMES",
    "AmbiguousMoveError",
    "Blocked",
    "Draw",
    "EntryError",
    "Event",
    "Feat",
    "GameResult",
    "GameScore",
    "HandResult",
    "HandScore",
    "Holder",
    "Holds",
    "IllegalMoveError",
    "Knock",
    "Left",
    "Leg",
    "LegResult",
    "LegScore",
    "LogError",
    "Move",
    "MoveLog",
    "NewHand",
    "Option",
    "OptionError",
    "Peg",
    "PegBack",
    "Penalty",
    "Play",
    "PlayedMove",
    "Rules",
    "ScoringError",
    "Terms",
    "TieNeedsTiles",
    "Tile",
    "UnreadableError",
    "event_from_data",
    "event_to_data",
    "full_set",
    "game_result_from_legs",
    "holders_to_count",
    "leg_result_from_scores",
    "log_players",
    "presets",
    "read_log",
    "score_game",
    "write_log",
]
