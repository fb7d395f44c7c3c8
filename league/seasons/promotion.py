"""Works out who goes up and who goes down, from plain values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

USUAL_PLACES = 2


@dataclass(frozen=True)
class Finish:
    """One division's final table."""

    positions: dict[int, int]  # by team, for those that saw the season out; level teams share one
    promoted: int = 0
    relegated: int = 0
    withdrawn: int = 0
    is_apart: bool = False  # it has its own card or night, as a ladies' section does


@dataclass(frozen=True)
class Move:
    division: int  # counting from 0 at the top
    undecided: bool = False  # level with another team across the line, so left where it was


def propose(divisions: Sequence[Finish]) -> dict[int, Move]:
    """Each team's next division. A team that withdrew has taken one of the relegation places.

    Nobody moves into or out of a division that is apart, unless it has places set for that.
    """
    ladder = [
        level
        for level, each in enumerate(divisions)
        if not each.is_apart or each.promoted or each.relegated
    ]
    moves = {team: Move(level) for level, each in enumerate(divisions) for team in each.positions}
    for rung, level in enumerate(ladder):
        finish = divisions[level]
        up, down = _places([divisions[each] for each in ladder], rung)
        order = sorted(finish.positions.values())
        last_safe = len(order) - down
        for team, position in finish.positions.items():
            # The places that it could have had, were its tie broken.
            best = order.index(position) + 1
            worst = best + order.count(position) - 1
            if worst <= up:
                moves[team] = Move(ladder[rung - 1])
            elif best > max(last_safe, up):
                moves[team] = Move(ladder[rung + 1])
            else:
                moves[team] = Move(level, undecided=best <= up or worst > last_safe)
    return moves


def _places(divisions: Sequence[Finish], level: int) -> tuple[int, int]:
    finish = divisions[level]
    up, down = finish.promoted, finish.relegated
    if not any(each.promoted or each.relegated for each in divisions):
        smallest = min(len(each.positions) + each.withdrawn for each in divisions)
        up = down = min(USUAL_PLACES, smallest // 3)
    is_top, is_bottom = level == 0, level == len(divisions) - 1
    return 0 if is_top else up, 0 if is_bottom else max(down - finish.withdrawn, 0)


def next_name(name: str) -> str:
    """2026-27 gives 2027-28, and Summer 2026 gives Summer 2027. Empty if it has no number."""
    return re.sub("[0-9]+", _one_more, name) if re.search("[0-9]", name) else ""


def _one_more(number: re.Match[str]) -> str:
    digits = len(number[0])
    following = int(number[0]) + 1
    return f"{following % 100 if digits == 2 else following:0{digits}}"
