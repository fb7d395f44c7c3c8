"""Players and pairs in order of merit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from league.seasons.models import Entrant, Season
from league.tables.figures import Figures, figures
from league.tables.outings import Named, Outing, season_outings


@dataclass(frozen=True)
class Average:
    position: int | None  # within the discipline; None with too few games to qualify
    players: tuple[Named, ...]  # one, or a pair
    entrant: Entrant  # the team that they last played for
    discipline: str
    figures: Figures

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


def averages(season: Season) -> list[Average]:
    """Every player's, over all their league games: the darts, then the doms, best first."""
    return in_order(season_outings(season), entrants_of(season), season.games_to_qualify)


def entrants_of(season: Season) -> dict[int, Entrant]:
    teams = Entrant.objects.filter(competition__season=season, team__isnull=False)
    return teams.select_related("team").in_bulk()


def by_division(
    outings: Iterable[Outing], entrants: Mapping[int, Entrant]
) -> dict[int, list[Outing]]:
    found = defaultdict(list)
    for outing in outings:
        found[entrants[outing.entrant_id].competition_id].append(outing)
    return found


def in_order(
    outings: Iterable[Outing],
    entrants: Mapping[int, Entrant],
    games_to_qualify: int,
    *,
    as_pairs: bool = False,
) -> list[Average]:
    games: dict[str, dict[tuple[Named, ...], list[Outing]]] = defaultdict(lambda: defaultdict(list))
    for outing in outings:
        if not as_pairs:
            games[outing.discipline][outing.player,].append(outing)
        elif outing.size == 2 and outing.partners and outing.player < outing.partners[0]:
            games[outing.discipline][outing.player, *outing.partners].append(outing)
    return [
        average
        for discipline in sorted(games)
        for average in _ranked(discipline, games[discipline], entrants, games_to_qualify)
    ]


def _ranked(
    discipline: str,
    games: Mapping[tuple[Named, ...], Sequence[Outing]],
    entrants: Mapping[int, Entrant],
    games_to_qualify: int,
) -> list[Average]:
    totals = {players: figures(theirs) for players, theirs in games.items()}
    merit = {who: (f.played >= games_to_qualify, *f.merit) for who, f in totals.items()}
    by_name = sorted(totals, key=lambda players: [(p.name.casefold(), p.id) for p in players])
    positions: dict[object, int] = {}
    ranked = []
    for place, players in enumerate(sorted(by_name, key=merit.__getitem__, reverse=True), 1):
        position = positions.setdefault(merit[players], place) if merit[players][0] else None
        entrant = entrants[games[players][-1].entrant_id]
        ranked.append(Average(position, players, entrant, discipline, totals[players]))
    return ranked
