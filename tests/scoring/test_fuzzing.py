from random import Random

from scoring import GAMES, Rules, read_log
from tests.scoring.fuzzing import check_log, seed_logs, spoiled


def test_a_spoiled_log_of_any_game_is_refused_with_a_line_or_reads_back():
    rng, games = Random(1), set()
    for log in seed_logs(rng, each=3):
        games.add(read_log(log.decode()).rules.game)
        check_log(log)
        for _ in range(4):
            check_log(spoiled(spoiled(log, rng.random()), rng.random()))
            place = rng.randrange(len(log))
            check_log(log[:place] + rng.randbytes(2) + log[place + 1 :])
    assert games == {game for game in GAMES if Rules.of(game).tiles}
