"""Quick entry: the pegs and hands of a leg as a marker taps them in, without the moves.

The pips or tiles entered at the end of a hand are checked against what the set allows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from scoring.errors import EntryError, TieNeedsTiles
from scoring.game import Count, Holder, Settlement, TurnScores
from scoring.options import DOUBLE_BLANK, MISPLAY, OUT, SCORE, TIE
from scoring.pegboard import PegBoard, Undecided, holders_needed, settle_hand, tile_worth
from scoring.pips import Holding, can_be_held, possible_pips
from scoring.results import Ending, HandScore
from scoring.tally.events import HandResult, Peg
from scoring.tally.terms import Terms
from scoring.tiles import DOUBLE_BLANK_TILE, Tile, total_pips
from scoring.words import counted, dashed, listed


def blank_hand(terms: Terms) -> HandScore:
    """Returns the score of a hand in which nothing has happened yet."""
    sides = len(terms.sides)
    return HandScore("unfinished", None, None, (0,) * sides, (None,) * sides)


class QuickPlay:
    """The peg board and hands of a leg that is entered without its moves."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.board = PegBoard(terms.rules, terms.start.scores(len(terms.sides)))
        self.hands: list[HandScore] = []

    @property
    def in_a_hand(self) -> bool:
        return bool(self.hands) and self.hands[-1].ending == "unfinished"

    def peg(self, peg: Peg) -> str:
        """Enters one tile's or turn's score, and returns a sentence that says what it did."""
        name, before = self.terms.name(peg.side), self.board.scores[peg.side]
        self._check_peg(peg)
        worth = tile_worth(self.rules, peg.points, peg.out)
        self.board = self.board.peg(peg.side, worth, peg.down)
        score = self.board.scores[peg.side]
        self._open_hand()
        if score != before:
            self._add_points(Settlement(peg.side, worth))
            self._update_hand(pegs=(*self.hands[-1].pegs, (peg.side, worth)))
        out = peg.side if peg.out else None
        if self.board.finished:
            self._close_hand("target", self.board.winner, out, {})
        elif peg.out and holders_to_count(self.terms, out):
            self._update_hand(out=out, awaiting_count=True)
        elif peg.out:
            self._settle(out, {})
        who = f"{name} chipped out and" if peg.out else name
        if self.rules.definition.turn_scores:
            return f"{who} scored {worth}, now on {score}"
        if not worth:
            return f"{name} chipped out"
        if score == before and peg.down and self.board.is_barred_on_the_down(peg.side, worth):
            return f"{who} scored {worth} but cannot go out on the down: stays on {score}"
        if score == before:
            needs = self.rules.target - score
            return f"{who} scored {worth} but needs exactly {needs}: stays on {score}"
        return f"{who} pegged {worth}, now on {score}"

    def _check_peg(self, peg: Peg) -> None:
        values = self.rules.peg_values
        if turns := self.rules.definition.turn_scores:
            self._check_turn_score(turns, peg)
        elif not values:
            raise EntryError(f"Nothing is pegged during a hand of {self.rules.title.lower()}")
        elif peg.points not in values and not (peg.out and peg.points == 0):
            raise EntryError(f"One tile cannot score {peg.points}, only {listed(values, 'or')}")
        if self.hands and self.hands[-1].awaiting_count:
            raise EntryError("Count the pips left in the last hand before pegging again")

    def _check_turn_score(self, turns: TurnScores, peg: Peg) -> None:
        hand = self._open_hand()
        begun = hand.pegs or hand.moves
        if peg.out and not turns.last:
            raise EntryError(f"Nobody chips out in {self.rules.title}")
        if peg.points not in turns.first | turns.later:
            raise EntryError(f"One turn cannot score {peg.points}")
        if not begun and peg.points not in turns.first:
            raise EntryError(f"The first tile of a hand cannot score {peg.points}")
        if begun and peg.points not in (turns.last if peg.out else turns.later):
            raise EntryError(f"A {'last tile' if peg.out else 'turn'} cannot score {peg.points}")

    def hand(self, result: HandResult) -> str:
        """Enters the end of a hand, and returns a sentence that says who won it."""
        if not self.rules.deal_for(self.terms.players):
            raise EntryError(f"{self.rules.title} has no hands to count")
        counts = read_counts(self.terms, result, len(self.hands) + (not self.in_a_hand))
        if result.out is not None and not self.rules.counts_pips:
            return self.peg(Peg(result.leg, result.out, 0, out=True))
        hand = self._open_hand()
        same_ending = (hand.out, hand.misplayed_by) == (result.out, result.misplayed_by)
        if hand.awaiting_count and not same_ending:
            raise EntryError(f"This hand {self._how_it_ended(hand)}: count its pips first")
        settlement = self._settle(result.out, counts, result.misplayed_by)
        return self._hand_words(result, counts, settlement)

    def _how_it_ended(self, hand: HandScore) -> str:
        if hand.misplayed_by is not None:
            return f"was given away by {self.terms.name(hand.misplayed_by)}"
        return "was blocked" if hand.out is None else f"ended with {self.terms.name(hand.out)} out"

    def _hand_words(
        self, result: HandResult, counts: Mapping[Holder, Count], settlement: Settlement
    ) -> str:
        out = result.out
        if settlement.against:
            how = "blocked" if out is None else f"{self.terms.name(out)} chipped out"
            left = (
                f"{self.terms.name(s)} {n}" for s, n in enumerate(settlement.against) if s != out
            )
            return f"Round {len(self.hands)}, {how}: {', '.join(left)}"
        chalked = self.rules[SCORE] == "hands"
        scores = (
            f" ({dashed(self.board.scores)})" if chalked else f" and scored {settlement.points}"
        )
        if out is not None:
            return f"{self.terms.name(out)} chipped out, won the hand{scores}"
        if result.misplayed_by is not None and settlement.winner is not None:
            loser, winner = map(self.terms.name, (result.misplayed_by, settlement.winner))
            return f"{loser} played a wrong tile: {winner} won the hand{scores}"
        if not counts:
            return "The hand was blocked"
        pips = [count.pips for count in counts.values()]
        blocked = f"Blocked, {' against '.join(map(str, pips))}"
        if settlement.winner is None:
            again = self.rules[TIE] == "replay"
            return f"{blocked}: {'play the hand again' if again else 'nobody won the hand'}"
        return f"{blocked}: {self.terms.name(settlement.winner)} won the hand{scores}"

    def _settle(
        self, out: int | None, counts: Mapping[Holder, Count], misplayed_by: int | None = None
    ) -> Settlement:
        settlement = settle_hand(self.rules, len(self.terms.sides), out, counts, misplayed_by)
        if isinstance(settlement, Undecided):
            level = listed(self.terms.name(side) for side in settlement.sides)
            raise TieNeedsTiles(
                f"{level} are level on pips: give each side’s lightest tile", settlement.sides
            )
        self.board = self.board.settle(settlement, out)
        self._add_points(settlement)
        self._close_hand("blocked" if out is None else "out", settlement.winner, out, counts)
        if misplayed_by is not None:
            self._update_hand(ending="misplay", misplayed_by=misplayed_by)
        return settlement

    def _open_hand(self) -> HandScore:
        if not self.in_a_hand:
            self.hands.append(blank_hand(self.terms))
        return self.hands[-1]

    def _add_points(self, settlement: Settlement) -> None:
        self._update_hand(points=settlement.added_to(self.hands[-1].points))

    def _close_hand(
        self, ending: Ending, winner: int | None, out: int | None, counts: Mapping[Holder, Count]
    ) -> None:
        pips: dict[int, int] = {}
        if out is not None and (self.terms.players_a_side == 1 or self.rules[OUT] == "side"):
            pips[out] = 0
        for holder, count in counts.items():
            pips[holder.side] = pips.get(holder.side, 0) + count.pips
        left = tuple(pips.get(side) for side in range(len(self.terms.sides)))
        self._update_hand(
            ending=ending, winner=winner, out=out, pips_left=left, awaiting_count=False
        )

    def _update_hand(self, **changes: Any) -> None:
        self.hands[-1] = replace(self.hands[-1], **changes)


class HandEnding(NamedTuple):
    """How play stopped: side `out` chipped out, a side misplayed, or (neither) it was blocked."""

    out: int | None = None
    misplayed_by: int | None = None

    @property
    def name(self) -> str:
        """Its value on a form: "0" for side 0 out, "misplay-0" or "blocked"."""
        if self.misplayed_by is not None:
            return f"misplay-{self.misplayed_by}"
        return "blocked" if self.out is None else str(self.out)


def hand_endings(terms: Terms) -> dict[str, HandEnding]:
    """Returns every way that a hand of this game can end, by name."""
    sides = range(len(terms.sides))
    endings = [*map(HandEnding, sides), HandEnding()]
    if terms.rules[MISPLAY] == "loses-hand":
        endings += [HandEnding(misplayed_by=side) for side in sides]
    return {ending.name: ending for ending in endings}


def holders_to_count(
    terms: Terms, out: int | None, misplayed_by: int | None = None
) -> tuple[Holder, ...]:
    """Returns whose pips a `HandResult` that ends in this way must give, in order."""
    if out is not None:
        terms.name(out)
    if misplayed_by is not None:
        terms.name(misplayed_by)
        if terms.rules[MISPLAY] != "loses-hand":
            raise EntryError("A wrong tile does not lose the hand under these rules")
        if out is not None:
            raise EntryError("Nobody chips out of a hand that a wrong tile gave away")
    return holders_needed(terms.rules, len(terms.sides), out, misplayed_by)


def possible_counts(
    terms: Terms, out: int | None, misplayed_by: int | None = None
) -> dict[tuple[int, ...], set[int]]:
    """Returns the pips that each group of holders can have in all, for checks on a phone.

    A group is its places in `holders_to_count`. `read_counts` refuses any other total, and also
    counts that would need the same tile twice.
    """
    rules = terms.rules
    holders = holders_to_count(terms, out, misplayed_by)
    held = [_tiles_held(terms, holder, out, misplayed_by) for holder in holders]
    weights, places = list(map(rules.worth, rules.tiles)), range(len(held))
    apart = bool(rules[DOUBLE_BLANK])  # that tile can be named apart from the count
    heaviest = sum(sorted(weights, reverse=True)[: _most_left(terms, out)])
    possible = {}
    for group in (group for size in places for group in combinations(places, size + 1)):
        fewest, most = (sum(held[place][end] for place in group) for end in (0, 1))
        pips = possible_pips(fewest - apart, most, weights)
        possible[group] = {count for count in pips if count <= heaviest}
    return possible


def read_counts(terms: Terms, hand: HandResult, number: int) -> dict[Holder, Count]:
    """Returns each holder's count at the end of hand `number`, or raises EntryError."""
    rules = terms.rules
    holders = holders_to_count(terms, hand.out, hand.misplayed_by)
    if len(hand.left) != len(holders):
        wanted = counted(len(holders), "count") if holders else "no count"
        raise EntryError(f"This hand needs {wanted} of the pips left, not {len(hand.left)}")
    unnamed = set(rules.tiles)
    if rules.rounds:
        _take_engine(rules.engine(number), hand, unnamed)
    _check_double_blank(terms, hand, holders)
    counts: dict[Holder, Count] = {}
    claims: dict[Holder, Holding] = {}
    for holder, left in zip(holders, hand.left, strict=True):
        name = _name(terms, holder)
        fewest, most = _tiles_held(terms, holder, hand.out, hand.misplayed_by)
        if left is None:
            raise EntryError(f"Count the pips that {name} has left")
        if isinstance(left, int):
            blank = hand.double_blank == holder.side
            _take_tiles(terms, [DOUBLE_BLANK_TILE] * blank, unnamed)
            claims[holder] = Holding(left, fewest - blank, most - blank)
            _check_pips(terms, name, claims[holder])
            counts[holder] = Count(left, extra=blank * rules[DOUBLE_BLANK])
        else:
            _take_tiles(terms, left, unnamed)
            if not fewest <= len(left) <= most:
                limit = f"at least {fewest}" if len(left) < fewest else f"at most {most}"
                raise EntryError(f"{name} must have {limit} left, not {counted(len(left), 'tile')}")
            extra = rules[DOUBLE_BLANK] if DOUBLE_BLANK_TILE in left else 0
            lightest = min((tile.pips for tile in left), default=None)
            counts[holder] = Count(total_pips(left), lightest, extra)
    _check_together(terms, hand, counts, claims, unnamed)
    if hand.lightest_tiles is None:
        return counts
    return _with_lightest_tiles(terms, hand.lightest_tiles, counts, claims, unnamed)


def _take_engine(engine: Tile, hand: HandResult, unnamed: set[Tile]) -> None:
    named = [tile for left in hand.left if isinstance(left, tuple) for tile in left]
    if engine in named or (engine == DOUBLE_BLANK_TILE and hand.double_blank is not None):
        raise EntryError(f"Nobody can be left with the {engine}: this round starts from it")
    unnamed.remove(engine)


def _check_double_blank(terms: Terms, hand: HandResult, holders: Sequence[Holder]) -> None:
    if hand.double_blank is None:
        return
    name = terms.name(hand.double_blank)
    if DOUBLE_BLANK not in terms.rules:
        raise EntryError(f"The double blank counts nothing extra in {terms.rules.title}")
    if hand.double_blank == hand.out:
        raise EntryError(f"{name} is out, so cannot be left with the double blank")
    left = hand.left[holders.index(Holder(hand.double_blank))]
    if isinstance(left, tuple) and DOUBLE_BLANK_TILE not in left:
        raise EntryError(f"The double blank is not among {name}’s tiles")


def _name(terms: Terms, holder: Holder) -> str:
    side = terms.name(holder.side)
    return (
        side if holder.player is None else f"{side}’s {('first', 'second')[holder.player]} player"
    )


def _tiles_held(
    terms: Terms, holder: Holder, out: int | None, misplayed_by: int | None
) -> tuple[int, int]:
    """Returns the fewest and the most tiles that a holder can be left with."""
    players = terms.players_a_side if holder.player is None and holder.side != out else 1
    rules = terms.rules
    fewest = players - (holder.side == misplayed_by)  # the wrong tile may have been a last one
    return fewest, players * rules.deal_for(terms.players) + rules.draws_for(terms.players)


def _most_left(terms: Terms, out: int | None) -> int:
    """Returns the most tiles that can be left with all the players together."""
    deal = terms.rules.deal_for(terms.players)
    played = 1 if out is None else deal
    return terms.players * deal + terms.rules.draws_for(terms.players) - played


def _check_pips(terms: Terms, name: str, claim: Holding) -> None:
    weights = sorted(map(terms.rules.worth, terms.rules.tiles), reverse=True)
    if claim.pips > sum(weights):
        raise EntryError(f"{name} cannot hold {claim.pips}: the set has {sum(weights)} pips")
    heaviest = sum(weights[: claim.most])
    if claim.pips > heaviest:
        raise EntryError(
            f"{name} cannot hold {claim.pips}: the most on {counted(claim.most, 'tile')} "
            f"is {heaviest}"
        )
    if not can_be_held([claim], weights):
        raise EntryError(
            f"{name} cannot hold {claim.pips} with at least {counted(claim.fewest, 'tile')} left"
        )


def _take_tiles(terms: Terms, tiles: Sequence[Tile], unnamed: set[Tile]) -> None:
    for tile in tiles:
        if tile not in terms.rules.tiles:
            raise EntryError(f"There is no {tile} in this set")
        if tile not in unnamed:
            raise EntryError(f"The {tile} is counted twice")
        unnamed.remove(tile)


def _check_together(
    terms: Terms,
    hand: HandResult,
    counts: Mapping[Holder, Count],
    claims: Mapping[Holder, Holding],
    unnamed: set[Tile],
) -> None:
    rules, in_hands = terms.rules, _most_left(terms, hand.out)
    spare = in_hands - (len(rules.tiles) - len(unnamed) - bool(rules.rounds))  # less any engine
    if spare < sum(claim.fewest for claim in claims.values()):
        raise EntryError(f"That is too many tiles: at most {in_hands} can be left")
    pooled = Holding(sum(claim.pips for claim in claims.values()), 0, spare)
    weights = list(map(rules.worth, unnamed))
    if not (can_be_held([pooled], weights) and can_be_held(list(claims.values()), weights)):
        pips = listed(count.pips for count in counts.values())
        raise EntryError(f"The tiles of one set cannot leave {pips}: count again")


def _with_lightest_tiles(
    terms: Terms,
    lightest: Sequence[int | None],
    counts: Mapping[Holder, Count],
    claims: Mapping[Holder, Holding],
    unnamed: set[Tile],
) -> dict[Holder, Count]:
    terms.check_one_each(lightest)
    holdings = []
    for side, pips in enumerate(lightest):
        own = [claim for holder, claim in claims.items() if holder.side == side]
        named = (count.lightest_tile for holder, count in counts.items() if holder.side == side)
        seen = min((weight for weight in named if weight is not None), default=None)
        if pips is not None and seen is not None and (pips > seen or (pips < seen and not own)):
            raise EntryError(f"{terms.name(side)}’s lightest tile has {seen} pips, not {pips}")
        if own:
            total, fewest, most = (sum(claim[part] or 0 for claim in own) for part in range(3))
            holdings.append(Holding(total, fewest, most, None if pips == seen else pips))
    if not can_be_held(holdings, map(terms.rules.worth, unnamed)):
        raise EntryError("Those lightest tiles do not fit the pips that were counted")
    return {
        holder: count
        if lightest[holder.side] is None
        else count._replace(lightest_tile=lightest[holder.side])
        for holder, count in counts.items()
    }
