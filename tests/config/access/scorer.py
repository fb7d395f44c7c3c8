from league.scorer.models import TableGame
from league.scorer.operations import start_game
from scoring import Rules, Terms
from tests.config.access import ANYONE, only

RULES = {
    **only(ANYONE, "score new-game game-rules table-game table-rules share-game play-again"),
    **only(ANYONE, "watch watch-rules watch-replay watch-move-log"),
}


def values(name, night):
    return {
        "secret": start_game(Terms(Rules.of("block"), ("A", "B")), [["A"], ["B"]], ""),
        "key": TableGame.objects.get().watch_key,
        "game": "block",
        "preset": "block-to-100",
        "leg": 1,
    }
