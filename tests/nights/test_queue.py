"""The board queue's rules, over whole nights in which ties end in any order."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from league.nights.queue import HELD, NEXT, Turn, calls, chalkers


def knockout(size):
    """Gives the ties whose sides are known, given each finished tie's loser.

    Place 1 is the final, and place n is fed by 2n and 2n + 1. The players start from `size` on.
    """
    reached, made = {size + player: player for player in range(size)}, {}

    def ties(lost):
        for place, sides in list(made.items()):
            if sides in lost:
                [reached[place]] = made.pop(place) - {lost[sides]}
        for place in [n // 2 for n in reached if n % 2 == 0 and n + 1 in reached]:
            made[place] = frozenset((reached.pop(2 * place), reached.pop(2 * place + 1)))
        return [(-place.bit_length(), sides) for place, sides in made.items()]

    return ties


def groups_of_five(size):
    groups = [range(at, min(at + 5, size)) for at in range(0, size, 5)]
    pairs = [(0, pair) for group in groups for pair in combinations(group, 2)]
    return lambda lost: pairs


def run_a_night(ties, board_count, rng):
    """Checks every call against the rules, and gives how many ties were played."""
    boards, turns, lost = range(1, board_count + 1), {}, {}
    on, last_loser, just_off = {}, {}, frozenset()
    while True:
        for number, sides in ties(lost):
            if (players := frozenset(sides)) not in turns:
                turns[players] = Turn(len(turns), players, (number,))
        by_key = {turn.tie: players for players, turn in turns.items()}
        free = [board for board in boards if board not in on]
        called = calls(list(turns.values()), boards)
        assert sorted(called.values()) == free[: len(called)], "the first free boards"
        for key, board in called.items():
            players = by_key[key]
            assert turns[players].board is None, "a tie is called once"
            turns[players], on[board] = replace(turns[players], board=board), players
        playing = [player for players in on.values() for player in players]
        assert len(playing) == len(set(playing)), "nobody is on two boards"
        could_go = [p for p, turn in turns.items() if turn.board is None and p.isdisjoint(playing)]
        assert not could_go or len(on) == board_count, "no board is idle while a tie could go"
        if any(by_key[key] & just_off for key in called):
            assert all(players & just_off for players in could_go), "nobody goes straight back on"

        named = {board: set(turn.losers) for board, turn in chalkers(turns.values()).items()}
        due = {b: {loser} for b, loser in last_loser.items() if loser not in playing}
        assert named == due, "the last loser there chalks, unless playing"
        if not on:
            return len(lost)
        board = rng.choice(sorted(on))
        just_off = on.pop(board)
        lost[just_off] = loser = rng.choice(sorted(just_off))
        last_loser = {b: each for b, each in last_loser.items() if each != loser} | {board: loser}
        turns[just_off] = replace(turns[just_off], finished=len(lost), losers=frozenset([loser]))


def test_a_knockout_of_any_size_is_played_to_its_end_by_the_rules():
    rng = Random(19)
    for size in range(2, 129):
        assert run_a_night(knockout(size), rng.randint(1, 8), rng) == size - 1


@pytest.mark.parametrize("size", [2, 3, 5, 12, 23, 64])
def test_groups_in_which_players_have_several_ties_waiting_keep_the_rules(size):
    rng, ties = Random(size), groups_of_five(size)
    for boards in (1, 3, 6):
        assert run_a_night(ties, boards, rng) == len(ties({}))


def test_the_organisers_wish_comes_first_but_never_puts_a_player_on_two_boards():
    def turn(tie, *players, **more):
        return Turn(tie, frozenset(players), **more)

    turns = [
        turn(1, 1, 2, board=1, finished=1),
        turn(2, 3, 4, wish=HELD),
        turn(3, 5, 6),
        turn(4, 1, 7, wish=NEXT),
        turn(5, 7, 8, wish=NEXT),
        turn(6, 4, 3, after=2),
    ]
    assert calls(turns, [1, 3, 4, 5]) == {5: 1, 3: 3}
    assert calls(turns[:4], [2]) == {4: 2}
