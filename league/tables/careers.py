"""One player's record, across their teams and seasons."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q

from league.clubs.models import Player
from league.seasons.formats import TEAM_SIZES
from league.seasons.models import Competition, Entrant, Registration, Season
from league.tables.figures import Figures, figures
from league.tables.leaders import Reading, readings
from league.tables.outings import Named, Outing, player_outings

K = TypeVar("K", bound=Hashable)
RECENT = 5


class Spell(NamedTuple):
    """A season with one team."""

    entrant: Entrant
    records: list[tuple[str, Figures]]  # such as "Darts singles"
    readings: list[Reading]


@dataclass(frozen=True)
class Career:
    spells: list[Spell]  # the latest first
    form: list[tuple[str, str]]  # by discipline
    records: list[tuple[str, Figures]]
    readings: list[Reading]
    partners: list[tuple[Named, str, Figures]]


def career(player: Player, season: Season) -> Career:
    merged = _merged(player.league_id)
    selves = [player.pk, *(former for former, now in merged.items() if now.id == player.pk)]
    outings = player_outings(selves, season)
    by_entrant = _grouped(outings, lambda outing: outing.entrant_id)
    last_played = {outing.entrant_id: order for order, outing in enumerate(outings)}
    entrants = sorted(
        _teams(selves, by_entrant),
        key=lambda e: (e.competition.season.starts_on, last_played.get(e.pk, len(outings))),
        reverse=True,
    )
    disciplines = _grouped(outings, lambda outing: outing.discipline)
    in_pairs = (outing for outing in outings if outing.size == 2 and outing.partners)
    pairs = _grouped(
        in_pairs, lambda o: (merged.get(o.partners[0].id, o.partners[0]), o.discipline)
    )
    partners = [(*who, figures(games)) for who, games in pairs.items()]
    return Career(
        [Spell(e, _records(by_entrant[e.pk]), _readings(by_entrant[e.pk])) for e in entrants],
        [(name, figures(disciplines[name]).form[-RECENT:]) for name in sorted(disciplines)],
        _records(outings),
        _readings(outings),
        sorted(partners, key=lambda each: (each[2].won, -each[2].played), reverse=True),
    )


def _merged(league_id: int) -> dict[int, Named]:
    """Who each merged or renamed entry is now. Closed seasons still name the old one."""
    rows = Player.objects.filter(league=league_id, merged_into__isnull=False)
    became = {
        former: Named(now, name)
        for former, now, name in rows.values_list("pk", "merged_into", "merged_into__name")
    }
    for former in became:
        while later := became.get(became[former].id):
            became[former] = later
    return became


def _teams(selves: list[int], played_for: Iterable[int]) -> list[Entrant]:
    """Those that they have played for, and those that they signed for and have not left."""
    signed = Registration.objects.filter(
        player__in=selves,
        left_on=None,
        season=OuterRef("competition__season"),
        team=OuterRef("team"),
    )
    wanted = Q(pk__in=list(played_for)) | Q(Exists(signed))
    entrants = Entrant.objects.filter(wanted, competition__kind=Competition.Kind.DIVISION)
    return list(entrants.select_related("team", "competition__season"))


def _records(outings: Iterable[Outing]) -> list[tuple[str, Figures]]:
    kinds = _grouped(outings, lambda outing: (outing.discipline, outing.size))
    return [
        (f"{discipline} {TEAM_SIZES.get(size, f'{size} a side').lower()}", figures(games))
        for (discipline, size), games in sorted(kinds.items(), key=lambda kind: kind[0])
    ]


def _readings(outings: Iterable[Outing]) -> list[Reading]:
    disciplines = _grouped(outings, lambda outing: outing.discipline)
    return [each for name in sorted(disciplines) for each in readings(figures(disciplines[name]))]


def _grouped(outings: Iterable[Outing], key: Callable[[Outing], K]) -> dict[K, list[Outing]]:
    groups: dict[K, list[Outing]] = defaultdict(list)
    for outing in outings:
        groups[key(outing)].append(outing)
    return groups
