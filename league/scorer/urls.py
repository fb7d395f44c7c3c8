from django.urls import path

from league.scorer.views import playing, starting, watching

urlpatterns = [
    path("", starting.choose, name="score"),
    path("new/<slug:preset>/", starting.new_game, name="new-game"),
    path("rules/<slug:game>/", starting.game_rules, name="game-rules"),
    path("play/<slug:secret>/", playing.score, name="table-game"),
    path("play/<slug:secret>/rules/", playing.rules, name="table-rules"),
    path("play/<slug:secret>/share/", playing.share, name="share-game"),
    path("play/<slug:secret>/again/", starting.play_again, name="play-again"),
    path("watch/<slug:key>/", watching.watch, name="watch"),
    path("watch/<slug:key>/rules/", watching.rules, name="watch-rules"),
    path("watch/<slug:key>/legs/<int:leg>/", watching.replay, name="watch-replay"),
    path("watch/<slug:key>/legs/<int:leg>/log.dom", watching.move_log, name="watch-move-log"),
]
