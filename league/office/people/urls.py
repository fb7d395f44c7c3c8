from django.urls import include, path

from league.office.people.views import players, pubs, squads, teams

pages = [
    path("teams/", teams.teams, name="teams"),
    path("new-team/", teams.new_team, name="new-team"),
    path("teams/<slug:team>/", teams.edit_team, name="edit-team"),
    path("teams/<slug:team>/squad/", squads.squad, name="squad"),
    path("divisions/<int:division_id>/", teams.edit_division, name="edit-division"),
    path("pubs/", pubs.pubs, name="pubs"),
    path("pubs/<int:pub_id>/", pubs.edit_pub, name="edit-pub"),
    path("players/", squads.players, name="players"),
    path("players/<int:player_id>/", players.edit_player, name="edit-player"),
    path("players/<int:player_id>/merge/", players.merge, name="merge-players"),
    path("players/<int:player_id>/erase/", players.erase, name="erase-player"),
]

urlpatterns = [path("office/<slug:league>/", include(pages))]
