"""Cuts a night's groups and brackets into slides that the TV can show large, one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.contrib.humanize.templatetags.humanize import ordinal

from league.cups import bracket
from league.cups.chart import Box, Chart, Column
from league.cups.groups import Group
from league.nights.queries import Evening

ROUNDS_BY_SEATS = {1: 4, 2: 3}  # a slide's: 16 players in its first round, as singles or pairs
GROUPS_ACROSS = 3
SMALL_GROUP = 5  # two rows of these fit
PARTS = {2: "half", 4: "quarter", 8: "eighth"}


@dataclass(frozen=True)
class Slide:
    title: str
    rounds: list[tuple[str, list[Box]]] = field(default_factory=list)  # each with its name
    groups: Sequence[Group] = ()


def slides(evening: Evening) -> list[Slide]:
    if groups := evening.open_groups:
        each = GROUPS_ACROSS * (2 if len(groups[0].lines) <= SMALL_GROUP else 1)
        return [Slide("", groups=groups[at : at + each]) for at in range(0, len(groups), each)]
    width = ROUNDS_BY_SEATS[evening.night.seats]
    return [
        replace(slide, title=", ".join(filter(None, [name, slide.title])))
        for chart in evening.charts
        for name in [str(chart.knockout.competition) if evening.charts[1:] else ""]
        for slide in _bracket_slides(chart, width)
        if any(side.known for _, boxes in slide.rounds for box in boxes for side in box.names)
    ]


def _bracket_slides(chart: Chart, width: int) -> Iterator[Slide]:
    """From the first round that is not over, `width` rounds at a time."""
    # A second leg's column takes the place of the first's, as it says who went through.
    by_round = {each.stage.round.number: each for each in chart.columns if each.stage.round.draw}
    columns = list(by_round.values())
    first = next((n for n, each in enumerate(columns) if not each.stage.is_over), len(columns))
    for at in range(max(min(first, len(columns) - width), 0), len(columns), width):
        rounds = _as_a_tree(columns[at : at + width])
        parts = max(len(rounds[0][1]) >> (width - 1), 1)
        for part in range(parts):
            title = f"{ordinal(part + 1)} {PARTS.get(parts, 'part')} of the draw" * (parts > 1)
            yield Slide(title, [(name, _share(boxes, part, parts)) for name, boxes in rounds])


def _share(boxes: list[Box], part: int, parts: int) -> list[Box]:
    size = len(boxes) // parts
    return boxes[part * size : (part + 1) * size]


def _as_a_tree(columns: Sequence[Column]) -> list[tuple[str, list[Box]]]:
    """Puts each tie beside the two that feed it, as a latecomer or a fresh draw does not."""
    rounds, order = [], list(range(len(columns[-1].boxes)))
    for column in reversed(columns):
        cup_round, boxes = column.stage.round, [column.boxes[position] for position in order]
        rounds.append((cup_round.name, boxes))
        fed_by = bracket.pair_off(cup_round.draw or [])
        order = [feeder for position in order for feeder in fed_by[position]]
    return rounds[::-1]
