from random import Random

from scoring import GAMES, Rules, read_log
from tests.scoring.fuzzing import check_log, seed_logs, spoiled


def test_the_seed_logs_cover_every_domino_game():
    games = {read_log(log.decode()).rules.game for log in seed_logs(Random(1))}
    assert games == {game for game in GAMES if Rules.of(game).tiles}


def test_the_target_passes_on_spoiled_logs():
    rng = Random(1)
    for log in seed_logs(rng):
        check_log(log)
        for _ in range(4):
            check_log(spoiled(spoiled(log, rng.random()), rng.random()))
            place = rng.randrange(len(log))
            check_log(log[:place] + rng.randbytes(2) + log[place + 1 :])
