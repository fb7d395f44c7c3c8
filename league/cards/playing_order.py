"""Fills a side of the card from a list of names, for leagues where their order fixes the pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

Name = TypeVar("Name")


class Line(Protocol):
    """What is needed of a `CardGame`."""

    @property
    def number(self) -> int: ...
    @property
    def section(self) -> str: ...
    @property
    def seats(self) -> int: ...


def fill(
    games: Iterable[Line], players: Sequence[Name], most_each: Mapping[int, int] | None = None
) -> dict[tuple[int, int], Name]:
    """The player for each (game number, seat). A seat that nobody is left for is left out.

    Each section's singles, pairs and so on start from the first name. A seat goes to whoever has
    played fewest of them, and then to whoever has partnered the others least. So four names give
    1+2, 3+4, then 1+3, 2+4, then 1+4, 2+3. `most_each` is from `eligibility.most_each`.
    """
    earlier: dict[tuple[str, int], list[list[int]]] = defaultdict(list)
    seated: dict[tuple[int, int], Name] = {}
    for game in games:
        sides = earlier[game.section, game.seats]
        sides.append(
            _next_side(sides, len(players), game.seats, (most_each or {}).get(game.number))
        )
        seated |= {(game.number, seat): players[name] for seat, name in enumerate(sides[-1])}
    return seated


def _next_side(
    earlier: Sequence[Sequence[int]], names: int, seats: int, most: int | None
) -> list[int]:
    """Players are known here by their place in the list."""
    played = Counter(name for side in earlier for name in side)
    free = [name for name in range(names) if most is None or played[name] < most]
    chosen: list[int] = []

    def turn(name: int) -> tuple[int, int]:
        together = sum(name in side and other in side for side in earlier for other in chosen)
        return played[name], together

    while free and len(chosen) < seats:
        chosen.append(min(free, key=turn))
        free.remove(chosen[-1])
    return sorted(chosen)
