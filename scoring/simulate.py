"""Random legal play at dominoes and darts, for the demo and for tests."""

from collections.abc import Iterator, Sequence
from random import Random

from scoring.chalkboard import Chalkboard
from scoring.dartboard import DOUBLES
from scoring.errors import OptionError
from scoring.game import Count, Holder
from scoring.games.darts import BUST
from scoring.options import OUT_ON_DOWN
from scoring.pegboard import Undecided, settle_hand
from scoring.referee.counts import count_of
from scoring.referee.hand import Hand
from scoring.referee.leg import Leg, Step, steps_by_hand
from scoring.referee.line import LineHand
from scoring.referee.moves import Draw, Holds, Move, NewHand, PegBack, Play
from scoring.rules import Rules
from scoring.start import LEVEL, Start
from scoring.tally.events import Event, HandResult, Peg, Penalty, Visit
from scoring.tally.hands import holders_to_count
from scoring.tally.legs import ChalkedPlay
from scoring.tally.terms import Terms

# Some rules can never finish, such as one tile each and an exact target that no lead can make.
MOST_HANDS = 2000


def random_leg(rules: Rules, players: Sequence[str], rng: Random, start: Start = LEVEL) -> Leg:
    """Returns a whole leg of random legal play, with every deal known."""
    leg = Leg.start(rules, players, start=start)
    for _ in range(MOST_HANDS):
        leg = random_hand(leg, rng)
        if leg.finished:
            return leg
    raise OptionError(f"A leg under these rules was not won in {MOST_HANDS} hands")


def random_hand(leg: Leg, rng: Random) -> Leg:
    """Returns `leg` with one more hand dealt and played out at random."""
    while True:
        leg = leg.play(NewHand())
        boneyard = rng.sample(sorted(leg.hand.unseen), len(leg.hand.unseen))
        for player in leg.players if leg.hand.table.deal else ():
            tiles = [boneyard.pop() for _ in range(leg.hand.table.deal)]
            leg = leg.play(Holds(player, tuple(sorted(tiles, reverse=True))))
        if leg.legal_moves():
            break
    while not leg.hand.over:
        moves: Sequence[Move] = leg.legal_plays() or leg.hand.other_moves()
        move = rng.choice(moves)
        leg = leg.play(Draw(move.player, (boneyard.pop(),)) if isinstance(move, Draw) else move)
    return leg


def random_visits(terms: Terms, number: int, rng: Random) -> list[Visit]:
    """Returns leg `number` of a darts game, thrown to a pub standard."""
    board = ChalkedPlay(terms, number).chalkboard
    skills = [rng.uniform(0.7, 1.4) for _ in terms.sides]
    side = board.to_throw[(number - 1) % len(board.to_throw)]
    visits: list[Visit] = []
    while board.winner is None:
        thrown = random_visit(board, side, skills[side], rng)
        visits.append(Visit(number, side, *thrown))
        board = board.throw(side, *thrown)
        side = (side + 1) % len(terms.sides)
    return visits


def entered_events(terms: Terms, leg: Leg, number: int) -> list[Event]:
    """Returns the quick entries that record `leg` as leg `number`. Its first player is side 0."""
    return [
        event for steps in steps_by_hand(leg.steps) for event in _hand_events(terms, steps, number)
    ]


def _hand_events(terms: Terms, steps: Sequence[Step], number: int) -> Iterator[Event]:
    hand = steps[-1].hand
    yield from (_turns if terms.rules.definition.turn_scores else _pegs)(steps, number)
    if hand.settlement is None or hand.ending == "target":
        return
    holders = holders_to_count(terms, hand.out, hand.misplayed_by)
    closed_by_peg = terms.rules.pegs_in_play and hand.out is not None and not holders
    if not closed_by_peg:
        yield _hand_result(terms, hand, number, holders)


def _pegs(steps: Sequence[Step], number: int) -> Iterator[Event]:
    for step in steps:
        move, hand, rules = step.move, step.hand, step.hand.table.rules
        if isinstance(move, PegBack):
            yield Penalty(number, step.side, move.points)
        elif isinstance(move, Play) and isinstance(hand, LineHand) and rules.pegs_in_play:
            points, out = rules.score_ends(hand.layout.total), hand.out is not None
            if points or out:
                down = len(hand.played) == 1 and not rules[OUT_ON_DOWN]
                yield Peg(number, step.side, points, out, down)


def _turns(steps: Sequence[Step], number: int) -> Iterator[Event]:
    """Yields a `Peg` for each turn, with the cost of its draws taken off."""
    points = 0
    for step in steps:
        if isinstance(step.move, PegBack):
            yield Penalty(number, step.side, step.move.points)
            continue
        points += step.points
        if step.hand.over or not isinstance(step.move, Draw):
            out = isinstance(step.move, Play) and step.hand.out is not None
            if points or out:
                yield Peg(number, step.side, points, out)
            points = 0


def _hand_result(terms: Terms, hand: Hand, number: int, holders: Sequence[Holder]) -> HandResult:
    counts = [count_of(hand, holder) for holder in holders]
    blank = next((h.side for h, count in zip(holders, counts, strict=True) if count.extra), None)
    left = tuple(count.pips for count in counts)
    result = HandResult(number, hand.out, left, None, blank, hand.misplayed_by)
    pips_only = {holder: Count(count.pips) for holder, count in zip(holders, counts, strict=True)}
    tie = settle_hand(terms.rules, len(terms.sides), hand.out, pips_only, hand.misplayed_by)
    if not isinstance(tie, Undecided):
        return result
    lightest = tuple(
        count_of(hand, Holder(side)).lightest_tile if side in tie.sides else None
        for side in range(len(terms.sides))
    )
    return HandResult(number, hand.out, result.left, lightest)


_TWENTY_AND_NEIGHBOURS = (20, 20, 20, 20, 20, 1, 1, 5, 5, 12, 18)
_TREBLE, _DOUBLE, _SINGLE = 0.09, 0.15, 0.7  # how often an average player hits each


def random_visit(
    board: Chalkboard, side: int, skill: float, rng: Random
) -> tuple[int, int | None, bool]:
    """Returns a pub player's visit: its score, the darts used if it won, and whether it bust."""
    score, left = 0, board.left[side]
    for dart in (1, 2, 3):
        if board.needs_double_in(side) and not score:
            doubles = (40, 32) if left > 41 else (2,)  # a handicap may leave very little
            score = rng.choice(doubles) if rng.random() < _DOUBLE * skill else 0
            continue
        hit, is_double = _random_dart(left - score, skill, rng)
        score += hit
        if score == left and is_double:
            return score, dart, False
        if left - score <= 1:
            return score if board.rules[BUST] else score - hit, None, True
    return score, None, False


def _random_dart(left: int, skill: float, rng: Random) -> tuple[int, bool]:
    if left <= 40 and left in DOUBLES:
        if rng.random() < _DOUBLE * skill:
            return left, True
        return rng.choice((0, 0, left // 2, left // 2, rng.randint(1, 20))), False
    if left <= 60:
        single = next(left - rest for rest in (40, 32, 16, 8, 4, 2) if 0 < left - rest <= 20)
        return single if rng.random() < _SINGLE else rng.randint(1, 20), False
    return rng.choice(_TWENTY_AND_NEIGHBOURS) * (3 if rng.random() < _TREBLE * skill else 1), False
