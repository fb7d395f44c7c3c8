"""Replay the same hands here and in the `dominoes` package. docs/performance.md has the method.

pip install dominoes==6.1.0
python -m benchmarks.replay
"""

import argparse
import gc
import platform
from itertools import product
from random import Random
from statistics import median, quantiles
from time import process_time

import dominoes

from scoring import Holds, Knock, Leg, NewHand, Play, Rules, read_log, write_log

PLAYERS = ("North", "East", "South", "West")
# The package's only game: partners, seven tiles each, and the winners score every pip left.
RULES = Rules.of(
    "block", {"partners": "yes", "deal": "7", "score": "all", "lead": "any", "next-lead": "rotate"}
)
SERIES_TARGET = 200  # the package's default
BATCHES = 10
# Each side meets the same object for a tile in the deal and in the play, as when playing live.
TILES = {dominoes.Domino(*tile): tile for tile in RULES.tiles}


def new_game(deal, leader, board):
    """`Game.new`, with this deal in place of a shuffle."""
    hands = [dominoes.Hand(tiles) for tiles in deal]
    leads = tuple([(tile, True) for tile in deal[leader]])
    return dominoes.Game(board(), hands, [], leader, leads, leader, None)


def random_hand(leader, rng):
    """A hand that the package plays out: as it would replay it, as our moves, and its points."""
    tiles = rng.sample(list(TILES), len(TILES))
    deal = [tiles[seat::4] for seat in range(4)]
    game, plays = new_game(deal, leader, dominoes.Board), []
    moves = [NewHand()]
    for player, held in zip(PLAYERS, deal, strict=True):
        moves.append(Holds(player, tuple(TILES[tile] for tile in held)))
    while game.result is None:
        tile, left = play = rng.choice(game.valid_moves)
        seat, ends = game.turn, (game.board.left_end(), game.board.right_end()) if plays else ()
        has_choice = len(set(ends) & set(tile)) == 2
        moves.append(Play(PLAYERS[seat], TILES[tile], ends[not left] if has_choice else None))
        plays.append(play)
        game.make_move(*play)
        # The package passes for a player who cannot go. Our referee is told, and checks it.
        while game.result is None and (seat := (seat + 1) % 4) != game.turn:
            moves.append(Knock(PLAYERS[seat]))
    return (deal, leader, plays), moves, game.result.points


class Sample:
    """One leg, ready in each library's own objects and as text."""

    def __init__(self, rng, target, most_hands=None):
        self.rules = RULES.with_options({"target": str(target)})
        self.hands, self.moves, scores = [], [], [0, 0]
        while max(scores) < target and len(self.hands) != most_hands:
            hand, moves, points = random_hand(len(self.hands) % 4, rng)
            self.hands.append(hand)
            self.moves += moves
            scores[points < 0] += abs(points)
        self.text = write_log(replay_moves(self))


def replay_in_package(sample, board):
    scores, results = [0, 0], []
    for deal, leader, plays in sample.hands:
        game = new_game(deal, leader, board)
        for tile, left in plays:
            game.make_move(tile, left)
        scores[game.result.points < 0] += abs(game.result.points)
        results.append(game.result)
    return tuple(scores), results


def replay_moves(sample):
    return Leg.start(sample.rules, PLAYERS).play_all(sample.moves)


def replay_singly(sample):
    leg = Leg.start(sample.rules, PLAYERS)
    for move in sample.moves:
        leg = leg.play(move)
    return leg


def replay_text(sample):
    return read_log(sample.text)


THEIRS = {
    "dominoes, Board": lambda sample: replay_in_package(sample, dominoes.Board),
    "dominoes, SkinnyBoard": lambda sample: replay_in_package(sample, dominoes.SkinnyBoard),
}
OURS = {
    "Leg.play_all": replay_moves,
    "read_log": replay_text,
    "Leg.play, move by move": replay_singly,
    "read_log, then .history": lambda sample: replay_text(sample).history[-1],
}


def check_agreement(sample):
    for theirs in THEIRS.values():
        scores, results = theirs(sample)
        expected = [("out" if result.won else "blocked", result.points) for result in results]
        for ours in OURS.values():
            leg = ours(sample)
            assert leg.scores == scores
            assert [(h.ending, h.points[0] - h.points[1]) for h in leg.hands] == expected


def seconds(replay, samples):
    started = process_time()
    for sample in samples:
        replay(sample)
    return process_time() - started


def timed_in_turn(jobs, rounds, rng):
    """Each job's time in each round.

    Jobs take turns a few milliseconds at a time and in a shuffled order, so that all meet the
    same load on the machine.
    """
    gc.collect()
    gc.freeze()  # the collector stays on, but nobody pays for it to walk the samples
    times = {name: [0] * rounds for name in jobs}
    for number, batch in product(range(rounds), range(BATCHES)):
        for name in rng.sample(list(jobs), len(jobs)):
            replay, samples = jobs[name]
            times[name][number] += seconds(replay, samples[batch::BATCHES])
    return times


def compare(title, samples, rounds, rng):
    for sample in samples:
        check_agreement(sample)
    hands = sum(len(sample.hands) for sample in samples)
    jobs = {name: (replay, samples) for name, replay in (THEIRS | OURS).items()}
    times = timed_in_turn(jobs, rounds, rng)
    their_best = min((times[name] for name in THEIRS), key=median)
    print(f"\n{title}: {hands} hands, on which all agree")
    print(f"{'':24}{'µs a hand':>10}{'hands/s':>10}{'ratio':>8}  quartiles")
    for name, own in times.items():
        low, ratio, high = quantiles(best / t for best, t in zip(their_best, own, strict=True))
        each = median(own) / hands
        print(f"{name:24}{each * 1e6:10.1f}{1 / each:10.0f}{ratio:8.2f}  {low:.2f} to {high:.2f}")


def show_growth(rounds, rng):
    target = RULES.option("target").span[-1]
    logs = [Sample(rng, target, hands) for hands in (4, 16, 64, None)]
    jobs = {log: (replay_text, [log] * BATCHES) for log in logs}
    print(f"\nread_log against length\n{'hands':>8}{'lines':>8}{'ms':>8}{'µs a line':>11}")
    for log, times in timed_in_turn(jobs, rounds, rng).items():
        lines, each = log.text.count("\n"), median(times) / BATCHES
        print(f"{len(log.hands):8}{lines:8}{each * 1e3:8.2f}{each / lines * 1e6:11.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=11)
    asked = parser.parse_args()
    rng = Random(asked.seed)
    print(f"{platform.python_implementation()} {platform.python_version()}, CPU time")
    legs = [Sample(rng, SERIES_TARGET) for _ in range(100)]
    compare(f"Legs to {SERIES_TARGET}", legs, asked.rounds, rng)
    lone_hands = [Sample(rng, SERIES_TARGET, most_hands=1) for _ in range(500)]
    compare("A new leg for every hand", lone_hands, asked.rounds, rng)
    show_growth(asked.rounds, rng)


if __name__ == "__main__":
    main()
