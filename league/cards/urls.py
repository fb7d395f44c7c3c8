"""The addresses of a captain's pages, and of the secretary's pages for cards."""

from django.urls import include, path

from league.cards.views import (
    availability,
    card,
    confirmation,
    forfeits,
    lineups,
    markers,
    offline,
    paper_cards,
    scores,
    secretary,
    week,
)

card_pages = [
    path("", card.my_cards, name="my-cards"),
    path("guide/", card.guide, name="captains-guide"),
    path("<int:match_id>/", card.card, name="card"),
    path("<int:match_id>/players/<slug:side>/", lineups.players, name="card-players"),
    path("<int:match_id>/tonight/<slug:side>/", lineups.picks, name="card-picks"),
    path("<int:match_id>/score/", scores.match_score, name="card-score"),
    path("<int:match_id>/send/", confirmation.send, name="card-send"),
    # Ending in "photos/" puts it in the server's lane for slow uploads.
    path("<int:match_id>/score/photos/", paper_cards.photo_and_score, name="card-photo-and-score"),
    path("<int:match_id>/confirm/", confirmation.confirm, name="card-confirm"),
    path("<int:match_id>/settle/", confirmation.settle, name="card-settle"),
    path("<int:match_id>/forfeit/", forfeits.forfeit, name="card-forfeit"),
    path("<int:match_id>/walkover/", confirmation.walkover, name="card-walkover"),
    path("<int:match_id>/photos/", card.photos, name="card-photos"),
    path("<int:match_id>/photos/<int:photo_id>/", card.photo, name="card-photo"),
    path("<int:match_id>/history/", card.history, name="card-history"),
    path("<int:match_id>/wrong-match/", card.wrong_match, name="card-wrong-match"),
    path("<int:match_id>/choose/", confirmation.choose, name="card-choose"),
    path("<int:match_id>/seen/", confirmation.seen, name="card-seen"),
    path("<int:match_id>/kit/", offline.kit, name="card-kit"),
    path("to-store/", offline.cards_to_store, name="cards-to-store"),
    path("no-signal/", offline.no_signal, name="no-signal"),
    path("<int:match_id>/games/<int:number>/", scores.game, name="card-game"),
    path("<int:match_id>/games/<int:number>/result/", scores.game_result, name="card-game-result"),
    path("<int:match_id>/marker/", markers.marker_code, name="marker-code"),
    path("<int:match_id>/marker/revoke/", markers.revoke, name="revoke-marker-code"),
    path("mark/<str:secret>/", markers.mark, name="mark"),
]

office_pages = [
    path("week/", week.week_of_cards, name="week-of-cards"),
    path("paper/", paper_cards.queue, name="paper-cards"),
    path("paper/<int:match_id>/", paper_cards.paper_card, name="paper-card"),
    path("walkovers/", secretary.walkovers, name="walkovers"),
    path("cards/", secretary.every_card, name="every-card"),
    path("settings/limits/", secretary.limits, name="season-limits"),
]

urlpatterns = [
    path("cards/", include(card_pages)),
    path("office/<slug:league>/", include(office_pages)),
    path("can-play/<str:secret>/", availability.can_play, name="can-play"),
    path("me/", card.my_home, name="my-home"),
]
