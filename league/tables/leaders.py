"""The lists of who has most 180s, the highest finishes, the most chip-outs and so on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.tables.averages import Average
from league.tables.figures import Figures
from scoring.dartboard import TON

SHOWN = 5


@dataclass(frozen=True)
class Measure:
    title: str
    figure: str  # which of `Figures`
    rests_on: str = "played"
    is_rate: bool = False  # so a player must have qualified to be listed
    more: Callable[[Figures], str] = lambda figures: ""

    def reading(self, figures: Figures) -> "Reading":
        value, games = getattr(figures, self.figure), getattr(figures, self.rests_on)
        basis = f"from {games} of {figures.played} games" if games < figures.played else ""
        shown = f"{value:.1f}" if self.is_rate else str(value)
        return Reading(self.title, value, shown, basis or self.more(figures))


class Reading(NamedTuple):
    title: str
    value: float
    shown: str
    remark: str


def _high_finishes(figures: Figures) -> str:
    many = figures.high_finishes
    return f"{many} finishes of {TON} or more" if many > 1 else ""


MEASURES = (
    Measure("180s", "maximums"),
    Measure("Highest finish", "best_finish", more=_high_finishes),
    Measure("Three-dart average", "three_darts", "chalked_games", is_rate=True),
    Measure("Pegs a hand", "pegs_a_hand", "pegged_games", is_rate=True),
    Measure("Chip-outs", "chip_outs", "games_with_hands"),
    Measure("Blocks won", "blocks_won", "games_with_hands"),
    Measure("Eights", "eights", "pegged_games"),
)


def readings(figures: Figures) -> list[Reading]:
    """Those that a player has anything to show for."""
    return [reading for measure in MEASURES if (reading := measure.reading(figures)).value]


def leaders(averages: Sequence[Average]) -> Iterator[tuple[str, list[tuple[Average, Reading]]]]:
    """The best few at each measure, with any who are level with the last of them."""
    for measure in MEASURES:
        eligible = [each for each in averages if each.position or not measure.is_rate]
        read = [(each, measure.reading(each.figures)) for each in eligible]
        best = sorted((pair for pair in read if pair[1].value), key=lambda pair: -pair[1].value)
        if best:
            least = best[:SHOWN][-1][1].value
            yield measure.title, [pair for pair in best if pair[1].value >= least]
