"""A season as plain rows. Those that make up its tables are as an import reads them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from django.utils.text import slugify

from league.fixtures.models import Match
from league.seasons.models import Adjustment, Competition, Entrant, Season
from league.seasons.presets import WHOLE_MATCH
from league.seasons.rulebook import sections_in, tables_in
from league.sheets.match.totals import BONUS, bonuses
from league.tables.averages import by_division, in_order
from league.tables.exports import COLUMNS, Cell, table_rows
from league.tables.player_totals import SeasonTallies
from league.tables.results import Fixture, SeasonResults, read_season, tie_winners
from league.tables.standings import standings
from scoring.games.other import OTHER

Rows: TypeAlias = Iterator[Sequence[Cell]]  # the headings first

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


class Sheet(NamedTuple):
    slug: str
    name: str
    rows: Callable[[SeasonResults], Rows]
    has_rows: Callable[[], bool]  # asked of the database, as even a first row reads the season


def sheets_of(season: Season) -> list[Sheet]:
    tallies, divisions = SeasonTallies(season), season.divisions()
    sides = Entrant.objects.filter(competition__in=season.divisions(), expunged=False)
    matches = Match.objects.filter(competition__season=season).not_struck_out()
    in_league = matches.filter(competition__kind=Competition.Kind.DIVISION)

    def has_adjustments() -> bool:
        has_feats = any(t.scheme.per_feat for rules in season.rulebooks() for t in rules.tables)
        is_adjusted = sides.exclude(adjustments=None).exists()
        return is_adjusted or (has_feats and any(bonuses(read_season(season))))

    def averages(slug: str, name: str, size: int | None = None, as_pairs: bool = False) -> Sheet:
        rows = partial(_averages, tallies, size, as_pairs)
        return Sheet(slug, name, rows, partial(tallies.has_any, size, as_pairs=as_pairs))

    def table(key: str, name: str) -> Sheet:
        own = sides.filter(competition__in=[d for d in divisions if d.rulebook.find_table(key)])
        return Sheet(f"{key}-table", f"{name} table", partial(_table, key), own.exists)

    carried, placed = sides.exclude(carried_forward=None), sides.exclude(play_off_places=None)
    return [
        *(table(one.key, one.name) for one in tables_in(season.rulebooks())),
        Sheet("results", "Results", _results, in_league.filter(card__scores__isnull=False).exists),
        Sheet("fixtures", "Fixtures", _fixtures, in_league.exists),
        averages("averages", "Player averages"),
        averages("singles", "Singles averages", size=1),
        averages("pairs", "Pairs averages", size=2),
        averages("partnerships", "Partnership averages", as_pairs=True),
        Sheet("teams", "Teams", _teams, sides.exists),
        Sheet("adjustments", "Adjustments", _adjustments, has_adjustments),
        Sheet("carried-forward", "Carried forward", _carried_forward, carried.exists),
        Sheet("play-offs", "Play-offs", _play_offs, placed.exists),
        Sheet("cups", "Cups", _cups, matches.filter(competition__kind=Competition.Kind.CUP).exists),
    ]


def _table(key: str, results: SeasonResults) -> Rows:
    yield [*COLUMNS, "division"]
    for division, table in results.tables_called(key):
        for row in table_rows(standings(results, division, table)):
            yield [*row.values(), division.name]


def _averages(held: SeasonTallies, size: int | None, pairs: bool, results: SeasonResults) -> Rows:
    """Ranked within each division. A figure that nobody has, such as 180s, has no column."""
    entrants, ranked = {entrant.pk: entrant for entrant in results.entrants}, []
    read = held.pairs() if pairs else held.players
    counted = by_division((each for each in read if size in (None, each.size)), entrants)
    for division in results.divisions:
        ranked += in_order(counted[division.pk], entrants, results.season)
    extras = {h: f for h, f in FIGURES.items() if any(getattr(a.figures, f) for a in ranked)}
    who = ["position", "pair" if pairs else "player", "team", "division", "discipline"]
    yield [*who, "played", "won", "drawn", "lost", "per_cent_won", *extras]
    for a in ranked:
        f, team = a.figures, a.entrant
        record = [f.played, f.won, f.drawn, f.lost, round(f.per_cent, 2)]
        more = [round(getattr(f, figure), 2) or None for figure in extras.values()]
        yield [a.position, a.name, team.name, team.competition.name, a.discipline, *record, *more]


def _subject(key: str, results: SeasonResults) -> str:
    """A section's word in a heading: its key, but for a first section of another game."""
    runs = [run for each in results.rulebooks for run in each.format.games if run.section == key]
    if key != WHOLE_MATCH or {run.rules.game for run in runs} != {OTHER.name}:
        return key
    return next(slugify(s.name) or key for s in sections_in(results.rulebooks) if s.key == key)


def _results(results: SeasonResults) -> Rows:
    """Each side's score has its own column, since a spreadsheet reads 6-3 as a date."""
    played = _league_matches(results, results.played)
    keys = [section.key for section in sections_in(results.rulebooks)]
    with_legs = [k for k in keys if any(k in f.scores and f.scores[k].legs for f, _ in played)]
    words = {key: _subject(key, results) for key in keys}
    subjects = [*words.values(), *(f"{words[key]}_legs" for key in with_legs)]
    subjects = subjects if keys[1:] else ["score", "legs"][: len(subjects)]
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


def _if_players(results: SeasonResults, cell: Cell) -> list[Cell]:
    """A column that is needed only with singles or pairs, where a name may be in two divisions."""
    return [cell] * any(division.of_players for division in results.divisions)


def _teams(results: SeasonResults) -> Rows:
    extra = partial(_if_players, results)
    yield ["team", "venue", "address", "boards", "division", "withdrawn_on", *extra("played_by")]
    for entrant in _in_tables(results):
        pub, own = entrant.pub, entrant.competition
        place: list[Cell] = [pub.name, pub.address, pub.boards] if pub else [None] * 3
        yield [entrant.name, *place, own.name, entrant.withdrawn_on, *extra(own.played_by)]


def _adjustments(results: SeasonResults) -> Rows:
    yield ["team", "points", "reason", "table", "date", *_if_players(results, "division")]
    given = ((e, row) for e in _in_tables(results) for row in results.adjustments[e.pk])
    earned = ((e, Adjustment(table=key, points=n, reason=BONUS)) for e, key, n in bonuses(results))
    for entrant, row in (*given, *earned):
        division = _if_players(results, entrant.competition.name)
        yield [entrant.name, row.points, row.reason, row.table, row.date, *division]


def _carried_forward(results: SeasonResults) -> Rows:
    yield ["team", "won", "drawn", "lost", "for", "against", "points", "division", "table", "up_to"]
    for entrant in _in_tables(results):
        for row in results.carried_forward[entrant.pk]:
            figures = [row.won, row.drawn, row.lost, row.games_for, row.games_against, row.points]
            yield [entrant.name, *figures, entrant.competition.name, row.table, row.up_to]


def _play_offs(results: SeasonResults) -> Rows:
    yield ["team", "play_off_place", "table", *_if_players(results, "division")]
    for e in _in_tables(results):
        for row in results.play_off_places[e.pk]:
            yield [e.name, row.place, row.table, *_if_players(results, e.competition.name)]


def _cups(results: SeasonResults) -> Rows:
    """A row for each score, as every cup may have a card of its own."""
    scored = ["section", "home_score", "away_score", "absent"]
    outcome = ["round", "winner", "home_legs", "away_legs"]
    yield ["date", "cup", "home", "away", "venue", *scored, *outcome]
    winners = tie_winners(results.fixtures)
    for f in (f for f in results.fixtures if f.is_cup and not f.expunged):
        tie = (f.date, f.competition.name, f.home.name, f.away.name, str(f.pub or ""))
        result = (f.absent, f.round_name, str(winners.get(f.id, "")))
        for section in f.sections:
            score = f.scores.get(section.key)
            games, legs = (score.games, score.legs) if score else (None, None)
            yield [*tie, section.name, *(games or (None, None)), *result, *(legs or (None, None))]
