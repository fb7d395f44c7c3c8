"""The addresses of the desk and of the office's other pages."""

from django.urls import URLPattern, URLResolver, include, path

from league.office.views import (
    desk,
    players,
    rearrangements,
    rules,
    season_end,
    setup,
    squad,
    teams,
    withdrawals,
)

rules_pages = [
    path("", rules.overview, name="edit-rules"),
    path("check/", rules.check, name="check-rules"),
    path("sections/new/", rules.section, name="add-section"),
    path("sections/<int:index>/", rules.section, name="edit-section"),
    path("sections/<int:index>/games/", rules.new_run, name="add-games"),
    path("games/<int:index>/", rules.run, name="edit-games"),
    path("tables/new/", rules.table, name="add-table"),
    path("tables/<int:index>/", rules.table, name="edit-table"),
]

office_pages: list[URLPattern | URLResolver] = [
    path("", desk.office, name="office"),
    path("remind/<int:match_id>/<slug:team>/", desk.remind, name="email-reminder"),
    path("approve/<int:registration_id>/", desk.approve, name="approve-from-desk"),
    path("withdrawals/", withdrawals.withdrawals, name="withdrawals"),
    path("withdrawals/<int:entrant_id>/reverse/", withdrawals.reinstate, name="reinstate"),
    path("set-up/", setup.resume, name="set-up"),
    path("set-up/teams/", setup.paste_teams, name="paste-teams"),
    path("settings/", setup.league_settings, name="league-settings"),
    path("settings/league/", setup.league_details, name="league-details"),
    path("rules/for/<slug:competition>/", include(rules_pages)),
    path("rules/for/<slug:competition>/format/", rules.choose_format, name="choose-format"),
    path("rules/for/<slug:competition>/handicaps/", rules.handicaps, name="handicaps"),
    path("rules/", include(rules_pages)),
    path("set-up/format/", rules.choose_format, name="choose-format"),
    path("recovery-code/", setup.recovery_code, name="recovery-code"),
    path("fixtures/closures/", rearrangements.closures, name="pub-closures"),
    path("teams/", teams.teams, name="teams"),
    path("new-team/", teams.new_team, name="new-team"),
    path("teams/<slug:team>/", teams.edit_team, name="edit-team"),
    path("teams/<slug:team>/squad/", players.squad, name="squad"),
    path("divisions/<int:division_id>/", teams.edit_division, name="edit-division"),
    path("pubs/", teams.pubs, name="pubs"),
    path("pubs/<int:pub_id>/", teams.edit_pub, name="edit-pub"),
    path("players/", players.players, name="players"),
    path("players/<int:player_id>/", players.edit_player, name="edit-player"),
    path("players/<int:player_id>/merge/", players.merge, name="merge-players"),
    path("players/<int:player_id>/erase/", players.erase, name="erase-player"),
    path("end/", season_end.season_end, name="close-season"),
    path("end/<slug:season>/", season_end.season_end, name="season-end"),
]

urlpatterns = [
    path("office/<slug:league>/", include(office_pages)),
    path("squad/", squad.my_squad, name="my-squad"),
    path("start/", setup.start, name="start-league"),
    path("matches/<int:match_id>/move/", rearrangements.move, name="move-match"),
]
