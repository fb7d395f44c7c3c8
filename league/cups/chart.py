"""Lays a cup out as the columns and boxes that its page shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal

from league.cups.bracket import ROUND_SIZES, Awaited, Pairing, Place
from league.cups.formats import describe, rulebook_for
from league.cups.groups import Group, group_name
from league.cups.models import Cup
from league.cups.queries import Knockout, Stage, TieResult, read_cup
from league.fixtures.models import Match
from league.seasons.models import Entrant


@dataclass(frozen=True)
class Name:
    words: str
    known: bool
    won: bool = False
    figure: int | None = None


@dataclass(frozen=True)
class Box:
    number: int | None  # None for a bye
    names: list[Name]
    result: TieResult | None
    note: str

    @property
    def match(self) -> Match | None:
        return self.result.match if self.result else None


@dataclass(frozen=True)
class Column:
    stage: Stage
    boxes: list[Box]
    hat: dict[int, str]  # by the keys that its draw lists
    can_be_drawn: bool

    @property
    def in_the_hat(self) -> list[str]:
        return sorted(place.name for place in self.stage.hat.values() if isinstance(place, Entrant))

    @property
    def byes(self) -> list[str]:
        return [box.names[0].words for box in self.boxes if not box.number and box.names[0].known]


@dataclass(frozen=True)
class Chart:
    knockout: Knockout
    columns: list[Column]
    groups: list[tuple[Group, list[Box]]]  # each with its matches
    preliminaries: list[Box]

    @property
    def is_tree(self) -> bool:
        """Whether each tie's sides come from the two beside it, so that lines can join them."""
        draws = [column.stage.round.draw for column in self.columns[1:]]
        has_two_legs = any(column.stage.round.part for column in self.columns)
        return not has_two_legs and all(draw and draw == sorted(draw) for draw in draws)


def charts(cup: Cup, results: Sequence[TieResult] | None = None) -> list[Chart]:
    """The cup's, and then its plate's."""
    knockouts = read_cup(cup, results)
    cup_ties = _numbered(knockouts[0])
    return [_chart(knockout, cup_ties, cup.fresh_draw) for knockout in knockouts]


def format_words(cup: Cup) -> dict[str, str]:
    """What is played at first, and in each round where that changes."""
    later = {size: f"From the {name}" for size, name in ROUND_SIZES.items()}
    found, last = {}, ""
    for size, title in ({0: "Each tie"} | later | {1: "The final"}).items():
        rulebook = rulebook_for(cup, final=size == 1, pairings=size) or cup.season.rulebook
        if (words := describe(rulebook.format)) != last:
            found[title] = last = words
    return found


def _numbered(knockout: Knockout) -> dict[int | None, Pairing[Entrant]]:
    every = knockout.early_stages + knockout.stages
    stages = (stage for stage in every if not (stage.round.is_second_leg or stage.round.is_groups))
    return {tie.number: tie for stage in stages for tie in stage.pairings if tie.number}


def _chart(
    knockout: Knockout, cup_ties: dict[int | None, Pairing[Entrant]], fresh_draw: bool
) -> Chart:
    ties = _numbered(knockout)

    def words(place: Place[Entrant]) -> str:
        if not isinstance(place, Awaited):
            return str(place or "Nobody")
        if place.group is not None:
            title = f"{ordinal(place.place + 1)} in" if place.place else "Winner of"
            return f"{title} {group_name(place.group)}"
        if place.tie is None:
            return "To be drawn"
        if place.loser:
            sides = cup_ties[place.tie].sides
            return f"Loser of {f'{sides[0]} v {sides[1]}' if sides else f'cup tie {place.tie}'}"
        if ties[place.tie].home == Awaited():
            return "To be decided"  # its tie is not on the page until it has been drawn
        sides = ties[place.tie].sides
        return f"{sides[0]} or {sides[1]}" if sides else f"Winner of tie {place.tie}"

    def box(pairing: Pairing[Entrant], result: TieResult | None) -> Box:
        places = [pairing.home, pairing.away] if pairing.number else [pairing.home]
        figures = (result and result.figures) or (None, None)
        is_first_leg = result and not (result.is_decisive or result.tie.round.is_groups)
        winner = None if is_first_leg or not pairing.number else pairing.winner
        names = [
            Name(words(place), known, known and place == winner, figure)
            for place, figure in zip(places, figures, strict=False)
            for known in [isinstance(place, Entrant)]
        ]
        unopposed = "No opponent is left" if places.count(None) == 1 < len(places) else ""
        return Box(pairing.number, names, result, result.note if result else unopposed)

    def can_be_drawn(stage: Stage) -> bool:
        has_a_draw = stage.round.number == 1 or (fresh_draw and not stage.is_final)
        to_play = any(isinstance(pairing.winner, Awaited) for pairing in stage.pairings)
        return has_a_draw and to_play and not stage.round.is_second_leg

    columns = [
        Column(
            stage,
            [box(pairing, stage.results.get(pairing.number)) for pairing in stage.pairings],
            {key: words(place) for key, place in stage.hat.items()},
            can_be_drawn(stage),
        )
        for stage in knockout.stages
    ]
    matches = [
        (pairing.home, box(pairing, stage.results.get(pairing.number)))
        for stage in knockout.early_stages
        for pairing in stage.pairings
    ]
    groups = [
        (group, [each for home, each in matches if home in sides])
        for group in knockout.groups
        for sides in [{line.entrant for line in group.lines}]
    ]
    return Chart(knockout, columns, groups, [] if groups else [each for _, each in matches])
