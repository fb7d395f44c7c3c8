"""The addresses of the public pages, feeds and prints, and of changes to a table."""

from django.urls import URLPattern, URLResolver, include, path

from league.tables import api
from league.tables.views import (
    division,
    match,
    paper,
    players,
    season,
    secretary,
    sharing,
    team,
    tonight,
    trophies,
)

game_pages = [
    path("", match.game, name="game"),
    path("legs/<int:leg>/", match.replay, name="replay"),
    path("legs/<int:leg>/log.dom", match.move_log, name="move-log"),
]

division_pages = [
    path("", division.week_by_week, name="division"),
    path("what-we-need/", division.what_we_need, name="what-we-need"),
    path("home-and-away/", division.home_and_away, name="home-and-away"),
    path("grid/", division.grid, name="results-grid"),
    path("positions/", division.positions, name="positions"),
]

season_pages: list[URLPattern | URLResolver] = [
    path("", season.season_home, name="season"),
    path("results/", season.results, name="results"),
    path("fixtures/", season.fixtures, name="fixtures"),
    path("more/", season.more, name="more"),
    path("tonight/", tonight.tonight, name="tonight"),
    path("rules/", season.season_rules, name="season-rules"),
    path("rules/<slug:game>/", season.game_rules, name="season-game-rules"),
    path("teams/<slug:team>/", team.team, name="team"),
    path("teams/<slug:team>/points/", team.points, name="team-points"),
    path("divisions/<slug:division>/", include(division_pages)),
    path("trophies/", trophies.trophies, name="trophies"),
    path("trophies/print/", paper.trophies, name="print-trophies"),
    path("players/", players.averages, name="averages"),
    path("matches/<int:match_id>/", match.match, name="match"),
    path("matches/<int:match_id>/games/<int:number>/", include(game_pages)),
    path("share/", sharing.share, name="share"),
    path("round-up/", sharing.round_up, name="round-up"),
    path("table.png", sharing.table_picture, name="table-picture"),
    path("fixtures.ics", sharing.fixtures_calendar, name="season-calendar"),
    path("teams/<slug:team>/fixtures.ics", sharing.fixtures_calendar, name="team-calendar"),
    path("fixtures/print/", paper.fixtures, name="print-fixtures"),
    path("print/", paper.table, name="print-table"),
    path("matches/<int:match_id>/print/", paper.card, name="print-card"),
]

office_pages = [
    path("points/", secretary.adjustments, name="adjustments"),
    path("points/<int:adjustment_id>/remove/", secretary.remove_points, name="remove-adjustment"),
    path("play-offs/", secretary.play_offs, name="play-offs"),
    path("trophies/", trophies.trophy_list, name="trophy-list"),
    path("trophies/edit/", trophies.edit_trophy, name="edit-trophy"),
    path("notices/", secretary.notices, name="notices"),
    path("notices/<int:notice_id>/", secretary.notices, name="edit-notice"),
    path("notices/<int:notice_id>/pin/", secretary.pin_notice, name="pin-notice"),
]

urlpatterns = [
    path("", season.home, name="home"),
    path("leagues/<slug:league>/", season.league_home, name="league"),
    path("leagues/<slug:league>/find/", season.find, name="find"),
    path("leagues/<slug:league>/teams/<slug:team>/", team.permanent, name="league-team"),
    path(
        "leagues/<slug:league>/divisions/<slug:division>/",
        division.permanent,
        name="league-division",
    ),
    path("leagues/<slug:league>/players/<int:player_id>/", players.player, name="player"),
    path("leagues/<slug:league>/<slug:season>/", include(season_pages)),
    path("embed/<slug:league>/", sharing.embed, name="embed"),
    path("api/v1/leagues/<slug:league>", api.league, name="api-league"),
    path(
        "api/v1/leagues/<slug:league>/<slug:season>/standings", api.standings, name="api-standings"
    ),
    path("api/v1/leagues/<slug:league>/<slug:season>/matches", api.matches, name="api-matches"),
    path("office/<slug:league>/", include(office_pages)),
    path("honours/<slug:league>/", trophies.honours, name="honours"),
]
