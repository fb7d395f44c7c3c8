"""What holds for any legal play under any options."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import (
    GAMES,
    Blocked,
    Draw,
    Holds,
    Left,
    Leg,
    LogError,
    MoveLog,
    OptionError,
    Rules,
    Terms,
    read_log,
    score_game,
    write_log,
)
from scoring.simulate import entered_events, random_hand, random_leg

seeded = settings(derandomize=True, max_examples=120, deadline=None, database=None)
PLAYERS = ("North", "East", "South", "West")


@st.composite
def legs(draw):
    """Up to four hands of any line game, with its options and deals drawn from a seed."""
    rng = Random(draw(st.integers(0, 2**32)))
    game = rng.choice([game for game in GAMES.values() if game.deals])
    options = {o.key: rng.choice(list(o.choices)) for o in game.defaults if o.choices}
    players = 4 if options["partners"] == "yes" else rng.randint(2, 4)
    rules = Rules.of(game.name, {**options, "set": str(rng.choice([3, 4, 6, 6, 9]))})
    numbers = {
        "deal": rng.randint(1, min(9, len(rules.tiles) // players)),
        "target": rng.choice([2, 11, 61]),
        "reserve": rng.choice([0, 2, 9]),
    }
    own = {option.key for option in game.defaults}
    rules = rules.with_options({key: str(n) for key, n in numbers.items() if key in own})
    leg = Leg.start(rules, PLAYERS[:players])
    while not leg.finished and leg.hand.number < 4:
        leg = random_hand(leg, rng)
    return leg


def terms_of(leg):
    return Terms(leg.rules, leg.sides, len(leg.players) // len(leg.sides))


def results(hands):
    return [(hand.ending, hand.winner, hand.out, hand.points, hand.pegs) for hand in hands]


@seeded
@given(legs())
def test_tiles_are_conserved(leg):
    dealt = len(leg.players) * leg.hand.table.deal
    for step in leg.steps:
        hand = step.hand
        seen = [*hand.played, *(tile for rack in hand.racks for tile in rack.known)]
        drawn = leg.rules.draws_for(len(leg.players)) - hand.draws_left
        assert len(seen) == len(set(seen))
        assert set(seen) <= set(leg.rules.tiles)
        assert len(hand.played) + sum(rack.size for rack in hand.racks) == dealt + drawn


@seeded
@given(legs())
def test_a_written_log_reads_back_as_the_same_leg(leg):
    again = read_log(write_log(leg))
    assert (again, again.hands, again.scores) == (leg, leg.hands, leg.scores)


@seeded
@given(legs())
def test_entering_results_scores_the_same_as_replaying_moves(leg):
    terms = terms_of(leg)
    for events in entered_events(terms, leg, 1), [MoveLog(1, write_log(leg), 0)]:
        (scored,) = score_game(terms, events).legs
        assert (scored.scores, scored.finished) == (leg.scores, leg.finished)
        assert (scored.winner, results(scored.hands)) == (leg.winner, results(leg.hands))


@seeded
@given(legs(), st.sets(st.sampled_from(PLAYERS), min_size=1))
def test_hiding_tiles_until_the_end_changes_no_score(leg, hidden):
    unseen = Leg.start(leg.rules, leg.players)
    for move, _, hand in leg.steps:
        if isinstance(move, Draw) and move.player in hidden:
            move = replace(move, tiles=())
        if not (isinstance(move, Holds) and move.player in hidden):
            unseen = unseen.play(move)
        if hand.ending == "blocked":
            unseen = unseen.play(Blocked())
        for player, rack in zip(leg.players, hand.racks, strict=True) if hand.over else ():
            unseen = unseen.play(Left(player, rack.pips)).play(Left(player, tuple(rack.known)))
    assert (unseen.scores, results(unseen.hands)) == (leg.scores, results(leg.hands))


@seeded
@given(legs(), st.integers(0, 2**32))
def test_a_spoiled_log_raises_only_log_errors(leg, seed):
    rng, lines = Random(seed), write_log(leg).splitlines()
    words = [*" ".join(lines).split(), "misplay", "takes back", "left", "penalty", "blocked", "on"]
    place = rng.randrange(len(lines))
    kept = lines[place].split()[: rng.randint(0, 3)]
    lines[place] = " ".join(kept + rng.choices(words, k=rng.randint(0, 2)))
    with suppress(LogError):
        spoiled = read_log("\n".join(lines))
        assert read_log(write_log(spoiled)).hands == spoiled.hands


def test_a_random_leg_is_whole_and_follows_its_seed():
    first, second = (random_leg(Rules.of("block"), PLAYERS, Random(1)) for _ in range(2))
    assert first == second
    assert first.scores[first.winner] >= 100


def test_a_leg_that_cannot_be_won_is_given_up():
    rules = Rules.of("fives-and-threes", {"deal": "1", "target": "1", "count": "pips"})
    with pytest.raises(OptionError, match="not won"):
        random_leg(rules.with_options({"chip-point": "no"}), PLAYERS[:2], Random(1))
