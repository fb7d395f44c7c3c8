"""Games of two sides under random house rules, entered at random at every depth but moves."""

from dataclasses import replace

from scoring import (
    EntryError,
    GameResult,
    HandResult,
    LegResult,
    Peg,
    Penalty,
    Rules,
    Start,
    Terms,
    Visit,
    holders_to_count,
    score_game,
    unplayed_result,
)
from scoring.start import LATER_LEGS
from scoring.tally.hands import HandEnding, hand_endings

COUNTED = {
    "score": ["opponents", "excess", "all", "hands"],
    "lightest": ["side", "player"],
    "tie": ["draw", "replay", "drawn-leg", "lightest-tile"],
    "target": ["5", "40", "100"],
}
HOUSE_RULES = {
    "block": COUNTED | {"misplay": ["stands", "loses-hand"]},
    "draw": COUNTED | {"misplay": ["stands", "loses-hand"]},
    "all-fives": COUNTED,
    "fives-and-threes": {
        "finish": ["exact", "reach"],
        "chip-point": ["yes", "no"],
        "count": ["pub", "pips"],
        "out": ["player", "side"],
        "out-on-down": ["yes", "no"],
        "peg-back-short": ["zero", "opponent"],
        "target": ["15", "31", "61"],
    },
    "darts": {"start": ["101", "301"], "bust": ["yes", "no"]},
}


def random_game(rng):
    """Terms, and events that the rules accept."""
    game = rng.choice(list(HOUSE_RULES))
    rules = Rules.of(game, {key: rng.choice(values) for key, values in HOUSE_RULES[game].items()})
    terms = Terms(rules, ("A", "B"), rng.choice([1, 2]), rng.choice([1, 2, 3]), rng.random() < 0.2)
    if rng.random() < 0.5:
        points = [rng.choice([0, rules.largest_start // 2]) for _ in terms.sides]
        legs = rng.sample([0, rng.randint(0, terms.largest_leg_start)], 2)
        start = Start(rng.choice([None, 0, 1]), rng.choice(list(LATER_LEGS)), points, legs)
        terms = replace(terms, start=start)
    events, leg = [], 1
    for _ in range(rng.randint(1, 45)):
        event = _random_event(rng, terms, leg)
        try:
            leg = score_game(terms, [*events, event]).open_leg or leg
        except EntryError:
            continue
        events.append(event)
    return terms, events


def _random_event(rng, terms, leg):
    side, rules, luck = rng.randrange(2), terms.rules, rng.random()
    if luck < 0.03:
        return rng.choice([GameResult(side), unplayed_result(terms, rng.choice([0, 1, None]))])
    if luck < 0.06:
        return LegResult(rng.randint(1, leg), side)
    if not rules.tiles:
        return Visit(
            leg, side, rng.choice([0, 1, 20, 21, 40, 41, 60, 80, 100, 180]), bust=luck > 0.95
        )
    if luck < 0.1:
        return Penalty(leg, side, rng.randint(1, 10))
    if rules.peg_values and luck < 0.75:
        points = rng.choice([0, *rules.peg_values[:6]])
        return Peg(leg, side, points, out=rng.random() < 0.2, down=rng.random() < 0.3)
    ending = rng.choice([HandEnding(), *hand_endings(terms).values()])
    out, holders = ending.out, holders_to_count(terms, *ending)
    hand = HandResult(leg, out, misplayed_by=ending.misplayed_by)
    tiles = rng.sample(rules.tiles, 8)
    if luck > 0.92:
        return replace(hand, left=tuple(tuple(tiles[n::4]) for n in range(len(holders))))
    lightest = (rng.randint(0, 3), rng.randint(0, 3)) if out is None and luck > 0.8 else None
    return replace(
        hand, left=tuple(rng.choice([7, 8, 13]) for _ in holders), lightest_tiles=lightest
    )
