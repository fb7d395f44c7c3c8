"""The addresses for downloading and loading a league's file."""

from django.urls import path

from league.transfer import views

urlpatterns = [
    path("start/from-a-file/", views.load, name="load-league"),
    path("office/<slug:league>/take-away/", views.league_file, name="league-file"),
    path("office/<slug:league>/take-away/league.zip", views.download, name="download-league"),
    path("office/<slug:league>/take-away/not-now/", views.not_now, name="download-not-now"),
]
