"""The games, by the name that a log's header gives them."""

from scoring.games.all_fives import ALL_FIVES
from scoring.games.block import BLOCK
from scoring.games.darts import DARTS
from scoring.games.draw import DRAW
from scoring.games.fives_and_threes import FIVES_AND_THREES

GAMES = {game.name: game for game in (BLOCK, DRAW, FIVES_AND_THREES, ALL_FIVES, DARTS)}
