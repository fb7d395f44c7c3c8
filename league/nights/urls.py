"""The addresses of competition nights."""

from django.urls import include, path

from league.nights import views

night_pages = [
    path("", views.public, name="night"),
    path("tv/", views.tv, name="night-tv"),
    path("join/", views.join, name="join-night"),
    path("link/<str:secret>/", views.open_link, name="night-link"),
    path("door/", views.door, name="night-door"),
    path("run/", views.run, name="run-night"),
    path("settings/", views.change, name="night-settings"),
    path("codes/", views.codes, name="night-codes"),
    path("ties/<int:tie_id>/<int:number>/", views.score, name="night-score"),
    path("boards/<str:code>/", views.board, name="night-board"),
    path("boards/<str:code>/<int:tie_id>/<int:number>/", views.score_at_board, name="board-score"),
]

urlpatterns = [
    path("nights/<slug:league>/<int:night_id>/", include(night_pages)),
    path("office/<slug:league>/nights/", views.office_nights, name="office-nights"),
    path("office/<slug:league>/nights/new/<slug:kind>/", views.new_night, name="new-night"),
    path("score/night/<slug:kind>/", views.pub_night, name="pub-night"),
]
