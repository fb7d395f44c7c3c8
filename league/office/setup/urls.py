from django.urls import include, path

from league.office.setup import confirming, settings, steps, teams

league_pages = [
    path("set-up/", steps.resume, name="set-up"),
    path("set-up/format/", steps.choose_format, name="choose-format"),
    path("set-up/teams/", teams.paste_teams, name="paste-teams"),
    path("settings/", settings.overview, name="league-settings"),
    path("settings/league/", settings.league_details, name="league-details"),
    path("settings/limits/", settings.limits, name="season-limits"),
    path("confirming/", confirming.confirming, name="confirming"),
]

urlpatterns = [
    path("start/", steps.start, name="start-league"),
    path("office/<slug:league>/", include(league_pages)),
]
