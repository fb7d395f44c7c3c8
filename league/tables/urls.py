from django.urls import include, path

from league.tables import views

season = [
    path("", views.season_home, name="season"),
    path("results/", views.results, name="results"),
    path("fixtures/", views.fixtures, name="fixtures"),
    path("teams/<slug:team>/", views.team, name="team"),
    path("matches/<int:match_id>/", views.match, name="match"),
    path("matches/<int:match_id>/games/<int:number>/", views.game, name="game"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("leagues/<slug:league>/", views.league_home, name="league"),
    path("leagues/<slug:league>/<slug:season>/", include(season)),
]
