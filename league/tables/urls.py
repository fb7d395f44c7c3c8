from django.urls import URLPattern, URLResolver, include, path

from league.tables.views import division, find, match, more, players, rules, season, team, tonight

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
    path("more/", more.more, name="more"),
    path("tonight/", tonight.tonight, name="tonight"),
    path("rules/", rules.season_rules, name="season-rules"),
    path("rules/<slug:game>/", rules.game_rules, name="season-game-rules"),
    path("teams/<slug:team>/", team.team, name="team"),
    path("teams/<slug:team>/points/", team.points, name="team-points"),
    path("divisions/<slug:division>/", include(division_pages)),
    path("players/", players.averages, name="averages"),
    path("matches/<int:match_id>/", match.match, name="match"),
    path("matches/<int:match_id>/games/<int:number>/", include(game_pages)),
]

urlpatterns = [
    path("", season.home, name="home"),
    path("leagues/<slug:league>/", season.league_home, name="league"),
    path("leagues/<slug:league>/find/", find.find, name="find"),
    path("leagues/<slug:league>/teams/<slug:team>/", team.permanent, name="league-team"),
    path(
        "leagues/<slug:league>/divisions/<slug:division>/",
        division.permanent,
        name="league-division",
    ),
    path("leagues/<slug:league>/players/<int:player_id>/", players.player, name="player"),
    path("leagues/<slug:league>/<slug:season>/", include(season_pages)),
]
