"""A team's page, and how its points add up."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.seasons.diary import to_come
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import squad
from league.tables import fixture_lists
from league.tables.breakdowns import breakdown, head_to_head
from league.tables.fixture_lists import Diary
from league.tables.ledger import Ledger
from league.tables.pages import Context, current_season, find_season, season_page, table_asked
from league.tables.results import SeasonResults, read_season, tell_apart
from league.tables.standings import standings


def _entries(results: SeasonResults, slug: str) -> list[Entrant]:
    """The team in its division, then in any cups."""
    ours = [e for e in results.entrants if e.team and e.team.slug == slug]
    if not ours:
        raise Http404
    return sorted(ours, key=lambda e: (e.competition.kind != Competition.Kind.DIVISION, e.expunged))


@require_safe
def team(request: HttpRequest, league: str, season: str, team: str) -> HttpResponse:
    return _team_page(request, find_season(league, season), team)


@require_safe
def permanent(request: HttpRequest, league: str, team: str) -> HttpResponse:
    season = current_season(league, competitions__entrants__team__slug=team)
    return _team_page(request, season, team)


def _team_page(request: HttpRequest, season: Season, slug: str) -> HttpResponse:
    def context() -> Context:
        results = read_season(season, team=slug)
        night = season.league.night()
        entrant, *_ = ours = _entries(results, slug)
        assert entrant.team, "it was found by its team"
        in_division = entrant.competition in results.divisions
        rulebook = entrant.competition.rulebook
        tables = rulebook.tables if in_division else ()
        main_first = sorted(tables, key=lambda table: table != rulebook.main_table)
        ranked = [standings(results, entrant.competition, table) for table in main_first]

        to_play = [f for f in results.to_play if f.home in ours or f.away in ours]
        played = [f for f in results.played if f.home in ours or f.away in ours]
        coming, overdue = (
            ([], []) if season.closed_on else fixture_lists.split_overdue(to_play, night)
        )
        diary = Diary(results, ours)
        free = [] if season.closed_on else diary.byes_to_come()
        match = coming[0] if coming else None
        opponent = match and (match.away if match.home in ours else match.home)
        rival = opponent.team if opponent else None
        bye = free[0] if free and not (match and match.date and match.date <= free[0]) else None
        players = list(squad(season, entrant.team))
        tell_apart(players, season)
        return {
            "team": entrant.team,
            "of_team": True,
            "entrant": entrant,
            "in_play": any(fixture.in_play for fixture in coming),
            "bye": bye,
            "match": match,
            "opponent": opponent,
            "their_row": next((r for t in ranked for r in t.rows if r.entrant == opponent), None),
            "head_to_head": rival and head_to_head(entrant.team, rival),
            "places": [(t.table, row) for t in ranked for row in t.rows if row.entrant == entrant],
            "later": fixture_lists.with_events(
                diary.days(coming[1:], [date for date in free if date != bye]),
                [] if season.closed_on else to_come(season),
            ),
            "overdue": diary.days(overdue),
            "played": diary.days(fixture_lists.newest_first(played)),
            "squad": players,
        }

    return season_page(request, "tables/team.html", season, context)


@require_safe
def points(request: HttpRequest, league: str, season: str, team: str) -> HttpResponse:
    found = find_season(league, season)
    asked = table_asked(request, found)

    def context() -> Context:
        results = read_season(found, team=team)
        entrant = _entries(results, team)[0]
        if entrant.competition not in results.divisions:
            raise Http404
        table = entrant.competition.rulebook.table_or_main(asked)
        return {
            "entrant": entrant,
            "table": table,
            "breakdown": breakdown(Ledger(results, entrant.competition, table), entrant),
            "live_query": f"table={asked}&",
        }

    return season_page(request, "tables/points.html", found, context, asked)
