"""A season as plain rows. Those that make up its tables are as an import reads them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeAlias

from league.fixtures.models import Match
from league.seasons.models import Entrant, Season
from league.seasons.rulebook import sections_in, tables_in
from league.sheets.bonuses import BONUS, bonuses
from league.sheets.downloads.averages import average_rows
from league.tables.exports import COLUMNS, Cell, table_rows
from league.tables.player_games import SeasonTallies
from league.tables.results import Fixture, SeasonResults, tie_winners
from league.tables.standings import standings

Rows: TypeAlias = Iterator[Sequence[Cell]]  # the headings first


@dataclass(frozen=True)
class Sheet:
    slug: str
    name: str
    rows: Callable[[SeasonResults], Rows]
    quick_check: Callable[[], bool] | None = None  # where even the first row is costly

    def has_rows(self, results: SeasonResults) -> bool:
        if self.quick_check:
            return self.quick_check()
        return any(islice(self.rows(results), 1, 2))


def sheets_of(season: Season) -> list[Sheet]:
    tallies = SeasonTallies(season)

    def averages(slug: str, name: str, size: int | None = None, as_pairs: bool = False) -> Sheet:
        rows = partial(average_rows, tallies, size=size, as_pairs=as_pairs)
        return Sheet(slug, name, rows, partial(tallies.has_any, size, as_pairs=as_pairs))

    return [
        *(
            Sheet(f"{table.key}-table", f"{table.name} table", partial(_table, table.key))
            for table in tables_in(season.rulebooks())
        ),
        Sheet("results", "Results", _results),
        Sheet("fixtures", "Fixtures", _fixtures),
        averages("averages", "Player averages"),
        averages("singles", "Singles averages", size=1),
        averages("pairs", "Pairs averages", size=2),
        averages("partnerships", "Partnership averages", as_pairs=True),
        Sheet("teams", "Teams", _teams),
        Sheet("adjustments", "Adjustments", _adjustments),
        Sheet("carried-forward", "Carried forward", _carried_forward),
        Sheet("play-offs", "Play-offs", _play_offs),
        Sheet("cups", "Cups", _cups),
    ]


def _table(key: str, results: SeasonResults) -> Rows:
    yield [*COLUMNS, "division"]
    for division, table in results.tables_called(key):
        for row in table_rows(standings(results, division, table)):
            yield [*row.values(), division.name]


def _results(results: SeasonResults) -> Rows:
    """Each side's score has its own column, since a spreadsheet reads 6-3 as a date."""
    played = _league_matches(results, results.played)
    keys = [section.key for section in sections_in(results.rulebooks)]
    with_legs = [k for k in keys if any(k in f.scores and f.scores[k].legs for f, _ in played)]
    alone = len(keys) == 1
    subjects = [
        *("score" if alone else key for key in keys),
        *("legs" if alone else f"{key}_legs" for key in with_legs),
    ]
    sided = [f"{side}_{subject}" for subject in subjects for side in ("home", "away")]
    yield ["date", "division", "home", "away", "meeting", *sided, "absent"]
    for fixture, identity in played:
        games = {key: (score.home, score.away) for key, score in fixture.scores.items()}
        legs = {key: score.legs for key, score in fixture.scores.items()}
        pairs = [*map(games.get, keys), *map(legs.get, with_legs)]
        cells = [cell for pair in pairs for cell in pair or (None, None)]
        yield [fixture.date, *identity, *cells, fixture.absent]


def _fixtures(results: SeasonResults) -> Rows:
    yield ["date", "time", "division", "home", "away", "meeting", "venue", "address"]
    start = results.season.start_time.strftime("%H:%M")
    for fixture, identity in _league_matches(results, results.fixtures):
        place = (fixture.pub.name, fixture.pub.address) if fixture.pub else ("", "")
        yield [fixture.date, start, *identity, *place]


def _league_matches(
    results: SeasonResults, fixtures: Sequence[Fixture]
) -> list[tuple[Fixture, list[Cell]]]:
    """Each with what identifies it. The undated come first: an import fills dates downwards."""
    matches = Match.objects.filter(competition__season=results.season)
    meetings = dict(matches.values_list("pk", "meeting"))
    return [
        (f, [f.competition.name, f.home.name, f.away.name, meetings.get(f.id)])
        for f in sorted(fixtures, key=lambda fixture: fixture.date is not None)
        if not (f.is_cup or f.expunged)
    ]


def _in_tables(results: SeasonResults) -> list[Entrant]:
    return [e for d in results.divisions for e in results.entrants_in(d) if not e.expunged]


def _teams(results: SeasonResults) -> Rows:
    yield ["team", "venue", "address", "boards", "division", "withdrawn_on"]
    for entrant in (each for each in _in_tables(results) if each.team):
        pub = entrant.pub
        place: list[Cell] = [pub.name, pub.address, pub.boards] if pub else [None] * 3
        yield [entrant.name, *place, entrant.competition.name, entrant.withdrawn_on]


def _adjustments(results: SeasonResults) -> Rows:
    yield ["team", "points", "reason", "table", "date"]
    for entrant in _in_tables(results):
        for row in results.adjustments[entrant.pk]:
            yield [entrant.name, row.points, row.reason, row.table, row.date]
    for entrant, table, points in bonuses(results):
        yield [entrant.name, points, BONUS, table, None]


def _carried_forward(results: SeasonResults) -> Rows:
    yield ["team", "won", "drawn", "lost", "for", "against", "points", "division", "table", "up_to"]
    for entrant in _in_tables(results):
        for row in results.carried_forward[entrant.pk]:
            figures = [row.won, row.drawn, row.lost, row.games_for, row.games_against, row.points]
            yield [entrant.name, *figures, entrant.competition.name, row.table, row.up_to]


def _play_offs(results: SeasonResults) -> Rows:
    yield ["team", "play_off_place", "table"]
    for entrant in _in_tables(results):
        for row in results.play_off_places[entrant.pk]:
            yield [entrant.name, row.place, row.table]


def _cups(results: SeasonResults) -> Rows:
    """A row for each score, as every cup may have a card of its own."""
    scored = ["section", "home_score", "away_score", "absent"]
    outcome = ["round", "winner", "home_legs", "away_legs"]
    yield ["date", "cup", "home", "away", "venue", *scored, *outcome]
    winners = tie_winners(results.fixtures)
    for f in results.fixtures:
        if f.is_cup and not f.expunged:
            tie = (f.date, f.competition.name, f.home.name, f.away.name, str(f.pub or ""))
            for section in f.sections:
                score = f.scores.get(section.key)
                games = (score.home, score.away) if score else (None, None)
                legs = (score and score.legs) or (None, None)
                yield [
                    *tie,
                    section.name,
                    *games,
                    f.absent,
                    f.round_name,
                    str(winners.get(f.id, "")),
                    *legs,
                ]
