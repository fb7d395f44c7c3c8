"""The averages as rows, ranked within each division as the pages rank them."""

from collections.abc import Iterator, Sequence

from league.tables.averages import by_division, in_order
from league.tables.exports import Cell
from league.tables.player_games import SeasonTallies
from league.tables.results import SeasonResults

FIGURES = {
    "180s": "maximums",
    "high_finishes": "high_finishes",
    "best_finish": "best_finish",
    "three_dart_average": "three_darts",
    "games_chalked": "chalked_games",
    "chip_outs": "chip_outs",
    "blocks_won": "blocks_won",
    "games_with_hands": "games_with_hands",
    "pegs_a_hand": "pegs_a_hand",
    "eights": "eights",
    "games_pegged": "pegged_games",
}


def average_rows(
    tallies: SeasonTallies,
    results: SeasonResults,
    *,
    size: int | None = None,
    as_pairs: bool = False,
) -> Iterator[Sequence[Cell]]:
    """A figure that nobody has, such as 180s in a dominoes league, has no column."""
    entrants = {entrant.pk: entrant for entrant in results.entrants}
    read = tallies.pairs() if as_pairs else tallies.players
    counted = by_division((each for each in read if size in (None, each.size)), entrants)
    ranked = []
    for division in results.divisions:
        ranked += in_order(counted[division.pk], entrants, results.season)

    extras = {h: f for h, f in FIGURES.items() if any(getattr(a.figures, f) for a in ranked)}
    who = ["position", "pair" if as_pairs else "player", "team", "division", "discipline"]
    yield [*who, "played", "won", "drawn", "lost", "per_cent_won", *extras]
    for a in ranked:
        f, team = a.figures, a.entrant
        record = [f.played, f.won, f.drawn, f.lost, round(f.per_cent, 2)]
        more = [round(getattr(f, figure), 2) or None for figure in extras.values()]
        yield [a.position, a.name, team.name, team.competition.name, a.discipline, *record, *more]
