from django.urls import include, path

from league.office.rules import parts, views

pages = [
    path("", views.overview, name="edit-rules"),
    path("check/", views.check, name="check-rules"),
    path("sections/new/", parts.section, name="add-section"),
    path("sections/<int:index>/", parts.section, name="edit-section"),
    path("sections/<int:index>/games/", parts.new_run, name="add-games"),
    path("games/<int:index>/", parts.run, name="edit-games"),
    path("tables/new/", parts.table, name="add-table"),
    path("tables/<int:index>/", parts.table, name="edit-table"),
]

urlpatterns = [path("office/<slug:league>/rules/", include(pages))]
