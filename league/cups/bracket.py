"""A knockout, worked out from its draws and results. Plain values: it knows no database.

A round's draw is the order in which its names came out of the hat. After the first round those
names are positions in the round before ("the winner of the third pairing"), so a corrected
result puts the right side in the same place, with no new draw.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from typing import Generic, TypeAlias, TypeVar

E = TypeVar("E")

LAST_ROUNDS = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}
# The rounds before the final that can have a length of their own, by their number of pairings.
ROUND_SIZES = {16: "last 32", 8: "last 16", 4: "quarter-finals", 2: "semi-finals"}


class Through(Enum):
    HOME = auto()
    AWAY = auto()
    NEITHER = auto()


@dataclass(frozen=True)
class Awaited:
    """A place for the winner or loser of a numbered tie, or for a place in a group.

    With neither, it awaits a draw.
    """

    tie: int | None = None
    loser: bool = False
    group: int | None = None
    place: int = 0


Place: TypeAlias = E | Awaited | None  # None: nobody is coming
Results: TypeAlias = Callable[[int, E, E], Through | None]  # by round number, home and away


@dataclass(frozen=True)
class Pairing(Generic[E]):
    number: int | None  # None for a bye
    home: Place[E]
    away: Place[E]
    winner: Place[E]
    loser: Place[E]

    @property
    def sides(self) -> tuple[E, E] | None:
        """Once there are two to play each other."""
        home, away = self.home, self.away
        if home is None or away is None or isinstance(home, Awaited) or isinstance(away, Awaited):
            return None
        return home, away


def rounds_for(entrants: int) -> int:
    return (entrants - 1).bit_length()


def byes_for(entrants: int) -> int:
    """As many as leave a power of two for the second round."""
    return (1 << rounds_for(entrants)) - entrants


def ties_in(entrants: int, rounds: int) -> int:
    """How many ties the first few rounds have, which is how many sides they knock out."""
    return entrants - (1 << max(rounds_for(entrants) - rounds, 0)) if rounds else 0


def round_name(number: int, entrants: int) -> str:
    pairings = 1 << (rounds_for(entrants) - number)
    has_byes = number == 1 and byes_for(entrants)
    return LAST_ROUNDS[pairings] if pairings in LAST_ROUNDS and not has_byes else f"Round {number}"


def pair_off(drawn: Sequence[E]) -> list[tuple[E, ...]]:
    """First plays second, and so on. The last out have the byes, spread down the bracket."""
    byes = byes_for(len(drawn))
    ties = (len(drawn) - byes) // 2
    playing, resting = iter(drawn[: 2 * ties]), iter(drawn[2 * ties :])
    return [
        (next(playing), next(playing)) if line * ties % (ties + byes) < ties else (next(resting),)
        for line in range(ties + byes)
    ]


def with_late_entry(drawn: Sequence[E], opponent: E, late: E) -> tuple[list[E], list[int]]:
    """The draw with `opponent`'s bye made a tie, and the new position of each old pairing."""
    playing = len(drawn) - byes_for(len(drawn))
    resting = [name for name in drawn[playing:] if name != opponent]
    redrawn = [*drawn[:playing], opponent, late, *resting]
    heads = [pairing[0] for pairing in pair_off(redrawn)]
    return redrawn, [heads.index(pairing[0]) for pairing in pair_off(drawn)]


def keep_apart(drawn: Sequence[E], teams: Mapping[E, Set[Hashable]]) -> list[E]:
    """The draw, with names changed over until as few team-mates as can be meet in round one."""
    order = list(drawn)
    playing = len(order) - byes_for(len(order))

    def clashes(*positions: int) -> int:
        ties = {position - position % 2 for position in positions if position < playing}
        return sum(bool(teams[order[home]] & teams[order[home + 1]]) for home in ties)

    for ours in range(playing):
        for theirs in range(len(order)) if clashes(ours) else ():
            before = clashes(ours, theirs)
            order[ours], order[theirs] = order[theirs], order[ours]
            if clashes(ours, theirs) < before:
                break
            order[ours], order[theirs] = order[theirs], order[ours]
    return order


def seeded(groups: int, qualifiers: int) -> list[int]:
    """The draw for a knockout after groups. Its keys are `place * groups + group`, from 0.

    The best placed have the byes, and then the highest left plays the lowest, from another group.
    """
    keys = list(range(groups * qualifiers))
    byes = byes_for(len(keys))
    resting, left, playing = keys[:byes], keys[byes:], []
    while left:
        home = left.pop(0)
        away = next((key for key in reversed(left) if (key - home) % groups), left[-1])
        left.remove(away)
        playing += [home, away]
    return keep_apart([*playing, *resting], {key: {key % groups} for key in keys})


def play_out(
    entrants: Mapping[int, Place[E]], draws: Sequence[Sequence[int] | None], results: Results[E]
) -> list[list[Pairing[E]]]:
    """Every round, as far as it is known. A draw of None has yet to be made."""
    rounds, hat, numbers = [], entrants, count(1)
    for round_number, draw in enumerate(draws, 1):
        drawn: list[Place[E]] = [hat.get(key) for key in draw] if draw else [Awaited()] * len(hat)
        pairings = [
            _tie(next(numbers), pair[0], pair[1], round_number, results)
            if len(pair) == 2
            else Pairing(None, pair[0], None, pair[0], None)
            for pair in pair_off(drawn)
        ]
        rounds.append(pairings)
        hat = {position: pairing.winner for position, pairing in enumerate(pairings)}
    return rounds


def play_preliminaries(
    entrants: Mapping[int, Place[E]], draw: Sequence[int], results: Results[E]
) -> list[Pairing[E]]:
    """The ties that latecomers play for a place. They are numbered after all the others."""
    pairs = list(zip(draw[::2], draw[1::2], strict=True))
    return [
        _tie(number, entrants.get(home), entrants.get(away), 0, results)
        for number, (home, away) in enumerate(pairs, len(entrants) - len(pairs))
    ]


def losers(rounds: Sequence[Sequence[Pairing[E]]]) -> dict[int, Place[E]]:
    """By the number of their tie: the entrants to a plate."""
    return {tie.number: tie.loser for pairings in rounds for tie in pairings if tie.number}


def _tie(
    number: int, home: Place[E], away: Place[E], round_number: int, results: Results[E]
) -> Pairing[E]:
    if home is None or away is None:
        return Pairing(number, home, away, away if home is None else home, None)
    undecided = Pairing(number, home, away, Awaited(number), Awaited(number, loser=True))
    match undecided.sides and results(round_number, *undecided.sides):
        case Through.HOME:
            return Pairing(number, home, away, home, away)
        case Through.AWAY:
            return Pairing(number, home, away, away, home)
        case Through.NEITHER:
            return Pairing(number, home, away, None, None)
    return undecided
