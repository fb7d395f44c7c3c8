from django.urls import path

from league.cards.views import (
    captain,
    card,
    game,
    markers,
    match_score,
    mending,
    offline,
    photos,
    players,
    signing,
)

urlpatterns = [
    path("", captain.my_cards, name="my-cards"),
    path("guide/", captain.guide, name="captains-guide"),
    path("<int:match_id>/", card.card, name="card"),
    path("<int:match_id>/players/<slug:side>/", players.players, name="card-players"),
    path("<int:match_id>/score/", match_score.match_score, name="card-score"),
    path("<int:match_id>/send/", signing.send, name="card-send"),
    path("<int:match_id>/confirm/", signing.confirm, name="card-confirm"),
    path("<int:match_id>/settle/", signing.settle, name="card-settle"),
    path("<int:match_id>/walkover/", signing.walkover, name="card-walkover"),
    path("<int:match_id>/photos/", photos.photos, name="card-photos"),
    path("<int:match_id>/photos/<int:photo_id>/", photos.photo, name="card-photo"),
    path("<int:match_id>/history/", mending.history, name="card-history"),
    path("<int:match_id>/wrong-match/", mending.wrong_match, name="card-wrong-match"),
    path("<int:match_id>/choose/", signing.choose, name="card-choose"),
    path("<int:match_id>/kit/", offline.kit, name="card-kit"),
    path("to-store/", offline.cards_to_store, name="cards-to-store"),
    path("no-signal/", offline.no_signal, name="no-signal"),
    path("<int:match_id>/games/<int:number>/", game.game, name="card-game"),
    path("<int:match_id>/games/<int:number>/result/", game.game_result, name="card-game-result"),
    path("<int:match_id>/marker/", markers.marker_code, name="marker-code"),
    path("<int:match_id>/marker/revoke/", markers.revoke, name="revoke-marker-code"),
    path("mark/<str:secret>/", markers.mark, name="mark"),
]
