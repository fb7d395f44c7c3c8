"""The pips or tiles entered at the end of a hand, checked against what the set allows."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from scoring.errors import EntryError
from scoring.holdings import Holding, can_be_held, possible_pips
from scoring.options import DOUBLE_BLANK
from scoring.settle import Count, Holder, holders_needed
from scoring.tally.events import HandResult
from scoring.tally.terms import Terms
from scoring.tiles import DOUBLE_BLANK_TILE, Tile, total_pips
from scoring.words import counted, listed


def holders_to_count(terms: Terms, out: int | None) -> tuple[Holder, ...]:
    """Whose pips a `HandResult` must give, in order."""
    if out is not None:
        terms.name(out)
    return holders_needed(terms.rules, len(terms.sides), out)


def possible_counts(terms: Terms, out: int | None) -> dict[tuple[int, ...], set[int]]:
    """The pips that each group of holders can have in all, by their places in `holders_to_count`.

    `read_counts` refuses any other, and also counts that would need the same tile twice.
    """
    rules = terms.rules
    held = [_tiles_held(terms, holder, out) for holder in holders_to_count(terms, out)]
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
    """The counts at the end of the leg's hand `number`."""
    rules = terms.rules
    holders = holders_to_count(terms, hand.out)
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
        name, (fewest, most) = _name(terms, holder), _tiles_held(terms, holder, hand.out)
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
            counts[holder] = Count(total_pips(left), min(tile.pips for tile in left), extra)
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


def _tiles_held(terms: Terms, holder: Holder, out: int | None) -> tuple[int, int]:
    """The fewest and most tiles that a holder can be left with."""
    players = terms.players_a_side if holder.player is None and holder.side != out else 1
    rules = terms.rules
    return players, players * rules.deal_for(terms.players) + rules.draws_for(terms.players)


def _most_left(terms: Terms, out: int | None) -> int:
    """The most tiles that can be left in all the hands together."""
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
