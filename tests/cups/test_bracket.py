from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.cups import bracket
from league.cups.bracket import Awaited, Through

quick = settings(max_examples=40, derandomize=True, deadline=None)


@st.composite
def cups(draw):
    """Entrants named 1 to n, with a fixed bracket or a fresh draw each round."""
    size, fresh = draw(st.integers(2, 70)), draw(st.booleans())
    draws, left = [draw(st.permutations(range(size)))], 1
    while left * 2 < size:
        left *= 2
    while left > 1:
        draws.append(draw(st.permutations(range(left))) if fresh else list(range(left)))
        left //= 2
    return {key: key + 1 for key in range(size)}, draws


def higher_wins(_, home, away):
    return Through.HOME if home > away else Through.AWAY


def played(rounds):
    return [tie for pairings in rounds for tie in pairings if tie.sides]


@quick
@given(cups())
def test_everyone_but_the_strongest_is_knocked_out_once(cup):
    entrants, draws = cup
    rounds = bracket.play_out(entrants, draws, higher_wins)
    assert len(rounds) == bracket.rounds_for(len(entrants))
    assert [final.winner for final in rounds[-1]] == [len(entrants)]
    assert sorted(tie.loser for tie in played(rounds)) == list(range(1, len(entrants)))
    assert [tie.number for tie in played(rounds)] == list(range(1, len(entrants)))


@quick
@given(cups())
def test_byes_are_in_the_first_round_only_and_shared_between_its_halves(cup):
    entrants, draws = cup
    first, *later = bracket.play_out(entrants, draws, higher_wins)
    assert all(tie.sides for pairings in later for tie in pairings)
    seen = Counter(side for tie in first for side in (tie.home, tie.away) if side)
    assert seen == Counter(entrants.values())
    byes, half = [tie.number is None for tie in first], len(first) // 2
    assert sum(byes) == bracket.byes_for(len(entrants))
    assert abs(sum(byes[:half]) - sum(byes[half:])) <= 1


@quick
@given(cups(), st.data())
def test_a_corrected_result_changes_only_that_winners_path(cup, data):
    entrants, draws = cup
    before = played(bracket.play_out(entrants, draws, lambda *_: Through.HOME))
    wrong = data.draw(st.sampled_from(before))

    def corrected(_, *sides):
        return Through.AWAY if sides == wrong.sides else Through.HOME

    for old, new in zip(before, played(bracket.play_out(entrants, draws, corrected)), strict=True):
        swap = {wrong.home: wrong.away} if old.number > wrong.number else {}
        assert new.sides == tuple(swap.get(side, side) for side in old.sides)


@quick
@given(cups(), st.randoms(use_true_random=False))
def test_nobody_plays_on_without_winning_whatever_the_no_shows(cup, rng):
    said = {}

    def anything(_, *sides):
        return said.setdefault(sides, rng.choice([*Through, Through.HOME, Through.AWAY, None]))

    stopped = set()
    for tie in played(bracket.play_out(*cup, anything)):
        assert not stopped & set(tie.sides)
        goes_on = {Through.HOME: tie.home, Through.AWAY: tie.away}.get(said[tie.sides])
        stopped |= set(tie.sides) - {goes_on}


@quick
@given(cups(), st.integers(0, 2))
def test_a_plate_has_as_many_places_as_those_rounds_have_losers(cup, early):
    losers = bracket.losers(bracket.play_out(*cup, higher_wins)[:early])
    assert list(losers) == list(range(1, bracket.ties_in(len(cup[0]), early) + 1))
    assert len(set(losers.values())) == len(losers)


def test_the_first_out_of_the_hat_play_and_the_last_have_byes():
    assert bracket.pair_off("ABCDEF") == [("A", "B"), ("E",), ("C", "D"), ("F",)]


def test_a_double_no_show_gives_the_next_opponent_a_free_pass():
    results = {("A", "B"): Through.NEITHER, ("C", "D"): Through.AWAY}
    _, [final] = bracket.play_out(
        dict(enumerate("ABCD")), [range(4), range(2)], lambda _, *sides: results[sides]
    )
    assert (final.sides, final.winner, final.loser) == (None, "D", None)


def test_an_undrawn_round_names_nobody():
    _, second, _ = bracket.play_out(
        {key: key + 1 for key in range(8)}, [range(8), None, range(2)], higher_wins
    )
    assert [(tie.home, tie.away) for tie in second] == [(Awaited(), Awaited())] * 2


@pytest.mark.parametrize(
    ("entrants", "names"),
    [
        (2, "Final"),
        (3, "Round 1, Final"),
        (8, "Quarter-finals, Semi-finals, Final"),
        (17, "Round 1, Round 2, Quarter-finals, Semi-finals, Final"),
    ],
)
def test_the_last_three_rounds_have_their_own_names_unless_they_have_byes(entrants, names):
    names = names.split(", ")
    assert [bracket.round_name(n, entrants) for n in range(1, len(names) + 1)] == names


@pytest.mark.parametrize("size", [3, 5, 6, 7, 11, 13])
def test_a_late_entry_changes_only_the_bye_that_it_takes(size):
    drawn = list(range(size))
    before = bracket.pair_off(drawn)
    for (opponent,) in (pairing for pairing in before if len(pairing) == 1):
        redrawn, moved = bracket.with_late_entry(drawn, opponent, "late")
        after = bracket.pair_off(redrawn)
        assert [after[position] for position in moved] == [
            (opponent, "late") if pairing == (opponent,) else pairing for pairing in before
        ]


@pytest.mark.parametrize("groups", range(2, 9))
@pytest.mark.parametrize("qualifiers", [1, 2, 3])
def test_after_groups_the_best_have_the_byes_and_nobody_meets_their_own_group(groups, qualifiers):
    lines = bracket.pair_off(bracket.seeded(groups, qualifiers))
    assert sorted(key for line in lines for key in line) == list(range(groups * qualifiers))
    assert all(line[0] % groups != line[1] % groups for line in lines if len(line) == 2)
    byes = sorted(line[0] for line in lines if len(line) == 1)
    assert byes == list(range(len(byes)))


def test_team_mates_meet_in_the_first_round_only_as_often_as_they_must():
    rng = Random(7)
    for size in [*range(2, 40), 64, 128]:
        teams = {n: {rng.choice("AAAABC"[rng.randrange(2) * 3 :])} for n in range(size)}
        lines = bracket.pair_off(bracket.keep_apart(list(teams), teams))
        assert sorted(name for line in lines for name in line) == list(teams)
        met = sum(teams[line[0]] == teams[line[1]] for line in lines if len(line) == 2)
        # Each line can take one of the biggest team without a clash.
        biggest = max(Counter(min(team) for team in teams.values()).values())
        assert met == min(max(biggest - len(lines), 0), size - len(lines))
