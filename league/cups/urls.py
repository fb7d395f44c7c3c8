"""The addresses of the cups' pages."""

from django.urls import include, path

from league.cups import views

office_pages = [
    path("cups/", views.office_cups, name="office-cups"),
    path("new-cup/<slug:kind>/", views.new_cup, name="new-cup"),
    path("cups/<slug:cup>/", views.office_cup, name="office-cup"),
    path("cups/<slug:cup>/settings/", views.settings, name="cup-settings"),
    path("cups/<slug:cup>/entrants/", views.entrants, name="cup-entrants"),
    path("cups/<slug:cup>/from-a-table/", views.from_a_table, name="cup-from-a-table"),
    path("cups/<slug:cup>/dates/", views.dates, name="cup-dates"),
    path("cups/<slug:cup>/draws/<int:round_id>/", views.draw, name="cup-draw"),
]

urlpatterns = [
    path("office/<slug:league>/", include(office_pages)),
    path("leagues/<slug:league>/<slug:season>/cups/", views.cups, name="cups"),
    path("leagues/<slug:league>/<slug:season>/cups/<slug:cup>/", views.cup, name="cup"),
    path("cards/<int:match_id>/tie/", views.tie, name="cup-tie"),
]
