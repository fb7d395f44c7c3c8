"""Every game, by the name that a move log's header and a stored game give it."""

from scoring.games.all_fives import ALL_FIVES
from scoring.games.block import BLOCK, DRAW
from scoring.games.chicken_foot import CHICKEN_FOOT
from scoring.games.concentration import CONCENTRATION
from scoring.games.darts import DARTS
from scoring.games.fives_and_threes import FIVES_AND_THREES
from scoring.games.mexican_train import MEXICAN_TRAIN
from scoring.games.other import OTHER
from scoring.games.triominoes import TRIOMINOES

GAMES = {
    game.name: game
    for game in (
        BLOCK,
        DRAW,
        FIVES_AND_THREES,
        ALL_FIVES,
        MEXICAN_TRAIN,
        CHICKEN_FOOT,
        CONCENTRATION,
        TRIOMINOES,
        DARTS,
        OTHER,
    )
}
