"""The addresses under /score/."""

from django.urls import path

from league.scorer import views

urlpatterns = [
    path("", views.choose, name="score"),
    path("new/<slug:preset>/", views.new_game, name="new-game"),
    path("rules/<slug:game>/", views.game_rules, name="game-rules"),
    path("play/<slug:secret>/", views.score, name="table-game"),
    path("play/<slug:secret>/rules/", views.rules, name="table-rules"),
    path("play/<slug:secret>/share/", views.share, name="share-game"),
    path("play/<slug:secret>/again/", views.play_again, name="play-again"),
    path("watch/<slug:key>/", views.watch, name="watch"),
    path("watch/<slug:key>/rules/", views.watch_rules, name="watch-rules"),
    path("watch/<slug:key>/legs/<int:leg>/", views.replay, name="watch-replay"),
    path("watch/<slug:key>/legs/<int:leg>/log.dom", views.move_log, name="watch-move-log"),
]
