from django.urls import URLPattern, URLResolver, include, path

from league.tables.views import match, rules, season, tonight

game_pages = [
    path("", match.game, name="game"),
    path("legs/<int:leg>/", match.replay, name="replay"),
    path("legs/<int:leg>/log.dom", match.move_log, name="move-log"),
]

season_pages: list[URLPattern | URLResolver] = [
    path("", season.season_home, name="season"),
    path("results/", season.results, name="results"),
    path("fixtures/", season.fixtures, name="fixtures"),
    path("tonight/", tonight.tonight, name="tonight"),
    path("rules/", rules.season_rules, name="season-rules"),
    path("rules/<slug:game>/", rules.game_rules, name="season-game-rules"),
    path("teams/<slug:team>/", season.team, name="team"),
    path("matches/<int:match_id>/", match.match, name="match"),
    path("matches/<int:match_id>/games/<int:number>/", include(game_pages)),
]

urlpatterns = [
    path("", season.home, name="home"),
    path("leagues/<slug:league>/", season.league_home, name="league"),
    path("leagues/<slug:league>/<slug:season>/", include(season_pages)),
]
