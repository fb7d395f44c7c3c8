"""What holds for any legal play under any options."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from scoring import (
    GAMES,
    Blocked,
    Draw,
    Holds,
    Left,
    Leg,
    LegResult,
    LogError,
    MoveEntry,
    MoveLog,
    NewHand,
    OptionError,
    Rules,
    Start,
    Terms,
    read_log,
    replay,
    score_game,
    write_log,
)
from scoring.cli import score_sheet, verdict
from scoring.notation import write_action
from scoring.simulate import entered_events, random_hand, random_leg

PLAYERS = ("North", "East", "South", "West", "Fifth", "Sixth", "Seventh", "Eighth")
DOMINO_GAMES = [name for name in GAMES if Rules.of(name).tiles]
LINE_GAMES = [name for name in GAMES if Rules.of(name).scorekeeping.taps_moves]


def for_each(games, examples=12):
    """Runs a test on random legs of each game."""

    def decorate(test):
        @pytest.mark.parametrize("game", games)
        def run(game):
            for seed in range(examples):
                print(f"some_leg({game!r}, {seed})")  # the last one shown is the one that failed
                test(some_leg(game, seed), Random(seed))

        return run

    return decorate


@cache  # playing it takes longer than most checks do
def some_leg(game, seed):
    """Up to three hands, with random options and deals."""
    rng = Random(f"{game} {seed}")
    own = {option.key: option for option in GAMES[game].defaults}
    options = {key: rng.choice(list(own[key].choices)) for key in own if own[key].choices}
    numbers = {
        "set": [3, 4, 6, 6, 9] if "deal" in own else [3, 4, 5],
        "target": [2, 11, 61, 150],
        "reserve": [0, 2, 9],
        "rounds": [1, 2, 13],
        "double-blank": [0, 25, 50],
        "peg-back": [0, 8],
    }
    options |= {key: rng.choice(values) for key, values in numbers.items() if key in own}
    rules = Rules.of(game, options | ({"deal": 1} if "deal" in own else {}))
    players = rng.choice(rules.scorekeeping.players)
    if "deal" in own:
        most = (len(rules.tiles) - rules.definition.set_aside) // players
        rules = rules.with_options({"deal": rng.randint(1, min(12, most))})
    leg = Leg.start(rules, PLAYERS[:players], start=some_start(rules, players, rng))
    while not leg.finished and leg.hand.number < 3:
        leg = random_hand(leg, rng)
        if rules.options.get("misplay") == "loses-hand":
            leg = with_a_wrong_tile(leg, rng)
    return leg


def some_start(rules, players, rng):
    sides = range(rules.sides_for(players))
    first = None if rules.definition.opener_is_dealt else rng.choice([None, *sides])
    return Start(first, points=[rng.choice([0, 0, rules.largest_start // 2]) for _ in sides])


def with_a_wrong_tile(leg, rng):
    """The leg with its latest hand given away, at a random turn after the lead."""
    turns = [at for at in leg.history if at.hand.number == leg.hand.number and at.hand.played]
    wrong = [(at, play) for at in turns for seat in at.hand.due for play in at.hand.misplays(seat)]
    return Leg.play(*rng.choice(wrong)) if wrong else leg


def unplayed(leg):
    return Leg.start(leg.rules, leg.players, start=leg.hand.table.start)


def terms_of(leg):
    return Terms(
        leg.rules,
        leg.sides,
        len(leg.players) // len(leg.sides),
        names=leg.players,
        start=leg.hand.table.start,
    )


def results(hands):
    return [
        (hand.ending, hand.winner, hand.out, hand.points, [peg for peg in hand.pegs if peg[1] > 0])
        for hand in hands
    ]


def assert_scores_as(leg, events):
    (scored,) = score_game(terms_of(leg), events).legs
    assert (scored.scores, scored.finished, scored.winner) == (leg.scores, leg.finished, leg.winner)
    # An entered turn has its draws taken off already.
    parts = slice(4 if leg.rules.definition.goal.scores_fall else 5)
    assert [r[parts] for r in results(scored.hands)] == [r[parts] for r in results(leg.hands)]


def as_seen(leg, hidden):
    """The moves of someone who sees those players' tiles only when a hand is over."""
    for move, _, hand in leg.steps:
        if isinstance(move, Draw) and move.player in hidden:
            move = replace(move, tiles=())
        if not (isinstance(move, Holds) and move.player in hidden):
            yield move
        if hand.ending == "blocked":
            yield Blocked()
        if hand.ending in ("out", "blocked", "misplay"):
            for player, rack in zip(leg.players, hand.racks, strict=True):
                yield Left(player, sum(map(leg.rules.worth, rack.known)))
                yield Left(player, tuple(rack.known))


def tapped(leg):
    """The leg as entered on a phone, which takes nothing more once it is won."""
    seen, events = unplayed(leg), []
    for move in as_seen(leg, leg.players):
        if seen.finished:
            break
        seen = seen.play(move)
        if not isinstance(move, NewHand):
            seat = leg.players.index(getattr(move, "player", leg.players[0]))
            events.append(MoveEntry(1, seat, write_action(move)))
    return events


def laid_tiles(line):
    for laid in line:
        yield laid.tile
        for arm in laid.arms:
            assert laid.spinner
            assert arm[0].first == laid.first or arm[0].misplay
            yield from laid_tiles(arm)
    for one, other in pairwise(line):
        assert one.second == other.first or one.misplay or other.misplay


@for_each(DOMINO_GAMES)
def test_tiles_are_conserved(leg, rng):
    dealt = len(leg.players) * leg.hand.table.deal
    for step in leg.steps:
        hand = step.hand
        seen = [*hand.played, *hand.aside, *(tile for rack in hand.racks for tile in rack.known)]
        assert sorted([*seen, *hand.unseen]) == sorted(leg.rules.tiles)
        drawn = leg.rules.draws_for(len(leg.players)) - hand.draws_left
        held = sum(rack.size for rack in hand.racks)
        assert len(hand.played) + held == dealt + drawn or not dealt


@for_each([game for game in DOMINO_GAMES if game != "concentration"])
def test_a_hand_always_ends(leg, rng):
    # Each tile is drawn and played once at most, with no more than two rounds of knocks between.
    most = (2 + 4 * len(leg.players)) * len(leg.rules.tiles)
    assert all(hand.ending != "unfinished" and len(hand.moves) < most for hand in leg.hands)


@for_each(DOMINO_GAMES)
def test_a_written_log_reads_back_as_the_same_leg(leg, rng):
    again = read_log(write_log(leg))
    assert (again, again.hands, again.scores) == (leg, leg.hands, leg.scores)
    assert verdict(again)["scores"] == list(leg.scores)
    assert score_sheet(again).endswith(leg.outcome)


@for_each(DOMINO_GAMES)
def test_entering_results_scores_the_same_as_replaying_moves(leg, rng):
    assert_scores_as(leg, entered_events(terms_of(leg), leg, 1))
    assert_scores_as(leg, [MoveLog(1, write_log(leg), 0)])
    if leg.finished:
        assert_scores_as(leg, [MoveLog(1, write_log(leg), 0), LegResult(1, leg.winner, leg.scores)])


@for_each(LINE_GAMES)
def test_tapping_moves_scores_the_same_as_replaying_them(leg, rng):
    assert_scores_as(leg, tapped(leg))


@for_each(DOMINO_GAMES)
def test_hiding_tiles_until_the_end_changes_no_score(leg, rng):
    unseen = unplayed(leg)
    for move in as_seen(leg, rng.sample(leg.players, rng.randint(1, len(leg.players)))):
        unseen = unseen.play(move)
    assert (unseen.scores, results(unseen.hands)) == (leg.scores, results(leg.hands))


@for_each(DOMINO_GAMES, examples=8)
def test_each_legal_move_can_be_made_and_taken_back(leg, rng):
    for position in rng.choices(leg.history, k=4):
        hand, board = deepcopy(position.hand), position.board
        for move in position.legal_moves()[:30]:
            back = position.play(move).take_back()
            assert (back.hand, back.board) == (hand, board)


@for_each(DOMINO_GAMES, examples=10)
def test_a_run_of_moves_is_the_same_as_each_in_turn(leg, rng):
    # Each position is checked after the later ones were played, which must not have changed it.
    start, history = unplayed(leg), leg.history
    for made in rng.sample(range(1, len(history) + 1), 3):
        run, singly = start.play_all(leg.moves[:made]), history[made - 1]
        assert (run, run.hand, run.board) == (singly, singly.hand, singly.board)
        assert (run.points, run.steps) == (singly.points, singly.steps)
        assert run.take_back() == singly.take_back()
        assert run.play_all(leg.moves[made:]).hand == leg.hand


@for_each(DOMINO_GAMES, examples=10)
def test_asking_and_being_refused_change_nothing(leg, rng):
    position = rng.choice(leg.history)
    hand = deepcopy(position.hand)
    replay(position)
    position.legal_moves()
    for move in leg.moves:
        with suppress(LogError):
            position.play(move)
        with suppress(LogError):
            position.play_all([move, move])
    assert position.hand == hand


@for_each(DOMINO_GAMES)
def test_a_replay_follows_the_leg(leg, rng):
    for step, position in zip(replay(leg), leg.history, strict=True):
        assert (step.scores, bool(step.words)) == (position.scores, True)
        if leg.rules.scorekeeping.taps_moves:
            assert sorted(laid_tiles(step.picture)) == sorted(position.hand.played)


def offered_entries(offer):
    """Right moves, and then wrong ones, each with what it should peg."""
    right, wrong = {}, {}
    for turn in offer.turns:
        for entries, tiles in (right, turn.tiles), (wrong, turn.misplays):
            entries |= {(turn.seat, p.words): p.points for tile in tiles for p in tile.placings}
        right |= {(turn.seat, words): 0 for words in (turn.knock, turn.draw) if words}
        wrong |= {(turn.seat, turn.wrong_knock): 0} if turn.wrong_knock else {}
    if offer.blocked:
        wrong[offer.blocked.seat, offer.blocked.words] = 0
    return right, wrong


@for_each(LINE_GAMES, examples=5)
def test_the_offer_is_exactly_what_can_be_entered(leg, rng):
    terms, events = terms_of(leg), tapped(leg)
    stop = rng.randrange(len(events))
    events, following = events[:stop], events[stop]
    right, _ = offered_entries(score_game(terms, events).offer)
    if not following.words.startswith(("left", "blocked")) and "misplay" not in following.words:
        tile = following.words.split()[0]
        assert any(seat == following.seat and tile in words for seat, words in right)
    # From there, play on at random: misplays, false knocks and all.
    for _ in range(8):
        game = score_game(terms, events)
        if not game.offer or not game.offer.turns:
            break
        right, wrong = offered_entries(game.offer)
        record = game.records.get(1)
        for move in record.legal_moves() if record else ():
            assert (leg.players.index(move.player), write_action(move)) in right
        pool = rng.choice([right or wrong, right or wrong, wrong or right])
        (seat, words), points = rng.choice(list(pool.items()))
        events.append(MoveEntry(1, seat, words))
        after = score_game(terms, events)
        record = after.records[1]
        assert record.points == points
        assert read_log(write_log(record)) == record
        assert sorted(laid_tiles(replay(record)[-1].picture)) == sorted(record.hand.played)
        if after.offer and after.offer.take_back:
            back = score_game(terms, [*events, MoveEntry(1, seat, after.offer.take_back.words)])
            assert (back.records, back.offer.turns) == (game.records, game.offer.turns)


def test_a_random_leg_is_whole_and_follows_its_seed():
    first, second = (random_leg(Rules.of("block"), PLAYERS[:4], Random(1)) for _ in range(2))
    assert first == second
    assert first.scores[first.winner] >= 100


def test_a_leg_that_cannot_be_won_is_given_up():
    rules = Rules.of("fives-and-threes", {"deal": "1", "target": "1", "count": "pips"})
    with pytest.raises(OptionError, match="not won"):
        random_leg(rules.with_options({"chip-point": "no"}), PLAYERS[:2], Random(1))
