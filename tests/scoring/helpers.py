"""Short ways to write a log or a game in a test."""

import pytest
from hypothesis import settings

from scoring import EntryError, LogError, MoveEntry, Rules, Terms, Tile, read_log, score_game
from scoring.start import LEVEL

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
SIDES = ("Lion", "Crown")
FOUR = "N, E, S, W"


def log(game, moves, players="N, S", **options):
    """Moves are split at semicolons. The first is on line 3, plus one for each option."""
    header = [f"game: {game}", f"players: {players}"]
    header += [f"{key}: {value}" for key, value in keyed(options).items()]
    return "\n".join(header + [move.strip() for move in moves.split(";")]) + "\n"


def keyed(options):
    return {key.replace("_", "-"): str(value) for key, value in options.items()}


def referee(game, moves, players="N, S", **options):
    return read_log(log(game, moves, players, **options))


def fault(game, moves, players="N, S", **options):
    """The error in a log whose last move is the wrong one."""
    text = log(game, moves, players, **options)
    with pytest.raises(LogError) as caught:
        read_log(text)
    assert caught.value.line == text.count("\n")
    return caught.value


def terms(game, players_a_side=1, legs=1, all_legs=False, sides=SIDES, start_with=LEVEL, **options):
    return Terms(
        Rules.of(game, keyed(options)), sides, players_a_side, legs, all_legs, start=start_with
    )


def taps(text):
    """Moves tapped in leg 1, each after its seat, such as "0 6-6; 1 knock"."""
    return [MoveEntry(1, int(move.strip()[0]), move.strip()[2:]) for move in text.split(";")]


def refusal(game_terms, *events):
    """The message for events of which the last is the wrong one."""
    with pytest.raises(EntryError) as caught:
        score_game(game_terms, events)
    assert caught.value.index == len(events) - 1
    return str(caught.value)


def tiles(text):
    return tuple(Tile.parse(tile) for tile in text.split())
